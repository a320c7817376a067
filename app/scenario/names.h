/* names.h: the names that a scenario gives to kinds and nodes. */
#ifndef WITS_APP_SCENARIO_NAMES_H
#define WITS_APP_SCENARIO_NAMES_H

#include "runtime/settings.h"

/* A mistake, with a valid name to use instead, unless the scalar is one. `noun` is "kind" or so. */
bool name_check(const setting *name, const char *noun, mistakes *found);
/* A valid name like that of the file, without its folders and extension. */
const char *name_from_path(const char *path, arena *store);

#endif
