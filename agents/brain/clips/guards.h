/* guards.h: stops code that would hang or crash the process, so that it costs only its own NPC. */
#ifndef WITS_AGENTS_BRAIN_CLIPS_GUARDS_H
#define WITS_AGENTS_BRAIN_CLIPS_GUARDS_H

#include "agents/brain/clips/engine.h"

/* All the loops and calls of one turn may do this many times the work of one loop. */
enum { WORK_PER_LOOP_LIMIT = 50 };

void guards_install(engine *self);
/* Renews every allowance, at the start of a turn. Depth is measured from the caller's frame. */
void guards_arm(engine *self, uint32_t loop_limit);

/* Each of these halts the engine as a runaway and returns false when its allowance is spent. */
RARELY_CALLED bool guards_refuse_depth(engine *self);
RARELY_CALLED bool guards_refuse_work(engine *self);
bool guards_allow_much_work(engine *self, double work);
bool guards_allow_memory(engine *self);
bool guards_allow_more_memory(engine *self, double bytes);
/* Also counts them, for what is kept outside the engine. */
bool guards_allow_outside_memory(engine *self, size_t bytes);
bool guards_allow_pass(engine *self, uint64_t passes);

/* Counts them if they leave half of the turn's memory, and halts nothing: for what others ask. */
bool guards_spare_outside_memory(engine *self, size_t bytes);

static inline bool guards_allow_deeper(engine *self) {
    return (uintptr_t)__builtin_frame_address(0) > self->guard.stack_floor ||
           guards_refuse_depth(self);
}

static inline bool guards_allow_work(engine *self) {
    return --self->guard.work_left > 0 || guards_refuse_work(self);
}

#endif
