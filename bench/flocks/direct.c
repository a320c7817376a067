#include "bench/flocks/direct.h"

#include <math.h>
#include <string.h>

#include "runtime/base/memory.h"

/* It has an empty border, so that every boid has nine cells to look in. */
typedef struct {
    double left, top;
    uint32_t columns, rows;
} grid;

static vector3 plus(vector3 sum, vector3 part, double times) {
    return (vector3){sum.x + part.x * times, sum.y + part.y * times, sum.z + part.z * times};
}

static double squared(vector3 way) {
    return way.x * way.x + way.y * way.y + way.z * way.z;
}

static vector3 unit_or(vector3 way, vector3 otherwise) {
    return squared(way) > 0 ? plus((vector3){0}, way, 1 / sqrt(squared(way))) : otherwise;
}

static uint32_t cell_of(const grid *cells, vector3 at) {
    return ((uint32_t)((at.y - cells->top) / FLOCK_RANGE) + 1) * cells->columns +
           (uint32_t)((at.x - cells->left) / FLOCK_RANGE) + 1;
}

static grid sort_into_cells(direct_flock *self, uint32_t count) {
    double left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;
    for (const boid *each = self->boids; each < self->boids + count; each++) {
        left = each->at.x < left ? each->at.x : left;
        right = each->at.x > right ? each->at.x : right;
        top = each->at.y < top ? each->at.y : top;
        bottom = each->at.y > bottom ? each->at.y : bottom;
    }
    grid cells = {left, top, (uint32_t)((right - left) / FLOCK_RANGE) + 3,
                  (uint32_t)((bottom - top) / FLOCK_RANGE) + 3};
    uint32_t total = cells.columns * cells.rows;
    vec_reserve(&self->cell_starts, (size_t)total + 2);
    uint32_t *starts = memset(self->cell_starts.items, 0, (total + 2) * sizeof *starts);
    for (uint32_t i = 0; i < count; i++)
        starts[cell_of(&cells, self->boids[i].at) + 2]++;
    for (uint32_t cell = 2; cell < total + 2; cell++)
        starts[cell] += starts[cell - 1];
    for (uint32_t i = 0; i < count; i++)
        self->sorted[starts[cell_of(&cells, self->boids[i].at) + 1]++] = self->boids[i];
    return cells;
}

static vector3 pull_on(direct_flock *self, const grid *cells, const boid *own) {
    const uint32_t *starts = self->cell_starts.items + cell_of(cells, own->at) - cells->columns - 1;
    vector3 pull = {0};
    for (int row = 0; row < 3; row++, starts += cells->columns) {
        for (const boid *other = self->sorted + starts[0]; other < self->sorted + starts[3];
             other++) {
            vector3 way = plus(other->at, own->at, -1);
            if (squared(way) > FLOCK_RANGE * FLOCK_RANGE || other == own)
                continue;
            double range = sqrt(squared(way));
            self->pairs++;
            if (range < FLOCK_RANGE / 3)
                pull = plus(pull, way, -1 / (range > 1e-9 ? range : 1e-9));
            else if (range > FLOCK_RANGE / 1.5)
                pull = plus(pull, way, 0.2 / range);
            else
                pull = plus(pull, other->heading, 1);
        }
    }
    return pull;
}

void direct_flock_step(direct_flock *self, vector3 *positions, uint32_t count, vector3 direction) {
    if (!self->boids) {
        self->boids = memory_zeroed(count, sizeof(boid));
        self->sorted = memory_zeroed(count, sizeof(boid));
        for (uint32_t i = 0; i < count; i++)
            self->boids[i] = (boid){positions[i], .index = i};
    }
    grid cells = sort_into_cells(self, count);
    for (uint32_t i = 0; i < count; i++) {
        const boid *own = &self->sorted[i];
        vector3 wish = plus(direction, unit_or(pull_on(self, &cells, own), own->heading), 1);
        vector3 heading = unit_or(wish, (vector3){0});
        self->boids[i] = (boid){plus(own->at, heading, FLOCK_SECONDS), heading, own->index};
        positions[own->index] = self->boids[i].at;
    }
}

void direct_flock_free(direct_flock *self) {
    free(self->boids);
    free(self->sorted);
    vec_free(&self->cell_starts);
}
