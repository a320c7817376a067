#include "agents/brain/mind/timers.h"

static void find_first(mind *self) {
    const heap_entry *first = heap_first(&self->timers);
    self->first_due = first ? first->key : GAME_NEVER;
}

void timer_set_in_order(mind *self, timer *alarm, game_time due, timer_handler *ring,
                        uint64_t order) {
    alarm->ring = ring;
    heap_set(&self->timers, &alarm->entry, due, order);
    find_first(self);
}

void timer_remove(mind *self, timer *alarm) {
    heap_remove(&self->timers, &alarm->entry);
    find_first(self);
}

void timer_set(mind *self, timer *alarm, game_time due, timer_handler *ring) {
    timer_set_in_order(self, alarm, due, ring, ++self->sequence);
}

void timer_set_limit(mind *self, timer *alarm, game_time due, timer_handler *ring) {
    timer_set_in_order(self, alarm, due, ring, ++self->sequence | TIMER_LIMIT_BIT);
}

static bool ring_first(mind *self, bool wants_limit) {
    heap_entry *first = self->first_due <= self->now ? heap_first(&self->timers) : NULL;
    if (!first || (first->key == self->now && (first->tie & TIMER_LIMIT_BIT)) != wants_limit)
        return false;
    timer *due = container_of(first, timer, entry);
    timer_remove(self, due);
    due->ring(self, due);
    return true;
}

bool timers_ring_next(mind *self) {
    return ring_first(self, false);
}

bool timers_ring_limit(mind *self) {
    return ring_first(self, true);
}
