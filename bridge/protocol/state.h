/* state.h: what the files of this folder share.
 *
 * A frame is checked as it arrives, so that its answer can name its mistakes, and becomes a batch
 * of orders. Batches wait in one queue until the clock has reached their time. What the bodies have
 * to say waits as notices in each guest's outbox. */
#ifndef WITS_BRIDGE_PROTOCOL_STATE_H
#define WITS_BRIDGE_PROTOCOL_STATE_H

#include <uv.h>

#include "bridge/protocol/items.h"
#include "runtime/base/list.h"
#include "runtime/json.h"
#include "runtime/json_reader.h"

enum { MOST_ERRORS = 100 };

#define NO_TERM UINT32_MAX

typedef enum {
    ORDER_SPAWN,
    ORDER_DESPAWN,
    ORDER_TUNE,
    ORDER_DETAIL,
    ORDER_OBSERVE,
    ORDER_APPROVE,
    ORDER_WATCH,
    ORDER_POSE,
    ORDER_OBJECT,
    ORDER_PERCEPT,
    ORDER_BROADCAST,
    ORDER_SUCCEED,
    ORDER_FAIL,
    ORDER_ESTIMATE,
    ORDER_ASK,
    ORDER_CANCEL_ASK,
} order_kind;

typedef struct puppet puppet;

typedef struct {
    uint8_t kind; /* an order_kind */
    uint8_t verb; /* a percept_verb, or whether an action is approved */
    bool is_near, is_position, is_abilities;
    uint32_t content; /* where in its batch's terms, or NO_TERM */
    puppet *who;      /* held; may be NULL */
    union {
        uint64_t id; /* of an action, or an ask's ticket */
        int64_t level;
        const bridge_kind *audience;
    };
    double numbers[4];
} order;

typedef struct {
    guest *from;
    game_time time;
    uint64_t queued_at_ns;
    VEC(order) orders;
    uint32_t applied;
    size_t broadcast_bytes;
    bool is_farewell; /* the engine's disconnection */
    bool has_waited;  /* a farewell, for the minds to react to the frames before it */
    bool is_hurried;  /* it need not wait for its time */
    keeping_verb keeping;
    char *slot; /* the name that it is for; NULL if the frame asks for no keeping */
    list_link link;
    term_builder terms; /* one after another */
} batch;

/* An NPC as its engine knows it: from its spawn, which may precede its body, until the engine has
 * heard of its end. It is the `actor` of its body. */
struct puppet {
    const char *npc;
    guest *owner;
    body *body; /* NULL before it appears and after it vanishes */
    const bridge_kind *kind;
    batch *backlog;        /* the orders that wait for its body */
    action_id last_action; /* that was posted */
    uint32_t holds;
    bool is_due;       /* the frame that spawns it has been applied */
    bool is_awaited;   /* its birth has been ordered */
    bool is_named;     /* it is in bridge.puppets */
    bool is_dismissed; /* the engine has despawned it */
    bool has_ended, is_watched, has_pose, owes_pose;
    bool is_listed[NOTICE_KIND_COUNT]; /* for the kinds of which only the latest is sent */
    bool is_gliding;                   /* its body is resolving a move */
    bool is_displaced;                 /* and the engine has yet to be told where to */
    uint8_t detail;
    uint64_t serial;
    game_time ordered_at, pose_due;
    double pose[4], velocity[2];
    term *doing;
    spatial_point point;
    list asks;
    list_link in_guest, in_owed_poses;
};

typedef struct {
    puppet *who; /* held; may be NULL */
    int64_t id;
    uint32_t content;
    bool is_withdrawn;
    bool has_more; /* a second term follows the content */
} posted_notice;

typedef struct {
    VEC(posted_notice) posted;
    uint32_t taken;
} notice_list;

typedef struct {
    notice_list lists[NOTICE_KIND_COUNT];
    notice_kind first_kind; /* the lists before it are empty */
    uint32_t withdrawn, error_count;
    puppet *last_taken; /* held */
    term_builder terms, scratch;
} outbox;

typedef enum {
    GUEST_NEW,
    GUEST_GREETING, /* its welcome waits for another engine to leave */
    GUEST_PLAYING,
} guest_stage;

struct guest {
    bridge *hub;
    guest_def def;
    guest_stage stage;
    term *hello; /* NULL for a host that has joined */
    engine *link;
    VEC(char *) skills;                  /* for connecting again after a load */
    map wanted_kinds, wanted_npcs;       /* of strings in `hello` */
    bool is_lockstep, is_choosy, steers; /* as its hello says */
    bool is_closed, owes_answer, has_clock, is_indexed;
    uint32_t farewells;       /* in the queue */
    uint64_t greeted, spoken; /* the numbers of its hello and its last message */
    uint64_t greeted_at_ns;
    game_time time, offset; /* of its latest frame; what is added to the engine's own times */
    batch *frame;           /* that is being filled */
    list puppets, owed_poses;
    spatial_index positions; /* kept only once `near` has been used */
    map asks_by_id;
    vocabulary_memo last_belief;
    outbox out;
    text why;
    list_link in_bridge;
};

struct bridge {
    bridge_def def;
    map kinds, puppets, objects_by_id, asks_by_ticket;
    map leavers; /* the puppets whose despawn is under way, by name */
    list guests, queue, objects;
    batch *spare;
    VEC(puppet *) waking; /* held; what their backlog has waited for may have come */
    batch *keeping;       /* the frame whose save or load is under way */
    guest *reacting;      /* a lockstep engine whose frame the minds are still working on */
    game_time latest;     /* the time of the last batch */
    bool has_begun, awaits_time;
    uint64_t messages, last_ticket, last_serial;
    uv_timer_t grace;
    term_builder parsed, scratch;
    spatial_hits hits;
    text answer;
    json_writer *writer;
};

static inline const term *term_at(const term_builder *terms, uint32_t offset) {
    return offset == NO_TERM ? NULL : (const term *)(terms->bytes + offset);
}

/* bridge.c */
/* Sets the guest's refusal. Always false. */
bool guest_refuse(guest *self, const char *format, ...) PRINTF_LIKE(2, 3);
/* Queues the end of the engine's present connection. */
void guest_say_farewell(guest *self);
/* Whether the run is to end, once that is carried out, with its actions still in flight. */
bool guest_ends_the_run(const guest *self);
/* Carries the farewell out. It may free the guest. */
void guest_leave(guest *self);

/* hello.c */
bool hello_take(guest *self, const term *message);
/* Welcomes each engine that need wait no longer. */
void hello_welcome_waiting(bridge *hub);
bool hello_wants(const guest *self, const body *offered);
/* Whether `self` looks like the restarted engine of `lost`. */
bool hello_succeeds(const guest *self, const guest *lost);
void hello_forget(guest *self);

/* frames.c */
void frame_read(guest *self, const term *message);

/* keeping.c */
void keeping_read(guest *self, const term *message);
/* False if it is still under way. */
bool keeping_apply(const batch *frame);
/* With a null `fault`, it is done. */
void keeping_report(const batch *frame, const char *fault);

/* answers.c */
void answer_with_welcome(guest *self);
/* With `errors` alone. */
void answer_with_refusal(guest *self);

/* queue.c */
batch *batch_create(bridge *hub);
void batch_release(bridge *hub, batch *done);
/* Adds an order to the open frame. Its content is what has been built since `content`. */
order *queue_order(guest *self, order_kind kind, puppet *who, uint32_t content);
void queue_add(guest *from, batch *frame);
void queue_start(bridge *hub);
void queue_free(bridge *hub);

/* apply.c */
void order_apply(guest *from, batch *frame, const order *next);
/* Goes on with the puppet's backlog, as far as it now can. */
void backlog_resume(puppet *self);

/* puppets.c */
void puppets_connect(guest *self, const char *const *skills, uint32_t skill_count, bool steers);
/* To the bridge's present bodies, with the same skills. */
void puppets_reconnect(guest *self);
void puppets_free_skills(guest *self);
puppet *puppet_create(guest *owner, const char *npc, const bridge_kind *kind);
/* NULL, with a refusal, unless this engine has that NPC. */
puppet *puppet_find(guest *self, const char *npc);
/* From now on its name means nobody, or a newcomer. */
void puppet_unname(puppet *self);
/* `reason` is NULL unless it was stopped. */
void puppet_end(puppet *self, const char *reason);
void puppets_forget(guest *self);
void puppet_free(puppet *self);
/* Ends any steering. */
void puppet_stand_still(puppet *self);

static inline puppet *puppet_hold(puppet *self) {
    if (self)
        self->holds++;
    return self;
}

static inline void puppet_release(puppet *self) {
    if (self && !--self->holds)
        puppet_free(self);
}

/* Whether the engine's own idea of where it is must be passed over. */
static inline bool puppet_is_adrift(const puppet *self) {
    return self->is_gliding || self->is_displaced;
}

/* detail.c. Those with a `context` are for engine_def. */
void detail_apply_observer(guest *self, const order *given, const term *content);
void detail_apply_level(puppet *self, int level);
void detail_note_change(void *context, void *actor, int level);
void detail_gather(void *context, vector3 centre, double radius, body_visitor *visit,
                   void *visitor);
void detail_show(void *context, void *actor, const term *beliefs);
void detail_ask(void *context, void *actor, action_id id, const term *frame, double seconds);
void detail_roll_back(void *context, void *actor, action_id id);
/* To the action that has just been posted. */
void detail_add_particulars(guest *self, const engine_particulars *given);

/* drift.c: for engine_def, but for the last */
const char *drift_aim(void *context, void *actor, const char *name, vector3 *to);
const char *drift_chart(void *context, void *actor, vector3 to, double *length);
const char *drift_glide(void *context, void *actor, vector3 to, double share, bool tells_mind);
void drift_halt(void *context, void *actor);
bool drift_find(void *context, void *actor, const char *name, vector3 *out);
bool drift_pose(void *context, void *actor, engine_pose *out);
void drift_place(void *context, void *actor, const engine_pose *pose);
void pose_tell_engine(puppet *self);

/* values.c. Each builds in the open frame, or is false with a refusal. */
/* The string, unless it is none or holds a NUL. */
const char *string_of(const term *value);
/* Lua and PHP cannot tell an empty object from an empty array. These take NULL as empty. */
bool is_object_or_empty(const term *value);
bool is_array_or_empty(const term *value);
/* Takes back what has been built since `start`. Always false. */
bool values_abandon(guest *self, uint32_t start);
/* `slot` is NULL for a value that has no declared type. */
bool values_add(guest *self, const term *value, const vocabulary_slot *slot);
bool values_add_fact(guest *self, const vocabulary_belief *belief, const term *slots);
const vocabulary_belief *values_find_belief(guest *self, const bridge_kind *kind, const char *name);
const vocabulary_slot *values_find_slot(guest *self, const vocabulary_belief *belief,
                                        const char *name);
/* "did you mean...?" from a map of named things, or `otherwise`. */
const char *values_advise(guest *self, suggestion *nearest, const map *named,
                          const char *otherwise);

/* poses.c */
void pose_note(puppet *self, const double pose[4]);
void pose_note_percept(puppet *self, const term *position);
/* Passes the noted pose to the mind, now or when its level of detail allows. */
void pose_offer(puppet *self);
void pose_pay(puppet *self);
void poses_pay_due(guest *self);
void pose_forget(puppet *self);
bool pose_is_near(const puppet *self, const double near[4]);
/* Fills the bridge's `hits`. */
void poses_find_near(guest *self, const double near[4]);
/* False unless it lies somewhere. */
bool poses_find_object(const bridge *hub, const char *id, vector3 *out);
void poses_place_object(guest *self, const order *given, const term *names);
void poses_locate_all(void *context);
void poses_free(bridge *hub);

/* asks.c */
void ask_send(guest *self, uint64_t ticket, const term *content);
void ask_cancel(guest *self, uint64_t ticket);
void ask_hear(void *context, void *actor, uint64_t ticket, acl_performative act,
              const term *content);
void ask_reply_invalid(guest *self, int64_t id);
void asks_fail(puppet *asked, const char *reason);

/* outbox.c */
/* Copies `content`, which may be NULL. */
void outbox_post(guest *self, notice_kind kind, puppet *who, int64_t id, const term *content);
/* Gives the notice that has just been posted its `more`. */
void outbox_add_more(guest *self, notice_kind kind, const term *more);
/* Once until it is taken, and then with what the puppet holds at that time. */
void outbox_post_latest(puppet *who, notice_kind kind);
/* False if the action, or the request to approve it, has been sent. */
bool outbox_withdraw_action(guest *self, action_id id);
void outbox_post_error(guest *self, const char *format, ...) PRINTF_LIKE(2, 3);
/* Keeps only the replies, the errors and the news of saves. */
void outbox_forget_npcs(guest *self);
void outbox_free(guest *self);

#endif
