/* janitor.h: a process that outlives this one, however this one ends, to kill the children that
 * are left and remove a folder. Use from the loop's thread. */
#ifndef WITS_APP_DEPLOY_JANITOR_H
#define WITS_APP_DEPLOY_JANITOR_H

#include <uv.h>

#include "runtime/base/vec.h"

/* It must stay in place until the loop has ended. */
typedef struct {
    uv_process_t process;
    uv_pipe_t orders;
    VEC(int) children;
} janitor;

/* 0, or libuv's code; the folder, which must still be empty, is then removed. */
int janitor_start(janitor *self, uv_loop_t *loop, const char *folder_path);
void janitor_watch(janitor *self, int process_id);
void janitor_forget(janitor *self, int process_id);
/* It cleans up now. The loop runs until it has. */
void janitor_dismiss(janitor *self);

#endif
