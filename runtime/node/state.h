/* state.h: what the files of the node share. Nothing outside this folder includes it.
 *
 * During a round a pool belongs to the worker that runs it, and the node itself is only read. What
 * a turn does to the rest of the node waits in its pool until the round is settled. */
#ifndef WITS_RUNTIME_NODE_STATE_H
#define WITS_RUNTIME_NODE_STATE_H

#include <math.h>
#include <stdatomic.h>
#include <uv.h>

#include "runtime/base/bitset.h"
#include "runtime/base/list.h"
#include "runtime/detour.h"
#include "runtime/node.h"
#include "runtime/node/round_memory.h"
#include "runtime/node_saving.h"

/* A thread that runs pools. */
typedef struct {
    round_memory memory;
    number_vec places; /* of the agents that take their turns in the pool at hand */
    text scratch;
    uint32_t claim; /* where in node.batch its unfinished pools begin; under the crew's lock */
    node *node;
    uv_thread_t thread;
} worker;

/* What a turn has shared out. */
typedef struct {
    shared_work *work;
    void *context;
    uint32_t next, count, unfinished; /* parts */
} chore;

/* The threads that help the node's own with a heavy round. */
typedef struct {
    VEC(worker *) helpers;
    uv_mutex_t lock;
    uv_cond_t work_offered, work_finished;
    uint32_t next, count; /* node.batch is still unclaimed from `next` to `count` */
    chore *chore;         /* NULL unless one is under way */
    bool is_parallel, is_overdue, is_quitting;
} crew;

/* Since the last save. */
typedef struct {
    bitset members, newcomers; /* places */
    bool is_stirred, has_new_order, has_stale_mentions;
} pool_changes;

struct agent_pool {
    event_tally tally;
    const agent_class *class;
    agent_prefetcher *prefetch;
    mail_carrier *carry; /* for stand-ins */
    uint32_t index;
    worker *runner; /* between rounds, the node's own */
    bool is_running, follows_earlier_pools;

    VEC(agent *) places; /* NULL: vacant */
    number_vec vacant_places;
    bitset ready; /* places */
    /* In a round with a deadline: the places that were ready, and how far it has come. */
    number_vec due;
    uint32_t turns_taken;
    bool is_through;
    heap alarms;
    heap_entry first_alarm; /* in node.alarms */

    /* What waits for the round to be settled. */
    acl_message *first_sent, **sent_end;
    list events, deferred;
    number_vec ended; /* places */

    pool_changes changes;
    uint64_t runs, turns; /* in all; since pool_report */
    uint64_t turn_ns,
        waited_ns; /* the estimate, 0 before the first; in agent_await_earlier_pools */
};

typedef struct {
    agent *holder;    /* NULL: vacant */
    const char *name; /* the holder's, here so that a sender need not touch the holder */
    uint32_t generation;
} agent_slot;

typedef VEC(char *) name_vec;

typedef struct {
    map by_name;
    VEC(agent_slot) slots;
    number_vec vacant_slots;
    /* Mail outlives its sender by a round, so the sender's name must too. */
    name_vec retired, aging;
} roster;

typedef struct {
    agent_id by;
    uint32_t earlier; /* of the same agent, from 1; 0: none */
} noted_mention;

typedef struct {
    bool are_noted;
    game_time since; /* the last whole save */
    name_vec departed;
    agent_vec agents; /* while a save is made */
    VEC(noted_mention) mentions;
    number_vec last_mentions; /* by the slot of the one mentioned */
} node_changes;

typedef struct {
    event_mask wanted;
    event_listener *listener;
    void *context;
} subscription;

typedef struct {
    game_time now;
    uint32_t rounds_now; /* since time last moved */
    bool is_restless;    /* it moved although agents were ready, and some have been ever since */
    pace pace;
    /* Real time: what the two clocks showed at one moment. */
    game_time game_origin;
    uint64_t wall_origin_ns;
} game_clock;

typedef struct {
    uv_loop_t uv;
    uv_timer_t timer;
    uv_prepare_t guard;
    uv_async_t waker;
} event_loop;

typedef struct {
    node_callback *call; /* NULL: withdrawn */
    void *context;
} hook;

typedef VEC(hook) hook_vec;

typedef enum { ROUND_NONE, ROUND_TURNS, ROUND_MAIL } round_stage;

/* How far a round with a deadline has come. */
typedef struct {
    round_stage stage;
    uint32_t next; /* in node.batch: the first that is not through */
    uint64_t deadline_ns;
} round_progress;

static inline bool round_is_overdue(const round_progress *round) {
    return round->stage && uv_hrtime() >= round->deadline_ns;
}

struct node {
    node_def def;
    roster roster;
    VEC(agent_pool *) pools;
    bitset ready;     /* the pools with a ready agent */
    bitset touched;   /* the pools to settle, beside those of the batch */
    number_vec batch; /* the pools being run or settled */
    heap alarms;      /* of pools */
    round_progress round;
    node_changes changes;
    worker own;
    crew crew;
    game_clock clock;
    event_loop loop;
    atomic_bool is_stopping, is_stopped_by_agent;
    int holds, keepers;
    bool is_roused; /* something has changed that bears on whether to sleep */

    VEC(subscription) subscriptions;
    event_mask wanted;
    hook_vec hooks[NODE_MOMENT_COUNT], when_on_time, when_quiet;
    bool (*is_quiet_elsewhere)(void *context);
    void *elsewhere;
    VEC(agent_id) awaiting_relief;
    uint64_t relieved_in_round;
    agent *detour_keeper;
    const agent_pool *detour_pool;
    mail_diverter *divert;
    bool is_detour_open;
    stranger_finder *find_stranger;
    void *strangers;
    uint64_t paused_at_ns, polled_at_ns, turns_at_last_look;
    uint64_t rounds, parallel_rounds, turns;
    uint64_t past_events[EVENT_KIND_COUNT]; /* of the pools that node_clear has freed */
};

static inline agent_pool *batch_pool(const node *self, uint32_t at) {
    return self->pools.items[self->batch.items[at]];
}

/* Notes that the pool has something to settle. A running pool is settled anyway. */
static inline void pool_touch(node *home, agent_pool *pool) {
    if (!pool->is_running)
        bitset_add(&home->touched, pool->index);
}

/* On the node's thread, between rounds. */
static inline void make_ready(node *home, agent *member) {
    agent_pool *pool = member->pool;
    if (!pool->ready.count)
        bitset_add(&home->ready, pool->index);
    bitset_add(&pool->ready, member->place_in_pool);
}

static inline bool node_has_news(const node *self) {
    return self->touched.count || self->is_roused || atomic_load(&self->is_stopping);
}

/* NULL for a null or stale id. */
static inline const agent_slot *roster_slot(const roster *all, agent_id id) {
    if (id.slot >= all->slots.count)
        return NULL;
    const agent_slot *slot = &all->slots.items[id.slot];
    return slot->generation == id.generation && slot->holder ? slot : NULL;
}

/* roster.c: names and ids. */
bool roster_add(roster *all, agent *newcomer, const char *name);
void roster_remove(roster *all, agent *leaver);
void roster_begin_round(roster *all);
void roster_end_round(roster *all);
void roster_free(roster *all);

/* pools.c: places, alarms and turns. */
void pool_run(agent_pool *pool, worker *runner);
/* The next few turns of a round with a deadline. */
void pool_run_slice(agent_pool *pool, worker *runner);
void pool_run_deferred(agent_pool *pool);
void pool_release_ended(node *home, agent_pool *pool);
/* Tells the node whether the pool is ready, and when its first alarm is. */
void pool_report(node *home, agent_pool *pool);
/* Readies the pool's agents whose alarms are due. */
void pool_ring_alarms(node *home, agent_pool *pool);
void pool_free(agent_pool *pool);

/* changes.c */
void pool_note_turns(agent_pool *pool, const number_vec *places);
void changes_note_newcomer(agent *newcomer);
/* While it is still on the roster. */
void changes_note_leaver(node *home, agent *leaver);
void changes_note_stale(node *home, agent_id stale);
void changes_free(node_changes *self);

/* mail.c */
void mail_deliver(node *home, agent_pool *from);
/* Only the first few. */
void mail_deliver_some(node *home, agent_pool *from);
/* Copies a message that had arrived when it was saved. */
void mail_deliver_again(node *home, const acl_message *message);
/* A null id if there is no such agent here, and no stand-in can be had. */
agent_id mail_find_receiver(node *home, const char *name);
/* Returns to their senders the messages that an ended agent will never read. */
void mail_return_unread(node *home, agent *leaver);

/* listeners.c */
/* As agent_emit, in another's name. `who` is borrowed. */
void emit_for(const char *who, agent *through, const event *happened);
void listeners_tell(node *home, agent_pool *from);

/* crew.c: the worker threads. */
void crew_start(crew *team);
/* Runs the batch, on as many threads as it is worth. */
void crew_run_batch(node *home);
/* The same from where the round stands, until its deadline. False if some are left. */
bool crew_run_in_time(node *home);
void crew_stop(crew *team);
void worker_free(worker *self);

/* rounds.c */
void round_run(node *self);
/* Frees what a round would, if no mail waits. A node that only passes mail on runs none. */
void round_free_memory(node *self);
/* Begins a round, or goes on with one. False if it has had to break off. */
bool round_run_until(node *self, uint64_t deadline_ns);

/* clock.c. Time moves toward `limit`, which is no earlier than now. */
#define CLOCK_FOREVER UINT64_MAX
void clock_restart(game_clock *clock);
/* Whether another round may run at this instant. */
bool clock_may_stand(const game_clock *clock);
/* True if it has moved. */
bool clock_move_while_busy(game_clock *clock, game_time limit);
/* True if it has got there. */
bool clock_move_while_idle(game_clock *clock, game_time limit);
uint64_t clock_ms_until(const game_clock *clock, game_time time);

/* loop.c. False if the system refuses one. */
bool loop_open(node *self);
/* Runs what is ready, waiting that long at most for something to be. */
void loop_wait(node *self, uint64_t ms);
void loop_close(node *self);

/* hooks.c */
void hooks_call(node *self, node_moment moment);
/* Calls and forgets them. Those that they add are kept. */
void hooks_spend(hook_vec *hooks);
void hooks_free(node *self);

#endif
