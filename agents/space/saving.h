/* saving.h: what the files that save and restore the space share. */
#ifndef WITS_AGENTS_SPACE_SAVING_H
#define WITS_AGENTS_SPACE_SAVING_H

#include "agents/space/keeper.h"
#include "agents/space/space.h"
#include "runtime/node_saving.h"
#include "runtime/services.h"
#include "runtime/spatial_saving.h"

enum { SITE_SORT_COUNT = SITE_REGION + 1, POSITIONS_STATE_COUNT = POSITIONS_KNOWN + 1 };

extern const char *const site_sort_names[SITE_SORT_COUNT];
extern const char *const positions_state_names[POSITIONS_STATE_COUNT];

/* saving.c */
keeper *keeper_of(const node *home);

/* doubts.c. The record is copied. */
void doubts_add(keeper *self, conversation talk, const term *saved_tuple);
void doubts_save(const keeper *self, record_writer *out);

/* ledger.c */
typedef struct {
    uint64_t age;
    const term *record;
    const term *taker; /* the conversation in which another node may have taken it, or NULL */
    bool is_gone;
    bool is_news; /* the saved waiters have not been offered it */
    tuple *restored;
} ledger_line;

/* All zeroes is an empty one. It borrows the records. */
typedef struct {
    VEC(ledger_line *) lines; /* each shelf's oldest first */
    map by_age;
    arena store;
} ledger;

ledger_line *ledger_enter(ledger *self, record_reader *in, const term *saved_tuple);
/* By the age in `mention`. NULL if there is none. */
ledger_line *ledger_find(const ledger *self, record_reader *in, const term *mention);
/* A record of the journal that a save of version 1 may have. */
void ledger_apply(ledger *self, record_reader *in, const term *change);
void ledger_post(ledger *self, keeper *into, record_reader *in);
void ledger_free(ledger *self);
/* As the newest. NULL after a fault. */
tuple *restore_tuple(store *tuples, record_reader *in, const term *saved);

#endif
