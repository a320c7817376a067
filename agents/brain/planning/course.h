/* course.h: runs a plan-for or an improvise: searches, acts, checks, and searches again. */
#ifndef WITS_AGENTS_BRAIN_PLANNING_COURSE_H
#define WITS_AGENTS_BRAIN_PLANNING_COURSE_H

#include "agents/brain/mind/strands.h"
#include "agents/brain/planning/snapshot.h"
#include "runtime/record.h"

/* Takes the strand's STEP_PLANNING. */
strand *course_run(mind *self, strand *running);
/* For a strand whose action has just been called off by a suspension. If the action was planned,
 * it is not simply issued again: its preconditions are checked first. */
void course_suspend(strand *suspended);
/* Whether the `do` at which the strand stands was planned, itself or as a goal of the same name,
 * and an effect on that belief is to be checked against what the engine reports. */
bool course_awaits_report(mind *self, const strand *acting, const char *action,
                          const relation *type);
/* Opens a search for a strand whose step and variables are restored, and gives its snapshot to be
 * filled in. NULL if the strand is in no such step. */
belief_snapshot *course_restore_search(mind *self, strand *restored);
/* Runs each search of a restored mind up to where it was, which may take seconds. Without this, a
 * search begins again. */
void course_replay_searches(mind *self);
/* Frees the search that the strand has between slices. */
void course_drop_search(mind *self, strand *searching);

/* report.c: adds :planned, if the strand is within such a step. */
void course_describe(mind *self, const strand *one, record_writer *out);

#endif
