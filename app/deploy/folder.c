#include "app/deploy/folder.h"

#include <string.h>
#include <uv.h>

#include "app/disk.h"
#include "runtime/reader.h"

enum { PUBLIC_FILE = 0644, PUBLIC_FOLDER = 0755, PRIVATE_FOLDER = 0700 };

static int finish(uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    return result;
}

static bool succeeded(folder self, const char *path, int result) {
    if (result < 0 && !self.found->errors)
        mistake_at(self.found, (source_place){0}, "cannot write '%s': %s", path,
                   uv_strerror(result));
    return !self.found->errors;
}

static void set_mode(folder self, const char *path, int mode) {
    uv_fs_t request;
    succeeded(self, path, finish(&request, uv_fs_chmod(NULL, &request, path, mode, NULL)));
}

static void make_one(folder self, const char *path, int mode) {
    if (self.found->errors || disk_is_folder(path))
        return;
    uv_fs_t request;
    if (succeeded(self, path, finish(&request, uv_fs_mkdir(NULL, &request, path, mode, NULL))))
        set_mode(self, path, mode);
}

static void make_parents(folder self, const char *path) {
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
        make_one(self, arena_string(self.store, path, (size_t)(slash - path)), PUBLIC_FOLDER);
}

folder folder_below(folder parent, const char *name) {
    parent.path = arena_format(parent.store, "%s/%s", parent.path, name);
    return parent;
}

void folder_make_private(folder self) {
    make_parents(self, self.path);
    make_one(self, self.path, PRIVATE_FOLDER);
    if (!self.found->errors)
        set_mode(self, self.path, PRIVATE_FOLDER);
}

static int write_all(uv_file file, const char *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        uv_buf_t rest = uv_buf_init((char *)bytes + done, (unsigned)(length - done));
        uv_fs_t request;
        int written = finish(&request, uv_fs_write(NULL, &request, file, &rest, 1, -1, NULL));
        if (written < 0)
            return written;
        done += (size_t)written;
    }
    return 0;
}

/* A full disk must not leave half of a secret, which the next run would keep. */
void folder_write(folder self, const char *name, const char *bytes, size_t length) {
    const char *path = folder_below(self, name).path;
    const char *draft = arena_format(self.store, "%s.new", path);
    make_parents(self, path);
    if (self.found->errors)
        return;
    uv_fs_t request;
    int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_TRUNC;
    uv_file file = finish(&request, uv_fs_open(NULL, &request, draft, flags, PUBLIC_FILE, NULL));
    if (!succeeded(self, path, file))
        return;
    succeeded(self, path, write_all(file, bytes, length));
    succeeded(self, path, finish(&request, uv_fs_close(NULL, &request, file, NULL)));
    set_mode(self, draft, PUBLIC_FILE);
    if (self.found->errors ||
        !succeeded(self, path, finish(&request, uv_fs_rename(NULL, &request, draft, path, NULL))))
        finish(&request, uv_fs_unlink(NULL, &request, draft, NULL));
}

void folder_write_string(folder self, const char *name, const char *content) {
    folder_write(self, name, content, strlen(content));
}

void folder_write_text(folder self, const char *name, text *content) {
    folder_write(self, name, text_string(content), content->length);
    text_free(content);
}

const char *folder_read(folder self, const char *name) {
    text content = {0};
    if (disk_read(folder_below(self, name).path, READER_MAX_BYTES, &content) == 0)
        return arena_take_text(self.store, &content);
    text_free(&content);
    return NULL;
}

bool folder_has(folder self, const char *name) {
    uv_fs_t request;
    return finish(&request, uv_fs_lstat(NULL, &request, folder_below(self, name).path, NULL)) == 0;
}

strings folder_list(folder self) {
    strings names = {0};
    uv_fs_t request;
    uv_dirent_t entry;
    if (uv_fs_scandir(NULL, &request, self.path, 0, NULL) > 0)
        while (uv_fs_scandir_next(&request, &entry) == 0)
            vec_push(&names, arena_copy_string(self.store, entry.name));
    uv_fs_req_cleanup(&request);
    return names;
}

void folder_empty(folder self) {
    strings names = folder_list(self);
    for (uint32_t i = 0; i < names.count && !self.found->errors; i++) {
        const char *path = folder_below(self, names.items[i]).path;
        uv_fs_t request;
        succeeded(self, path, finish(&request, uv_fs_unlink(NULL, &request, path, NULL)));
    }
    vec_free(&names);
}
