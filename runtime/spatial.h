/* spatial.h: an index of moving points in three dimensions. A query costs by its answers and the
 * logarithm of the space, whatever its radius and however the points cluster. Coordinates are any
 * numbers within SPATIAL_LIMIT of 0. The same calls give the same answers in the same order.
 *
 * All zeroes is an empty one. Any number of threads may query it while none changes it. */
#ifndef WITS_RUNTIME_SPATIAL_H
#define WITS_RUNTIME_SPATIAL_H

#include <stdbool.h>
#include <stdint.h>

#include "runtime/base/vec.h"

/* A coordinate past this is filed at it, and so is a NaN. */
#define SPATIAL_LIMIT 1e100

typedef struct {
    double x, y, z;
} vector3;

/* Embed one in whatever has a position, and keep it at one address while it is in an index. All
 * zeroes is one that is in none. */
typedef struct {
    struct spatial_cube *cube;
    uint32_t slot;
} spatial_point;

typedef struct {
    struct spatial_cube *root;
} spatial_index;

typedef struct {
    spatial_point *point;
    double distance_squared;
} spatial_hit;

typedef VEC(spatial_hit) spatial_hits; /* release with vec_free */

typedef enum { SPATIAL_SKIP, SPATIAL_TAKE, SPATIAL_STOP } spatial_verdict;

typedef struct {
    vector3 centre;
    double radius; /* a point at this distance is in range; may be infinite */
    /* May be NULL, to take all. It sees only points in range. SPATIAL_STOP ends the query with
     * what it has, and without this point. */
    spatial_verdict (*filter)(void *context, spatial_point *point, const vector3 *at);
    void *context;
} spatial_query;

/* Adds the point, or moves it if it is there already. A short move takes constant time. */
void spatial_place(spatial_index *index, spatial_point *point, vector3 at);
/* Ignores a point that is in no index. */
void spatial_remove(spatial_index *index, spatial_point *point);
/* Of a point that is in an index. */
vector3 spatial_position(const spatial_point *point);
uint32_t spatial_count(const spatial_index *index);
/* Empties it. It does not touch the points, which may be gone; zero any that is used again. */
void spatial_free(spatial_index *index);

/* Replaces `hits` by the points in range, unsorted. */
void spatial_within(const spatial_index *index, const spatial_query *query, spatial_hits *hits);
/* Replaces `hits` by the nearest `most` points in range, nearest first. The filter sees nearer
 * parts of space first, and only points that could be among them. Points closer together than
 * 4e-6, or than 1e-12 of their coordinates, may count as equally near. */
void spatial_nearest(const spatial_index *index, const spatial_query *query, uint32_t most,
                     spatial_hits *hits);
/* The same, but it passes over each cube, given by its centre and half its side, in which
 * `may_hold` says that the filter would take nothing. That gets the query's context. */
typedef bool spatial_pruner(void *context, const vector3 *centre, double half);
void spatial_nearest_pruned(const spatial_index *index, const spatial_query *query,
                            spatial_pruner *may_hold, uint32_t most, spatial_hits *hits);

#endif
