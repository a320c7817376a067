/* Who may be in range of whom. Asking the index costs more than a whole round, so each member's
 * list is drawn with a margin, and stands until members have shifted by that much. */
#include "runtime/proto/machine.h"

#define MARGIN 0.3 /* of the range */

static crowd_member *member_of(spatial_point *point) {
    return container_of(point, crowd_member, point);
}

/* A flock that travels as one keeps its neighbours, so only movement within it counts. */
static bool have_shifted(const crowd *self) {
    vector3 low = {INFINITY, INFINITY, INFINITY}, high = {-INFINITY, -INFINITY, -INFINITY};
    double farthest = 0;
    for (uint32_t place = 0; place < self->members.count; place++) {
        vector3 now = self->positions[place], then = self->anchors[place];
        vector3 by = {now.x - then.x, now.y - then.y, now.z - then.z};
        if (!self->members.items[place])
            continue;
        low = (vector3){fmin(low.x, by.x), fmin(low.y, by.y), fmin(low.z, by.z)};
        high = (vector3){fmax(high.x, by.x), fmax(high.y, by.y), fmax(high.z, by.z)};
        farthest = fmax(farthest, by.x * by.x + by.y * by.y + by.z * by.z);
    }
    vector3 span = {high.x - low.x, high.y - low.y, high.z - low.z};
    double margin = MARGIN * self->program->range;
    return fmin(4 * farthest, span.x * span.x + span.y * span.y + span.z * span.z) >
           margin * margin;
}

/* The index lists near points together. */
static void sort_members(crowd *self, spatial_hits *hits) {
    for (uint32_t place = 0; place < self->members.count; place++)
        if (self->members.items[place])
            spatial_place(&self->index, &self->members.items[place]->point, self->positions[place]);
    spatial_within(&self->index, &(spatial_query){.radius = INFINITY}, hits);
    crowd_member **order = memory_alloc((self->size + 1) * sizeof *order);
    for (uint32_t at = 0; at < hits->count; at++)
        order[at] = member_of(hits->items[at].point);
    crowd_rearrange(self, order);
    free(order);
}

static spatial_verdict count_down(void *context, spatial_point *point, const vector3 *at) {
    uint32_t *room = context;
    (void)point, (void)at;
    return (*room)-- ? SPATIAL_TAKE : SPATIAL_STOP;
}

static uint32_t number_of(const crowd *self, uint32_t place) {
    return (uint32_t)*crowd_input(self, place, INPUT_NUMBER);
}

/* By the members' numbers, so that a sum does not depend on when the lists were drawn. */
static void add_in_order(crowd *self, uint32_t from, uint32_t place) {
    number_vec *all = &self->candidates;
    uint32_t at = all->count, number = number_of(self, place);
    vec_push(all, place);
    for (; at > from && number_of(self, all->items[at - 1]) > number; at--)
        all->items[at] = all->items[at - 1];
    all->items[at] = place;
}

static void list_candidates(crowd *self, uint32_t place, spatial_hits *hits) {
    uint32_t most = CROWD_MOST_NEIGHBOURS + 1, room = most + 1, from = self->candidates.count;
    spatial_query around = {self->positions[place], (1 + MARGIN) * self->program->range, count_down,
                            &room};
    spatial_within(&self->index, &around, hits);
    around.filter = NULL;
    if (hits->count > most)
        spatial_nearest(&self->index, &around, most, hits);
    vec_each (hit, hits)
        if (member_of(hit->point)->place != place &&
            self->candidates.count - from < CROWD_MOST_NEIGHBOURS)
            add_in_order(self, from, member_of(hit->point)->place);
}

void neighbours_refresh(crowd *self) {
    if (!self->are_candidates_stale && !have_shifted(self))
        return;
    spatial_hits hits = {0};
    sort_members(self, &hits);
    self->candidates.count = self->candidates_from.count = 0;
    for (uint32_t place = 0; place < self->members.count; place++) {
        vec_push(&self->candidates_from, self->candidates.count);
        list_candidates(self, place, &hits);
        self->anchors[place] = self->positions[place];
    }
    vec_push(&self->candidates_from, self->candidates.count);
    self->are_candidates_stale = false;
    vec_free(&hits);
}
