/* overlay.h: what an engine's tools ask of a mind: to change its DNA, and to say what it does. */
#ifndef WITS_AGENTS_BRAIN_TALK_OVERLAY_H
#define WITS_AGENTS_BRAIN_TALK_OVERLAY_H

#include "agents/brain/mind/mind.h"

/* Any message from the body that is neither a reply nor percepts. */
void overlay_take(mind *self, const acl_message *message);
/* For a mind that is watched: tells the body, if its goal, plan or line has changed. */
void overlay_report(mind *self);

#endif
