/* distance.h: lengths in three dimensions. They stay squared, since most are only compared. */
#ifndef WITS_RUNTIME_DISTANCE_H
#define WITS_RUNTIME_DISTANCE_H

#include "runtime/spatial.h"

static inline vector3 way_between(vector3 from, vector3 to) {
    return (vector3){to.x - from.x, to.y - from.y, to.z - from.z};
}

static inline double length_squared(vector3 way) {
    return way.x * way.x + way.y * way.y + way.z * way.z;
}

static inline double distance_squared(vector3 from, vector3 to) {
    return length_squared(way_between(from, to));
}

#endif
