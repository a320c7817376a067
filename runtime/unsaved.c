#include "runtime/unsaved.h"

void unsaved_forget(const unsaved *self, const char *record, record_writer *out) {
    vec_each (number, &self->gone)
        record_forget_numbered(out, record, *number);
}

static int by_number(const void *left, const void *right) {
    const unsaved_item *one = left, *other = right;
    return COMPARE(one->number, other->number);
}

void unsaved_sort(unsaved *self) {
    vec_sort(&self->changed, by_number);
}

void unsaved_restart(unsaved *self, uint64_t last_number) {
    vec_each (item, &self->changed)
        item->mark->place = 0;
    unsaved_free(self);
    self->is_kept = true;
    self->last_saved = last_number;
}

void unsaved_free(unsaved *self) {
    vec_free(&self->changed);
    vec_free(&self->gone);
}
