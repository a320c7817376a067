/* describing.h: what an action's declaration comes to, given the NPC's beliefs. */
#ifndef WITS_AGENTS_BRAIN_TALK_DESCRIBING_H
#define WITS_AGENTS_BRAIN_TALK_DESCRIBING_H

#include "agents/brain/mind/mind.h"

/* The request for the body, of an action that has a model; release it with free(). NULL, with the
 * engine halted, if its needs do not hold or an expression has failed. `action` may lie in the
 * workshop's builder. */
term *describe_action(mind *self, const strand *acting, const action_type *type,
                      const term *action);

#endif
