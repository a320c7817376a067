/* scenes.h: takes a picture of where everything is, every so often in game time. */
#ifndef WITS_APP_REPORTING_SCENES_H
#define WITS_APP_REPORTING_SCENES_H

#include "app/simulation.h"
#include "runtime/question.h"

/* The parts that change. They may be on different nodes, and differ much in size. */
typedef enum { SCENE_NPCS, SCENE_THINGS, SCENE_SPACE, SCENE_PART_COUNT } scene_part;

const char *scene_part_name(scene_part part);
/* SCENE_PART_COUNT if there is none. */
scene_part scene_part_named(const char *name);

/* Set the first three, and the rest to zeroes. */
typedef struct {
    simulation *watched;
    /* Gets each part that has changed. */
    void (*take)(void *context, game_time time, scene_part part, const term *marks);
    void *context;

    uint64_t rounds;
    struct {
        game_time time, next;
        uint64_t hash;
    } last[SCENE_PART_COUNT];
    record_writer scene;
} scene_camera;

/* It must not move until it has stopped. A larger part is taken less often. */
void scene_camera_start(scene_camera *self);
void scene_camera_stop(scene_camera *self);

#endif
