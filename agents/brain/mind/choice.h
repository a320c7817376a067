/* choice.h: which goals get the NPC's focus, and which lose it. */
#ifndef WITS_AGENTS_BRAIN_MIND_CHOICE_H
#define WITS_AGENTS_BRAIN_MIND_CHOICE_H

#include "agents/brain/mind/goals.h"

/* Weighs a goal that has just been adopted, and queues it. */
void choice_admit(mind *self, goal *adopted);
/* Queues a goal that has been weighed before. */
void choice_enqueue(mind *self, goal *waiting);
/* The merit that gave a goal its place in the queue, and the place that a merit gives. */
double choice_merit(const goal *waiting);
void choice_place(mind *self, goal *waiting, double merit);
/* Least for the goal that goes first: by layer, then if it was interrupted, then by merit. */
int64_t choice_rank(const goal *waiting, double merit);
/* Every waiting goal doubles at the same rate, so this leaves out the doubling since the birth. */
double choice_log_score(const mind *self, const goal *waiting);
/* Makes `restless` list every goal whose place can change with time. */
void choice_list_restless(mind *self);
/* Its desirability, raised by its wait and its deadline. */
double choice_score(const mind *self, const goal *waiting);
/* For a goal whose match has changed. */
void choice_reweigh(mind *self, goal *changed);
/* Takes away its place in the queue, its focus and its turn to run, if it has them. */
void choice_withdraw(mind *self, goal *withdrawn);
/* Lets a goal that is not being pursued start without focus. */
void choice_free_of_focus(mind *self, goal *waiting);
/* Lets a suspended goal run without focus, so that it can end. */
void choice_release_suspended(mind *self, goal *suspended);
/* Starts goals while there is focus for them, or an intention that they may interrupt. */
void choose_goals(mind *self);

#endif
