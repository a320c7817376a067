/* An octree whose leaves hold a few points each. The root doubles to take in a far point, a full
 * leaf splits, and a thin branch folds back into a leaf. */
#include "runtime/spatial.h"

#include <math.h>

#include "runtime/base/memory.h"
#include "runtime/spatial_cube.h"

enum { BRANCH_LEAST = 20 };

#define FINEST_HALF 0x1p-20
#define FINEST_SHARE 0x1p-44 /* of a coordinate, so that every centre is exact */

static bool cube_holds(const cube *self, const vector3 *at) {
    const vector3 *mid = &self->centre;
    double half = self->half;
    return (at->x >= mid->x - half) & (at->x < mid->x + half) & (at->y >= mid->y - half) &
           (at->y < mid->y + half) & (at->z >= mid->z - half) & (at->z < mid->z + half);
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
