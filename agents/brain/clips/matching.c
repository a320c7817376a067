#include "agents/brain/clips/matching.h"

#include <clips/factrete.h>

#include "agents/brain/clips/evaluate.h"
#include "agents/brain/clips/guards.h"

/* A read is one look at a field, and takes a quarter as long as a pass of a loop. */
enum { READS_PER_CHECK = 256, WORK_PER_CHECK = READS_PER_CHECK / 4 };

/* While CLIPS fills the memories of a new rule, it drives only the joins that are marked as new. */
__attribute__((noinline)) static void check_allowances(engine *self) {
    const struct engineData *rete = EngineData(self->env);
    if (!(rete->JoinOperationInProgress || rete->IncrementalResetInProgress) ||
        (guards_allow_much_work(self, WORK_PER_CHECK) && guards_allow_memory(self)))
        return;
    matching_suspend(self);
    if (rete->GlobalJoin)
        rete->GlobalJoin->initialize = FALSE;
}

static inline void count_read(void *env) {
    engine *self = engine_of(env);
    if (++self->guard.reads % READS_PER_CHECK == 0)
        check_allowances(self);
}

static intBool hold(void *env, void *value, DATA_OBJECT *result) {
    (void)value;
    datum_to_object(engine_of(env)->yes, result);
    return TRUE;
}

/* X(type of expression, what evaluates it) */
#define READERS(X)                        \
    X(FACT_JN_CMP1, FactJNCompVars1)      \
    X(FACT_JN_CMP2, FactJNCompVars2)      \
    X(FACT_JN_VAR1, FactJNGetVar1)        \
    X(FACT_JN_VAR2, FactJNGetVar2)        \
    X(FACT_JN_VAR3, FactJNGetVar3)        \
    X(FACT_PN_VAR1, FactPNGetVar1)        \
    X(FACT_PN_VAR2, FactPNGetVar2)        \
    X(FACT_PN_VAR3, FactPNGetVar3)        \
    X(FACT_PN_CONSTANT2, FactPNConstant2) \
    X(EXPR_MATCH_COUNTER, hold)

#define COUNTED(type, stock)                                                      \
    static intBool counted_##stock(void *env, void *value, DATA_OBJECT *result) { \
        count_read(env);                                                          \
        return stock(env, value, result);                                         \
    }
READERS(COUNTED)

void matching_install(engine *self) {
    struct entityRecord **kinds = self->evaluation->PrimitivesArray;
    kinds[EXPR_MATCH_COUNTER] = arena_new(&self->store, struct entityRecord, 1);
    *kinds[EXPR_MATCH_COUNTER] = (struct entityRecord){"COUNTER", .type = EXPR_MATCH_COUNTER};
#define INSTALL(type, stock) kinds[type]->evaluateFunction = counted_##stock;
    READERS(INSTALL)
}

expr *matching_counter(void *env) {
    return GenConstant(env, EXPR_MATCH_COUNTER, NULL);
}
