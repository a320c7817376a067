/* Workers claim the round's pools in order and never spin: an idle one sleeps. Wall-clock
 * measurements decide only which thread runs a pool, which no agent can tell. */
#include "runtime/base/plain_locale.h"
#include "runtime/node/state.h"

enum {
    WORK_PER_THREAD_NS = 100000, /* less does not repay waking a thread */
    WORK_PER_CLAIM_NS = 20000,   /* light pools are claimed several at a time */
    UNMEASURED_TURN_NS = 1000000,
    /* Reading the clock would dominate a tiny round, so most runs of a light pool go untimed. */
    RUNS_PER_MEASUREMENT = 32,
    WORTH_MEASURING_NS = 10000,
};

#define NO_CLAIM UINT32_MAX

static uint32_t turns_left(const agent_pool *pool) {
    if (pool->is_through)
        return 0;
    return pool->turns_taken ? pool->due.count - pool->turns_taken : pool->ready.count;
}

static uint64_t estimate_ns(const agent_pool *pool) {
    return turns_left(pool) * (pool->turn_ns ? pool->turn_ns : UNMEASURED_TURN_NS);
}

static bool is_claimed_after(const node *home, uint32_t claim) {
    vec_each (helper, &home->crew.helpers)
        if ((*helper)->claim != NO_CLAIM && (*helper)->claim > claim)
            return true;
    return home->own.claim != NO_CLAIM && home->own.claim > claim;
}

/* The latest claim breaks off first, since one of its turns may come to wait for the earlier. */
static bool should_break_off(worker *self) {
    node *home = self->node;
    crew *team = &home->crew;
    bool is_overdue = round_is_overdue(&home->round);
    if (!is_overdue || !team->is_parallel)
        return is_overdue;
    uv_mutex_lock(&team->lock);
    team->is_overdue = true;
    bool is_latest = !is_claimed_after(home, self->claim);
    uv_mutex_unlock(&team->lock);
    return is_latest;
}

/* False if the round's deadline has left some turns for later. */
static inline bool run(agent_pool *pool, worker *runner) {
    if (!runner->node->round.stage) {
        pool_run(pool, runner);
        return true;
    }
    do
        pool_run_slice(pool, runner);
    while (!pool->is_through && !should_break_off(runner));
    return pool->is_through;
}

static bool run_and_measure(agent_pool *pool, worker *runner) {
    if (pool->is_through)
        return true;
    if (++pool->runs % RUNS_PER_MEASUREMENT && estimate_ns(pool) < WORTH_MEASURING_NS)
        return run(pool, runner);
    uint32_t turns = turns_left(pool);
    pool->waited_ns = 0;
    uint64_t start = uv_hrtime();
    bool is_through = run(pool, runner);
    turns -= is_through ? 0 : turns_left(pool);
    uint64_t each = (uv_hrtime() - start - pool->waited_ns) / (turns ? turns : 1) + 1;
    pool->turn_ns = pool->turn_ns ? (pool->turn_ns + each) / 2 : each;
    return is_through;
}

static bool has_unclaimed_pools(const crew *team) {
    return team->next < team->count && !team->is_overdue;
}

/* Called with the lock held, which it lets go while the pools run. */
static void claim_and_run(worker *self) {
    node *home = self->node;
    crew *team = &home->crew;
    while (has_unclaimed_pools(team)) {
        uint32_t first = self->claim = team->next;
        for (uint64_t work = 0; team->next < team->count && work < WORK_PER_CLAIM_NS;)
            work += estimate_ns(batch_pool(home, team->next++));
        uint32_t end = team->next;
        uv_mutex_unlock(&team->lock);
        for (uint32_t at = first; at < end && run_and_measure(batch_pool(home, at), self);)
            at++;
        uv_mutex_lock(&team->lock);
        self->claim = NO_CLAIM;
        team->is_overdue = round_is_overdue(&home->round);
        uv_cond_broadcast(&team->work_finished);
    }
}

static bool is_claimed_before(const node *home, uint32_t claim) {
    vec_each (helper, &home->crew.helpers)
        if ((*helper)->claim < claim)
            return true;
    return home->own.claim < claim;
}

/* With the lock held. Claims are made in order, so the earliest one never waits here. */
static void await_claims_before(node *home, uint32_t claim) {
    while (is_claimed_before(home, claim))
        uv_cond_wait(&home->crew.work_finished, &home->crew.lock);
}

void agent_await_earlier_pools(agent *self) {
    agent_pool *pool = self->pool;
    crew *team = &self->node->crew;
    if (!team->is_parallel || pool->follows_earlier_pools)
        return;
    uint64_t start = uv_hrtime();
    uv_mutex_lock(&team->lock);
    await_claims_before(self->node, pool->runner->claim);
    uv_mutex_unlock(&team->lock);
    pool->follows_earlier_pools = true;
    pool->waited_ns += uv_hrtime() - start;
}

/* Called with the lock held, which it lets go while a part runs. */
static void do_parts(crew *team) {
    for (chore *job; (job = team->chore) && job->next < job->count;) {
        uint32_t part = job->next++;
        uv_mutex_unlock(&team->lock);
        job->work(job->context, part);
        uv_mutex_lock(&team->lock);
        if (!--job->unfinished)
            uv_cond_broadcast(&team->work_finished);
    }
}

static void help(void *argument) {
    worker *self = argument;
    crew *team = &self->node->crew;
    void *locale = plain_locale_enter();
    uv_mutex_lock(&team->lock);
    while (!team->is_quitting) {
        claim_and_run(self);
        do_parts(team);
        if (!has_unclaimed_pools(team) && !team->is_quitting)
            uv_cond_wait(&team->work_offered, &team->lock);
    }
    uv_mutex_unlock(&team->lock);
    plain_locale_leave(locale);
}

/* If the system refuses a thread, the round makes do with those that it has. */
static void hire_helpers(node *home, uint32_t wanted) {
    const uv_thread_options_t options = {.flags = UV_THREAD_HAS_STACK_SIZE,
                                         .stack_size = NODE_WORKER_STACK_BYTES};
    while (home->crew.helpers.count < wanted) {
        worker *helper = memory_new(worker);
        helper->node = home;
        helper->claim = NO_CLAIM;
        if (uv_thread_create_ex(&helper->thread, &options, help, helper) != 0) {
            free(helper);
            return;
        }
        vec_push(&home->crew.helpers, helper);
    }
}

static uint64_t least(uint64_t left, uint64_t right) {
    return left < right ? left : right;
}

/* Outside a parallel round this is the node's own thread, which alone may hire. */
bool agent_share_out(agent *self, uint32_t count, shared_work *work, void *context) {
    node *home = self->node;
    crew *team = &home->crew;
    chore job = {work, context, .count = count, .unfinished = count};
    if (!team->is_parallel && count)
        hire_helpers(home, (uint32_t)least(home->def.workers, count) - 1);
    if (!team->helpers.count)
        return false;
    uv_mutex_lock(&team->lock);
    bool is_taken_on = !team->chore;
    if (is_taken_on) {
        team->chore = &job;
        uv_cond_broadcast(&team->work_offered);
        do_parts(team);
        while (job.unfinished)
            uv_cond_wait(&team->work_finished, &team->lock);
        team->chore = NULL;
    }
    uv_mutex_unlock(&team->lock);
    return is_taken_on;
}

/* The heaviest pool takes a thread whatever happens, so only the rest can repay a helper. */
static uint32_t helpers_worth_waking(const node *home) {
    uint64_t most = least(home->def.workers, home->batch.count) - 1;
    if (!most)
        return 0;
    uint64_t total = 0;
    uint64_t heaviest = 0;
    for (uint32_t at = 0; at < home->batch.count; at++) {
        uint64_t work = estimate_ns(batch_pool(home, at));
        total += work;
        heaviest = work > heaviest ? work : heaviest;
    }
    uint64_t threads = total / WORK_PER_THREAD_NS;
    if (threads < 2)
        return 0;
    return (uint32_t)least(least(most, threads - 1), 2 * (total - heaviest) / WORK_PER_THREAD_NS);
}

/* The batch from `first` on, or as much of it as the round's deadline allows. */
static void run_in_parallel(node *home, uint32_t helpers, uint32_t first) {
    crew *team = &home->crew;
    hire_helpers(home, helpers);
    home->parallel_rounds += team->helpers.count != 0;
    uv_mutex_lock(&team->lock);
    team->is_parallel = true;
    team->is_overdue = false;
    team->next = first;
    team->count = home->batch.count;
    for (uint32_t woken = 0; woken < helpers; woken++)
        uv_cond_signal(&team->work_offered);
    claim_and_run(&home->own);
    await_claims_before(home, NO_CLAIM);
    team->is_parallel = false;
    team->count = team->next;
    uv_mutex_unlock(&team->lock);
}

void crew_run_batch(node *home) {
    uint32_t helpers = helpers_worth_waking(home);
    if (helpers) {
        run_in_parallel(home, helpers, 0);
        return;
    }
    for (uint32_t at = 0; at < home->batch.count; at++)
        run_and_measure(batch_pool(home, at), &home->own);
}

bool crew_run_in_time(node *home) {
    round_progress *round = &home->round;
    uint32_t helpers = helpers_worth_waking(home);
    do {
        if (helpers)
            run_in_parallel(home, helpers, round->next);
        else
            run_and_measure(batch_pool(home, round->next), &home->own);
        while (round->next < home->batch.count && batch_pool(home, round->next)->is_through)
            round->next++;
    } while (round->next < home->batch.count && !round_is_overdue(round));
    if (round->next < home->batch.count)
        return false;
    for (uint32_t at = 0; at < home->batch.count; at++)
        batch_pool(home, at)->is_through = false;
    return true;
}

/* These can fail only for want of memory. */
void crew_start(crew *team) {
    if (uv_mutex_init(&team->lock) || uv_cond_init(&team->work_offered) ||
        uv_cond_init(&team->work_finished))
        abort();
}

void crew_stop(crew *team) {
    uv_mutex_lock(&team->lock);
    team->is_quitting = true;
    uv_cond_broadcast(&team->work_offered);
    uv_mutex_unlock(&team->lock);
    vec_each (helper, &team->helpers) {
        uv_thread_join(&(*helper)->thread);
        worker_free(*helper);
        free(*helper);
    }
    vec_free(&team->helpers);
    uv_cond_destroy(&team->work_offered);
    uv_cond_destroy(&team->work_finished);
    uv_mutex_destroy(&team->lock);
}

void worker_free(worker *self) {
    round_memory_free(&self->memory);
    vec_free(&self->places);
    text_free(&self->scratch);
}
