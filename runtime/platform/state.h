/* state.h: what the files of the platform share. Nothing outside this folder includes it. */
#ifndef WITS_RUNTIME_PLATFORM_STATE_H
#define WITS_RUNTIME_PLATFORM_STATE_H

#include "runtime/base/list.h"
#include "runtime/conversation.h"
#include "runtime/platform.h"
#include "runtime/platform/lanes.h"
#include "runtime/platform/summit.h"
#include "runtime/platform/text_list.h"
#include "runtime/platform/wire.h"

typedef enum {
    PEER_UNSEEN,
    PEER_GREETED, /* its channel is open, and its hello still to come */
    PEER_UP,
    PEER_LOST,
    PEER_REFUSED, /* it runs another scenario */
} peer_stage;

typedef struct {
    const char *name;
    uint32_t index;
    peer_stage stage;
    bool has_engine_port, has_begun, was_lost;
    bool was_running;    /* it had begun before it met this node */
    bool has_finished;   /* it left because the run was over */
    bool is_vouched_for; /* another has said that it is up */
    bool has_answered;   /* since this node resumed */
    bool is_congested;
    bool has_dropped_copy; /* of a group's message, since it was last relieved */
    bool holds_us;         /* it has asked that nothing run */
    bool is_jammed;        /* its backlog is so large that nothing may run */
    game_time told_time, heard_time;
    uint64_t sent, received; /* records that can make work, since it was last lost */
    int64_t asked_wave;      /* which it awaits our answer to; 0: none */
    list stand_ins;
    text_list kept; /* records that wait for it to come back */
    bool is_fenced; /* in a summit, so what it says is set aside: */
    text_list fenced;
    list consigned;
    int64_t last_taken; /* of its consignments */
} peer;

typedef struct {
    const char *name;
    note_handler *handler;
    void *context;
    bool is_upkeep; /* it makes no work for agents, and is heard before the node has begun */
} topic;

typedef struct {
    map entries;      /* by name: the NPCs that are not as the scenario has them */
    list *latecomers; /* by kind */
    uint32_t *last_indices;
    VEC(char *) ended; /* here, and not yet told of */
    bool notes_changes;
    VEC(char *) changed; /* since the last save */
} census;

/* A round of asking every node whether it is quiet. */
typedef struct {
    int64_t number;
    uint32_t awaited, tries;
    uint64_t balance;
    bool is_under_way, anyone_has_future;
} wave;

/* For an NPC that is moving, as records. What other nodes have passed
 * on is older than what this node's own agents have sent since. */
typedef struct {
    text_list passed_on, own;
    uint32_t bound_for; /* the node */
} held_mail;

typedef struct {
    summit_def def;
    int64_t id;
    peer *leader; /* NULL: this node */
    term *order;  /* the step at hand */
    term *tasks;  /* the leader's */
    uint32_t halts, tasks_given, awaited;
    uint64_t balance;
    bool is_halted, has_fenced;
    text fault;
} summit;

#define END_TOPIC "end"
#define RESUMED_TOPIC "resumed"
#define SUMMIT_TOPIC "summit"

typedef enum { ENDING_NONE, ENDING_STOPPED, ENDING_IDLE } ending;

struct platform {
    platform_def def;
    link_def login;
    int64_t given_seed; /* which a save may replace */
    xmpp_link *link;
    uv_timer_t pulse, wait;
    peer *peers; /* by node; this node's own is unused */
    map peers_by_name, topics;
    VEC(peer_watcher) watchers;
    arena store;
    wire reading, writing;
    term_builder note;
    list inbox; /* records that must wait */
    bool needs_flush;
    uint32_t rounds_unflushed;
    uint64_t pulses;

    agent_pool *stand_ins;
    agent courier;        /* posts what arrives */
    outsiders *outsiders; /* NULL once it closes */
    census npcs;
    lanes ordering;
    map moves; /* from here, by name */
    uint64_t moves_made;
    int64_t last_serial;
    bool is_taking_late; /* one that was sent again after a loss */
    npc_unpacker *unpack;
    void *unpacker;

    bool is_online, is_gathered, is_unready, has_begun, has_failed, is_closing;
    bool has_kept_ties, is_regathering;
    game_time until;
    int own_holds;
    bool is_adopting_pace, told_held;
    wave quiet;
    summit meeting;
    bool may_check_idleness;
    ending end;
    int64_t run; /* how many have ended before this one, whose last notes a save may still hold */
    uint64_t rounds_at_end;
};

#define each_peer(each, self)                                                                \
    for (peer *each = (self)->peers; each < (self)->peers + (self)->def.places->nodes.count; \
         each++)                                                                             \
        if (each->index != (self)->def.here)

static inline bool peer_is_gone(const peer *self) {
    return self->stage >= PEER_LOST;
}

static inline bool peer_is_open(const peer *self) {
    return self->stage == PEER_GREETED || self->stage == PEER_UP;
}

/* platform.c */
void platform_say(platform *self, const char *format, ...) PRINTF_LIKE(2, 3);
void platform_fail(platform *self);
/* They follow the wall clock, so that they still rise after a restart without a save. */
int64_t platform_next_serial(platform *self);

/* post.c: records out and in. */
void post_on_upkeep(platform *self, const char *name, note_handler *handler);
/* Opens a note in self->note; note_end closes it. */
term_builder *note_begin(platform *self, const char *name);
const term *note_end(platform *self);
/* 0 if the note has no such number. */
int64_t note_integer(const term *note, const char *slot);
void note_add_integer(term_builder *out, const char *slot, int64_t value);
/* NULL for a visitor. */
peer *peer_named(const platform *self, const char *name);
bool post_mail(platform *self, peer *to, const acl_message *message);
/* For a lost peer, which gets it first thing if it comes back. */
void post_keep(platform *self, peer *to, const acl_message *message);
void post_send_kept(platform *self, peer *to);
void post_receive(void *context, const char *from, const char *record, size_t length);
void post_take_back(void *context, const char *to, const char *record, size_t length);
void post_relieved(void *context, const char *name);
/* Takes the records whose time has come, or, if `is_urgent`, all. */
void post_drain(platform *self, bool is_urgent);
void post_flush(platform *self);
/* Forgets those from that peer or, if it is NULL, all. */
void post_discard(platform *self, const peer *from);
/* What was set aside joins the records that wait. */
void post_lift_fence(platform *self, peer *from);
/* The records that wait. */
void post_save(const platform *self, record_writer *out);
void post_restore(platform *self, record_reader *in, const record_set *saved);

/* consignments.c */
void consignments_open(platform *self);
void consignments_cast_adrift(peer *lost);
void consignments_send_again(platform *self, peer *to);
void consignments_save(const platform *self, record_writer *out);
void consignments_restore(platform *self, record_reader *in, const record_set *saved);
void consignments_free(platform *self);

/* summit.c */
void summit_proceed(platform *self);
/* For a peer that is lost, or has resumed. */
void summit_break(platform *self, peer *absent);
void summit_free(platform *self);

/* resuming.c */
void resuming_open(platform *self);

/* stand_ins.c */
void stand_ins_open(platform *self);
/* The node of any agent, which is this one unless it is a stand-in. */
uint32_t stand_ins_locate(const platform *self, const agent *any);
void stand_ins_deliver(platform *self, acl_message *message);
void stand_ins_bounce(platform *self, const acl_message *message, const char *reason);
/* After the census has changed for that NPC: moves or ends its stand-ins. */
void stand_ins_review(platform *self, const char *npc);
/* Tells this node's services that the peer's agents have ended, and makes their ids stale. */
void stand_ins_lose(platform *self, peer *lost);
void stand_ins_save(const platform *self, record_writer *out);
void stand_ins_save_changes(const platform *self, record_writer *out);
void stand_ins_restore(platform *self, record_reader *in, const record_set *saved);

/* Keeps the NPC's mail until the census next changes for it, or either node is lost. */
void stand_ins_hold(platform *self, const char *name, uint32_t bound_for);
/* Each keeps the id. The first also holds, and the second hands over what was held. */
void stand_ins_replace(platform *self, agent *leaver, const char *name, peer *home);
void stand_ins_make_way(platform *self, const char *name, held_mail *mail);
/* Posts and frees it. */
void stand_ins_release(platform *self, held_mail *mail);
void stand_ins_release_lost(platform *self, const peer *lost);

/* moving.c */
/* Says `moving` to all, unless the move has been called off. */
void moving_announce(platform *self, const char *name);
void moving_pass_over(platform *self, const peer *lost);
void moving_save(const platform *self, record_writer *out);
void moving_restore(platform *self, record_reader *in, const record_set *saved);
void moving_free(platform *self);

/* census.c */
void census_open(platform *self);
/* Where an NPC of that name lives or would be born. False for a name that is no NPC's. */
bool census_locate(const platform *self, const char *name, npc_address *out, bool *lives);
/* Tells a newcomer how this node's NPCs differ from the scenario. */
void census_brief(platform *self, const peer *newcomer);
void census_tell_ends(platform *self);
void census_forget(platform *self, const peer *lost);
void census_save(platform *self, record_writer *out);
void census_save_changes(platform *self, record_writer *out);
void census_restore(platform *self, record_reader *in, const record_set *saved);
/* Leaves it as the scenario has it. */
void census_clear(platform *self);
void census_free(platform *self);

/* peers.c */
void peers_open(platform *self);
void peers_greet(void *context, const char *name);
void peers_lose(void *context, const char *name, const char *why);
int64_t peers_fingerprint(const platform *self);
uint32_t peers_first_living(const platform *self);
/* Whether there is no point in waiting any longer. */
bool peers_are_gathered(const platform *self);

/* timekeeping.c */
void timekeeping_open(platform *self);
/* A hold of the platform's own, which the other nodes are not asked to share. */
void timekeeping_hold(platform *self, bool *is_held, bool wanted);
void timekeeping_tell_time(platform *self, peer *to, game_time time);
/* A node that is still waiting for the others jumps to their time. */
void timekeeping_join(platform *self, game_time time);
/* With a null `to`, all. */
void timekeeping_tell_pace(platform *self, const char *to);

/* quiet.c */
void quiet_open(platform *self);
/* A weighted sum of what this node has sent, less what it has received. */
uint64_t quiet_own_balance(const platform *self);
/* The wave under way no longer counts. */
void quiet_start_afresh(platform *self);
void quiet_end_run(platform *self, ending how);
/* With a null `to`, all. Nothing, unless the run has ended. */
void quiet_tell_end(platform *self, const char *to);
void quiet_stop_if_due(platform *self);

#endif
