/* store.h: a file that holds one save, in SQLite. Whatever stops the process, the file holds the
 * last save that was written whole. Use from one thread. A call that fails appends the reason, and
 * what to do about it, to `why`. */
#ifndef WITS_RUNTIME_STORE_H
#define WITS_RUNTIME_STORE_H

#include <stdbool.h>

#include "runtime/snapshot.h"

typedef struct save_store save_store;

typedef enum { STORE_TO_READ, STORE_TO_WRITE } store_purpose;

/* To write, it creates a missing file, and keeps other processes out until it is closed. NULL, with
 * the file untouched, if it is in use, is not a save, or is of a later version. */
save_store *save_store_open(const char *path, store_purpose purpose, text *why);
/* Fills the empty `out`, which stays so if nothing has been saved. False if the file is damaged. */
bool save_store_read(save_store *self, snapshot *out, text *why);
/* These return once the disk has it. The first replaces the save. The second extends one part of
 * the save that this store last wrote. */
bool save_store_write(save_store *self, const snapshot *whole, text *why);
bool save_store_append(save_store *self, const char *part, const text *bytes, text *why);
/* NULL is ignored. */
void save_store_close(save_store *self);

#endif
