/* rows.h: lists of numbers, end to end. */
#ifndef WITS_RUNTIME_PDDL_ROWS_H
#define WITS_RUNTIME_PDDL_ROWS_H

#include "runtime/base/bitset.h"
#include "runtime/pddl/effort.h"

typedef struct {
    number_vec starts; /* one more than there are rows */
    number_vec items;
} rows;

/* Makes a row of the items that were pushed since the last one. */
static inline void rows_end(rows *self) {
    vec_push(&self->starts, self->items.count);
}

static inline uint32_t rows_count(const rows *self) {
    return self->starts.count - 1;
}

static inline uint32_t row_size(const rows *self, uint32_t row) {
    return self->starts.items[row + 1] - self->starts.items[row];
}

static inline const uint32_t *row_items(const rows *self, uint32_t row) {
    return self->items.items + self->starts.items[row];
}

/* Declares `item` as a pointer to each in turn. The body must not push. */
#define row_each(item, self, row)                                                               \
    for (const uint32_t *item = row_items(self, row), *item##_end = row_items(self, (row) + 1); \
         item < item##_end; item++)

rows rows_make(void);
/* For each number below `limit`, the rows that hold it, in order. */
rows rows_invert(const rows *self, uint32_t limit, effort *spent);
void rows_free(rows *self);

#endif
