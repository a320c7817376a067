/* controls.h: pausing, stepping and breakpoints, on one node. */
#ifndef WITS_APP_INSPECTOR_CONTROLS_H
#define WITS_APP_INSPECTOR_CONTROLS_H

#include "runtime/node.h"
#include "runtime/question.h"

typedef struct {
    char *name; /* of a goal or a plan */
    char *npc;  /* "": any */
} breakpoint;

typedef struct {
    node *home;
    double speed; /* the last that was not 0 */
    bool has_paused, is_holding;
    VEC(breakpoint) breakpoints;
    char *followed;           /* the NPC whose next choice of a plan stops the run, or NULL */
    text stopper, stop_cause; /* the NPC that has stopped it, and how */
} controls;

/* It must not move afterwards. */
void controls_open(controls *self, node *home);
void controls_close(controls *self);
void controls_pause(controls *self);
/* Whether the run is paused or may stop, so that someone will come back to it. */
bool controls_are_armed(const controls *self);
/* Those that its breakpoints need to be told of. */
event_mask controls_events(const controls *self);
/* Stops the run after this round if the event hits a breakpoint. */
void controls_notice(controls *self, const event *happened);

/* (pause), (resume), (speed :value N), (step), (next :npc NAME), (break :name NAME :npc NAME) and
 * (unbreak ...). Every node gets them, and the one that `leads` sets the pace for all. */
void controls_answer(controls *self, const term *question, bool leads, record_writer *out);
/* Adds their part of (status). */
void controls_describe(const controls *self, record_writer *out);

#endif
