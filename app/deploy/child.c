#include "app/deploy/child.h"

#include <stdlib.h>

enum { READ_BYTES = 1 << 16 };

typedef struct {
    uv_pipe_t pipe;
    text unfinished; /* what follows the last newline */
} stream;

struct child {
    child_def def;
    uv_process_t process;
    stream streams[CHILD_LAST_OUTPUT];
    int open_handles, status, signal;
    bool has_started;
    char block[READ_BYTES];
};

static void on_closed(uv_handle_t *handle) {
    child *self = handle->data;
    if (--self->open_handles)
        return;
    if (self->has_started)
        self->def.ended(self->def.context, self->status, self->signal);
    free(self);
}

static void on_exited(uv_process_t *process, int64_t status, int signal) {
    child *self = process->data;
    self->status = (int)status;
    self->signal = signal;
    uv_close((uv_handle_t *)process, on_closed);
}

static void lend_block(uv_handle_t *handle, size_t wanted, uv_buf_t *out) {
    (void)wanted;
    child *self = handle->data;
    *out = uv_buf_init(self->block, sizeof self->block);
}

/* Only a process that was killed ends in mid-line, and half a line is dropped. */
static void on_read(uv_stream_t *handle, ssize_t got, const uv_buf_t *block) {
    child *self = handle->data;
    stream *from = (stream *)handle;
    if (got < 0) {
        text_free(&from->unfinished);
        uv_close((uv_handle_t *)handle, on_closed);
        return;
    }
    size_t whole = (size_t)got;
    while (whole && block->base[whole - 1] != '\n')
        whole--;
    if (whole) {
        text_add_bytes(&from->unfinished, block->base, whole);
        self->def.wrote(self->def.context, (int)(from - self->streams) + 1, from->unfinished.chars,
                        from->unfinished.length);
        text_cut(&from->unfinished, 0);
    }
    text_add_bytes(&from->unfinished, block->base + whole, (size_t)got - whole);
}

/* A true pipe, as libuv's socket pairs cannot be opened by the name /dev/fd/N. */
static int open_stream(child *self, stream *out, uv_stdio_container_t *far_end) {
    uv_file ends[2];
    int error = uv_pipe(ends, 0, 0);
    if (error)
        return error;
    *far_end = (uv_stdio_container_t){.flags = UV_INHERIT_FD, .data.fd = ends[1]};
    uv_pipe_init(self->def.loop, &out->pipe, false);
    out->pipe.data = self;
    self->open_handles++;
    uv_pipe_open(&out->pipe, ends[0]);
    return uv_read_start((uv_stream_t *)&out->pipe, lend_block, on_read);
}

static int spawn(child *self, uv_stdio_container_t *files) {
    uv_process_options_t how = {
        .exit_cb = on_exited,
        .file = self->def.arguments[0],
        .args = (char **)self->def.arguments,
        .flags = self->def.is_detached ? UV_PROCESS_DETACHED : 0,
        .stdio_count = self->def.last_output + 1,
        .stdio = files,
    };
    int error = uv_spawn(self->def.loop, &self->process, &how);
    self->process.data = self;
    self->open_handles++;
    if (error)
        uv_close((uv_handle_t *)&self->process, on_closed);
    return error;
}

child *child_start(const child_def *def, int *error) {
    child *self = memory_new(child);
    self->def = *def;
    uv_stdio_container_t files[CHILD_LAST_OUTPUT + 1] = {{.flags = UV_IGNORE}};
    *error = 0;
    for (int i = 1; i <= def->last_output && !*error; i++)
        *error = open_stream(self, &self->streams[i - 1], &files[i]);
    if (!*error)
        *error = spawn(self, files);
    for (int i = 1; i <= def->last_output && files[i].flags; i++) {
        uv_fs_t request;
        uv_fs_close(NULL, &request, files[i].data.fd, NULL);
        uv_fs_req_cleanup(&request);
    }
    self->has_started = !*error;
    if (self->has_started)
        return self;
    if (!self->open_handles)
        free(self);
    return NULL;
}

int child_id(const child *self) {
    return self->process.pid;
}

void child_signal(child *self, int signal) {
    if (!uv_is_closing((uv_handle_t *)&self->process))
        uv_process_kill(&self->process, signal);
}
