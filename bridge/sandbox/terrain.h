/* terrain.h: the ground and what stands on it. The cell in column X and row Y is the unit square
 * centred on (X, Y). All zeroes is an open field without edges. */
#ifndef WITS_BRIDGE_SANDBOX_TERRAIN_H
#define WITS_BRIDGE_SANDBOX_TERRAIN_H

#include "runtime/random.h"
#include "runtime/spatial.h"

/* No coordinate is larger, even in a field without edges. */
#define TERRAIN_EXTENT 1e9

enum { STOPS_WALK = 1, STOPS_SIGHT = 2, STOPS_SOUND = 4, STOPS_ALL = 7 };
enum { TERRAIN_MOST_CELLS = 1 << 24, TERRAIN_MOST_STEPS = 8 };

typedef struct {
    uint32_t width, height; /* in cells; 0: no edges */
    /* The rest is for a map. Its arrays have a border, one cell wide, that stops all. */
    uint32_t stride;
    uint8_t *stops;
    uint8_t any_stops; /* all that some cell of the map stops */
    uint32_t *regions; /* labels, for terrain_region_of */
    VEC(uint32_t)
    mainland;            /* the cells of the largest region while all gates are open, but those */
    VEC(uint32_t) gates; /* the cells that open and close */
    uint32_t *links;     /* with gates: for each label, a lower one of its region, or 0 */
} terrain;

/* Gives it a map of that size, all of whose cells stop nothing. */
void terrain_start_map(terrain *self, uint32_t width, uint32_t height);
void terrain_set(terrain *self, uint32_t column, uint32_t row, uint8_t stops);
/* After the last terrain_set. */
void terrain_find_regions(terrain *self);
void terrain_free(terrain *self);

/* gates.c */
/* Once, after terrain_find_regions has seen every gate open. It closes them all. */
void terrain_fit_gates(terrain *self);
void terrain_set_gate(terrain *self, uint32_t cell, uint8_t stops);
/* After the last terrain_set_gate of a change. */
void terrain_link_regions(terrain *self);

/* Equal where one can walk between; 0 where one cannot stand. */
static inline uint32_t terrain_region_of(const terrain *self, uint32_t cell) {
    uint32_t label = self->regions[cell];
    while (self->links && self->links[label])
        label = self->links[label];
    return label;
}

/* The length of a map's arrays. */
static inline size_t terrain_cell_count(const terrain *self) {
    return (size_t)self->stride * (self->height + 2);
}

typedef struct {
    uint32_t cell;
    bool is_diagonal;
} terrain_step;

enum { STRAIGHT_COST = 1000, DIAGONAL_COST = 1414 };

static inline int64_t terrain_step_cost(terrain_step step) {
    return step.is_diagonal ? DIAGONAL_COST : STRAIGHT_COST;
}

/* Of the steps between two cells, if nothing were in the way. */
static inline int64_t terrain_least_cost(const terrain *self, uint32_t from, uint32_t to) {
    int64_t columns = abs((int32_t)(from % self->stride) - (int32_t)(to % self->stride));
    int64_t rows = abs((int32_t)(from / self->stride) - (int32_t)(to / self->stride));
    int64_t diagonals = columns < rows ? columns : rows;
    return diagonals * DIAGONAL_COST + (columns + rows - 2 * diagonals) * STRAIGHT_COST;
}

/* Lists the neighbours that one can walk to without cutting a corner. Returns how many. */
static inline size_t terrain_steps_from(const terrain *self, uint32_t cell,
                                        terrain_step out[TERRAIN_MOST_STEPS]) {
    const uint32_t round[] = {1, self->stride, -1U, -self->stride, 1};
    size_t count = 0;
    for (size_t i = 0; i < 4; i++) {
        uint32_t side = cell + round[i];
        uint32_t turn = round[i + 1];
        if (self->stops[side] & STOPS_WALK)
            continue;
        out[count++] = (terrain_step){side, false};
        if (!((self->stops[cell + turn] | self->stops[side + turn]) & STOPS_WALK))
            out[count++] = (terrain_step){side + turn, true};
    }
    return count;
}

/* These two need a map, and a point on it or on its border. */
static inline uint32_t terrain_cell_at(const terrain *self, vector3 at) {
    return (uint32_t)(at.y + 1.5) * self->stride + (uint32_t)(at.x + 1.5);
}

static inline vector3 terrain_centre_of(const terrain *self, uint32_t cell) {
    uint32_t row = cell / self->stride;
    return (vector3){cell % self->stride - 1.0, row - 1.0, 0};
}

static inline double ground_distance_squared(vector3 from, vector3 to) {
    return (to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y);
}

bool terrain_contains(const terrain *self, vector3 at);
/* The points given to these three must be contained. */
bool terrain_is_free(const terrain *self, vector3 at);
/* Whether no cell between those of the two points stops `what`, one of the STOPS bits. Two cells
 * that touch at a corner leave no gap. */
bool terrain_lets_through(const terrain *self, vector3 from, vector3 to, uint8_t what);
/* Whether one can walk straight there and keep a quarter of a cell from every obstacle. */
bool terrain_is_straight_walk(const terrain *self, vector3 from, vector3 to);
/* The centre of a cell of the largest region, drawn evenly. The terrain must have edges. */
vector3 terrain_draw_cell(const terrain *self, random_stream *dice);

#endif
