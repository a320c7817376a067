/* store.h: a file that holds one save, in SQLite, and beside it the changes since. Whatever stops
 * the process, the two hold the last save that was finished. Use from one thread. A call that fails
 * appends the reason, and what to do about it, to `why`. */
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
/* Between reading and writing: renames the changes if they are of another save, which writing would
 * destroy. Otherwise `new_path` stays empty. */
bool save_store_set_strays_aside(save_store *self, text *new_path, text *why);
/* These return once the disk has it. The first two replace the save: with one that stands alone,
 * or with a base, whose parts the third extends. */
bool save_store_write(save_store *self, const snapshot *whole, text *why);
bool save_store_write_base(save_store *self, const snapshot *whole, text *why);
bool save_store_append(save_store *self, const snapshot *changes, text *why);
/* Whether it may be appended to: its last write worked, and the changes are still smaller than
 * their base. */
bool save_store_has_room(const save_store *self);
/* NULL is ignored. */
void save_store_close(save_store *self);

#endif
