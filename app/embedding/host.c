#include "app/embedding/host.h"

#include <string.h>

/* A host has no file ids, so a path without its . and .. steps stands for one. */
static void add_plain_path(const char *path, text *out) {
    size_t floor = out->length;
    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        bool goes_up = length == 2 && strncmp(path, "..", 2) == 0;
        if (goes_up && out->length > floor)
            text_cut(out, (size_t)(strrchr(out->chars, '/') - out->chars));
        else if (length > 1 || (length && *path != '.'))
            text_format(out, "/%.*s", (int)length, path);
        else
            continue;
        if (goes_up && out->length >= 3 && strcmp(out->chars + out->length - 3, "/..") == 0)
            floor = out->length;
    }
}

static const char *read_from_host(void *context, const char *path, text *content, text *identity) {
    const wits_options *options = context;
    text plain = {0};
    size_t size = 0;
    add_plain_path(path, &plain);
    const char *asked = text_string(&plain) + (plain.length && *path != '/');
    const void *bytes = options->read(options->host, asked, &size);
    text_add(identity, asked);
    text_free(&plain);
    if (!bytes)
        return "the game has no such file";
    text_add_bytes(content, bytes, size);
    return NULL;
}

file_source host_files(host *self) {
    file_source files = disk_files(&self->fallback);
    if (self->options.read) {
        files.read = read_from_host;
        files.context = &self->options;
    }
    return files;
}

const char *host_scenario_file(const host *self, arena *store) {
    const char *path = self->options.scenario;
    bool is_file = !self->options.read || path_has_extension(path, ".clp") ||
                   path_has_extension(path, ".yaml") || path_has_extension(path, ".yml");
    return is_file ? path : arena_format(store, "%s/scenario.yaml", *path ? path : ".");
}

/* Logs each line that has been written, and forgets them. */
static void log_lines(host *self, wits_log_level level) {
    for (char *line = self->line.chars, *end; self->options.log && line && *line; line = end) {
        end = line + strcspn(line, "\n");
        if (*end)
            *end++ = '\0';
        self->options.log(self->options.host, level, line);
    }
    text_cut(&self->line, 0);
}

void host_log(host *self, wits_log_level level, const char *format, ...) {
    va_list args;
    va_start(args, format);
    text_format_list(&self->line, format, args);
    va_end(args);
    log_lines(self, level);
}

void host_log_mistakes(host *self, mistakes *found) {
    mistakes_sort(found);
    vec_each (one, &found->all) {
        if (one->level == MISTAKE_NOTE)
            continue;
        mistake_write(one, &self->line);
        log_lines(self, one->level == MISTAKE_ERROR ? WITS_ERROR : WITS_NOTICE);
    }
}

void host_log_event(void *context, const event *happened) {
    host *self = context;
    bool is_error = happened->kind == EVENT_ERROR;
    if (happened->kind == EVENT_PRINT) {
        host_log(self, WITS_PRINTED, "[%s] %s", happened->who, happened->what);
        return;
    }
    self->notices.level = MISTAKE_NOTE;
    repeats_add(is_error ? &self->errors : &self->notices, happened->place, happened->who,
                happened->what, &self->line);
    log_lines(self, is_error ? WITS_ERROR : WITS_NOTICE);
}

void host_close(host *self) {
    repeats_write_folded(&self->notices, &self->line);
    log_lines(self, WITS_NOTICE);
    repeats_write_folded(&self->errors, &self->line);
    log_lines(self, WITS_ERROR);
    repeats_free(&self->notices);
    repeats_free(&self->errors);
    disk_free(&self->fallback);
    text_free(&self->line);
}
