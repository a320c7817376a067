/* mind_view.h: one mind, described in the manner of runtime/question.h. Each function adds slots to
 * the open frame, and all but view_doing need the mind to be in place. Only view_doing and
 * view_tune take one that is not born yet. */
#ifndef WITS_AGENTS_BRAIN_VIEW_MIND_VIEW_H
#define WITS_AGENTS_BRAIN_VIEW_MIND_VIEW_H

#include "agents/brain/mind/strands.h"
#include "runtime/question.h"

/* intentions.c */
/* :intentions, each with the innermost :goal, :plan, :file and :line. Those in focus come first. */
void view_doing(mind *self, record_writer *out);
void view_goals(mind *self, record_writer *out);

/* beliefs.c */
/* The first `most` of those whose text holds `wanted`. */
void view_beliefs(mind *self, const char *wanted, uint32_t most, record_writer *out);
void view_dna(const mind *self, record_writer *out);

/* finding.c */
/* The first `most` solutions of the conditions in that text. */
void view_find(mind *self, const char *source, uint32_t most, record_writer *out);

/* prodding.c */
/* False, with the reason appended, if there is no such trait or the value is out of its range. The
 * mind acts on it in its next turn, which this asks for. */
bool view_tune(mind *self, const char *trait, double value, text *why_not);
/* Evaluates the text as a step would, and gives the mind a turn. Between rounds only. */
void view_evaluate(mind *self, const char *source, record_writer *out);

#endif
