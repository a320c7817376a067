/* sandbox.h: the built-in engine, which a scenario describes under `world:`. Call from the node's
 * thread, between rounds. */
#ifndef WITS_BRIDGE_SANDBOX_SANDBOX_H
#define WITS_BRIDGE_SANDBOX_SANDBOX_H

#include "agents/body/engine.h"
#include "runtime/settings.h"

typedef struct sandbox sandbox;

typedef struct {
    const setting *world;     /* NULL or empty: an open field */
    const char *const *kinds; /* the scenario's kinds of NPC, which `world` may name */
    uint32_t kind_count;
    uint64_t seed;
} sandbox_def;

/* Checks and builds the world; it needs no node. NULL if that added an error to `found`. It keeps
 * nothing that `def` points to. */
sandbox *sandbox_create(const sandbox_def *def, mistakes *found);
/* Reports each action that the world names and none of the kinds declares. Call it while what
 * `def` pointed to is still there. */
void sandbox_check_actions(const sandbox *self, const vocabulary *const *kinds, uint32_t count,
                           mistakes *found);
/* Makes it the engine of all bodies, present and future. Once. */
void sandbox_connect(sandbox *self, bodies *all);
void sandbox_save(sandbox *self, record_writer *out);
/* Amendments, as runtime/node_saving.h says. */
void sandbox_save_changes(sandbox *self, record_writer *out);
/* Into a new, connected one, after bodies_restore. */
void sandbox_restore(sandbox *self, record_reader *in, const record_set *saved);
/* Answers for the scene's terrain, things and npcs, as runtime/question.h says. */
void sandbox_answer(const sandbox *self, const term *question, record_writer *out);
/* After node_destroy, if it was connected. NULL is ignored. */
void sandbox_destroy(sandbox *self);

#endif
