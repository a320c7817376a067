#include "app/deploy/bundle.h"

#include <string.h>

#include "app/disk.h"
#include "app/simulation.h"

/* Begins the operands, and so every path that is reached from them by relative ones. */
#define MARK "/./"

typedef struct {
    bundle *out;
    file_source disk;
    arena *store;
    map seen;
    text root; /* ends in a slash */
} packer;

static void keep_below_root(packer *self, const text *visited) {
    if (!self->root.length)
        text_add(&self->root, text_string(visited));
    size_t shared = 0;
    for (size_t i = 0; i < self->root.length && self->root.chars[i] == visited->chars[i]; i++)
        if (visited->chars[i] == '/')
            shared = i + 1;
    text_cut(&self->root, shared);
}

static void go_up(text *at) {
    size_t length = at->length > 1 ? at->length - 1 : 1;
    while (at->chars[length - 1] != '/')
        length--;
    text_cut(at, length);
}

/* The path without . and .., since the copy has no symbolic links. */
static const char *resolve(packer *self, const char *path) {
    text at = {0};
    text_add(&at, "/");
    for (const char *slash; (slash = strchr(path, '/')); path = slash + 1) {
        if (strncmp(path, "../", 3) == 0) {
            go_up(&at);
            keep_below_root(self, &at);
        } else if (slash > path && strncmp(path, "./", 2) != 0) {
            text_add_bytes(&at, path, (size_t)(slash + 1 - path));
        }
    }
    keep_below_root(self, &at);
    const char *resolved = arena_format(self->store, "%s%s", text_string(&at), path);
    text_free(&at);
    return resolved;
}

static const char *read_and_keep(void *context, const char *path, text *content, text *identity) {
    packer *self = context;
    if (strncmp(path, MARK, strlen(MARK)) != 0)
        return "a container has no such absolute path";
    const char *obstacle = self->disk.read(self->disk.context, path, content, identity);
    bundled_file file = {.path = resolve(self, path), .length = content->length};
    if (obstacle || map_find_named(&self->seen, file.path))
        return obstacle;
    file.bytes = arena_string(self->store, text_string(content), file.length);
    map_add_named(&self->seen, arena_copy(self->store, &file, sizeof file));
    vec_push(&self->out->files, file);
    return NULL;
}

static const char *marked(const char *path, arena *store) {
    const char *file = scenario_file(path, store);
    const char *slash = strrchr(file, '/');
    return arena_format(store, MARK "%s/%s", path_real(path_beside(file, ".", store), store) + 1,
                        slash ? slash + 1 : file);
}

static void load(packer *self, mistakes *found) {
    file_source files = self->disk;
    files.read = read_and_keep;
    files.context = self;
    scenario plan;
    simulation_role role = {0};
    scenario_load(&plan, self->out->operands.items, self->out->operands.count, &files, found);
    simulation_destroy(simulation_create(&plan, node_def_default(), role, &files, found));
    scenario_free(&plan);
}

bundle bundle_gather(const char *const *paths, uint32_t count, arena *store, mistakes *found) {
    bundle out = {0};
    disk inputs = {0};
    packer self = {.out = &out, .disk = disk_files(&inputs), .store = store};
    for (uint32_t i = 0; i < count; i++)
        vec_push(&out.operands, marked(paths[i], store));
    load(&self, found);
    vec_each (operand, &out.operands)
        *operand = resolve(&self, *operand);
    vec_each (operand, &out.operands)
        *operand += self.root.length;
    vec_each (file, &out.files) {
        file->path += self.root.length;
        out.digest = hash_mix(out.digest, hash_bytes(file->bytes, file->length));
    }
    text_free(&self.root);
    map_free(&self.seen);
    disk_free(&inputs);
    return out;
}

void bundle_write(const bundle *self, folder out) {
    vec_each (file, &self->files)
        folder_write(out, file->path, file->bytes, file->length);
}

void bundle_free(bundle *self) {
    vec_free(&self->operands);
    vec_free(&self->files);
}
