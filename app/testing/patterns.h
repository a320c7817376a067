/* patterns.h: what a test writes and what an NPC does, both as terms, and whether they match. */
#ifndef WITS_APP_TESTING_PATTERNS_H
#define WITS_APP_TESTING_PATTERNS_H

#include "runtime/events.h"
#include "runtime/reader.h"
#include "runtime/unify.h"
#include "runtime/vocabulary.h"

typedef struct {
    const vocabulary *words;
    arena *store; /* for the terms */
    mistakes *found;
} phrasebook;

/* A declared belief becomes a frame, (create$ ...) a list, and anything else a compound. */
const term *phrase_term(const phrasebook *self, const form *source);
/* The same, but it must be a declared belief, or (not BELIEF). */
const term *phrase_percept(const phrasebook *self, const form *source);
/* Of a well-shaped observation. */
const term *phrase_observation(const phrasebook *self, const form *source);
/* The observation (action SOURCE). */
const term *phrase_action(const phrasebook *self, const form *source);
/* The observation that an event is. It must have an observation_kind. */
const term *phrase_event(const phrasebook *self, const event *happened);

/* A pattern may leave out slots, and the last parts of an observation. 3 matches 3.0, and what is
 * printed matches any piece of itself. */
bool observation_matches(const term *pattern, const term *seen, unifier *bound);

#endif
