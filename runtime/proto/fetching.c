/* A large crowd does not fit the cache, so each block fetches what later ones will need. */
#include "runtime/base/prefetch.h"
#include "runtime/proto/machine.h"

/* What neighbours read is fetched this many blocks ahead, and taken to stay for as many after. */
enum { WINDOW = 12, FEWEST_BLOCKS = 512 };
enum { PLACES_PER_LINE = CACHE_LINE / sizeof(double), COLUMN_BYTES = sizeof(double[LANES]) };

static bool is_worth_it(const crowd *self, uint32_t first) {
    return self->members.count >= FEWEST_BLOCKS * LANES &&
           first + (WINDOW + 1) * LANES <= self->members.count;
}

void fetching_open(crowd *self) {
    fetcher *own = &self->ahead;
    bool *is_shared = memory_zeroed(self->code->slot_count, sizeof *is_shared);
    vec_each (step, &self->code->steps) {
        if ((step->op == OP_HOOD || step->op == OP_GATHER) && !is_shared[step->slot]) {
            is_shared[step->slot] = true;
            vec_push(&own->shared_slots, step->slot);
        }
    }
    vec_each (step, &self->code->steps)
        if (step->op == OP_LOAD && !is_shared[step->slot])
            vec_push(&own->private_slots, step->slot);
    free(is_shared);
}

void fetching_close(crowd *self) {
    fetcher *own = &self->ahead;
    vec_free(&own->shared_slots);
    vec_free(&own->private_slots);
    vec_free(&own->strays);
    vec_free(&own->strays_from);
    vec_free(&own->wanted);
}

void fetching_find_strays(crowd *self) {
    fetcher *own = &self->ahead;
    const uint32_t *from = self->candidates_from.items;
    own->strays.count = own->strays_from.count = 0;
    if (!is_worth_it(self, 0))
        return;
    uint32_t *listed_by = memory_zeroed(self->size / PLACES_PER_LINE + 1, sizeof *listed_by);
    for (uint32_t first = 0; first + LANES <= self->size; first += LANES) {
        vec_push(&own->strays_from, own->strays.count);
        for (uint32_t at = from[first]; at < from[first + LANES]; at++) {
            uint32_t other = self->candidates.items[at], line = other / PLACES_PER_LINE;
            if (other + WINDOW * LANES - first < 2 * WINDOW * LANES || listed_by[line] == first + 1)
                continue;
            listed_by[line] = first + 1;
            vec_push(&own->strays, line * PLACES_PER_LINE);
        }
    }
    free(listed_by);
}

static void want(fetcher *self, const void *from, size_t bytes) {
    vec_push(&self->wanted, (stretch){from, (const char *)from + bytes});
    self->lines_per_step += bytes / CACHE_LINE + 1;
}

static void want_shared(crowd *self, uint32_t place, size_t count) {
    want(&self->ahead, self->positions + place, count * sizeof(vector3));
    vec_each (slot, &self->ahead.shared_slots)
        want(&self->ahead, crowd_last(self, place, *slot), count * sizeof(double));
}

static void want_neighbours(crowd *self, uint32_t next) {
    fetcher *own = &self->ahead;
    const uint32_t *from = self->candidates_from.items + next;
    const uint32_t *strays = own->strays_from.items + next / LANES;
    want(own, self->candidates.items + from[0], (from[LANES] - from[0]) * sizeof *from);
    for (uint32_t at = strays[0]; at < strays[1]; at++)
        want_shared(self, own->strays.items[at], PLACES_PER_LINE);
}

void fetching_begin(crowd *self, uint32_t first) {
    fetcher *own = &self->ahead;
    uint32_t next = first + LANES, later = first + WINDOW * LANES;
    own->wanted.count = own->done = 0;
    own->lines_per_step = 0;
    if (!is_worth_it(self, first))
        return;
    want(own, crowd_input(self, next, 0), (size_t)self->code->input_count * COLUMN_BYTES);
    want(own, self->state + crowd_state_offset(self, next, false),
         (size_t)self->code->slot_count * COLUMN_BYTES);
    vec_each (slot, &own->private_slots)
        want(own, crowd_last(self, next, *slot), COLUMN_BYTES);
    want(own, self->members.items + later, sizeof(crowd_member *[LANES]));
    want_shared(self, later, LANES);
    if (self->code->has_hoods)
        want_neighbours(self, next);
    own->lines_per_step = own->lines_per_step / self->code->steps.count + 1;
}

void fetching_go_on(fetcher *self) {
    size_t lines = self->lines_per_step;
    for (; self->done < self->wanted.count; self->done++) {
        stretch *next = &self->wanted.items[self->done];
        for (; next->from < next->end; next->from += CACHE_LINE) {
            if (!lines--)
                return;
            prefetch_line(next->from);
        }
    }
}
