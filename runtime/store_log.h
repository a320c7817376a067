/* store_log.h: the file beside a save, to which each later save appends what has changed. For
 * store.c. A call that fails appends the reason to `why`. */
#ifndef WITS_RUNTIME_STORE_LOG_H
#define WITS_RUNTIME_STORE_LOG_H

#include "runtime/snapshot.h"

/* Start with change_log_beside. */
typedef struct {
    text path;
    int file;       /* -1 until it is opened to be written */
    uint64_t stamp; /* which the save has too */
    uint64_t entries, used, size;
} change_log;

change_log change_log_beside(const char *save);
/* The stamp of the file's first entry, or 0 if there is none. */
uint64_t change_log_owner(const change_log *self);
/* `fault` is as "is missing". */
void change_log_refuse(const change_log *self, const char *fault, text *why);
/* Renames the file, before it has been opened. */
bool change_log_set_aside(const change_log *self, text *new_path, text *why);
/* Extends the parts of `out` by the entries that bear that stamp. */
bool change_log_read(const change_log *self, uint64_t stamp, snapshot *out, text *why);
/* Makes sure that the file exists, and will after a power cut. A new one gets the permissions of
 * `save`. It changes no entry. */
bool change_log_open(change_log *self, const char *save, text *why);
/* Once a save with that stamp is on the disk. The file keeps no more than about `room` bytes. */
void change_log_restart(change_log *self, uint64_t stamp, uint64_t room);
/* Returns once the disk has it. After a failure it needs a restart. */
bool change_log_append(change_log *self, const snapshot *changes, text *why);
void change_log_remove(change_log *self);
void change_log_close(change_log *self);

#endif
