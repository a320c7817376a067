/* directory.h: what a brain says to the directory's agents. */
#ifndef WITS_AGENTS_BRAIN_TALK_DIRECTORY_H
#define WITS_AGENTS_BRAIN_TALK_DIRECTORY_H

#include "agents/brain/talk/remote.h"
#include "runtime/services.h"

/* Sees to it that the AMS hears of the newest member of a kind before the next round. Call between
 * rounds, for every NPC. */
void directory_announce_birth(mind *newborn);
/* Tells it again of that NPC, and of the younger ones of its kind. */
void directory_announce_from(mind *eldest);

/* Unless the engine has halted, requests what `action` holds, for a step whose value is the answer.
 * It returns the builder to the workshop. */
datum directory_request(const remote_call *call, service asked, term_builder *action);

#endif
