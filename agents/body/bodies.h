/* bodies.h: the bodies of a node. A body is the agent NAME.body: it speaks to its brain as
 * runtime/b2b.h says, and to the world through agents/body/engine.h. Call from the node's thread,
 * between rounds. */
#ifndef WITS_AGENTS_BODY_BODIES_H
#define WITS_AGENTS_BODY_BODIES_H

#include "runtime/node.h"
#include "runtime/record.h"
#include "runtime/vocabulary.h"

typedef struct bodies bodies;
typedef struct platform platform;

/* Adds one pool to the node, for the bodies and their engines. One to a node. Of a platform's
 * nodes, only the one with the world tells the space where things are. */
bodies *bodies_create(node *home, bool tells_positions);
/* Gives an NPC its body. It fits brains_def.embody, with the bodies as `context`. Add the brain
 * to the node first, so that the first percepts find it. Copies the strings; `words` must outlive
 * the node. */
void bodies_embody(void *context, const char *npc, const char *kind, const vocabulary *words);

/* Call as soon as any vocabulary has been replaced where it is. */
void bodies_relearn(bodies *all);

/* For tools. The questions are (approvals) and (approve :npc N :id ID :answer yes). */
void bodies_answer(bodies *all, const term *question, record_writer *out);
/* For tests. As body_set_detail; false if the NPC has no body here. */
bool bodies_set_detail(bodies *all, const char *npc, int level);
/* For tests, whose percepts go round the body: no effect is to overwrite these. */
void bodies_note_percepts(bodies *all, const char *npc, const term *percepts);

typedef enum { APPROVAL_SILENT, APPROVAL_YES, APPROVAL_NO } approval;

/* Stands in for the player, who is asked only if it is silent. It is called during a round. */
typedef struct {
    approval (*decide)(void *context, const char *npc, const term *action_frame);
    void *context;
} approver;

void bodies_approve_with(bodies *all, approver standing);

void bodies_save(bodies *all, record_writer *out);
/* Amendments, as runtime/node_saving.h says, to the bodies and to their relays. */
void bodies_save_changes(bodies *all, record_writer *out);
void bodies_save_relay_changes(const bodies *all, record_writer *out);
/* Since the last save, they or the world that they step; but for what an outside engine has done.
 */
bool bodies_have_changed(const bodies *all);
/* NULL if there is no such kind, and then its bodies are left out. */
typedef const vocabulary *vocabulary_finder(void *context, const char *kind);
/* Into new bodies: the first adds them to the node, and the second follows once all agents exist.
 * The third offers the engines those that none has reclaimed, with their actions under new ids. */
void bodies_restore_agents(bodies *all, record_reader *in, const record_set *saved,
                           vocabulary_finder *find, void *context);
void bodies_restore(bodies *all, record_reader *in, const record_set *saved);
void bodies_offer_all(bodies *all);
/* How many ids actions have used up; and for the bodies that replace those, to use none again. */
uint64_t bodies_count_actions(const bodies *all);
void bodies_skip_actions(bodies *all, uint64_t count);

/* On a platform, each node has the bodies that are placed on it, wherever their brains are. Then
 * bodies_embody_abroad takes the place of bodies_embody. */
typedef const vocabulary *vocabulary_finder(void *context, const char *kind);
void bodies_join(bodies *all, platform *others, vocabulary_finder *words_of, void *context);
void bodies_embody_abroad(void *context, const char *npc, const char *kind,
                          const vocabulary *words);
/* Makes those of the NPCs that live by now. */
void bodies_populate(bodies *all);

/* After node_destroy. It calls no engine. NULL is ignored. */
void bodies_destroy(bodies *all);

#endif
