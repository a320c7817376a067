/* Weighted A* or D* Lite over eight neighbours, after which the route is pulled tight. */
#include "bridge/sandbox/pathfinder.h"

#include "runtime/base/memory.h"

enum { BLOCK_VISITS = 4096 };

typedef struct path_visit {
    heap_entry entry;
    const struct path_visit *before;
    int64_t cost;
    uint32_t cell;
} path_visit;

typedef struct {
    pathfinder *memory;
    const terrain *land;
    uint32_t goal;
} search;

static path_visit *visit_at(const pathfinder *self, uint32_t index) {
    return &self->blocks.items[index / BLOCK_VISITS][index % BLOCK_VISITS];
}

/* An index left from an earlier search fails this test, so no search clears the table. */
static path_visit *find_visit(const pathfinder *self, uint32_t cell) {
    uint32_t index = self->visit_of_cell[cell];
    if (index >= self->visit_count)
        return NULL;
    path_visit *visit = visit_at(self, index);
    return visit->cell == cell ? visit : NULL;
}

static path_visit *add_visit(pathfinder *self, uint32_t cell) {
    if (self->visit_count == self->blocks.count * BLOCK_VISITS)
        vec_push(&self->blocks, memory_alloc(BLOCK_VISITS * sizeof(path_visit)));
    self->visit_of_cell[cell] = self->visit_count;
    path_visit *visit = visit_at(self, self->visit_count++);
    *visit = (path_visit){.cell = cell};
    return visit;
}

static int64_t estimate(const search *self, uint32_t cell) {
    int64_t least = terrain_least_cost(self->land, cell, self->goal);
    const landmark_distances *landmarks = self->memory->landmarks;
    if (landmarks) {
        int64_t round_walls = landmarks_least_walk(&landmarks[cell], &landmarks[self->goal]) *
                              (STRAIGHT_COST / LANDMARK_STRAIGHT);
        least = round_walls > least ? round_walls : least;
    }
    return least * (100 + PATHFINDER_SLACK_PERCENT) / 100;
}

static void reach(const search *self, uint32_t cell, const path_visit *before, int64_t cost) {
    path_visit *visit = find_visit(self->memory, cell);
    if (visit && (!visit->entry.position || visit->cost <= cost))
        return;
    if (!visit)
        visit = add_visit(self->memory, cell);
    visit->before = before;
    visit->cost = cost;
    int64_t left = estimate(self, cell);
    heap_set(&self->memory->open, &visit->entry, cost + left, (uint64_t)left);
}

static void expand(const search *self, const path_visit *visit) {
    terrain_step steps[TERRAIN_MOST_STEPS];
    for (size_t i = 0, count = terrain_steps_from(self->land, visit->cell, steps); i < count; i++)
        reach(self, steps[i].cell, visit, visit->cost + terrain_step_cost(steps[i]));
}

/* Landmarks take time and memory that most maps never need. */
static void count_waste(pathfinder *self, const terrain *land, const path_visit *last) {
    if (self->landmarks || self->visit_count < last->cost / STRAIGHT_COST * PATHFINDER_FAIR_VISITS)
        return;
    self->wasted_visits += self->visit_count;
    if (self->wasted_visits > 2 * terrain_cell_count(land))
        self->landmarks = landmarks_survey(land);
}

/* The two cells must be in one region. */
static const path_visit *search_cells(pathfinder *memory, const terrain *land, uint32_t start,
                                      uint32_t goal) {
    memory->open.count = 0;
    search self = {memory, land, goal};
    reach(&self, start, NULL, 0);
    for (;;) {
        path_visit *best = container_of(heap_first(&memory->open), path_visit, entry);
        if (best->cell == goal)
            return best;
        heap_remove(&memory->open, &best->entry);
        expand(&self, best);
    }
}

/* Adds the centres of the first and last cells, and of those where the path turns. */
static void add_corners(route *corners, const terrain *land, const path_visit *last) {
    uint32_t direction = 0;
    for (const path_visit *visit = last; visit; visit = visit->before) {
        uint32_t onward = visit->before ? visit->before->cell - visit->cell : 0;
        if (onward != direction || !onward)
            vec_push(corners, terrain_centre_of(land, visit->cell));
        direction = onward;
    }
}

/* Keeps only the corners that cannot be walked past. The last one is where the walker stands. */
static void pull_tight(const terrain *land, const route *corners, route *out) {
    vec_push(out, corners->items[0]);
    for (uint32_t i = 1; i + 1 < corners->count; i++) {
        vector3 kept = vec_last(out);
        bool is_repeat = ground_distance_squared(kept, corners->items[i]) == 0;
        if (!is_repeat && !terrain_is_straight_walk(land, corners->items[i + 1], kept))
            vec_push(out, corners->items[i]);
    }
}

static bool is_cut_off(const terrain *land, vector3 from, vector3 to) {
    if (!land->stops)
        return false;
    uint32_t region = terrain_region_of(land, terrain_cell_at(land, to));
    return !region || region != terrain_region_of(land, terrain_cell_at(land, from));
}

/* Its visits lead from the goal back to the start, as those of A* do. */
static const path_visit *repair_cells(pathfinder *memory, dstar **kept, const terrain *land,
                                      uint32_t start, uint32_t goal) {
    if (!*kept || dstar_goal(*kept) != goal) {
        dstar_destroy(*kept);
        *kept = dstar_create(land, goal);
    }
    dstar_search(*kept, start);
    path_visit *last = add_visit(memory, start);
    while (last->cell != goal) {
        path_visit *next = add_visit(memory, dstar_next(*kept, last->cell));
        next->before = last;
        last = next;
    }
    return last;
}

/* By A* if `kept` is NULL. */
static bool find_route(pathfinder *self, dstar **kept, const terrain *land, vector3 from,
                       vector3 to, route *out) {
    uint32_t start = land->stops ? terrain_cell_at(land, from) : 0;
    uint32_t goal = land->stops ? terrain_cell_at(land, to) : 0;
    out->count = 0;
    if (is_cut_off(land, from, to))
        return false;
    if (start == goal || terrain_is_straight_walk(land, from, to)) {
        vec_push(out, to);
        return true;
    }
    if (!self->visit_of_cell)
        self->visit_of_cell = memory_zeroed(terrain_cell_count(land), sizeof(uint32_t));
    self->visit_count = 0;
    const path_visit *last =
        kept ? repair_cells(self, kept, land, start, goal) : search_cells(self, land, start, goal);
    if (!kept)
        count_waste(self, land, last);
    self->corners.count = 0;
    vec_push(&self->corners, to);
    add_corners(&self->corners, land, last);
    vec_push(&self->corners, from);
    pull_tight(land, &self->corners, out);
    return true;
}

bool pathfinder_find(pathfinder *self, const terrain *land, vector3 from, vector3 to, route *out) {
    return find_route(self, NULL, land, from, to, out);
}

bool pathfinder_repair(pathfinder *self, dstar **kept, const terrain *land, vector3 from,
                       vector3 to, route *out) {
    return find_route(self, kept, land, from, to, out);
}

void pathfinder_forget_survey(pathfinder *self) {
    free(self->landmarks);
    self->landmarks = NULL;
    self->wasted_visits = 0;
}

void pathfinder_free(pathfinder *self) {
    free(self->visit_of_cell);
    free(self->landmarks);
    vec_each (block, &self->blocks)
        free(*block);
    vec_free(&self->blocks);
    vec_free(&self->open);
    vec_free(&self->corners);
}
