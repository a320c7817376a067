/* unknown_names.h: reports a name that nothing defines, and what was most likely meant. */
#ifndef WITS_AGENTS_BRAIN_LANGUAGE_UNKNOWN_NAMES_H
#define WITS_AGENTS_BRAIN_LANGUAGE_UNKNOWN_NAMES_H

#include "agents/brain/language/scope.h"

/* Offers each of a map of things that begin with their name. A load makes only so many offers, so
 * that a huge file is checked in linear time. */
void offer_each(loader *load, suggestion *nearest, const map *known);
/* Offers the declared beliefs, events, templates and queries. */
void offer_relations(loader *load, suggestion *nearest);

/* Each reports the head of `source`. */
void refuse_unknown_goal(scope *names, const form *source);
void refuse_unknown_action(scope *names, const form *source);
/* For an ordered fact or pattern that is written as if it had slots. */
void refuse_unknown_belief(scope *names, const form *source);

/* For a `what` that is not among those `known`, which an `opening` such as "(deffuzzy" defines. */
void refuse_unknown_name(scope *names, const form *where, const char *what, const char *name,
                         const map *known, const char *opening);
void refuse_unknown_trait(scope *names, const form *name);
void refuse_unknown_global(scope *names, const form *use);

/* How the arguments of an unknown function should be read, going by what was meant. */
typedef enum { MEANT_EXPRESSIONS, MEANT_STEPS, MEANT_PATTERNS } meant_arguments;
meant_arguments refuse_unknown_function(scope *names, const form *call);
/* For a function that no NPC may call, such as open: true if a goal or an action was meant. */
bool refuse_term_as_call(scope *names, const form *call);

#endif
