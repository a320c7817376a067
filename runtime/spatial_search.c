/* The queries of a spatial index, which walk its cubes from the nearest outwards. */
#include <math.h>
#include <string.h>

#include "runtime/base/memory.h"
#include "runtime/distance.h"
#include "runtime/spatial_cube.h"

enum { SORTED_MOST = 64 }; /* up to here, the nearest are kept sorted as they come */

typedef struct {
    const spatial_query *query;
    vector3 centre;
    double bound;  /* the greatest squared distance that is still of use; below 0 once stopped */
    uint32_t most; /* 0: all, unsorted */
    spatial_hits *hits;
    spatial_pruner *may_hold; /* may be NULL */
} search;

/* A merge sort, since qsort may order equal distances differently on each platform. */
static void sort_hits(spatial_hit *hits, spatial_hit *spare, uint32_t count) {
    if (count < 2)
        return;
    uint32_t middle = count / 2;
    sort_hits(hits, spare, middle);
    sort_hits(hits + middle, spare, count - middle);
    memcpy(spare, hits, middle * sizeof *hits);
    for (uint32_t left = 0, right = middle; left < middle;) {
        spatial_hit *out = &hits[left + right - middle];
        bool from_right =
            right < count && hits[right].distance_squared < spare[left].distance_squared;
        *out = from_right ? hits[right++] : spare[left++];
    }
}

/* Lowers the bound to just under the last answer, so that no tie with it is looked at. */
static void want_only_nearer(search *self) {
    double last = self->hits->items[self->most - 1].distance_squared;
    self->bound = last > 0 ? last * (1 - 0x1p-52) : -1;
}

static void keep_nearest(search *self) {
    spatial_hits *hits = self->hits;
    vec_reserve(hits, (size_t)hits->count + hits->count / 2);
    sort_hits(hits->items, hits->items + hits->count, hits->count);
    if (hits->count >= self->most) {
        hits->count = self->most;
        want_only_nearer(self);
    }
}

static void insert_sorted(search *self, spatial_hit hit) {
    spatial_hits *hits = self->hits;
    uint32_t at = hits->count < self->most ? hits->count++ : self->most - 1;
    for (; at && hits->items[at - 1].distance_squared > hit.distance_squared; at--)
        hits->items[at] = hits->items[at - 1];
    hits->items[at] = hit;
    if (hits->count == self->most)
        want_only_nearer(self);
}

static void take(search *self, spatial_hit hit) {
    if (self->most && self->most <= SORTED_MOST) {
        insert_sorted(self, hit);
        return;
    }
    vec_push(self->hits, hit);
    if (self->hits->count == (uint64_t)self->most * 2)
        keep_nearest(self);
}

/* Whether it took the point. */
static bool offer(search *self, const filed_point *filed, double distance) {
    const spatial_query *query = self->query;
    spatial_verdict verdict =
        query->filter ? query->filter(query->context, filed->point, &filed->at) : SPATIAL_TAKE;
    if (verdict == SPATIAL_STOP)
        self->bound = -1;
    else if (verdict == SPATIAL_TAKE)
        take(self, (spatial_hit){filed->point, distance});
    return verdict == SPATIAL_TAKE;
}

/* Its points are as good as at one spot, so the first few do for all. */
static void search_finest_leaf(search *self, const cube *leaf) {
    uint32_t most = self->most ? self->most : UINT32_MAX;
    for (uint32_t i = 0, taken = 0; i < leaf->points.count && taken < most; i++) {
        double distance = distance_squared(self->centre, leaf->points.items[i].at);
        if (distance <= self->bound)
            taken += offer(self, &leaf->points.items[i], distance);
        else if (self->hits->count >= most || self->bound < 0)
            return;
    }
}

/* Measures first and offers afterwards, to keep unpredictable branches out of the first loop. */
static void search_leaf(search *self, const cube *leaf) {
    const filed_point *points = leaf->points.items;
    double distances[LEAF_MOST];
    uint32_t in_range = 0;
    for (uint32_t i = 0; i < leaf->points.count; i++) {
        distances[i] = distance_squared(self->centre, points[i].at);
        in_range |= (uint32_t)(distances[i] <= self->bound) << i;
    }
    for (; in_range; in_range &= in_range - 1) {
        int i = __builtin_ctz(in_range);
        if (distances[i] <= self->bound)
            offer(self, &points[i], distances[i]);
    }
}

/* `gap` holds the squared distance to the cube along each axis. */
static void search_cube(search *self, const cube *here, vector3 gap) {
    for (;;) {
        if (self->may_hold && !self->may_hold(self->query->context, &here->centre, here->half))
            return;
        if (!here->occupied) {
            (here->is_finest ? search_finest_leaf : search_leaf)(self, here);
            return;
        }
        unsigned near = octant_of(here, &self->centre);
        vector3 far = {self->centre.x - here->centre.x, self->centre.y - here->centre.y,
                       self->centre.z - here->centre.z};
        far = (vector3){far.x * far.x, far.y * far.y, far.z * far.z};
        double bound = self->bound;
        unsigned crossed = (unsigned)(far.x <= bound) | (unsigned)(far.y <= bound) << 1 |
                           (unsigned)(far.z <= bound) << 2;
        if (!crossed) {
            if (!(here = here->children[near]))
                return;
            continue;
        }
        unsigned flip = 0; /* runs through the subsets of `crossed` */
        do {
            const cube *child = here->children[near ^ flip];
            if (child) {
                vector3 next = {flip & 1 ? far.x : gap.x, flip & 2 ? far.y : gap.y,
                                flip & 4 ? far.z : gap.z};
                if (next.x + next.y + next.z <= self->bound)
                    search_cube(self, child, next);
            }
            flip = (flip - crossed) & crossed;
        } while (flip);
        return;
    }
}

static double squared_gap(double coordinate, double half) {
    double outside = fabs(coordinate) - half;
    return outside > 0 ? outside * outside : 0;
}

static search run_search(const spatial_index *index, const spatial_query *query,
                         spatial_pruner *may_hold, uint32_t most, spatial_hits *hits) {
    search self = {query, query->centre, query->radius * query->radius, most, hits, may_hold};
    const cube *root = index->root;
    if (root && query->radius >= 0)
        search_cube(&self, root,
                    (vector3){squared_gap(self.centre.x, root->half),
                              squared_gap(self.centre.y, root->half),
                              squared_gap(self.centre.z, root->half)});
    return self;
}

void spatial_within(const spatial_index *index, const spatial_query *query, spatial_hits *hits) {
    hits->count = 0;
    run_search(index, query, NULL, 0, hits);
}

void spatial_nearest_pruned(const spatial_index *index, const spatial_query *query,
                            spatial_pruner *may_hold, uint32_t most, spatial_hits *hits) {
    hits->count = 0;
    if (!most)
        return;
    if (most <= SORTED_MOST)
        vec_reserve(hits, most);
    search done = run_search(index, query, may_hold, most, hits);
    if (most > SORTED_MOST && hits->count)
        keep_nearest(&done);
}

void spatial_nearest(const spatial_index *index, const spatial_query *query, uint32_t most,
                     spatial_hits *hits) {
    spatial_nearest_pruned(index, query, NULL, most, hits);
}
