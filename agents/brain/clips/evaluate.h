/* evaluate.h: running CLIPS expressions over our own variables, and functions written in C. */
#ifndef WITS_AGENTS_BRAIN_CLIPS_EVALUATE_H
#define WITS_AGENTS_BRAIN_CLIPS_EVALUATE_H

#include "agents/brain/clips/datum.h"

/* Two kinds of expression that we add to CLIPS's. The value of each is a `local_variable`. */
enum { EXPR_LOCAL = 140, EXPR_BIND_LOCAL, EXPR_VERDICT, EXPR_MATCH_COUNTER };

typedef struct {
    uint32_t slot; /* in engine.locals */
    const char *name;
} local_variable;

/* `call` is the call itself; its arguments are call->argList, not yet evaluated. */
typedef datum native_function(engine *self, const expr *call);

typedef struct {
    const char *name;
    native_function *run;
    const char *arguments; /* CLIPS's restriction string; NULL keeps a stock function's */
    bool needs_npc;        /* while loading, where there is none, it gives 0 */
} native;

void evaluate_install(engine *self);
/* Defines a function, or takes over the stock one of that name. `function` must outlive it. */
void native_define(engine *self, const char *name, const native *function);
/* Calls the stock function that `call`'s native took over, with other arguments if need be. */
datum native_call_stock(engine *self, const expr *call, const expr *args);
/* What CurrentExpression's value is while that stock function runs. */
const void *native_stock_function(engine *self, const char *name);
const char *call_name(const expr *call);

datum evaluate_call(engine *self, const expr *source);

/* On an error the result is meaningless but safe to use: check the engine. */
static inline datum evaluate(engine *self, const expr *source) {
    if (!source)
        return self->no;
    if (source->type <= STRING)
        return (datum){source->type, source->value};
    if (source->type == EXPR_LOCAL) {
        datum bound = self->locals[((const local_variable *)source->value)->slot];
        if (bound.value)
            return bound;
    }
    return evaluate_call(self, source);
}

/* Each raises an error that names `what` and returns false when the value has another type. */
bool evaluate_number(engine *self, const expr *source, const char *what, double *number);
bool evaluate_integer(engine *self, const expr *source, const char *what, int64_t *number);
bool evaluate_name(engine *self, const expr *source, const char *what, const char **name);
datum wrong_type(engine *self, const char *what, const char *wanted, datum found);

/* Evaluates a chain of arguments into one flat multifield, which the caller owns. */
multifield *evaluate_fields(engine *self, const expr *first);

static inline expr constant_expr(datum constant) {
    return (expr){.type = constant.type, .value = constant.value};
}

#endif
