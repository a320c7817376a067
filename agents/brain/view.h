/* view.h: looking into the brains of a node, and prodding them. Call from the node's thread,
 * between rounds. */
#ifndef WITS_AGENTS_BRAIN_VIEW_H
#define WITS_AGENTS_BRAIN_VIEW_H

#include "agents/brain/brains.h"
#include "runtime/question.h"

uint32_t brains_count(const brains *all);
/* From now on every belief's source and age are kept, even if no rule asks for them. */
void brains_keep_origins(brains *all);

/* Only the last two change anything that an NPC could notice:
 *
 *   (roster :match TEXT :most N)   the kinds, and the NPCs whose names hold that text
 *   (source :file PATH)            the text of a rule file
 *   (costs)                        the time spent in each rule and plan since it was first asked
 *   (doing :npc NAME)              the innermost goal, plan and line of each intention
 *   (mind :npc NAME)               DNA, goals, intention stacks, and how each plan would fare now
 *   (beliefs :npc NAME :match TEXT :most N)
 *   (find :npc NAME :text CONDITIONS :most N)
 *   (tune :npc NAME :trait NAME :value NUMBER)
 *   (eval :npc NAME :text EXPRESSION) */
void brains_answer(brains *all, const term *question, record_writer *out);
/* Ends the timing that (costs) began. */
void brains_stop_metering(brains *all);

#endif
