/* A crowd of agents that does everything at random must do the same on any number of workers. */
/* Presets: asan tsan */
#include <inttypes.h>
#include <stdio.h>
#include <uv.h>

#include "runtime/node.h"
#include "runtime/random.h"
#include "tests/runtime/testing.h"

enum { POOLS = 12, FIRST_MEMBERS = 120, STEP = 100, STEPS = 25, DRAWS_PER_TURN = 6000 };
enum { PARTS = 50 };

typedef struct {
    node *home;
    uint64_t seed;
    agent_pool *pools[POOLS];
    uint32_t pool_count, born;
    uint64_t shared_count; /* only after agent_await_earlier_pools */
    text history;
} crowd;

typedef struct {
    agent agent;
    crowd *all;
    random_stream dice;
    term_builder builder;
} member;

static void give_birth(void *argument) {
    crowd *all = argument;
    char name[32];
    (void)snprintf(name, sizeof name, "m%" PRIu32, all->born);
    member *newcomer = memory_new(member);
    assert_true(node_add_agent(all->home, all->pools[all->born++ % all->pool_count],
                               &newcomer->agent, name));
    newcomer->all = all;
    newcomer->dice = random_start(all->seed, name);
    agent_continue(&newcomer->agent);
}

static const term *draw_content(member *self) {
    term_begin(&self->builder);
    term_add_integer(&self->builder, (int64_t)random_below(&self->dice, 1000000));
    return term_built(&self->builder);
}

static void report(member *self, const char *what, double amount) {
    agent_emit(&self->agent, &(event){.kind = EVENT_SCORE, .what = what, .amount = amount});
}

static void write_to_anyone(member *self) {
    char name[32];
    (void)snprintf(name, sizeof name, "m%" PRIu64, random_below(&self->dice, self->all->born + 3));
    node *home = self->agent.node;
    report(self, "backlog", node_backlog(home, node_find(home, name)));
    agent_send(&self->agent, &(acl_message){.performative = ACL_REQUEST,
                                            .receiver_name = name,
                                            .content = draw_content(self)});
}

static void act_at_random(member *self) {
    uint64_t choice = random_below(&self->dice, 100);
    if (choice < 35) {
        write_to_anyone(self);
    } else if (choice < 45) {
        agent_await_earlier_pools(&self->agent);
        report(self, "shared", (double)self->all->shared_count++);
    } else if (choice < 55) {
        agent_continue(&self->agent);
    } else if (choice < 57) {
        agent_defer(&self->agent, give_birth, self->all);
    } else if (choice < 59) {
        agent_end(&self->agent);
    }
}

static void take_turn(agent *base, const acl_message *mail, game_time now) {
    member *self = (member *)base;
    /* Enough work that the rounds are worth sharing. */
    for (int draw = 0; draw < DRAWS_PER_TURN; draw++)
        self->dice.state ^= random_next(&self->dice) & 1;
    for (; mail; mail = mail->next) {
        report(self, mail->sender_name, (double)(term_hash(mail->content) % 1000));
        if (mail->performative == ACL_REQUEST) {
            acl_message reply = acl_reply(mail, ACL_INFORM, draw_content(self));
            agent_send(base, &reply);
        }
    }
    agent_wake_at(base, now + STEP * (game_time)(1 + random_below(&self->dice, 3)));
    act_at_random(self);
}

static void release(agent *base) {
    term_builder_free(&((member *)base)->builder);
    free(base);
}

static void record(void *history, const event *happened) {
    text_format(history, "%" PRId64 " %s %s %g\n", happened->time, happened->who, happened->what,
                happened->amount);
}

static node *create_node(uint32_t workers) {
    node_def def = node_def_default();
    def.fast = true;
    def.workers = workers;
    return node_create(&def);
}

/* With a budget, the rounds are cut wherever the threads happen to be. */
static void play(node *home, uint64_t budget_ns) {
    node_outcome outcome;
    do
        outcome = budget_ns ? node_run_within(home, STEP * STEPS, budget_ns)
                            : node_run(home, STEP * STEPS);
    while (budget_ns && outcome == NODE_BUSY);
    assert_int_equal(outcome, NODE_TIME_UP);
}

static text history_of(uint64_t seed, uint32_t workers, uint32_t pools, uint64_t budget_ns) {
    static const agent_class members = {take_turn, release};
    crowd all = {.home = create_node(workers), .seed = seed, .pool_count = pools};
    node_listen(all.home, EVENT_ALL, record, &all.history);
    for (int at = 0; at < POOLS; at++)
        all.pools[at] = node_add_pool(all.home, &members);
    while (all.born < FIRST_MEMBERS)
        give_birth(&all);
    play(all.home, budget_ns);
    node_counters counted = node_count(all.home);
    assert_true(workers == 1 ? counted.parallel_rounds == 0 : counted.parallel_rounds > STEPS);
    assert_true(all.born > FIRST_MEMBERS && all.shared_count > 0);
    node_destroy(all.home);
    return all.history;
}

TEST(one_seed_gives_one_history_on_any_number_of_workers) {
    uint64_t last_hash = 0;
    for (uint64_t seed = 1; seed <= 2; seed++) {
        text alone = history_of(seed, 1, POOLS, 0);
        assert_int_not_equal(hash_string(text_string(&alone)), last_hash);
        last_hash = hash_string(text_string(&alone));
        for (uint32_t workers = 2; workers <= 8; workers *= 4) {
            text shared = history_of(seed, workers, POOLS, 0);
            assert_string_equal(text_string(&shared), text_string(&alone));
            text_free(&shared);
        }
        text_free(&alone);
    }
}

TEST(breaking_off_within_pools_changes_nothing) {
    enum { LARGE_POOLS = 3 };
    text whole = history_of(1, 1, LARGE_POOLS, 0);
    text cut = history_of(1, LARGE_POOLS, LARGE_POOLS, 1);
    assert_string_equal(text_string(&cut), text_string(&whole));
    text_free(&cut);
    text_free(&whole);
}

typedef struct {
    agent agent;
    uv_barrier_t *meeting;
} guest;

static void meet(agent *self, const acl_message *mail, game_time now) {
    (void)mail;
    (void)now;
    uv_barrier_wait(((guest *)self)->meeting);
}

static void leave(agent *self) {
    (void)self;
}

/* No turn here can end until all have begun. */
TEST(pools_never_measured_run_at_the_same_time) {
    enum { GUESTS = 4 };
    static const agent_class guests = {meet, leave};
    node *home = create_node(GUESTS);
    uv_barrier_t meeting;
    assert_int_equal(uv_barrier_init(&meeting, GUESTS), 0);
    guest all[GUESTS];
    for (int at = 0; at < GUESTS; at++) {
        const char name[] = {(char)('a' + at), '\0'};
        all[at].meeting = &meeting;
        assert_true(node_add_agent(home, node_add_pool(home, &guests), &all[at].agent, name));
        agent_continue(&all[at].agent);
    }
    assert_int_equal(node_run(home, GAME_NEVER), NODE_IDLE);
    assert_int_equal(node_count(home).parallel_rounds, 1);
    node_destroy(home);
    uv_barrier_destroy(&meeting);
}

typedef struct {
    agent agent;
    uv_barrier_t meeting;
    int calls[PARTS];
    bool was_shared;
} foreman;

/* The first two parts can end only if two threads have them at once. */
static void do_part(void *context, uint32_t part) {
    foreman *self = context;
    if (part < 2)
        uv_barrier_wait(&self->meeting);
    self->calls[part]++;
}

static void share_out(agent *self, const acl_message *mail, game_time now) {
    (void)mail, (void)now;
    foreman *sharer = container_of(self, foreman, agent);
    sharer->was_shared = agent_share_out(self, PARTS, do_part, sharer);
}

static void leave_be(agent *self) {
    (void)self;
}

static void a_turn_shares_work_out_if_there_is_another_worker(void **state) {
    (void)state;
    static const agent_class foremen = {share_out, leave_be};
    for (uint32_t workers = 1; workers <= 3; workers++) {
        node_def def = node_def_default();
        def.workers = workers;
        node *home = node_create(&def);
        foreman sharer = {0};
        assert_int_equal(uv_barrier_init(&sharer.meeting, 2), 0);
        assert_true(node_add_agent(home, node_add_pool(home, &foremen), &sharer.agent, "foreman"));
        for (int turn = 0; turn < STEPS; turn++) {
            agent_continue(&sharer.agent);
            assert_int_equal(node_run(home, GAME_NEVER), NODE_IDLE);
        }
        assert_int_equal(sharer.was_shared, workers > 1);
        for (int part = 0; part < PARTS; part++)
            assert_int_equal(sharer.calls[part], workers > 1 ? STEPS : 0);
        node_destroy(home);
        uv_barrier_destroy(&sharer.meeting);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_seed_gives_one_history_on_any_number_of_workers),
        cmocka_unit_test(breaking_off_within_pools_changes_nothing),
        cmocka_unit_test(pools_never_measured_run_at_the_same_time),
        cmocka_unit_test(a_turn_shares_work_out_if_there_is_another_worker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
