/* An octree whose leaves hold a few points each. The root doubles to take in a far point, a full
 * leaf splits, and a thin branch folds back into a leaf. */
#include "runtime/spatial.h"

#include <math.h>
#include <string.h>

#include "runtime/base/memory.h"
#include "runtime/distance.h"
#include "runtime/spatial_cube.h"

enum {
    LEAF_MOST = 32, /* a bit each in one word */
    BRANCH_LEAST = 20,
    SORTED_MOST = 64, /* up to here, the nearest are kept sorted as they come */
};

#define FINEST_HALF 0x1p-20
#define FINEST_SHARE 0x1p-44 /* of a coordinate, so that every centre is exact */

static bool cube_holds(const cube *self, const vector3 *at) {
    const vector3 *mid = &self->centre;
    double half = self->half;
    return (at->x >= mid->x - half) & (at->x < mid->x + half) & (at->y >= mid->y - half) &
           (at->y < mid->y + half) & (at->z >= mid->z - half) & (at->z < mid->z + half);
}

static unsigned octant_of(const cube *self, const vector3 *at) {
    return (unsigned)(at->x >= self->centre.x) | (unsigned)(at->y >= self->centre.y) << 1 |
           (unsigned)(at->z >= self->centre.z) << 2;
}

static vector3 toward_octant(vector3 from, unsigned octant, double distance) {
    return (vector3){from.x + (octant & 1 ? distance : -distance),
                     from.y + (octant & 2 ? distance : -distance),
                     from.z + (octant & 4 ? distance : -distance)};
}

static double largest_coordinate(const vector3 *at) {
    return fmax(fabs(at->x), fmax(fabs(at->y), fabs(at->z)));
}

cube *cube_create(vector3 centre, double half) {
    cube *self = memory_new(cube);
    self->centre = centre;
    self->half = half;
    self->is_finest = half <= fmax(FINEST_HALF, largest_coordinate(&centre) * FINEST_SHARE);
    return self;
}

static void cube_free(cube *self) {
    for (unsigned rest = self->occupied; rest; rest &= rest - 1)
        cube_free(self->children[__builtin_ctz(rest)]);
    vec_free(&self->points);
    free(self);
}

static void adopt(cube *parent, unsigned octant, cube *child) {
    parent->children[octant] = child;
    parent->occupied |= 1U << octant;
    child->parent = parent;
}

cube *cube_add_child(cube *self, unsigned octant) {
    double quarter = self->half / 2;
    adopt(self, octant, cube_create(toward_octant(self->centre, octant, quarter), quarter));
    return self->children[octant];
}

static cube *child_at(cube *self, const vector3 *at) {
    unsigned octant = octant_of(self, at);
    return self->children[octant] ? self->children[octant] : cube_add_child(self, octant);
}

static void file_in_leaf(cube *leaf, filed_point filed) {
    *filed.point = (spatial_point){leaf, leaf->points.count};
    vec_push(&leaf->points, filed);
}

static void split(cube *self) {
    vec_each (filed, &self->points) {
        cube *child = child_at(self, &filed->at);
        child->count++;
        file_in_leaf(child, *filed);
    }
    vec_free(&self->points);
}

/* Counts the point in `self` and below. */
static void file_below(cube *self, filed_point filed) {
    for (;; self = child_at(self, &filed.at)) {
        self->count++;
        if (self->points.count >= LEAF_MOST && !self->is_finest)
            split(self);
        if (!self->occupied)
            break;
    }
    file_in_leaf(self, filed);
}

static void gather_into(cube *leaf, const cube *from) {
    for (uint32_t i = 0; i < from->points.count; i++)
        file_in_leaf(leaf, from->points.items[i]);
    for (unsigned rest = from->occupied; rest; rest &= rest - 1)
        gather_into(leaf, from->children[__builtin_ctz(rest)]);
}

static void fold(cube *self) {
    for (; self->occupied; self->occupied &= self->occupied - 1) {
        cube **child = &self->children[__builtin_ctz(self->occupied)];
        gather_into(self, *child);
        cube_free(*child);
        *child = NULL;
    }
}

/* Takes the point out of its leaf, and out of the count of each cube up to `top`, or of all. */
static void unfile(spatial_point *point, const cube *top) {
    cube *self = point->cube;
    filed_point last = vec_pop(&self->points);
    self->points.items[point->slot] = last;
    last.point->slot = point->slot;
    point->cube = NULL;
    for (;;) {
        cube *parent = self->parent;
        if (--self->count < BRANCH_LEAST)
            fold(self);
        if (self == top || !parent)
            return;
        if (!self->count) {
            unsigned octant = octant_of(parent, &self->centre);
            parent->children[octant] = NULL;
            parent->occupied &= ~(1U << octant);
            cube_free(self);
        }
        self = parent;
    }
}

/* Every cube but the root lies on the grid of its own size, and the root is centred on 0. That
 * keeps each face exact, however far the root has grown. */
static void double_root(cube *root) {
    for (unsigned rest = root->occupied; rest; rest &= rest - 1) {
        unsigned octant = (unsigned)__builtin_ctz(rest);
        cube *between = cube_create(toward_octant(root->centre, octant, root->half), root->half);
        between->count = root->children[octant]->count;
        adopt(between, octant ^ (OCTANTS - 1), root->children[octant]);
        adopt(root, octant, between);
    }
    root->half *= 2;
}

/* Undoes double_root once the far points have gone, so that they leave no cost behind. */
static bool halve_root(cube *root) {
    if (!root->occupied || root->half <= FIRST_HALF)
        return false;
    for (unsigned rest = root->occupied; rest; rest &= rest - 1) {
        unsigned octant = (unsigned)__builtin_ctz(rest);
        if (root->children[octant]->occupied != 1U << (octant ^ (OCTANTS - 1)))
            return false;
    }
    for (unsigned rest = root->occupied; rest; rest &= rest - 1) {
        unsigned octant = (unsigned)__builtin_ctz(rest);
        cube *between = root->children[octant];
        adopt(root, octant, between->children[octant ^ (OCTANTS - 1)]);
        free(between);
    }
    root->half /= 2;
    return true;
}

static double within_limit(double coordinate) {
    if (coordinate < -SPATIAL_LIMIT)
        return -SPATIAL_LIMIT;
    return coordinate <= SPATIAL_LIMIT ? coordinate : SPATIAL_LIMIT;
}

static void file_from_root(spatial_index *index, spatial_point *point, vector3 at) {
    at = (vector3){within_limit(at.x), within_limit(at.y), within_limit(at.z)};
    if (!index->root)
        index->root = cube_create((vector3){0, 0, 0}, FIRST_HALF);
    while (!cube_holds(index->root, &at))
        double_root(index->root);
    file_below(index->root, (filed_point){at, point});
}

void spatial_place(spatial_index *index, spatial_point *point, vector3 at) {
    cube *around = point->cube;
    while (around && !cube_holds(around, &at))
        around = around->parent;
    if (!around) {
        spatial_remove(index, point);
        file_from_root(index, point, at);
    } else if (around == point->cube) {
        around->points.items[point->slot].at = at;
    } else {
        unfile(point, around);
        file_below(around, (filed_point){at, point});
    }
}

void spatial_remove(spatial_index *index, spatial_point *point) {
    if (!point->cube)
        return;
    unfile(point, NULL);
    while (halve_root(index->root))
        continue;
}

vector3 spatial_position(const spatial_point *point) {
    return point->cube->points.items[point->slot].at;
}

uint32_t spatial_count(const spatial_index *index) {
    return index->root ? index->root->count : 0;
}

void spatial_free(spatial_index *index) {
    if (index->root)
        cube_free(index->root);
    index->root = NULL;
}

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
