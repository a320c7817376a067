/* replay.h: a trace, read back to answer the inspector's questions about any of its moments. */
#ifndef WITS_APP_INSPECTOR_REPLAY_H
#define WITS_APP_INSPECTOR_REPLAY_H

#include "app/inspector/server.h"
#include "runtime/files.h"
#include "runtime/mistakes.h"

#define REPLAY_MOST_BYTES ((uint64_t)1 << 31)

typedef struct replay replay;

/* NULL if that added an error to `found`. The path and `files`, which supplies the rule files that
 * the trace names, must outlive it. */
replay *replay_load(const char *path, const file_source *files, mistakes *found);
/* Its context is the replay. */
question_taker replay_take_questions;
/* NULL is ignored. */
void replay_destroy(replay *self);

#endif
