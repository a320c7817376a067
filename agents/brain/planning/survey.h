/* survey.h: the search for one plan, a slice at a time. It follows from its snapshot and the count
 * of its slices alone, so only those are saved. */
#ifndef WITS_AGENTS_BRAIN_PLANNING_SURVEY_H
#define WITS_AGENTS_BRAIN_PLANNING_SURVEY_H

#include "agents/brain/planning/snapshot.h"

typedef struct survey survey;

survey *survey_open(const domain *within, pddl_mode mode, size_t most_bytes);
/* Before its first slice. The deed's objects must be held for as long as it lasts. */
void survey_forbid(survey *self, const deed *forbidden);
/* Empty at first. */
belief_snapshot *survey_snapshot(survey *self);
/* Runs one slice, once the snapshot is whole. */
pddl_status survey_advance(survey *self);
uint64_t survey_slices(const survey *self);
/* Ends it, with the best plan so far if there is one. */
pddl_status survey_give_up(survey *self);
/* Whether it has taken enough time for other NPCs to deserve a turn. */
bool survey_was_laborious(const survey *self);
/* After PDDL_SOLVED. */
pddl_plan survey_plan(const survey *self);
void survey_add_deed(const survey *self, engine *host, const pddl_step *found, datum_vec *list);
/* Ignores NULL. */
void survey_close(survey *self, mind *owner);

#endif
