/* guard_calls.h: puts a guard round a stock function. Natives of that name come on top of it. */
#ifndef WITS_AGENTS_BRAIN_CLIPS_GUARD_CALLS_H
#define WITS_AGENTS_BRAIN_CLIPS_GUARD_CALLS_H

#include "agents/brain/clips/evaluate.h"

/* Gives no value. */
#define VOID_FUNCTION "(void)"

/* A call whose arguments have been evaluated. */
typedef struct {
    const char *name;
    const datum *values;
    size_t count;
} stock_call;

typedef struct {
    const char *name;
    /* Halts the engine and returns false if the stock function must not be called. */
    bool (*allows)(engine *self, stock_call call);
    /* Or else this runs in its place. */
    native_function *replacement;
    bool is_loop; /* only its first argument is evaluated beforehand, and is held throughout */
} guard;

/* The table ends with a null name, and must outlive the engine. */
void guard_calls(engine *self, const guard *table);
/* For a replacement: calls what it replaced, with other arguments. */
datum guard_call_stock(engine *self, const expr *call, const expr *args);
/* Counts what CLIPS's scanner would spend on the text against the turn's work. */
bool guard_allow_scanning(engine *self, const char *source);

extern const guard argument_guards[], output_guards[];

#endif
