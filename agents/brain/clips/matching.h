/* matching.h: holds Rete to a turn's allowances. One fact can set off joins without end, and CLIPS
 * itself never looks up from them. */
#ifndef WITS_AGENTS_BRAIN_CLIPS_MATCHING_H
#define WITS_AGENTS_BRAIN_CLIPS_MATCHING_H

#include "agents/brain/clips/engine.h"

void matching_install(engine *self);
/* A test that always holds, for a join that has none, whose work could otherwise not be counted. */
expr *matching_counter(void *env);

/* Until engine_recover, Rete makes no new matches. It never makes up for them, so this is only for
 * an NPC that is ending. */
static inline void matching_suspend(engine *self) {
    EngineData(self->env)->IncrementalResetInProgress = TRUE;
}

static inline bool matching_is_suspended(const engine *self) {
    return EngineData(self->env)->IncrementalResetInProgress;
}

static inline void matching_resume(engine *self) {
    EngineData(self->env)->IncrementalResetInProgress = FALSE;
}

#endif
