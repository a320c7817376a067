/* Cells that open and close. The map is labelled once with all of them closed, and those that are
 * open then link its labels. So a change costs by the number of gates, whatever the map's size. */
#include "bridge/sandbox/terrain.h"
#include "runtime/base/memory.h"

void terrain_fit_gates(terrain *self) {
    terrain open = {.regions = self->regions, .mainland = self->mainland};
    self->mainland.items = NULL;
    vec_free(&self->mainland);
    vec_each (cell, &self->gates)
        self->stops[*cell] = STOPS_ALL;
    self->any_stops = STOPS_ALL;
    terrain_find_regions(self);
    self->mainland.count = 0;
    vec_each (cell, &open.mainland)
        if (self->regions[*cell])
            vec_push(&self->mainland, *cell);
    terrain_free(&open);
    self->links = memory_zeroed(terrain_cell_count(self), sizeof *self->links);
}

void terrain_set_gate(terrain *self, uint32_t cell, uint8_t stops) {
    self->stops[cell] = stops;
    self->regions[cell] = stops & STOPS_WALK ? 0 : cell;
}

/* Points each label on the way straight at it. */
static uint32_t find_root(terrain *self, uint32_t cell) {
    uint32_t root = terrain_region_of(self, cell);
    for (uint32_t label = self->regions[cell]; label != root;) {
        uint32_t next = self->links[label];
        self->links[label] = root;
        label = next;
    }
    return root;
}

static void unlink_cells(terrain *self, uint32_t gate, uint32_t side) {
    self->links[gate] = self->links[self->regions[side]] = 0;
}

static void link_cells(terrain *self, uint32_t gate, uint32_t side) {
    uint32_t one = find_root(self, gate), other = find_root(self, side);
    if (one && other && one != other)
        self->links[one > other ? one : other] = one > other ? other : one;
}

static void for_each_side(terrain *self, void (*visit)(terrain *, uint32_t, uint32_t)) {
    vec_each (gate, &self->gates) {
        const uint32_t sides[] = {*gate - 1, *gate + 1, *gate - self->stride, *gate + self->stride};
        for (size_t i = 0; i < count_of(sides); i++)
            visit(self, *gate, sides[i]);
    }
}

void terrain_link_regions(terrain *self) {
    for_each_side(self, unlink_cells);
    for_each_side(self, link_cells);
}
