/* secrets.h: passwords and keys, which come from the environment so that no command line or
 * scenario shows them. */
#ifndef WITS_APP_SCENARIO_SECRETS_H
#define WITS_APP_SCENARIO_SECRETS_H

#include "runtime/files.h"
#include "runtime/mistakes.h"

/* The value of the variable NAME, or else the first line of the file that NAME_FILE names. NULL if
 * neither is set. */
const char *secret_named(const char *name, const file_source *files, arena *store, mistakes *found);
/* The same from the disk, for a token, which cannot be empty. */
const char *token_named(const char *name, arena *store, mistakes *found);
/* NULL if it is unset or empty. */
const char *variable_named(const char *name);

#endif
