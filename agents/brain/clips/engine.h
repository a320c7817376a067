/* engine.h: one CLIPS environment, made safe to run authors' code in. One thread at a time. */
#ifndef WITS_AGENTS_BRAIN_CLIPS_ENGINE_H
#define WITS_AGENTS_BRAIN_CLIPS_ENGINE_H

#include <stdbool.h>

#include "agents/brain/clips/api.h"
#include "runtime/base/arena.h"
#include "runtime/base/text.h"
#include "runtime/base/vec.h"
#include "runtime/mistakes.h"

struct mind;

/* Why evaluation stopped early. A later cause replaces only a milder one. */
typedef enum {
    HALT_NONE,
    HALT_FAILURE, /* no error; the message is the reason with which the step fails */
    HALT_ERROR,
    HALT_END, /* the NPC asked to end */
    HALT_RUNAWAY,
} halt_cause;

typedef enum { OUTPUT_STORY, OUTPUT_ASIDE } output_channel;

typedef struct engine {
    void *env;
    struct evaluationData *evaluation;
    struct factsData *facts;
    struct memoryPtr **spare_blocks; /* by size */
    const unsigned long *activation_count;
    struct mind *mind; /* whose facts are in place; NULL while loading */
    datum *locals;     /* the variables that compiled expressions read and bind */
    datum yes, no, nil, nothing;
    uint32_t matching; /* above 0 while conditions are solved, when no fact may change */

    halt_cause halt;
    text halt_message;
    const expr *culprit;                 /* the call that was running at the halt, or NULL */
    const struct joinNode *culprit_join; /* whose test was running, if any was */
    size_t parsed_bytes;                 /* how far the parser had come at the halt */

    struct {
        size_t stack_bytes; /* 0: the most */
        uintptr_t stack_floor;
        long memory_ceiling;
        uint64_t work_left;
        uint32_t loop_limit, loop_passes, reads;
        int (*analyse_object_pattern)(void *env, struct lhsParseNode *pattern);
        const void *loops[2];
    } guard;

    uint32_t fresh_garbage, parked_limit, chances_passed;
    VEC(fact *) parked; /* retracted facts that something still points to */

    void (*print)(struct mind *speaker, output_channel channel, const char *chars);
    struct meter *meter; /* NULL unless rules and plans are being timed */
    VEC(expr *) expressions;
    arena store;
} engine;

/* The engine must not move afterwards. */
void engine_open(engine *self);
void engine_close(engine *self);

static inline engine *engine_of(void *env) {
    return ((struct environmentData *)env)->context;
}

/* All that it has taken, with its spare blocks. */
static inline int64_t engine_bytes(const engine *self) {
    return MemoryData(self->env)->MemoryAmount;
}

/* CLIPS keeps a list of spare blocks for each small size. As its get_mem and rtn_mem. */
static inline void *engine_take_block(engine *self, size_t size) {
    struct memoryPtr *block = size < MEM_TABLE_SIZE ? self->spare_blocks[size] : NULL;
    if (!block)
        return genalloc(self->env, size);
    self->spare_blocks[size] = block->next;
    return block;
}

static inline void engine_return_block(engine *self, void *block, size_t size) {
    if (size >= MEM_TABLE_SIZE) {
        genfree(self->env, block, size);
        return;
    }
    ((struct memoryPtr *)block)->next = self->spare_blocks[size];
    self->spare_blocks[size] = block;
}

/* Each unwinds the running expression and returns FALSE. */
RARELY_CALLED datum engine_halt(engine *self, halt_cause cause, const char *format, ...)
    PRINTF_LIKE(3, 4);
#define engine_error(self, ...) engine_halt(self, HALT_ERROR, __VA_ARGS__)
#define engine_fail(self, reason) engine_halt(self, HALT_FAILURE, "%s", reason)

/* Whether the running expression is being unwound. */
static inline bool engine_unwinding(const engine *self) {
    return self->evaluation->HaltExecution;
}

/* Whether a value that is released now stays valid until we next collect garbage. Within a rule, a
 * function or a loop, CLIPS collects sooner. */
static inline bool engine_is_between_calls(const engine *self) {
    return UtilityData(self->env)->CurrentGarbageFrame->topLevel;
}

/* Also true after an error that CLIPS reported and then carried on from. */
static inline bool engine_halted(const engine *self) {
    return self->halt != HALT_NONE || engine_unwinding(self);
}

/* The halt's message on one line, without CLIPS's codes and backtrace. */
void engine_describe_halt(const engine *self, text *out);
/* Appends the name of the rule in whose conditions the error arose, if it did. */
bool engine_halted_in_rule(const engine *self, text *name);
void engine_recover(engine *self);

#endif
