#include "app/disk.h"

#include <inttypes.h>
#include <string.h>
#include <uv.h>

#include "app/builtins.h"
#include "runtime/reader.h"

typedef struct {
    uint64_t type; /* the S_IFMT bits; 0 if there is no such file */
    char identity[40];
    uint64_t version;
} file_facts;

static uint64_t version_of(const uv_stat_t *file) {
    uint64_t hash = hash_mix(hash_mix(0, file->st_ino), file->st_size);
    hash =
        hash_mix(hash_mix(hash, (uint64_t)file->st_mtim.tv_sec), (uint64_t)file->st_mtim.tv_nsec);
    hash =
        hash_mix(hash_mix(hash, (uint64_t)file->st_ctim.tv_sec), (uint64_t)file->st_ctim.tv_nsec);
    return file->st_size ? hash | 2 : DISK_EMPTY;
}

static file_facts look_up(const char *path) {
    file_facts facts = {0};
    uv_fs_t request;
    if (uv_fs_stat(NULL, &request, path, NULL) == 0) {
        facts.version = version_of(&request.statbuf);
        facts.type = request.statbuf.st_mode & S_IFMT;
        (void)snprintf(facts.identity, sizeof facts.identity, "%" PRIx64 ":%" PRIx64,
                       request.statbuf.st_dev, request.statbuf.st_ino);
    }
    uv_fs_req_cleanup(&request);
    return facts;
}

int disk_read_open(uv_file file, size_t most, text *content) {
    char block[1 << 14];
    uv_buf_t buffer = uv_buf_init(block, sizeof block);
    for (size_t total = 0; total <= most;) {
        uv_fs_t request;
        int got = uv_fs_read(NULL, &request, file, &buffer, 1, -1, NULL);
        uv_fs_req_cleanup(&request);
        if (got <= 0)
            return got;
        text_add_bytes(content, block, (size_t)got);
        total += (size_t)got;
    }
    return UV_EFBIG;
}

int disk_read(const char *path, size_t most, text *content) {
    uv_fs_t request;
    uv_file file = uv_fs_open(NULL, &request, path, UV_FS_O_RDONLY, 0, NULL);
    uv_fs_req_cleanup(&request);
    if (file < 0)
        return file;
    int status = disk_read_open(file, most, content);
    uv_fs_close(NULL, &request, file, NULL);
    uv_fs_req_cleanup(&request);
    return status;
}

static void remember(disk *self, const char *path, const file_facts *facts) {
    disk_file *known = map_find_named(&self->by_path, path);
    if (!known) {
        known = arena_new(&self->store, disk_file, 1);
        known->path = arena_copy_string(&self->store, path);
        vec_push(&self->files, known);
        map_add_named(&self->by_path, known);
    }
    known->version = facts->version;
    (void)snprintf(known->identity, sizeof known->identity, "%s",
                   facts->type == S_IFREG ? facts->identity : "");
}

static const char *read_file(void *context, const char *path, text *content, text *identity) {
    disk *self = context;
    file_facts facts = look_up(path);
    remember(self, path, &facts);
    if (facts.type == S_IFDIR)
        return "it is a folder";
    int status = disk_read(path, READER_MAX_BYTES, content);
    if (status == UV_EFBIG)
        return arena_format(&self->store, "it is larger than %d MiB", READER_MAX_BYTES >> 20);
    if (status < 0)
        return uv_strerror(status);

    text_add(identity, facts.identity);
    return NULL;
}

file_source disk_files(disk *self) {
    return (file_source){read_file, self, builtin_files, builtin_file_count};
}

static bool has_read(const disk *self, const char *path) {
    file_facts facts = look_up(path);
    vec_each (file, &self->files)
        if (facts.type == S_IFREG && strcmp((*file)->identity, facts.identity) == 0)
            return true;
    return false;
}

bool disk_is_authors_file(const disk *self, const char *path) {
    return has_read(self, path) || path_has_extension(path, ".clp") ||
           path_has_extension(path, ".proto") || path_has_extension(path, ".pddl") ||
           path_has_extension(path, ".yaml") || path_has_extension(path, ".yml");
}

void disk_free(disk *self) {
    vec_free(&self->files);
    map_free(&self->by_path);
    arena_free(&self->store);
}

uint64_t disk_version(const char *path) {
    return look_up(path).version;
}

void disk_make_folder(const char *path) {
    uv_fs_t request;
    uv_fs_mkdir(NULL, &request, path, 0777, NULL);
    uv_fs_req_cleanup(&request);
}

bool disk_is_folder(const char *path) {
    return look_up(path).type == S_IFDIR;
}

bool disk_is_same_file(const char *left, const char *right) {
    file_facts first = look_up(left), second = look_up(right);
    return first.type == S_IFREG && strcmp(first.identity, second.identity) == 0;
}

bool path_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), wanted = strlen(extension);
    for (size_t i = 0; i < wanted; i++)
        if (length < wanted || ascii_lower(path[length - wanted + i]) != extension[i])
            return false;
    return true;
}

const char *path_real(const char *path, arena *store) {
    uv_fs_t request;
    bool is_there = uv_fs_realpath(NULL, &request, path, NULL) == 0;
    const char *real = arena_copy_string(store, is_there ? (const char *)request.ptr : path);
    uv_fs_req_cleanup(&request);
    return real;
}
