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
    /* Only the node's own thread can break off in the middle of a pool. */
    MOST_TURNS_UNBROKEN = 256,
};

#define NO_CLAIM UINT32_MAX

static uint64_t estimate_ns(const agent_pool *pool) {
    return pool->ready.count * (pool->turn_ns ? pool->turn_ns : UNMEASURED_TURN_NS);
}

static void run_and_measure(agent_pool *pool, worker *runner) {
    if (++pool->runs % RUNS_PER_MEASUREMENT && estimate_ns(pool) < WORTH_MEASURING_NS) {
        pool_run(pool, runner);
        return;
    }
    uint32_t turns = pool->ready.count;
    pool->waited_ns = 0;
    uint64_t start = uv_hrtime();
    pool_run(pool, runner);
    uint64_t each = (uv_hrtime() - start - pool->waited_ns) / turns + 1;
    pool->turn_ns = pool->turn_ns ? (pool->turn_ns + each) / 2 : each;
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
        for (uint32_t at = first; at < end; at++)
            run_and_measure(batch_pool(home, at), self);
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
    pool->waited_ns = uv_hrtime() - start;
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

/* The batch from `first` up to `end`. Returns how far it has come by the round's deadline. */
static uint32_t run_in_parallel(node *home, uint32_t helpers, uint32_t first, uint32_t end) {
    crew *team = &home->crew;
    hire_helpers(home, helpers);
    home->parallel_rounds += team->helpers.count != 0;
    uv_mutex_lock(&team->lock);
    team->is_parallel = true;
    team->is_overdue = false;
    team->next = first;
    team->count = end;
    for (uint32_t woken = 0; woken < helpers; woken++)
        uv_cond_signal(&team->work_offered);
    claim_and_run(&home->own);
    await_claims_before(home, NO_CLAIM);
    team->is_parallel = false;
    uint32_t reached = team->count = team->next;
    uv_mutex_unlock(&team->lock);
    return reached;
}

void crew_run_batch(node *home) {
    uint32_t helpers = helpers_worth_waking(home);
    if (helpers) {
        run_in_parallel(home, helpers, 0, home->batch.count);
        return;
    }
    for (uint32_t at = 0; at < home->batch.count; at++)
        run_and_measure(batch_pool(home, at), &home->own);
}

bool crew_run_in_time(node *home) {
    round_progress *round = &home->round;
    uint32_t helpers = helpers_worth_waking(home);
    do {
        uint32_t end = round->next;
        while (helpers && !round->turns_taken && end < home->batch.count &&
               batch_pool(home, end)->ready.count <= MOST_TURNS_UNBROKEN)
            end++;
        if (end > round->next)
            round->next = run_in_parallel(home, helpers, round->next, end);
        else
            round->next += pool_run_in_time(home, batch_pool(home, round->next));
    } while (round->next < home->batch.count && !round_is_overdue(round));
    return round->next == home->batch.count;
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
