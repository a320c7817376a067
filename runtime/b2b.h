/* b2b.h: the messages between a brain and its body, all in ONTOLOGY_B2B. A FACT is a frame, such
 * as (position :x 3 :y 4), and an ACTION is one too, keyed by its defaction's parameters.
 *
 * Brain to body:
 *   request ACTION        in a new conversation, with the intention's layer
 *   cancel                in that conversation; it gets no answer
 *   inform (ended [WHY])  the NPC has ended, or was stopped; every action in flight is cancelled
 *   inform (doing :goal G :plan P :file F :line N)  while it is watched, at each change
 * Body to brain:
 *   inform [VALUE]        a reply: the action is done
 *   failure REASON        a reply: a symbol
 *   inform (sequence P...)  percepts, to be applied together. Each P is a FACT to believe;
 *                         (not FACT), which retracts the beliefs whose slots equal those given; or
 *                         (only NAME FACT...), which replaces all beliefs of that name.
 *                         The brain passes over a belief or slot that it does not declare.
 *   request (despawn)     the engine has removed the NPC
 *   request (tune :TRAIT VALUE...)  changes its DNA
 *   subscribe, cancel     with no content: starts and stops watching it
 *
 * An engine's requests and queries come from the body too, in no ontology.
 */
#ifndef WITS_RUNTIME_B2B_H
#define WITS_RUNTIME_B2B_H

#include <stdbool.h>
#include <string.h>

#define B2B_BODY_SUFFIX ".body"
/* The body of an NPC whose world is on another node has a figure there. */
#define B2B_FIGURE_SUFFIX ".figure"
#define B2B_ENDED "ended"
#define B2B_DESPAWN "despawn"
#define B2B_DOING "doing"
/* The body does these two itself: (behave :script-name NAME :PARAMETER VALUE...). */
#define B2B_BEHAVE "behave"
#define B2B_SCRIPT "script-name"
#define B2B_SET_SENSE "set-sense"
#define B2B_TUNE "tune"
#define B2B_REMOVE "not"
#define B2B_REPLACE_ALL "only"

static inline bool b2b_is_body_of(const char *name, const char *npc) {
    size_t length = strlen(npc);
    return strncmp(name, npc, length) == 0 && strcmp(name + length, B2B_BODY_SUFFIX) == 0;
}

#endif
