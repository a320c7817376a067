#include "app/deploy/janitor.h"

#include <stdbool.h>

#include "runtime/base/text.h"

/* Each line lists the children that are alive. The input ends when this process does. */
static const char script[] = "trap '' INT TERM HUP; while read -r line; do children=$line; done; "
                             "kill -KILL $children; rm -rf -- \"$1\"";

static void on_done(uv_process_t *process, int64_t status, int signal) {
    (void)status;
    (void)signal;
    uv_close((uv_handle_t *)process, NULL);
}

int janitor_start(janitor *self, uv_loop_t *loop, const char *folder_path) {
    *self = (janitor){0};
    uv_pipe_init(loop, &self->orders, false);
    const char *arguments[] = {"/bin/sh", "-c", script, "wits-janitor", folder_path, NULL};
    uv_stdio_container_t input = {.flags = UV_CREATE_PIPE | UV_READABLE_PIPE,
                                  .data.stream = (uv_stream_t *)&self->orders};
    uv_process_options_t how = {
        .exit_cb = on_done,
        .file = arguments[0],
        .args = (char **)arguments,
        .env = (char *[]){"PATH=/usr/bin:/bin", NULL},
        .flags = UV_PROCESS_DETACHED,
        .stdio_count = 1,
        .stdio = &input,
    };
    int error = uv_spawn(loop, &self->process, &how);
    if (!error)
        return uv_stream_set_blocking((uv_stream_t *)&self->orders, true);
    uv_close((uv_handle_t *)&self->process, NULL);
    janitor_dismiss(self);
    uv_fs_t request;
    uv_fs_rmdir(NULL, &request, folder_path, NULL);
    uv_fs_req_cleanup(&request);
    return error;
}

static void give_orders(janitor *self) {
    text line = {0};
    vec_each (id, &self->children)
        text_format(&line, "%d ", *id);
    text_add(&line, "\n");
    uv_buf_t bytes = uv_buf_init(line.chars, (unsigned)line.length);
    uv_try_write((uv_stream_t *)&self->orders, &bytes, 1);
    text_free(&line);
}

void janitor_watch(janitor *self, int process_id) {
    vec_push(&self->children, process_id);
    give_orders(self);
}

void janitor_forget(janitor *self, int process_id) {
    vec_each (id, &self->children)
        if (*id == process_id)
            *id = vec_pop(&self->children);
    give_orders(self);
}

void janitor_dismiss(janitor *self) {
    uv_close((uv_handle_t *)&self->orders, NULL);
    vec_free(&self->children);
}
