#include "app/scenario/secrets.h"

#include "app/disk.h"
#include "runtime/fipa/basics.h"

const char *variable_named(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

const char *secret_named(const char *name, const file_source *files, arena *store,
                         mistakes *found) {
    const char *given = variable_named(name);
    const char *path = variable_named(arena_format(store, "%s_FILE", name));
    if (given || !path)
        return given;
    text content = {0}, identity = {0};
    const char *obstacle = files->read(files->context, path, &content, &identity);
    if (obstacle)
        mistake_at(found, (source_place){.file = path}, "cannot read it (%s); correct %s_FILE",
                   obstacle, name);
    const char *line = slice_without_bom(slice_of_text(&content)).chars;
    const char *secret = arena_string(store, line, strcspn(line, "\r\n"));
    text_free(&content);
    text_free(&identity);
    return secret;
}

const char *token_named(const char *name, arena *store, mistakes *found) {
    disk read = {0};
    file_source files = disk_files(&read);
    uint32_t errors = found->errors;
    const char *token = secret_named(name, &files, store, found);
    if (token && !*token && found->errors == errors)
        mistake_at(found, (source_place){0}, "%s_FILE names an empty file; write the token in it",
                   name);
    disk_free(&read);
    return token;
}
