#include "app/scenes.h"

#include "runtime/node_view.h"

#define SHORTEST_PERIOD (GAME_SECOND / 5)

enum { MARKS_PER_PERIOD = 1000 };

const char *scene_part_name(scene_part part) {
    return part == SCENE_WORLD ? "world" : "space";
}

static void take(scene_camera *self, game_time now) {
    uint32_t count = 0;
    const term *scene = simulation_ask(self->watched, "scene", &self->scene);
    for (scene_part part = 0; part < SCENE_PART_COUNT; part++) {
        const term *marks = term_slot(scene, scene_part_name(part));
        uint64_t hash = marks && marks->count ? term_hash(marks) : 0;
        count += marks ? marks->count : 0;
        if (marks && hash != self->hashes[part])
            self->take(self->context, now, part, marks);
        self->hashes[part] = hash;
    }
    game_time period = SHORTEST_PERIOD * (1 + count / MARKS_PER_PERIOD);
    self->last = now;
    self->next = (now / period + 1) * period;
}

/* Only after rounds, and not when the wall clock alone has moved time: so one seed gives one trace.
 */
static void take_if_due(void *context) {
    scene_camera *self = context;
    const node *home = simulation_node(self->watched);
    game_time now = node_now(home);
    uint64_t rounds = node_rounds(home);
    if (rounds != self->rounds && (now >= self->next || now < self->last))
        take(self, now);
    self->rounds = rounds;
}

void scene_camera_start(scene_camera *self) {
    node *home = simulation_node(self->watched);
    self->scene.home = home;
    self->rounds = node_rounds(home);
    if (self->rounds)
        take(self, node_now(home));
    node_hook(home, NODE_QUIET, take_if_due, self);
}

void scene_camera_stop(scene_camera *self) {
    node_unhook(simulation_node(self->watched), self);
    record_writer_free(&self->scene);
    *self = (scene_camera){self->watched, self->take, .context = self->context};
}
