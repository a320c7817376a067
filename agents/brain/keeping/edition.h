/* edition.h: tells which parts of a kind's rule files have changed since a mind was saved. An
 * edition is a term with a fingerprint of each part, which layout and comments do not affect. */
#ifndef WITS_AGENTS_BRAIN_KEEPING_EDITION_H
#define WITS_AGENTS_BRAIN_KEEPING_EDITION_H

#include "agents/brain/keeping/catalogue.h"
#include "runtime/record.h"

/* A goal's parameters and its when and during are a part of their own. */
#define PART_TRIGGERS "triggers"

/* Saves hold these, so the function can never change. */
uint64_t fingerprint(const form *source);
/* Adds the list of parts. */
void edition_write(const catalogue *names, record_writer *out, const char *key);

/* All zeroes is an empty one. */
typedef struct {
    bool is_open, is_empty; /* empty: nothing has changed */
    map before, after;      /* of parts */
    record_writer present;
} revision;

/* `earlier` must outlive it. Does nothing if it is open already. */
void revision_open(revision *self, const term *earlier, const catalogue *names);
void revision_close(revision *self);

/* A part is known by its keyword and name, and a plan by its goal too; otherwise `goal` is NULL.
 * This gives what the earlier edition says of it, or NULL. */
const term *revision_earlier(const revision *self, const char *keyword, const char *name,
                             const char *goal);
/* True also for what is in neither, as a rule made by `build` is. */
bool revision_keeps(const revision *self, const char *keyword, const char *name, const char *goal);

static inline bool revision_keeps_plan(const revision *self, const listed_plan *entry) {
    return entry && revision_keeps(self, "defplan", entry->plan->name, entry->goal->name);
}

#endif
