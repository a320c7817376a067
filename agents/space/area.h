/* area.h: a sphere, or a box whose edges lie along the axes. Its surface is inside it. */
#ifndef WITS_AGENTS_SPACE_AREA_H
#define WITS_AGENTS_SPACE_AREA_H

#include <math.h>

#include "runtime/distance.h"

typedef struct {
    vector3 centre;
    double radius; /* of a box: that of a sphere around it */
    bool is_box;
    vector3 half; /* of a box's edges */
} area;

/* A little more than the square root, so that no rounding leaves out a point at that distance. */
static inline double radius_reaching(double squared) {
    return sqrt(squared) * (1 + 1e-12);
}

static inline bool area_contains(const area *self, vector3 at) {
    if (!self->is_box)
        return distance_squared(self->centre, at) <= self->radius * self->radius;
    return fabs(at.x - self->centre.x) <= self->half.x &&
           fabs(at.y - self->centre.y) <= self->half.y &&
           fabs(at.z - self->centre.z) <= self->half.z;
}

#endif
