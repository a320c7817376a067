/* recall.h: the questions that a history answers, in the manner of runtime/question.h. Each is
 * about the time :at, or without that about the latest. */
#ifndef WITS_APP_INSPECTOR_RECALL_H
#define WITS_APP_INSPECTOR_RECALL_H

#include "app/inspector/history.h"
#include "runtime/question.h"

game_time recall_time(const term *question);
/* Adds the slots of one event. */
void recall_put_event(const event *happened, record_writer *out);

/* recall.c */
/* False unless it is one of these:
 *
 *   (events :kinds "KIND..." :npc NAME :match TEXT :bodies 1 :most N)   the last few that fit
 *   (activity :npc NAME :from TIME :until TIME)   its doings and faults in each slice of that span
 *   (decisions :npc NAME)   the goals that it held, and the choices that made each one's stack */
bool recall_answer(const history *past, const term *question, record_writer *out);
void recall_scene(const history *past, const term *question, record_writer *out);

/* recall_mind.c */
void recall_decisions(const history *past, const term *question, record_writer *out);
/* (beliefs :npc NAME :match TEXT :most N). `present` lists those that it has now, or is NULL. */
void recall_beliefs(const history *past, const term *question, const term *present, game_time now,
                    record_writer *out);

#endif
