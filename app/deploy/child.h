/* child.h: a child process whose output arrives in whole lines. Use from the loop's thread. */
#ifndef WITS_APP_DEPLOY_CHILD_H
#define WITS_APP_DEPLOY_CHILD_H

#include <stdbool.h>
#include <uv.h>

#include "runtime/base/text.h"

/* A child may write to its file descriptors from 1 to this. */
enum { CHILD_LAST_OUTPUT = 4 };

typedef struct child child;

typedef struct {
    uv_loop_t *loop;
    const char *const *arguments; /* the program first; ends with NULL */
    int last_output;
    bool is_detached; /* the terminal's signals do not reach it */
    void *context;
    /* One or more lines, each with its newline, that it wrote to this descriptor. */
    void (*wrote)(void *context, int output, const char *lines, size_t length);
    /* After all its output. The child is freed by then. */
    void (*ended)(void *context, int status, int signal);
} child_def;

/* NULL, with libuv's code in `error`, if it could not start. The loop must run in either case. */
child *child_start(const child_def *def, int *error);
int child_id(const child *self);
/* Does nothing once it has exited. */
void child_signal(child *self, int signal);

#endif
