/* node.h: the agents of one process: their names, mail, clock and rounds. Call from the node's
 * thread between rounds, except where a function says that a turn may call it. */
#ifndef WITS_RUNTIME_NODE_H
#define WITS_RUNTIME_NODE_H

#include <math.h>

#include "runtime/agent.h"
#include "runtime/quotas.h"

/* A turn may use half of this on any thread that node_run starts. */
enum { NODE_WORKER_STACK_BYTES = 16 << 20 };
enum { NODE_ROUNDS_PER_INSTANT = 1000 };

typedef struct {
    uint64_t seed;
    uint32_t workers;   /* threads that run rounds, the caller's included; 0: one per core */
    bool fast;          /* game time jumps to the next alarm, and does not follow the wall clock */
    size_t stack_bytes; /* that recursion in a turn may use; 0: as much as the command allows */
    quotas quotas;
} node_def;

node_def node_def_default(void);
/* NULL if the system refuses an event loop. */
node *node_create(const node_def *def);
/* Releases the agents that are left, without further turns, events or deferred actions. */
void node_destroy(node *self);

/* `class` must outlive the node. A round takes the pools in the order in which they were added. */
agent_pool *node_add_pool(node *self, const agent_class *class);
/* In a large round, `prefetch` is called before each turn with the three agents that follow. So it
 * meets each three times, and can fetch what the memory that it fetched before points to. */
typedef void agent_prefetcher(const agent *next, const agent *later, const agent *last);
void pool_prefetch_with(agent_pool *pool, agent_prefetcher *prefetch);
/* Copies the name. False, and nothing done, if it is taken. The agent gets no turn until it has
 * mail or asks for one. */
bool node_add_agent(node *self, agent_pool *pool, agent *newcomer, const char *name);

/* A turn may call these. They answer as of the start of the round. */
const node_def *node_settings(const node *self);
game_time node_now(const node *self);
/* A null id if there is no such agent. */
agent_id node_find(const node *self, const char *name);
bool node_has(const node *self, agent_id id);
/* How many messages waited for the agent. 0 for a stale id. */
uint32_t node_backlog(const node *self, agent_id id);
/* The backlog of a stand-in whose link cannot keep up. A sender should then agent_await_relief. */
#define BACKLOG_CONGESTED (UINT32_MAX / 2)

/* The listener is called on the node's thread, in an order that depends only on the seed. */
void node_listen(node *self, event_mask wanted, event_listener *listener, void *context);

typedef enum { NODE_IDLE, NODE_TIME_UP, NODE_STOPPED, NODE_BUSY } node_outcome;

/* Runs rounds until nothing is left to happen, everything due by `until` has happened, or the run
 * is stopped. It may be called again.
 *
 * Time stops exactly on each alarm, and stands still while agents are ready, for up to
 * NODE_ROUNDS_PER_INSTANT rounds. Then `fast` time moves on 1 ms, and real time catches up with the
 * wall clock, which it does sooner when those rounds are slow. */
node_outcome node_run(node *self, game_time until);
/* The same, but it never sleeps: where it would, it returns NODE_IDLE. NODE_BUSY once the budget is
 * spent, which may be in the middle of a round. The next run goes on from there, and until then
 * nothing may act for an agent, add one or settle the node. Where it stops changes no result. */
node_outcome node_run_within(node *self, game_time until, uint64_t budget_ns);
#define NODE_NO_BUDGET UINT64_MAX
/* Finishes the round that it has broken off, if any. */
void node_finish_round(node *self);
/* Passes on the events and mail of agents that have acted since the last round. */
void node_settle(node *self);
/* Ends node_run after the current round, or the next node_run before its first. Safe from any
 * thread and from a signal handler. */
void node_stop(node *self);
bool node_was_stopped_by_agent(const node *self);
/* Whether any agent is ready or has an alarm. */
bool node_has_future(const node *self);

/* For sockets and timers, whose callbacks then run between rounds. Close each handle before
 * node_destroy, which runs the loop until they have gone. */
struct uv_loop_s *node_loop(node *self);
/* These count. While it is kept open, node_run waits for the loop instead of ending as idle. While
 * it is held, no round runs and time stands still, but the loop runs. */
void node_keep_open(node *self, bool is_kept);
void node_hold(node *self, bool is_held);
int node_keepers(const node *self);
int node_holds(const node *self);
/* Sleeps in the loop until something has happened there. False if the node has been told to stop.
 */
bool node_wait(node *self);
/* From a callback of the loop: has the hooks called again before the node sleeps. */
void node_rouse(node *self);

#define PACE_FAST ((double)INFINITY)

/* An engine that owns the clock sets PACE_FAST, and the time of each frame as the horizon. */
typedef struct {
    double speed;      /* game seconds in a second of the wall clock; 0 pauses */
    game_time horizon; /* time stops there; GAME_NEVER: nowhere */
} pace;

pace node_pace(const node *self);
void node_set_pace(node *self, pace wanted);
/* The time that the wall clock calls for; node_now may lag behind it. */
game_time node_due(const node *self);
/* Makes that at least `time`. With a speed of 0, this is a step. */
void node_keep_up_with(node *self, game_time time);
/* The same, and moves now toward it as far as the first alarm. True once it is there. */
bool node_hasten(node *self, game_time time);
/* Sets the clock, and any horizon, at once: to join a platform or to load a save. */
void node_set_time(node *self, game_time time);

typedef enum {
    NODE_SETTLED, /* after each round, and after whatever has come from outside */
    NODE_QUIET,   /* time is at the horizon, if any, and the agents have nothing more to do there */
    NODE_PAUSE,   /* before sleeping, and now and then while busy: the time to flush output */
    NODE_PACE_SET,
    NODE_MOMENT_COUNT
} node_moment;

typedef void node_callback(void *context);

void node_hook(node *self, node_moment moment, node_callback *call, void *context);
/* Once, as time reaches the horizon and before the rounds of that instant. */
void node_when_on_time(node *self, node_callback *call, void *context);
/* Once, at the next NODE_QUIET at which the rest of the platform is quiet too. */
void node_when_quiet(node *self, node_callback *call, void *context);
void node_widen_quiet(node *self, bool (*is_quiet_elsewhere)(void *context), void *context);
/* Withdraws every call that has this context. */
void node_unhook(node *self, const void *context);

/* A stand-in is an agent that has the name of one in another process. Its mail goes to `carry` as
 * it is delivered, and it speaks by agent_relay. */
typedef void mail_carrier(agent *stand_in, const acl_message *message);
void pool_carry_with(agent_pool *pool, mail_carrier *carry);
/* Holds for the next round. */
void agent_set_congested(agent *stand_in);
/* Gives a turn to those that await relief. */
void node_relieve(node *self);
/* Gives it a new id, so that all who knew the old one can tell that they have lost it. */
void agent_renew(agent *stand_in);
/* Releases it now, so that its name is free. Only for a stand-in, which holds no mail. */
void agent_end_at_once(agent *stand_in);
/* The same for any agent of a settled node, whose unread mail is dropped. The next agent to be
 * added takes over its id. */
void agent_make_way(agent *leaver);
/* NULL for a stale id. */
agent *node_agent(node *self, agent_id id);
/* The agents that live here, which leaves out stand-ins. */
void node_each_agent(const node *self, void (*visit)(void *context, const agent *one),
                     void *context);
/* Called with the name when mail is for nobody here. It may add a stand-in. */
typedef void stranger_finder(void *context, const char *name);
void node_find_strangers_with(node *self, stranger_finder *find, void *context);

typedef struct {
    uint64_t events[EVENT_KIND_COUNT];
    uint64_t rounds, parallel_rounds, turns;
} node_counters;

node_counters node_count(const node *self);

#endif
