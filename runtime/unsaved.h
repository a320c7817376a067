/* unsaved.h: which items of one sort have changed or gone since the save that is kept up. Each item
 * has a number, higher for a newer one, which is its record's key. */
#ifndef WITS_RUNTIME_UNSAVED_H
#define WITS_RUNTIME_UNSAVED_H

#include "runtime/record.h"

/* Embed one in each item. All zeroes is one that has not changed. */
typedef struct {
    uint32_t place; /* in the list, from 1 */
} unsaved_mark;

typedef struct {
    uint64_t number;
    unsaved_mark *mark;
} unsaved_item;

/* All zeroes is one that notes nothing, until unsaved_restart. */
typedef struct {
    bool is_kept;
    uint64_t last_saved; /* number */
    VEC(unsaved_item) changed;
    VEC(uint64_t) gone;
} unsaved;

/* It is new, or has changed. */
static inline void unsaved_note(unsaved *self, uint64_t number, unsaved_mark *mark) {
    if (!self->is_kept || mark->place)
        return;
    vec_push(&self->changed, (unsaved_item){number, mark});
    mark->place = self->changed.count;
}

/* It is about to be freed. One that was never saved leaves no trace. */
static inline void unsaved_strike(unsaved *self, uint64_t number, unsaved_mark *mark) {
    if (!self->is_kept)
        return;
    if (mark->place) {
        unsaved_item last = vec_pop(&self->changed);
        self->changed.items[mark->place - 1] = last;
        last.mark->place = mark->place;
    }
    if (number <= self->last_saved)
        vec_push(&self->gone, number);
}

static inline bool unsaved_has_any(const unsaved *self) {
    return self->changed.count || self->gone.count;
}

/* For items that are compared and not marked. True if it differs from the one that it replaces. */
static inline bool fingerprint_renew(uint64_t *kept, uint64_t present) {
    bool differs = *kept != present;
    *kept = present;
    return differs;
}

/* Voids the records of that name of those that have gone. */
void unsaved_forget(const unsaved *self, const char *record, record_writer *out);
/* Puts `changed` in order, oldest first, for it to be written. A restart must follow. */
void unsaved_sort(unsaved *self);
/* All have been saved, and no number is above that one. */
void unsaved_restart(unsaved *self, uint64_t last_number);
/* After the items. */
void unsaved_free(unsaved *self);

#endif
