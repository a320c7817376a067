#include "agents/brain/clips/garbage.h"

#include "agents/brain/clips/facts.h"
#include "agents/brain/clips/numbers.h"

/* Within an expression, retracted facts are left alone until there are this many, because CLIPS's
 * fact queries step from a retracted fact to its old neighbours. */
enum { GARBAGE_WITHIN_EXPRESSION = 4096, FEWEST_PARKED_TO_RESCAN = 32 };

static void keep_values(void *env, void *retracted) {
    engine *self = engine_of(env);
    fact_install_values(self, retracted);
    self->fresh_garbage++;
}

static void free_or_park(engine *self, fact *retracted) {
    if (retracted->factHeader.busyCount) {
        vec_push(&self->parked, retracted);
        return;
    }
    fact_attachment_header *attached = fact_attachment(retracted);
    if (attached)
        datum_release(self, attached->kept);
    free(attached);
    fact_deinstall_values(self, retracted);
    fact_discard(self, retracted);
}

static void sweep_facts(engine *self) {
    fact *next = self->facts->GarbageFacts;
    self->facts->GarbageFacts = NULL;
    self->fresh_garbage = 0;
    while (next) {
        fact *retracted = next;
        next = next->nextFact;
        free_or_park(self, retracted);
    }
    if (self->parked.count < self->parked_limit)
        return;
    uint32_t count = self->parked.count;
    self->parked.count = 0;
    for (uint32_t i = 0; i < count; i++)
        free_or_park(self, self->parked.items[i]);
    self->parked_limit = 2 * self->parked.count + FEWEST_PARKED_TO_RESCAN;
}

static void sweep_if_plenty(void *env) {
    engine *self = engine_of(env);
    if (self->fresh_garbage > GARBAGE_WITHIN_EXPRESSION)
        sweep_facts(self);
}

void garbage_install(engine *self) {
    /* With a lock held, CLIPS never collects of its own accord outside an expression. */
    EnvIncrementGCLocks(self->env);
    RemoveCleanupFunction(self->env, "facts");
    AddCleanupFunction(self->env, "facts", sweep_if_plenty, 0);
    EnvAddRetractFunction(self->env, "keep values", keep_values, 0);
}

void garbage_collect(engine *self) {
    if (self->facts->GarbageFacts)
        sweep_facts(self);
    if (!UtilityData(self->env)->CurrentGarbageFrame->dirty)
        return;
    numbers_sweep(self);
    CleanCurrentGarbageFrame(self->env, NULL);
}

void garbage_close(engine *self) {
    garbage_collect(self);
    vec_each (parked, &self->parked) {
        free(fact_attachment(*parked));
        (*parked)->nextFact = self->facts->GarbageFacts;
        self->facts->GarbageFacts = *parked;
    }
    vec_free(&self->parked);
}
