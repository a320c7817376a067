/* How busy a node is. */
#include "runtime/node/state.h"
#include "runtime/node_view.h"

enum { MOST_MAILBOXES = 8 };

typedef struct {
    uint32_t agents, waiting;
    const agent *fullest[MOST_MAILBOXES + 1]; /* the fullest first; the last is spare */
} census;

static void count_agent(census *self, const agent *member) {
    size_t at = MOST_MAILBOXES;
    self->agents++;
    self->waiting += member->first_mail ? member->backlog : 0;
    for (; at && (!self->fullest[at - 1] || self->fullest[at - 1]->backlog < member->backlog); at--)
        self->fullest[at] = self->fullest[at - 1];
    self->fullest[at] = member;
}

static void put_mailboxes(const census *counted, record_writer *out) {
    record_open_list(out, "mailboxes");
    for (size_t i = 0; i < MOST_MAILBOXES && counted->fullest[i]; i++) {
        if (!counted->fullest[i]->backlog)
            continue;
        record_open(out, NULL, "mailbox");
        answer_text(out, "agent", counted->fullest[i]->name);
        record_put_integer(out, "mail", counted->fullest[i]->backlog);
        record_close(out);
    }
    record_close(out);
}

static void put_usage(record_writer *out) {
    uv_rusage_t usage;
    size_t resident;
    if (uv_getrusage(&usage) != 0 || uv_resident_set_memory(&resident) != 0)
        return;
    answer_seconds(out, "cpu",
                   (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * GAME_SECOND +
                       usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
    record_put_bits(out, "memory", resident);
}

void node_describe_load(const node *self, record_writer *out) {
    census counted = {0};
    node_counters counters = node_count(self);
    vec_each (slot, &self->roster.slots)
        if (slot->holder && !slot->holder->pool->carry)
            count_agent(&counted, slot->holder);
    record_put_integer(out, "agents", counted.agents);
    record_put_integer(out, "waiting", counted.waiting);
    put_mailboxes(&counted, out);
    answer_seconds(out, "lag", node_due(self) - node_now(self));
    record_put_real(out, "wall", (double)uv_hrtime() / 1e9);
    record_put_bits(out, "turns", counters.turns);
    record_put_bits(out, "messages", counters.events[EVENT_MESSAGE]);
    record_put_bits(out, "errors", counters.events[EVENT_ERROR]);
    put_usage(out);
}

uint64_t node_rounds(const node *self) {
    return self->rounds;
}

void node_wake_clock(node *self) {
    if (!self->clock.rounds_now && !self->ready.count && !self->touched.count && !self->holds)
        node_hasten(self, node_due(self));
}
