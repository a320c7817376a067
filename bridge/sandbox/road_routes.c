/* The quickest way between two junctions on empty roads, by Dijkstra's search. */
#include <math.h>
#include <string.h>

#include "bridge/sandbox/traffic.h"

static void reach(traffic *self, const junction *at, const lane *by, double seconds) {
    junction_state *state = &self->junctions[at->index];
    if (state->search == self->search && state->seconds <= seconds)
        return;
    state->search = self->search;
    state->seconds = seconds;
    state->reached_by = by;
    int64_t key = 0; /* the bits of doubles that are not negative sort as the numbers do */
    memcpy(&key, &seconds, sizeof key);
    heap_set(&self->open, &state->open, key, at->index);
}

static void append_way_to(const traffic *self, const junction *goal, itinerary *out) {
    uint32_t first = out->count;
    for (const lane *way; (way = self->junctions[goal->index].reached_by); goal = way->from)
        vec_push(out, way);
    for (uint32_t last = out->count; first + 1 < last; first++) {
        const lane *way = out->items[--last];
        out->items[last] = out->items[first];
        out->items[first] = way;
    }
}

bool traffic_find_route(traffic *self, const junction *from, const junction *to, double speed,
                        itinerary *out) {
    bool is_found = false;
    self->search++;
    reach(self, from, NULL, 0);
    while (self->open.count) {
        junction_state *state = container_of(heap_first(&self->open), junction_state, open);
        const junction *at = state->reached_by ? state->reached_by->to : from;
        heap_remove(&self->open, &state->open);
        is_found |= at == to;
        for (const lane *way = at->first_exit; way && !is_found; way = way->next_exit)
            reach(self, way->to, way, state->seconds + way->length / fmin(speed, way->limit));
    }
    if (is_found)
        append_way_to(self, to, out);
    return is_found;
}
