/* facts.h: CLIPS's lists of facts, changed directly where no rule needs to hear of it. */
#ifndef WITS_AGENTS_BRAIN_CLIPS_FACTS_H
#define WITS_AGENTS_BRAIN_CLIPS_FACTS_H

#include "agents/brain/clips/datum.h"

/* A fact to fill in and then assert or discard. It owns the multifields in its slots. */
fact *fact_draft(engine *self, struct deftemplate *template, uint32_t slot_count);
void fact_discard(engine *self, fact *draft);

void fact_install_values(engine *self, fact *holder);
void fact_deinstall_values(engine *self, fact *holder);

/* Whether a fact of this template could be asserted now with no effect on any rule. */
bool fact_is_unmatched(const engine *self, const struct deftemplate *template);
/* Asserts through Rete, equal to an older fact or not. NULL if its logical support has gone. */
fact *fact_assert_matched(engine *self, fact *draft);
/* Asserts a fact for which fact_is_unmatched holds. */
void fact_assert_unmatched(engine *self, fact *draft);
/* Whether nobody could tell fact_overwrite from a retraction and an assertion. */
bool fact_can_overwrite(const engine *self, const fact *old);
/* Makes `old` the newest fact, with the draft's values, and discards the draft. */
void fact_overwrite(engine *self, fact *old, fact *draft);
/* Takes a fact out of the lists that authors can see, leaving it in Rete; and puts it back. */
void fact_hide(engine *self, fact *hidden);
void fact_unhide(engine *self, fact *hidden);
/* Takes the facts from that one on out of the list of all facts, and leaves them in their
 * template's. */
void facts_detach_from(engine *self, fact *oldest);
/* Asserts copies of a template's detached facts, under the same indices and with that last slot. */
void facts_copy_in(engine *self, const fact *oldest, datum owner);

#endif
