/* history.h: what has happened on a node, in the order of time: its events, and how its scene
 * looked. */
#ifndef WITS_APP_INSPECTOR_HISTORY_H
#define WITS_APP_INSPECTOR_HISTORY_H

#include "app/reporting/scenes.h"
#include "runtime/events.h"

/* What a memory is of: an event_kind, or this plus a scene_part. */
enum { MEMORY_OF_SCENE = EVENT_KIND_COUNT };

/* Small, so that a search passes over millions without touching their events. */
typedef struct {
    game_time time;
    event *happened;            /* of a scene, only the detail is set */
    uint32_t who_hash, to_hash; /* the second: of a message's receiver */
    uint32_t size;
    uint8_t sort;
    bool is_bodily; /* a message to or from a body */
} memory;

/* All zeroes, with `most_bytes` set, is an empty one. Past that, it forgets the oldest. */
typedef struct {
    VEC(memory) all;
    uint32_t first; /* those before it are forgotten */
    size_t bytes, most_bytes;
    event *opening[SCENE_PART_COUNT]; /* the last forgotten scenes, which stand until the next */
    game_time since;                  /* nothing after this is forgotten */
} history;

/* Each copies what it is given. */
void history_add_event(history *self, const event *happened);
void history_add_scene(history *self, game_time time, scene_part part, const term *marks);
/* For what was added out of order. What happened at one time keeps its order. */
void history_sort(history *self);
void history_clear(history *self, game_time now);

/* The index after the last memory of that time or before. */
uint32_t history_end(const history *self, game_time time);
/* NULL if there was none yet. */
const term *history_scene(const history *self, scene_part part, game_time time);
uint32_t history_hash(const char *name);

/* A message's `what` is "PERFORMATIVE RECEIVER CONTENT". Returns the receiver, with its length. */
const char *message_receiver(const event *message, size_t *length);

#endif
