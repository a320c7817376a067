/* emitter.h: the state of compiling one plan's steps, shared by blocks.c and steps.c. */
#ifndef WITS_AGENTS_BRAIN_LANGUAGE_EMITTER_H
#define WITS_AGENTS_BRAIN_LANGUAGE_EMITTER_H

#include "agents/brain/language/scope.h"

/* Names a step that may not have been emitted yet. 0 is none. */
typedef uint32_t label;

typedef struct {
    step compiled;
    label target, handler;
} draft_step;

typedef struct {
    scope *names;
    VEC(draft_step) steps;
    VEC(uint32_t) labels; /* the index of each label's step */
    label handler, loop_exit, end;
    uint32_t depth;
    uint32_t guarded_loops; /* open ones that never wait */
} emitter;

/* `result` is the variable that gets the value, or NO_VARIABLE. */
typedef void step_compiler(emitter *out, const form *source, int32_t result);

label label_new(emitter *out);
void label_place(emitter *out, label placed);
/* The step is valid until the next is emitted. */
step *emit(emitter *out, step_op op, const form *source, label target);
void emit_constant(emitter *out, const form *where, const char *symbol, int32_t result);
/* Compiles the items of `parent` from `from` up to `to`; the last gives the value. */
void emit_sequence(emitter *out, const form *parent, uint32_t from, uint32_t to, int32_t result);
step_compiler emit_step;
/* Whether it has a step that may wait, in a place where one may stand. */
bool form_may_wait(const scope *names, const form *source);

/* What to write for `source` in an expression: itself, or the variable that gets its value once the
 * steps that wait for it have run. */
const form *emit_operand(emitter *out, const form *source);
const form *emit_into_temporary(emitter *out, const form *source);

/* blocks.c: CLIPS's own control structures. NULL for any other name. */
step_compiler *block_compiler(const char *name);
bool block_holds_steps(const char *name);
/* steps.c: the steps that may wait. NULL for any other name. */
step_compiler *waiting_step_compiler(const scope *names, const char *name);
/* Whether every argument of that block or step can be read as a step. */
bool holds_steps(const char *name);

#endif
