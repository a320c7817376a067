/* body.h: what the files of this folder share. Everything runs on the thread of the one pool. */
#ifndef WITS_AGENTS_BODY_BODY_H
#define WITS_AGENTS_BODY_BODY_H

#include "agents/body/engine.h"
#include "runtime/base/list.h"
#include "runtime/conversation.h"

typedef struct {
    const char *name;
    uint32_t index;
} engine_skill;

struct engine {
    bodies *all;
    engine_def def;
    map skills; /* of engine_skill, by name */
    vocabulary_memo last_skill, last_action, last_belief;
    arena store;
    game_time due;
    list_link link;
};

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
    bool is_figure;            /* it answers to a relay, NAME.body, and not to the brain itself */
    list_link link;
};

typedef struct {
    action_id id;
    body *owner;
    const vocabulary_action *declared;
    uint64_t conversation;
    game_time limit;
    int32_t layer;
    text frame;     /* the bytes of the term that was asked for; kept for reuse while it is spare */
    list_link link; /* in its body's actions, or among the spare ones */
} action;

static inline const term *action_frame(const action *self) {
    return (const term *)self->frame.chars;
}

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
    VEC(body *) unnamed; /* they wait for a body that has ended to give up their name */
    map actions;         /* in flight, by id */
    list spare_actions;
    action_id last_action;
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
void body_tell_brain(body *self, acl_message message);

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

/* actions.c */
void actions_start(body *self, const acl_message *request, game_time now);
/* A saved one, with its id, conversation, limit and layer. No engine is told. */
void actions_take_up(body *self, const action *saved, const term *frame);
/* Gives a new engine those that were saved, under new ids. */
void actions_issue_again(body *self);
/* Looks their declarations up again. */
void actions_relearn(body *self);
void actions_cancel(body *self, uint64_t conversation);
void actions_time_out(body *self, game_time now);
/* Cancels them at the engine, and tells the brain nothing. */
void actions_cancel_all(body *self);
/* Tells the brain, and the engine nothing. */
void actions_fail_all(body *self, const char *reason);
void actions_free(bodies *all);

#endif
