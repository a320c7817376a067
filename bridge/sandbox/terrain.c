#include "bridge/sandbox/terrain.h"

#include <math.h>
#include <string.h>

#include "runtime/base/memory.h"

#define CLEARANCE 0.25
#define CORNER_SLACK 1e-9

void terrain_start_map(terrain *self, uint32_t width, uint32_t height) {
    *self = (terrain){.width = width, .height = height, .stride = width + 2};
    self->stops = memory_alloc(terrain_cell_count(self));
    memset(self->stops, STOPS_ALL, terrain_cell_count(self));
    for (size_t row = 1; row <= height; row++)
        memset(self->stops + row * self->stride + 1, 0, width);
}

void terrain_set(terrain *self, uint32_t column, uint32_t row, uint8_t stops) {
    self->stops[(row + 1) * self->stride + column + 1] = stops;
    self->any_stops |= stops;
}

/* Returns how many cells it labelled. They are left in `mainland`, which serves as the queue. */
static uint32_t flood(terrain *self, uint32_t first, uint32_t label) {
    self->mainland.count = 0;
    self->regions[first] = label;
    vec_push(&self->mainland, first);
    for (uint32_t at = 0; at < self->mainland.count; at++) {
        uint32_t cell = self->mainland.items[at];
        uint32_t sides[] = {cell - 1, cell + 1, cell - self->stride, cell + self->stride};
        for (size_t i = 0; i < count_of(sides); i++) {
            if (self->regions[sides[i]] || self->stops[sides[i]] & STOPS_WALK)
                continue;
            self->regions[sides[i]] = label;
            vec_push(&self->mainland, sides[i]);
        }
    }
    return self->mainland.count;
}

void terrain_find_regions(terrain *self) {
    self->regions = memory_zeroed(terrain_cell_count(self), sizeof *self->regions);
    uint32_t largest = 0;
    uint32_t largest_size = 0;
    for (uint32_t cell = 0; cell < terrain_cell_count(self); cell++) {
        if (self->regions[cell] || self->stops[cell] & STOPS_WALK)
            continue;
        uint32_t size = flood(self, cell, cell);
        if (size > largest_size) {
            largest = cell;
            largest_size = size;
        }
    }
    self->mainland.count = 0;
    for (uint32_t cell = 0; largest && cell < terrain_cell_count(self); cell++)
        if (self->regions[cell] == largest)
            vec_push(&self->mainland, cell);
}

void terrain_free(terrain *self) {
    free(self->stops);
    free(self->regions);
    free(self->links);
    vec_free(&self->mainland);
    vec_free(&self->gates);
}

bool terrain_contains(const terrain *self, vector3 at) {
    if (!self->width)
        return fabs(at.x) <= TERRAIN_EXTENT && fabs(at.y) <= TERRAIN_EXTENT;
    /* The same sums as in terrain_cell_at, so that the two round alike. */
    return at.x + 1.5 >= 1 && at.x + 1.5 < self->width + 1.0 && at.y + 1.5 >= 1 &&
           at.y + 1.5 < self->height + 1.0;
}

bool terrain_is_free(const terrain *self, vector3 at) {
    return !self->stops || !(self->stops[terrain_cell_at(self, at)] & STOPS_WALK);
}

bool terrain_lets_through(const terrain *self, vector3 from, vector3 to, uint8_t what) {
    if (!self->stops || !(self->any_stops & what))
        return true;
    int32_t column = (int32_t)(from.x + 1.5);
    int32_t row = (int32_t)(from.y + 1.5);
    int32_t columns = abs((int32_t)(to.x + 1.5) - column);
    int32_t rows = abs((int32_t)(to.y + 1.5) - row);
    ptrdiff_t across = to.x > from.x ? 1 : -1;
    ptrdiff_t down = to.y > from.y ? (ptrdiff_t)self->stride : -(ptrdiff_t)self->stride;
    double run = fabs(to.x - from.x);
    double rise = fabs(to.y - from.y);
    /* Below 0 while the line meets the cell's side before its top or bottom. */
    double lead = fabs(column - 1 + 0.5 * (double)across - from.x) * rise -
                  fabs(row - 1 + (down > 0 ? 0.5 : -0.5) - from.y) * run;
    const uint8_t *cell = self->stops + (ptrdiff_t)row * self->stride + column;
    while (columns + rows > 1) {
        if (columns && rows && fabs(lead) <= CORNER_SLACK) {
            if (cell[across] & cell[down] & what)
                return false;
            cell += across + down;
            lead += rise - run;
            if (!--columns & !--rows)
                return true;
        } else if (!rows || (columns && lead < 0)) {
            cell += across;
            lead += rise;
            columns--;
        } else {
            cell += down;
            lead -= run;
            rows--;
        }
        if (*cell & what)
            return false;
    }
    return true;
}

static bool is_free_beside(const terrain *self, vector3 from, vector3 to, double x, double y) {
    from = (vector3){from.x + x, from.y + y, 0};
    to = (vector3){to.x + x, to.y + y, 0};
    return terrain_is_free(self, from) && terrain_is_free(self, to) &&
           terrain_lets_through(self, from, to, STOPS_WALK);
}

bool terrain_is_straight_walk(const terrain *self, vector3 from, vector3 to) {
    double length = sqrt(ground_distance_squared(from, to));
    if (!(self->any_stops & STOPS_WALK) || length < CORNER_SLACK)
        return true;
    double x = (from.y - to.y) / length * CLEARANCE;
    double y = (to.x - from.x) / length * CLEARANCE;
    return is_free_beside(self, from, to, x, y) && is_free_beside(self, from, to, -x, -y) &&
           terrain_lets_through(self, from, to, STOPS_WALK);
}

vector3 terrain_draw_cell(const terrain *self, random_stream *dice) {
    if (self->stops)
        return terrain_centre_of(self,
                                 self->mainland.items[random_below(dice, self->mainland.count)]);
    double x = (double)random_below(dice, self->width);
    return (vector3){x, (double)random_below(dice, self->height), 0};
}
