#include "bridge/sandbox/dstar.h"

#include "runtime/base/arena.h"
#include "runtime/base/heap.h"
#include "runtime/base/map.h"
#include "runtime/base/memory.h"

#define NO_WAY (INT64_MAX / 4)

/* It is in the queue while its two costs differ. */
typedef struct {
    heap_entry entry;
    int64_t cost;      /* to the goal: the paper's g */
    int64_t lookahead; /* the least by way of a neighbour: rhs */
    uint32_t cell;
} vertex;

struct dstar {
    const terrain *land;
    uint32_t start, goal;
    int64_t drift; /* how far the start has moved, by which old keys may be too low: km */
    map vertices;
    heap queue;
    arena store;
};

static vertex *find(const dstar *self, uint32_t cell) {
    vertex *found = NULL;
    map_each_match (found, &self->vertices, hash_mix(0, cell))
        if (found->cell == cell)
            break;
    return found;
}

static vertex *find_or_add(dstar *self, uint32_t cell) {
    vertex *found = find(self, cell);
    if (!found) {
        found = arena_new(&self->store, vertex, 1);
        *found = (vertex){.cost = NO_WAY, .lookahead = NO_WAY, .cell = cell};
        map_add(&self->vertices, hash_mix(0, cell), found);
    }
    return found;
}

static int64_t least_cost(const vertex *own) {
    return own->cost < own->lookahead ? own->cost : own->lookahead;
}

static int64_t key_of(const dstar *self, const vertex *own) {
    return least_cost(own) + terrain_least_cost(self->land, self->start, own->cell) + self->drift;
}

static void requeue(dstar *self, vertex *own) {
    if (own->cost == own->lookahead)
        heap_remove(&self->queue, &own->entry);
    else
        heap_set(&self->queue, &own->entry, key_of(self, own), (uint64_t)least_cost(own));
}

static size_t steps_from(const dstar *self, uint32_t cell, terrain_step *out) {
    return self->land->stops[cell] & STOPS_WALK ? 0 : terrain_steps_from(self->land, cell, out);
}

/* The cost by way of the best neighbour, which it puts in `next`. */
static int64_t look_ahead(const dstar *self, uint32_t cell, uint32_t *next) {
    terrain_step steps[TERRAIN_MOST_STEPS];
    int64_t least = NO_WAY;
    for (size_t i = 0, count = steps_from(self, cell, steps); i < count; i++) {
        const vertex *other = find(self, steps[i].cell);
        if (other && other->cost + terrain_step_cost(steps[i]) < least) {
            least = other->cost + terrain_step_cost(steps[i]);
            *next = other->cell;
        }
    }
    return least;
}

static void reconsider(dstar *self, uint32_t cell) {
    uint32_t next = 0;
    int64_t lookahead = cell == self->goal ? 0 : look_ahead(self, cell, &next);
    vertex *own = lookahead < NO_WAY ? find_or_add(self, cell) : find(self, cell);
    if (own) {
        own->lookahead = lookahead;
        requeue(self, own);
    }
}

dstar *dstar_create(const terrain *land, uint32_t goal) {
    dstar *self = memory_new(dstar);
    *self = (dstar){.land = land, .start = goal, .goal = goal};
    reconsider(self, goal);
    return self;
}

void dstar_destroy(dstar *self) {
    if (!self)
        return;
    map_free(&self->vertices);
    vec_free(&self->queue);
    arena_free(&self->store);
    free(self);
}

uint32_t dstar_goal(const dstar *self) {
    return self->goal;
}

uint32_t dstar_size(const dstar *self) {
    return self->vertices.count;
}

/* The cell also decides whether its neighbours can step diagonally past it. */
void dstar_note_change(dstar *self, uint32_t cell) {
    for (uint32_t row = 0; row < 3; row++)
        for (uint32_t column = 0; column < 3; column++)
            reconsider(self, cell + (row - 1) * self->land->stride + column - 1);
}

static void expand(dstar *self, vertex *own) {
    terrain_step steps[TERRAIN_MOST_STEPS];
    bool has_fallen = own->lookahead < own->cost;
    own->cost = has_fallen ? own->lookahead : NO_WAY;
    requeue(self, own);
    for (size_t i = 0, count = steps_from(self, own->cell, steps); i < count; i++) {
        if (!has_fallen) {
            reconsider(self, steps[i].cell);
            continue;
        }
        vertex *other = find_or_add(self, steps[i].cell);
        if (own->cost + terrain_step_cost(steps[i]) < other->lookahead) {
            other->lookahead = own->cost + terrain_step_cost(steps[i]);
            requeue(self, other);
        }
    }
}

uint32_t dstar_search(dstar *self, uint32_t start) {
    self->drift += terrain_least_cost(self->land, self->start, start);
    self->start = start;
    const vertex *origin = find_or_add(self, start);
    uint32_t expanded = 0;
    /* Going on through equal keys settles every shortest path, so ties always break alike. */
    for (heap_entry *top; (top = heap_first(&self->queue)) && top->key <= key_of(self, origin);) {
        vertex *own = container_of(top, vertex, entry);
        if (top->key < key_of(self, own)) {
            requeue(self, own);
        } else {
            expand(self, own);
            expanded++;
        }
    }
    return expanded;
}

uint32_t dstar_next(const dstar *self, uint32_t cell) {
    uint32_t next = self->goal;
    look_ahead(self, cell, &next);
    return next;
}
