/* scripts.h: the two actions that a body does itself, whatever its engine: `behave`, which runs a
 * Proto script, and `set-sense`. Bodies that run the same script form a troupe. */
#ifndef WITS_AGENTS_BODY_SCRIPTS_H
#define WITS_AGENTS_BODY_SCRIPTS_H

#include "agents/body/actions.h"
#include "runtime/crowd.h"
#include "runtime/record.h"

typedef struct {
    proto_program *program;
    crowd *crowd;
    VEC(struct performer *) performers;
    list_link link;
} troupe;

typedef struct performer {
    crowd_member member;
    body *owner;
    action_id action;
    troupe *troupe;
    uint32_t index; /* in the troupe */
} performer;

/* Whether the action is one of those, and the engine can steer. */
bool scripts_can_do(const engine *world, const term *frame);
void scripts_start(body *self, action_id id, const term *frame);
/* Stops the script if it is that action's. False if it is not. */
bool scripts_cancel(body *self, action_id id);
/* Runs a round if one is due. */
void scripts_step(bodies *all, game_time now);
void scripts_free(bodies *all);

/* script_memory.c: what a script has come to, across a save or a reload. */
void script_save(const body *self, record_writer *out);
void script_restore(body *self, const term *saved);
/* Keeps it in body.script_memory, for the next start. */
void script_remember(body *self);
/* Gives that to a script that has just begun, if it fits, and forgets it. */
void script_recall(performer *self);
/* Begins again the script of a `behave` that is in flight. */
void script_resume(body *self);

#endif
