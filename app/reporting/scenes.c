#include "app/reporting/scenes.h"

#include <string.h>

#include "runtime/node_view.h"

#define SHORTEST_PERIOD (GAME_SECOND / 5)

enum { MARKS_PER_PERIOD = 1000 };

const char *scene_part_name(scene_part part) {
    static const char *const names[] = {
        [SCENE_NPCS] = "npcs", [SCENE_THINGS] = "things", [SCENE_SPACE] = "space"};
    return names[part];
}

scene_part scene_part_named(const char *name) {
    scene_part part = 0;
    while (part < SCENE_PART_COUNT && strcmp(scene_part_name(part), name) != 0)
        part++;
    return part;
}

static void take(scene_camera *self, scene_part part, game_time now) {
    const term *marks = simulation_scene(self->watched, scene_part_name(part), &self->scene);
    uint32_t count = marks ? marks->count : 0;
    uint64_t hash = count ? term_hash(marks) : 0;
    game_time period = SHORTEST_PERIOD * (1 + count / MARKS_PER_PERIOD);
    if (marks && hash != self->last[part].hash)
        self->take(self->context, now, part, marks);
    self->last[part].hash = hash;
    self->last[part].time = now;
    self->last[part].next = (now / period + 1) * period;
}

/* Only after rounds, and not when the wall clock alone has moved time: so one seed gives one trace.
 */
static void take_if_due(void *context) {
    scene_camera *self = context;
    const node *home = simulation_node(self->watched);
    game_time now = node_now(home);
    uint64_t rounds = node_rounds(home);
    for (scene_part part = 0; part < SCENE_PART_COUNT && rounds != self->rounds; part++)
        if (now >= self->last[part].next || now < self->last[part].time)
            take(self, part, now);
    self->rounds = rounds;
}

void scene_camera_start(scene_camera *self) {
    node *home = simulation_node(self->watched);
    self->scene.home = home;
    take_if_due(self);
    node_hook(home, NODE_QUIET, take_if_due, self);
}

void scene_camera_stop(scene_camera *self) {
    node_unhook(simulation_node(self->watched), self);
    record_writer_free(&self->scene);
    *self = (scene_camera){self->watched, self->take, .context = self->context};
}
