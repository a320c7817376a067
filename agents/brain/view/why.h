/* why.h: why a goal and a plan win. Finding out changes nothing in the mind, which must be in
 * place.
 */
#ifndef WITS_AGENTS_BRAIN_VIEW_WHY_H
#define WITS_AGENTS_BRAIN_VIEW_WHY_H

#include "agents/brain/mind/strands.h"
#include "runtime/question.h"

/* Adds :plans, which tells how each plan for the goal fares. `pursuit` is its frame, or NULL. */
void why_plans(mind *self, const goal_type *type, const datum *arguments, frame *pursuit,
               record_writer *out);
/* Adds the goal's text and what ranks it. */
void why_goal(mind *self, const goal *held, record_writer *out);
/* The rivals of the plan just chosen for the frame, those of its goal, and where a subgoal stands.
 * It is built in `out`, and is NULL if there is none of these to tell. */
const term *why_chosen(mind *self, frame *owner, record_writer *out);
/* Adds :with, the variables that have names and values, as text. */
void why_bindings(const char *const *names, const datum *values, uint32_t count,
                  record_writer *out);
/* Stands in for the engine's `print` during a trial. */
void why_stay_silent(mind *speaker, output_channel channel, const char *chars);

#endif
