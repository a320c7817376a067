/* goal_lookup.h: finds held goals by their arguments, and keeps to one goal for each key. */
#ifndef WITS_AGENTS_BRAIN_MIND_GOAL_LOOKUP_H
#define WITS_AGENTS_BRAIN_MIND_GOAL_LOOKUP_H

#include "agents/brain/mind/goals.h"

/* Files a new goal, which replaces any other with its key. */
void goal_file(mind *self, goal *added);
/* Its two halves, with nothing replaced. */
void goal_take_key(mind *self, goal *added);
void goal_file_arguments(mind *self, goal *added);
void goal_unfile(mind *self, goal *removed);
void goal_lookup_free(mind *self);

/* One that is held with those arguments and is not on its way out, or NULL. */
goal *goal_find(mind *self, const goal_type *type, const datum *arguments);
/* Only for a type that has a cooldown. */
bool goal_is_cooling(mind *self, const goal_type *type, const datum *arguments);
/* An unbound argument matches anything. Returns whether there was any such goal. */
bool goals_abandon(mind *self, const goal_type *type, const datum *arguments);

#endif
