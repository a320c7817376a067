/* Folders are watched, not files, since many editors save by renaming a new file over the old. An
 * event only prompts a look at the files themselves. */
#include "app/cli/watching.h"

#include "runtime/system.h"
#include <string.h>
#include <uv.h>

enum {
    MS_BETWEEN_LOOKS = 50,
    /* An editor may empty a file well before it writes it, and empty rules would drop every goal.
     */
    LOOKS_AT_EMPTY_FILE = 40,
};

typedef struct {
    run_def run;
    uv_timer_t timer;
    VEC(uv_fs_event_t *) folders;
    uint64_t last_seen;
    uint32_t steady_looks;
    bool has_complained, had_errors;
} watcher;

static void look(uv_timer_t *timer);

static void look_soon(watcher *self) {
    if (!uv_is_active((uv_handle_t *)&self->timer))
        uv_timer_start(&self->timer, look, MS_BETWEEN_LOOKS, 0);
}

static void on_event(uv_fs_event_t *folder, const char *name, int events, int status) {
    (void)name, (void)events, (void)status;
    look_soon(folder->data);
}

static void close_folder(uv_fs_event_t *folder) {
    folder->data = folder;
    uv_close((uv_handle_t *)folder, handle_free_data);
}

/* A folder that has gone may come back, which the one above it will see. */
static int watch_above(watcher *self, const char *path, arena *store) {
    uv_fs_event_t *folder = memory_new(uv_fs_event_t);
    int status = UV_ENOENT;
    uv_fs_event_init(self->timer.loop, folder);
    folder->data = self;
    vec_push(&self->folders, folder);
    for (char *above = arena_copy_string(store, path); *above && status == UV_ENOENT;) {
        status = uv_fs_event_start(folder, on_event, path_beside(above, ".", store), 0);
        size_t length = strlen(path_beside(above, "", store));
        above[length ? length - 1 : 0] = '\0';
    }
    return status;
}

static int watch_file(watcher *self, const char *path, arena *store) {
    uv_fs_t link;
    int status = watch_above(self, path, store);
    if (!status && uv_fs_realpath(NULL, &link, path, NULL) == 0) {
        status = watch_above(self, link.ptr, store);
        uv_fs_req_cleanup(&link);
    }
    return status;
}

/* Afresh, since a folder may have been replaced, and the rules may use other files. */
static bool watch_folders(watcher *self) {
    __typeof__(self->folders) old = self->folders;
    arena store = {0};
    self->folders = (__typeof__(old)){0};
    vec_each (file, &self->run.inputs->files) {
        int status = watch_file(self, (*file)->path, &store);
        if (status && !self->has_complained)
            console_say(self->run.user, "cannot watch '%s': %s", (*file)->path,
                        uv_strerror(status));
        self->has_complained |= status != 0;
    }
    vec_each (folder, &old)
        close_folder(*folder);
    vec_free(&old);
    arena_free(&store);
    return !self->has_complained;
}

static void add_kind(void *context, const char *kind) {
    text *kinds = context;
    text_format(kinds, "%s%s", kinds->length ? ", " : "", kind);
}

static void reload(watcher *self) {
    console *user = self->run.user;
    mistakes found = {0};
    text kinds = {0};
    vec_each (each, &self->run.inputs->files) {
        disk_file *file = *each;
        uint64_t version = disk_version(file->path);
        if (version != file->version &&
            (path_has_extension(file->path, ".yaml") || path_has_extension(file->path, ".yml")))
            console_say(user, "'%s' has changed, which takes effect at the next start", file->path);
        file->version = version;
    }
    simulation_reload(self->run.loaded, add_kind, &kinds, &found);
    console_show_mistakes(user, &found, MISTAKE_WARNING);
    if (kinds.length)
        console_say(user, "reloaded the rules of %s", kinds.chars);
    else if (found.errors)
        console_say(user, "the old rules stay");
    else if (self->had_errors)
        console_say(user, "the files are again those of the rules in force");
    self->had_errors = found.errors > 0;
    text_free(&kinds);
    mistakes_free(&found);
}

/* It waits until two looks agree, so as not to read a file that is half written. */
static void look(uv_timer_t *timer) {
    watcher *self = timer->data;
    uint64_t seen = 0;
    uint32_t wanted = 0;
    watch_folders(self);
    vec_each (file, &self->run.inputs->files) {
        uint64_t version = disk_version((*file)->path);
        seen = hash_mix(seen, version);
        if (version != (*file)->version && wanted < LOOKS_AT_EMPTY_FILE)
            wanted = version == DISK_EMPTY || version == DISK_ABSENT ? LOOKS_AT_EMPTY_FILE : 1;
    }
    self->steady_looks = seen == self->last_seen ? self->steady_looks + 1 : 0;
    self->last_seen = seen;
    if (!wanted)
        return;
    if (self->steady_looks >= wanted)
        reload(self);
    look_soon(self);
}

static bool begin_watching(const run_def *run, void **state) {
    if (!run->asked->watches)
        return true;
    watcher *self = *state = memory_new(watcher);
    node *home = simulation_node(run->loaded);
    self->run = *run;
    uv_timer_init(node_loop(home), &self->timer);
    self->timer.data = self;
    node_keep_open(home, true);
    look_soon(self);
    return watch_folders(self);
}

static bool end_watching(void *state, node_outcome outcome) {
    watcher *self = state;
    (void)outcome;
    vec_each (folder, &self->folders)
        close_folder(*folder);
    vec_free(&self->folders);
    uv_close((uv_handle_t *)&self->timer, handle_free_data);
    return true;
}

const attachment watch_attachment = {begin_watching, end_watching};
