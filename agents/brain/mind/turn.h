/* turn.h: the life of a mind: its birth, its turns and its end. */
#ifndef WITS_AGENTS_BRAIN_MIND_TURN_H
#define WITS_AGENTS_BRAIN_MIND_TURN_H

#include "agents/brain/brains.h"
#include "agents/brain/mind/mind.h"

/* The mind's workshop must be open. Afterwards, one whose `farewell` is set has ended and been
 * cleared. */
void mind_take_turn(mind *self, const acl_message *mail, game_time now);
/* Frees what the mind holds, with no finally run and nothing sent. It may be called twice. */
void mind_clear(mind *self);
void mind_each_waiting(mind *self, waiting_visitor *visit, void *context);
/* Sets the alarm of a far mind that has put its thinking off. False if it has not. */
bool mind_go_on_resting(mind *self);

#endif
