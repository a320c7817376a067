/* Who may be in range of whom. Asking the index costs more than a whole round, so each member's
 * list is drawn with a margin, and stands until members have shifted by that much. */
#include <string.h>

#include "runtime/base/prefetch.h"
#include "runtime/distance.h"
#include "runtime/proto/machine.h"

#define MARGIN 0.3 /* of the range */

/* One query serves several members that stand together, unless it finds too many. */
enum { MEMBERS_PER_QUERY = 16, MOST_PER_QUERY = 256 };
enum { KEYS_AT_ONCE = 32 };

typedef struct {
    vector3 low, high;
} box;

static const box empty_box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static double least(double one, double other) {
    return one < other ? one : other;
}

static double most(double one, double other) {
    return one > other ? one : other;
}

/* It passes over a NaN. */
static void widen(box *self, vector3 at) {
    self->low =
        (vector3){least(at.x, self->low.x), least(at.y, self->low.y), least(at.z, self->low.z)};
    self->high =
        (vector3){most(at.x, self->high.x), most(at.y, self->high.y), most(at.z, self->high.z)};
}

static crowd_member *member_of(spatial_point *point) {
    return container_of(point, crowd_member, point);
}

/* A flock that travels as one keeps its neighbours, so only movement within it counts. */
static bool have_shifted(const crowd *self) {
    box shifts = empty_box;
    double farthest = 0, margin = MARGIN * self->program->range;
    for (uint32_t place = 0; place < self->members.count; place++) {
        vector3 by = way_between(self->anchors[place], self->positions[place]);
        widen(&shifts, by);
        farthest = most(length_squared(by), farthest);
    }
    return least(4 * farthest, distance_squared(shifts.low, shifts.high)) > margin * margin;
}

/* The index lists near points together. */
static void sort_members(crowd *self, spatial_hits *hits) {
    crowd_member *const *members = self->members.items;
    for (uint32_t place = 0; place < self->members.count; place++) {
        if (place + MEMBERS_AHEAD < self->members.count)
            prefetch_bytes(members[place + MEMBERS_AHEAD], sizeof **members);
        if (members[place])
            spatial_place(&self->index, &members[place]->point, self->positions[place]);
    }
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

/* Those that one query has found, in the order of their numbers, so that a sum does not depend on
 * when the lists were drawn. */
typedef struct {
    uint32_t count, places[MOST_PER_QUERY];
    vector3 positions[MOST_PER_QUERY];
} finds;

/* The fixed inner loop is what lets the compiler use vector instructions. */
static uint32_t count_below(const int32_t *keys, uint32_t count, int32_t limit) {
    uint32_t below = 0;
    for (size_t from = 0; from < count; from += KEYS_AT_ONCE)
        for (size_t at = 0; at < KEYS_AT_ONCE; at++)
            below += keys[from + at] < limit;
    return below;
}

/* Each is placed by counting those before it, which takes no branch that is hard to guess. */
static void sort_found(const crowd *self, const spatial_hits *hits, finds *found) {
    uint32_t count = found->count = hits->count, places[MOST_PER_QUERY];
    int32_t keys[MOST_PER_QUERY + KEYS_AT_ONCE];
    for (uint32_t at = 0; at < count; at++) {
        places[at] = member_of(hits->items[at].point)->place;
        keys[at] = (int32_t)(*crowd_input(self, places[at], INPUT_NUMBER) + INT32_MIN);
    }
    for (uint32_t at = count; at < count + KEYS_AT_ONCE; at++)
        keys[at] = INT32_MAX;
    memset(found->places, 0xff, count * sizeof *found->places);
    for (uint32_t at = 0; at < count; at++) {
        uint32_t rank = count_below(keys, count, keys[at]);
        while (found->places[rank] != UINT32_MAX) /* two may have one number */
            rank++;
        found->places[rank] = places[at];
        found->positions[rank] = self->positions[places[at]];
    }
}

/* False if there are too many. */
static bool keep_those_near(crowd *self, uint32_t place, const finds *found, double reach) {
    number_vec *all = &self->candidates;
    uint32_t from = self->candidates_from.items[place], count = found->count;
    size_t end = from;
    vec_reserve(all, (size_t)from + count + 1);
    uint32_t *kept = all->items;
    vector3 here = self->positions[place];
    for (size_t at = 0; at < count; at++) {
        uint32_t other = kept[end] = found->places[at];
        double apart = distance_squared(here, found->positions[at]);
        end += (apart <= reach * reach) & (other != place);
    }
    self->candidates_from.items[place + 1] =
        (uint32_t)least((double)end, from + CROWD_MOST_NEIGHBOURS);
    return end - from <= CROWD_MOST_NEIGHBOURS;
}

static bool list_together(crowd *self, uint32_t first, uint32_t count, spatial_hits *hits) {
    double reach = (1 + MARGIN) * self->program->range;
    box group = empty_box;
    for (uint32_t place = first; place < first + count; place++)
        widen(&group, self->positions[place]);
    vector3 span = way_between(group.low, group.high);
    if (length_squared(span) > 25 * reach * reach)
        return false;
    uint32_t room = (count > 1 ? MOST_PER_QUERY : CROWD_MOST_NEIGHBOURS + 1) + 1;
    spatial_query around = {
        {group.low.x + span.x / 2, group.low.y + span.y / 2, group.low.z + span.z / 2},
        reach + sqrt(length_squared(span)) / 2,
        count_down,
        &room};
    spatial_within(&self->index, &around, hits);
    around.filter = NULL;
    if (count == 1 && hits->count > CROWD_MOST_NEIGHBOURS + 1)
        spatial_nearest(&self->index, &around, CROWD_MOST_NEIGHBOURS + 1, hits);
    if (hits->count > MOST_PER_QUERY)
        return false;
    finds found;
    sort_found(self, hits, &found);
    for (uint32_t place = first; place < first + count; place++)
        if (!keep_those_near(self, place, &found, reach) && count > 1)
            return false;
    return true;
}

static void list_candidates(crowd *self, uint32_t first, uint32_t count, spatial_hits *hits) {
    if (list_together(self, first, count, hits))
        return;
    list_candidates(self, first, count / 2, hits);
    list_candidates(self, first + count / 2, count - count / 2, hits);
}

void neighbours_refresh(crowd *self) {
    if (!self->are_candidates_stale && !have_shifted(self))
        return;
    spatial_hits hits = {0};
    sort_members(self, &hits);
    vec_reserve(&self->candidates_from, (size_t)self->size + 1);
    self->candidates_from.items[0] = 0;
    for (uint32_t first = 0; first < self->size; first += MEMBERS_PER_QUERY)
        list_candidates(self, first, (uint32_t)least(self->size - first, MEMBERS_PER_QUERY), &hits);
    fetching_find_strays(self);
    memcpy(self->anchors, self->positions, self->size * sizeof *self->anchors);
    self->are_candidates_stale = false;
    vec_free(&hits);
}
