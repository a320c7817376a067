/* starter.h: the files of examples/starter, which the build embeds for `wits new`. */
#ifndef WITS_APP_CLI_STARTER_H
#define WITS_APP_CLI_STARTER_H

#include "runtime/files.h"

extern const builtin_file starter_files[];
extern const size_t starter_file_count;

#endif
