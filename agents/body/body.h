/* body.h: what the files of this folder share. Everything runs on the thread of the one pool. */
#ifndef WITS_AGENTS_BODY_BODY_H
#define WITS_AGENTS_BODY_BODY_H

#include "agents/body/engine.h"
#include "runtime/base/list.h"
#include "runtime/base/serials.h"
#include "runtime/conversation.h"
#include "runtime/unsaved.h"

typedef struct {
    const char *name;
    uint32_t index;
} engine_skill;

typedef struct {
    list in_order;
    map by_name;
    VEC(body *) observed; /* those whose level may have to fall */
    VEC(body *) changed;
    bool is_stale; /* so every body must be looked at */
} observers;

struct engine {
    bodies *all;
    engine_def def;
    map skills; /* of engine_skill, by name */
    vocabulary_memo last_skill, last_action, last_belief;
    arena store;
    game_time due;
    observers observers;
    list_link link;
};

typedef struct {
    body_abilities abilities;
    engine_pose *saved_pose;       /* from a load until an engine has it; else NULL */
    uint32_t place_among_observed; /* from 1; 0: none */
    uint8_t level, level_due;
    bool is_pinned; /* observers do not change it */
    bool is_known;  /* someone has set it, and the mind believes it */
} body_level;

struct body {
    const char *npc; /* the key in bodies.by_npc */
    bodies *all;
    engine *world; /* NULL while no engine has it */
    void *actor;
    const vocabulary *words;
    agent_id brain;                     /* null until it is known */
    uint32_t first_staged, last_staged; /* in percept_stage.items, from 1; 0: none */
    list actions;                       /* oldest first */
    game_time alarm;
    agent agent;
    char *kind;
    struct performer *script;     /* NULL unless it runs one */
    term *senses, *script_memory; /* either may be NULL */
    action_id unplaced_script; /* a `behave` that waits until the engine knows where the body is */
    const char *stop_reason;   /* while it vanishes */
    body_level detail;
    bool awaits_effects; /* it has had an action with some, since it last had none */
    bool is_figure;      /* it answers to a relay, NAME.body, and not to the brain itself */
    list_link link;
    uint64_t number;      /* higher for a later member */
    uint64_t fingerprint; /* as it was last saved; this must come last */
};

typedef struct {
    uint32_t offset; /* in percept_stage.percepts */
    uint32_t next;   /* the same body's next, from 1; 0: none */
} staged_percept;

/* The percepts that wait for a flush, in one open list whatever bodies they are for. */
typedef struct {
    term_builder percepts;
    VEC(staged_percept) items;
    VEC(body *) bodies;
} percept_stage;

typedef struct {
    bool is_wanted;
    conversation subscription; /* the space's */
    term_builder changes;      /* an open list, while any wait to be sent */
} locator;

typedef struct relay relay;

typedef struct {
    platform *platform; /* NULL in a lone process */
    vocabulary_finder *words_of;
    void *context;
} foreign_ties;

struct bodies {
    node *home;
    agent_pool *pool;
    body clock; /* no NPC's: its agent, the first in the pool, steps the engines */
    list engines, members;
    map by_npc;
    uint64_t enrolments;
    unsaved leavers;
    VEC(body *) unnamed; /* they wait for a body that has ended to give up their name */
    serials actions;     /* in flight, by id */
    list spare_actions;
    action_id last_action;
    game_time patience_due; /* no action's patience runs out before this */
    map claims;             /* actions, by the hash of each resource that they hold */
    approver approver;
    bool has_asked; /* for any approval */
    percept_stage stage;
    locator locator;
    list troupes;
    game_time scripts_due, script_period;
    bool has_unplaced_scripts;
    foreign_ties abroad;
    agent_pool *relay_pool;
    map relays; /* by NPC */
    term_builder scratch;
};

/* bodies.c */
body *body_create(bodies *all, const char *npc, const char *kind, const vocabulary *words);
/* False if its name is taken. No engine is offered it. */
bool body_join_node(body *self);
void body_free(body *self);
/* As bodies_embody. */
void body_give(bodies *all, const char *npc, const char *kind, const vocabulary *words,
               bool is_figure);
void body_end(body *self);
void body_turn_away(agent *self, const acl_message *message, acl_performative answer);

static inline __attribute__((always_inline)) void body_tell_brain(body *self, acl_message message) {
    message.ontology = ONTOLOGY_B2B;
    message.receiver = self->brain;
    message.receiver_name = self->npc;
    agent_send(&self->agent, &message);
}

/* asks.c. False unless the message is a reply or a report, which only an engine wants. */
bool asks_pass_on(body *self, const acl_message *message);

/* relay.c */
/* False if its name is taken. */
bool relay_create(bodies *all, const char *npc);
void relay_fail_actions(relay *self);
void relay_end(relay *self);

/* engine.c */
/* Offers it to each engine until one takes it. */
void body_enter_world(body *self);
void body_leave_world(body *self);
void engines_set_clock(bodies *all);
void engines_step(bodies *all, game_time now);
void engines_free(bodies *all);

/* percepts.c */
void percepts_send(bodies *all);
void percepts_free(percept_stage *stage);

static inline void percepts_flush(bodies *all) {
    if (all->stage.items.count)
        percepts_send(all);
}

/* locator.c */
/* A message for the clock. */
void locator_hear(bodies *all, const acl_message *message);
/* Asks the engine for its positions, if they are wanted. */
void locator_ask(engine *world);
void locator_forget(bodies *all, const char *name);
void locator_flush(bodies *all);

/* detail.c */
void detail_change(body *self, uint8_t level);
void detail_enter_world(body *self);
/* Call it once `world` is NULL. */
void detail_lose_world(body *self);
void detail_show_afresh(body *self);
void detail_forget_pose(body *self);
/* False unless the message holds beliefs to show. */
bool detail_pass_on(body *self, const acl_message *message);
void detail_save(const body *self, record_writer *out);
void detail_restore(body *self, record_reader *in, const term *saved);
void pose_save(const engine_pose *self, const char *key, record_writer *out);
/* False if there is none. */
bool pose_restore(record_reader *in, const term *from, const char *key, engine_pose *out);

/* observers.c. The body is in a world. */
void observers_welcome(body *self, bool is_restored);
/* Gives it the level that its distance calls for. */
void observers_assess(body *self);
/* How far it is from the nearest range that could raise its level; may be infinite. */
double observers_gap(const body *self);
void observers_forget(body *self);
void observers_free(engine *world);

#endif
