/* vocabulary.h: the beliefs, actions, goals and traits that a kind's rule files declare. */
#ifndef WITS_RUNTIME_VOCABULARY_H
#define WITS_RUNTIME_VOCABULARY_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "runtime/base/map.h"
#include "runtime/game_time.h"

/* Levels of detail run from 0, far from the player, up to this. */
enum { FULL_DETAIL = 2 };

/* How often an NPC thinks at that level, and is told its pose. */
static inline game_time detail_interval(int level) {
    return level == 0 ? GAME_SECOND : level == 1 ? GAME_SECOND / 4 : 0;
}

typedef struct {
    const char *name;
    bool is_multi;
    bool is_string, is_float; /* its declared type is that alone */
    bool refuses_text, refuses_numbers, refuses_fractions;
} vocabulary_slot;

/* A defbelief, defevent or deftemplate. */
typedef struct {
    const char *name;
    const vocabulary_slot *slots;
    uint32_t slot_count;
    bool is_event;
    bool is_unread; /* no rule looks at it and no other agent may, so it need not be sensed */
    bool is_shown;
    uint8_t shown_from; /* the level of detail below which the engine is not told of it */
} vocabulary_belief;

typedef struct {
    const char *name;
    const char *const *parameters; /* without the ? */
    uint32_t parameter_count;
    const char *const *uses; /* parts of the body that it needs for itself */
    uint32_t use_count;
    double timeout;        /* seconds; 0: none is declared. May be infinite */
    double approve_within; /* seconds; 0: the player is not asked */
    uint8_t shown_from;    /* the level of detail below which the engine does not get it */
    bool is_modelled;      /* it declares a duration, effects or a move */
    bool moves, rolls_back, is_sensed;
    const char *move_parameters[2]; /* x and y, or a name; NULL if the brain works them out */
} vocabulary_action;

typedef struct {
    const char *name;
    const char *const *parameters; /* without the ? */
    uint32_t parameter_count;
} vocabulary_goal;

typedef struct {
    const char *name;
    double least, most; /* what is allowed; either may be infinite */
    double low, high;   /* what is drawn from */
} vocabulary_trait;

/* Look up with map_find_named. It never changes once loaded, so any thread may read it. */
typedef struct {
    map beliefs, actions;
    map goals;   /* those that have a defgoal */
    map scripts; /* of proto_program */
    const vocabulary_trait *traits;
    uint32_t trait_count;
    bool has_shown_beliefs;
} vocabulary;

/* Where in its map the last name was found, since a crowd mostly perceives and does the same. */
typedef uint32_t vocabulary_memo;

/* As map_find_named. Any memo is safe with any map. */
static inline const void *vocabulary_find(const map *table, const char *name,
                                          vocabulary_memo *last) {
    const char *const *found = *last < table->capacity ? table->entries[*last].value : NULL;
    if (found && names_equal(*found, name))
        return found;
    map_probe probe = {table, hash_string(name), 0};
    while ((found = map_probe_next(&probe)) && strcmp(*found, name) != 0)
        continue;
    *last = (uint32_t)(probe.hash + probe.steps - 1) & (table->capacity - 1);
    return found;
}

#endif
