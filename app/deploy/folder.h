/* folder.h: generated files below one folder. After a failure nothing more is written. */
#ifndef WITS_APP_DEPLOY_FOLDER_H
#define WITS_APP_DEPLOY_FOLDER_H

#include "runtime/mistakes.h"

typedef VEC(const char *) strings;

typedef struct {
    const char *path;
    arena *store;
    mistakes *found; /* gets the failure; any error there stops the writing */
} folder;

folder folder_below(folder parent, const char *name);
/* Creates it, and those above it, for its owner alone. That is what guards the files in it, which
 * a container must be able to read as another user. */
void folder_make_private(folder self);
/* Creates the folders on the way. Those and the file are readable by all, whatever the umask. */
void folder_write(folder self, const char *name, const char *bytes, size_t length);
void folder_write_string(folder self, const char *name, const char *content);
/* Frees `content`. */
void folder_write_text(folder self, const char *name, text *content);
/* The file's content, in the store, or NULL if it cannot be read. */
const char *folder_read(folder self, const char *name);
bool folder_has(folder self, const char *name);
/* The names in it, if it can be read. Free the vector. */
strings folder_list(folder self);
/* Removes the files that are directly in it. */
void folder_empty(folder self);

#endif
