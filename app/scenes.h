/* scenes.h: takes a picture of where everything is, every so often in game time. */
#ifndef WITS_APP_SCENES_H
#define WITS_APP_SCENES_H

#include "app/simulation.h"
#include "runtime/question.h"

/* The marks of an engine and those of the space, which may be on different nodes. */
typedef enum { SCENE_WORLD, SCENE_SPACE, SCENE_PART_COUNT } scene_part;

/* Its slot in the answer to (scene). */
const char *scene_part_name(scene_part part);

/* Set the first three, and the rest to zeroes. */
typedef struct {
    simulation *watched;
    /* Gets each part that has changed. */
    void (*take)(void *context, game_time time, scene_part part, const term *marks);
    void *context;

    game_time last, next;
    uint64_t rounds;
    uint64_t hashes[SCENE_PART_COUNT];
    record_writer scene;
} scene_camera;

/* It must not move until it has stopped. A larger scene is taken less often. */
void scene_camera_start(scene_camera *self);
void scene_camera_stop(scene_camera *self);

#endif
