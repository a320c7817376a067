/* b2b.h: the messages between a brain and its body, all in ONTOLOGY_B2B. A FACT is a frame, such
 * as (position :x 3 :y 4), and an ACTION is one too, keyed by its defaction's parameters.
 *
 * Brain to body:
 *   request ACTION        in a new conversation, with the intention's layer
 *   request (described-action :action ACTION ...)  the same, with what its declaration comes to:
 *                         :duration SECONDS, and the lists :moves, :claims, :needs, :effects and
 *                         :undo. The last three hold FACT and (not FACT), and may be ordered facts.
 *   cancel                in that conversation; it gets no answer
 *   inform (only NAME FACT...)  all the facts of a belief that is shown, at each change
 *   inform (ended [WHY])  the NPC has ended, or was stopped; every action in flight is cancelled
 *   inform (doing :goal G :plan P :file F :line N)  while it is watched, at each change
 * Body to brain:
 *   inform [VALUE]        a reply: the action is done
 *   failure REASON        a reply: a symbol
 *   inform (sequence P...)  percepts, to be applied together. Each P is a FACT to believe;
 *                         (not FACT), which retracts the beliefs whose slots equal those given; or
 *                         (only NAME FACT...), which replaces all beliefs of that name.
 *                         The brain passes over a belief or slot that it does not declare.
 *   inform (assumed P...)  the same for an action's :effects or :undo, which nothing has sensed
 *   request (detail :level N [:afresh TRUE])  afresh: the engine has yet to be shown anything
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

#include "runtime/term.h"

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
#define B2B_DESCRIBED "described-action"
#define B2B_ACTION "action"
#define B2B_DURATION "duration"
#define B2B_MOVES "moves"
#define B2B_CLAIMS "claims"
#define B2B_NEEDS "needs"
#define B2B_EFFECTS "effects"
#define B2B_AWAITED "awaited"
#define B2B_UNDO "undo"
#define B2B_ASSUMED "assumed"
#define B2B_DETAIL "detail"
#define B2B_AFRESH "afresh"
#define B2B_TUNE "tune"
#define B2B_REMOVE "not"
#define B2B_REPLACE_ALL "only"

/* Of FACT or (not FACT). */
static inline const term *b2b_fact_of(const term *literal) {
    return term_is(literal, B2B_REMOVE) && literal->count ? term_children(literal) : literal;
}

static inline bool b2b_is_body_of(const char *name, const char *npc) {
    size_t length = strlen(npc);
    return strncmp(name, npc, length) == 0 && strcmp(name + length, B2B_BODY_SUFFIX) == 0;
}

#endif
