/* disk.h: an author's files as read from the file system, with the rule files built into Wits. */
#ifndef WITS_APP_DISK_H
#define WITS_APP_DISK_H

#include <stdbool.h>

#include "runtime/base/map.h"
#include "runtime/base/vec.h"
#include "runtime/files.h"

typedef struct {
    const char *path;
    char identity[40]; /* "" unless it is a regular file */
    uint64_t version;  /* as of its last reading, or attempt */
} disk_file;

/* Remembers which files were read. All zeroes is an empty one. Use from one thread. */
typedef struct {
    VEC(disk_file *) files;
    map by_path;
    arena store;
} disk;

/* Valid until disk_free. It refuses a file past READER_MAX_BYTES. */
file_source disk_files(disk *self);
/* Whether `path` leads, by any link, to a file that has been read, or is named like a rule file or
 * a scenario: without its value, `--trace a.clp b.clp` would take one that is then never read. */
bool disk_is_authors_file(const disk *self, const char *path);
void disk_free(disk *self);

/* Each appends the file to `content` and gives libuv's code. With UV_EFBIG, it has appended a
 * little over `most` bytes. The file need not have a size, as a pipe has none. */
int disk_read(const char *path, size_t most, text *content);
int disk_read_open(int file, size_t most, text *content);

enum { DISK_ABSENT, DISK_EMPTY };
/* One of those, or a number that changes whenever the file does. */
uint64_t disk_version(const char *path);
/* A failure shows when a file in it is opened. */
void disk_make_folder(const char *path);
bool disk_is_folder(const char *path);
/* Whether both lead to one regular file. */
bool disk_is_same_file(const char *left, const char *right);
/* Absolute and without symbolic links; as it is, if there is no such file. */
const char *path_real(const char *path, arena *store);
/* Ignores the case of `path`. `extension` is lower case, with its dot. */
bool path_has_extension(const char *path, const char *extension);

#endif
