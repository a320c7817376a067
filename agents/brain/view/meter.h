/* meter.h: the wall time that a workshop spends in each rule and plan. */
#ifndef WITS_AGENTS_BRAIN_VIEW_METER_H
#define WITS_AGENTS_BRAIN_VIEW_METER_H

#include "runtime/base/arena.h"
#include "runtime/base/map.h"
#include "runtime/base/vec.h"
#include "runtime/mistakes.h"

typedef enum { METER_RULE, METER_STEP, METER_CONDITIONS } meter_sort;

typedef struct {
    const char *name;
    meter_sort sort;
    source_place place;
    uint64_t runs, ns;
} meter_account;

/* All zeroes is a new one. */
typedef struct meter {
    map accounts;
    VEC(meter_account *) open; /* time goes to the last alone */
    uint64_t since_ns;
    arena store;
} meter;

/* Finds or adds one, and copies the strings. */
meter_account *meter_account_for(meter *self, meter_sort sort, const char *name,
                                 source_place place);
/* These two nest. */
void meter_enter(meter *self, meter_sort sort, const char *name, source_place place);
void meter_leave(meter *self);
/* NULL is ignored. */
void meter_destroy(meter *self);

#endif
