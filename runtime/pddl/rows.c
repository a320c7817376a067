#include "runtime/pddl/rows.h"

enum { FIRST_CAPACITY = 64 };

rows rows_make(void) {
    rows made = {0};
    vec_reserve(&made.starts, FIRST_CAPACITY);
    vec_reserve(&made.items, FIRST_CAPACITY);
    vec_push(&made.starts, 0);
    return made;
}

rows rows_invert(const rows *self, uint32_t limit, effort *spent) {
    uint32_t total = self->items.count;
    uint32_t *starts = memory_zeroed((size_t)limit + 1, sizeof *starts);
    uint32_t *items = memory_alloc(((size_t)total + 1) * sizeof *items);
    vec_each (item, &self->items)
        starts[*item]++;
    for (uint32_t at = 0; at < limit; at++)
        starts[at + 1] += starts[at];
    for (uint32_t row = rows_count(self); row--;)
        row_each (item, self, row)
            items[--starts[*item]] = row;
    spent->work += (uint64_t)limit + total + rows_count(self);
    spent->bytes += ((size_t)limit + total) * sizeof *items;
    return (rows){{starts, limit + 1, limit + 1}, {items, total, total + 1}};
}

void rows_free(rows *self) {
    vec_free(&self->starts);
    vec_free(&self->items);
}
