#include "agents/brain/clips/numbers.h"

#include <string.h>

#include "runtime/base/prefetch.h"

_Static_assert(sizeof(FLOAT_HN) == sizeof(INTEGER_HN), "the two share a list of spare nodes");

/* Both must give the bucket that CLIPS does. */
static uint32_t bucket_of_float(double number) {
    char bytes[sizeof number];
    unsigned long tally = 0;
    memcpy(bytes, &number, sizeof number);
#pragma GCC unroll 8
    for (size_t i = 0; i < sizeof bytes; i++)
        tally = tally * 127 + (unsigned long)bytes[i];
    return (uint32_t)(tally % FLOAT_HASH_SIZE);
}

static uint32_t bucket_of_integer(long long number) {
    return (number < 0 ? -(uint32_t)number : (uint32_t)number) % INTEGER_HASH_SIZE;
}

static void leave_to_sweep(engine *self, int type, GENERIC_HN *unheld) {
    struct garbageFrame *litter = UtilityData(self->env)->CurrentGarbageFrame;
    struct ephemeron **first =
        type == FLOAT ? &litter->ephemeralFloatList : &litter->ephemeralIntegerList;
    struct ephemeron *note = engine_take_block(self, sizeof *note);
    *note = (struct ephemeron){unheld, *first};
    *first = note;
    unheld->markedEphemeral = TRUE;
    litter->dirty = TRUE;
}

void *numbers_add_float(engine *self, double number) {
    uint32_t bucket = bucket_of_float(number);
    FLOAT_HN **first = &SymbolData(self->env)->FloatTable[bucket];
    for (FLOAT_HN *each = *first; each; each = each->next)
        if (each->contents == number)
            return each;
    FLOAT_HN *added = engine_take_block(self, sizeof *added);
    *added = (FLOAT_HN){.next = *first, .bucket = bucket, .contents = number};
    leave_to_sweep(self, FLOAT, (GENERIC_HN *)added);
    return *first = added;
}

static OUT_OF_LINE void *add_new_integer(engine *self, long long number, uint32_t bucket) {
    INTEGER_HN **first = &SymbolData(self->env)->IntegerTable[bucket];
    INTEGER_HN *added = engine_take_block(self, sizeof *added);
    *added = (INTEGER_HN){.next = *first, .bucket = bucket, .contents = number};
    leave_to_sweep(self, INTEGER, (GENERIC_HN *)added);
    return *first = added;
}

void *numbers_add_integer(engine *self, long long number) {
    uint32_t bucket = bucket_of_integer(number);
    for (INTEGER_HN *each = SymbolData(self->env)->IntegerTable[bucket]; each; each = each->next)
        if (each->contents == number)
            return each;
    return add_new_integer(self, number, bucket);
}

void numbers_release_last(engine *self, datum number) {
    GENERIC_HN *released = number.value;
    released->count = 0;
    if (released->markedEphemeral)
        return;
    leave_to_sweep(self, number.type, released);
    /* Such as last step's position: its bucket has left the cache, and the sweep will need it. */
    if (number.type == FLOAT)
        prefetch_line(&SymbolData(self->env)->FloatTable[released->bucket]);
}

static void sweep(engine *self, struct ephemeron **first, GENERIC_HN **table) {
    for (struct ephemeron *note; (note = *first);) {
        GENERIC_HN *number = note->associatedValue;
        *first = note->next;
        engine_return_block(self, note, sizeof *note);
        number->markedEphemeral = FALSE;
        if (number->count)
            continue;
        GENERIC_HN **link = &table[number->bucket];
        while (*link != number)
            link = &(*link)->next;
        *link = number->next;
        engine_return_block(self, number, sizeof(FLOAT_HN));
    }
}

void numbers_sweep(engine *self) {
    struct garbageFrame *litter = UtilityData(self->env)->CurrentGarbageFrame;
    const struct symbolData *tables = SymbolData(self->env);
    sweep(self, &litter->ephemeralFloatList, (GENERIC_HN **)tables->FloatTable);
    sweep(self, &litter->ephemeralIntegerList, (GENERIC_HN **)tables->IntegerTable);
}
