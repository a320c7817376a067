/* scoreboard.h: each score's total over time, for each kind of NPC. */
#ifndef WITS_APP_INSPECTOR_SCOREBOARD_H
#define WITS_APP_INSPECTOR_SCOREBOARD_H

#include "runtime/events.h"
#include "runtime/question.h"

/* All zeroes is an empty one. */
typedef struct {
    map by_name;
    VEC(struct score_curve *) curves;
} scoreboard;

/* An event_listener for EVENT_SCORE, whose context is the scoreboard. */
void scoreboard_add(void *context, const event *scored);
/* Answers (scores). */
void scoreboard_answer(const scoreboard *self, record_writer *out);
void scoreboard_free(scoreboard *self);

#endif
