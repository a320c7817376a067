/* spatial_cube.h: the inside of a spatial index, for the files spatial*.c alone. */
#ifndef WITS_RUNTIME_SPATIAL_CUBE_H
#define WITS_RUNTIME_SPATIAL_CUBE_H

#include "runtime/spatial.h"

enum { OCTANTS = 8, LEAF_MOST = 32 /* a bit each in one word */ };

#define FIRST_HALF 16.0

typedef struct {
    vector3 at;
    spatial_point *point;
} filed_point;

/* Holds what lies in [centre - half, centre + half) on each axis. */
typedef struct spatial_cube {
    vector3 centre;
    double half;
    uint32_t count;   /* of all the points below */
    uint8_t occupied; /* a bit for each child; 0 in a leaf */
    bool is_finest;   /* a leaf that cannot split, and so may hold any number */
    VEC(filed_point) points;
    struct spatial_cube *parent;
    struct spatial_cube *children[OCTANTS];
} cube;

static inline unsigned octant_of(const cube *self, const vector3 *at) {
    return (unsigned)(at->x >= self->centre.x) | (unsigned)(at->y >= self->centre.y) << 1 |
           (unsigned)(at->z >= self->centre.z) << 2;
}

cube *cube_create(vector3 centre, double half);
cube *cube_add_child(cube *self, unsigned octant);

#endif
