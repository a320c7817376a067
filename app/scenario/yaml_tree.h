/* yaml_tree.h: reads a YAML document into a settings tree. The one user of libyaml. */
#ifndef WITS_APP_SCENARIO_YAML_TREE_H
#define WITS_APP_SCENARIO_YAML_TREE_H

#include "runtime/settings.h"

/* Depth and values are counted with every alias written out, as is the text of the scalars. */
enum { YAML_MAX_BYTES = 32 << 20, YAML_MAX_DEPTH = 64, YAML_MAX_VALUES = 4000000 };

/* `source` is UTF-8 and ends in NUL after `length` bytes. The tree is in `store` and borrows
 * `file`. NULL after a mistake that stops the reading; other mistakes leave a usable tree. */
const setting *yaml_tree_read(const char *source, size_t length, const char *file, arena *store,
                              mistakes *found);

#endif
