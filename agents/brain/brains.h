/* brains.h: the brains of a node, and the kinds that they are made from. This is all that other
 * folders see of the brain. Call from the node's thread, between rounds. */
#ifndef WITS_AGENTS_BRAIN_BRAINS_H
#define WITS_AGENTS_BRAIN_BRAINS_H

#include "runtime/files.h"
#include "runtime/mistakes.h"
#include "runtime/node.h"
#include "runtime/record.h"
#include "runtime/vocabulary.h"

typedef struct brains brains;
typedef struct platform platform;

/* A string from a scenario, and the place of its first character. */
typedef struct {
    const char *text;
    source_place place;
} placed_text;

typedef struct {
    placed_text name;
    double low, high; /* each NPC draws from this range */
} trait_def;

typedef struct {
    placed_text name;
    uint32_t count;
    bool numbered; /* its first NPCs are NAME-1..., not one NAME */
    /* A stereotype's name, or a path, which ends in .clp and is relative to place.file if any. */
    const placed_text *kb;
    const trait_def *dna;
    const placed_text *beliefs, *goals;
    uint32_t kb_count, dna_count, belief_count, goal_count;
    placed_text script; /* (NAME argument...), which its bodies run from birth; or no text */
    const struct form *more_constructs; /* a list, read after the files; may be NULL */
} kind_def;

typedef void npc_embodier(void *context, const char *npc, const char *kind,
                          const vocabulary *words);

typedef struct {
    const kind_def *kinds;
    uint32_t kind_count;
    file_source files;
    uint32_t pool_size; /* the most NPCs in one engine; 0: by the size of the kind */
    bool keeps_origins; /* of every belief, even if no rule asks for them */
    /* Gives a newborn NPC its body. With none, NPCs have no bodies. */
    npc_embodier *embody;
    void *context;
} brains_def;

/* Loads and checks every kind. NULL if that added an error to `found`, which also gets warnings
 * and notes. All that `def` points to must outlive the brains. */
brains *brains_create(node *home, const brains_def *def, mistakes *found);
/* From then on this node has only the brains that are placed on it. Before brains_populate. */
void brains_join(brains *all, platform *others);
/* After brains_restore on a platform: the NPCs give up their conversations with those whom they
 * have lost and, unless the node has kept its ties, get bodies again. */
void brains_rejoin(brains *all);
/* For NPCs that are born from now on. */
void brains_embody_with(brains *all, npc_embodier *embody, void *context);
/* NULL if there is no such kind. */
const vocabulary *brains_vocabulary(const brains *all, const char *kind);
/* Gives birth to each kind's first NPCs. They begin to think in the next round. */
void brains_populate(brains *all);
/* Makes their engines now, which their first turns would otherwise do. */
void brains_warm_up(brains *all);
/* Has one more NPC born, on whichever node it belongs, with its body on this one. `order` is
 * (spawn :npc NAME :kind KIND :dna (tune :TRAIT VALUE...) :beliefs (sequence FACT...)), already
 * checked against the kind's vocabulary. False, with the cause added to `why`, if it cannot be. */
bool brains_order_birth(brains *all, const term *order, text *why);
/* Describes each goal that still waits: its NPC, where it waits, and "goal (G) waits for ...". */
typedef void waiting_visitor(void *context, const char *npc, source_place place, const char *what);
void brains_each_waiting(brains *all, waiting_visitor *visit, void *context);
typedef void plan_visitor(void *context, const char *name, source_place place, bool is_builtin);
/* The kind must exist. */
void brains_each_plan(const brains *all, const char *kind, plan_visitor *visit, void *context);
/* Emits what NPCs have printed since their last line ended. Call when the run is over. */
void brains_end_lines(brains *all);
/* Saving. To restore, call the second instead of brains_populate: it only adds the NPCs to the
 * node. Once every agent exists, the third gives them their minds, and lets them react to any
 * change in the rule files. After a fault the brains are fit only to be destroyed. */
void brains_save(brains *all, record_writer *out);
/* Amendments, as runtime/node_saving.h says. They leave several minds of one NPC, of which the
 * second keeps the latest, after record_set_fold. */
void brains_save_changes(brains *all, record_writer *out);
void brains_fold(record_reader *in, record_set *saved);
/* A fault if the scenario lacks a kind of NPC that the save has. It changes nothing. */
void brains_check_kinds(const brains *all, record_reader *in, const record_set *saved);
void brains_restore_agents(brains *all, record_reader *in, const record_set *saved);
void brains_restore(brains *all, record_reader *in, const record_set *saved);
/* Reads every kind's rule files again. Unless that adds an error to `found`, the NPCs of each kind
 * whose files have changed go on under the new rules, and its vocabulary is replaced where it is.
 */
typedef void kind_visitor(void *context, const char *kind);
void brains_reload(brains *all, kind_visitor *reloaded, void *context, mistakes *found);
/* After node_clear: as they were before they had NPCs. */
void brains_clear(brains *all);
/* After node_destroy. */
void brains_destroy(brains *all);

#endif
