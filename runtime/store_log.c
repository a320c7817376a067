/* An entry is a header, and then for each part its name, a NUL, its length and its records. A
 * header is the stamp, the entry's number, its length, its CRC-32, and the CRC-32 of those four.
 * Numbers have 8 bytes, lowest first.
 *
 * Each entry is on the disk before the next is begun, so only the last can be torn, and a bad one
 * with a good header after it is damage. An empty header follows the last, so that this holds for
 * it too. SQLite's own log cannot tell the two apart, and would write each whole save twice.
 *
 * The file is filled with zeroes ahead of use, and used again after each whole save. So an entry
 * takes one flush, with no change to the file's size or blocks. */
#include "runtime/store_log.h"

#include <inttypes.h>
#include <string.h>
#include <uv.h>
#include <zlib.h>

enum { NUMBER_BYTES = 8, HEADER_BYTES = 5 * NUMBER_BYTES };
/* The file's size is a multiple of the first. */
enum { STRETCH_BYTES = 64 << 10, MOST_BYTES_AT_ONCE = 1 << 30 };

typedef struct {
    uint64_t stamp, number, length, checksum;
} header;

static void put_number(char *at, uint64_t number) {
    for (int byte = 0; byte < NUMBER_BYTES; byte++)
        at[byte] = (char)(number >> 8 * byte);
}

static uint64_t number_at(const char *at, size_t index) {
    uint64_t number = 0;
    for (int byte = 0; byte < NUMBER_BYTES; byte++)
        number |= (uint64_t)(unsigned char)at[index * NUMBER_BYTES + (size_t)byte] << 8 * byte;
    return number;
}

static uint64_t checksum_of(const char *bytes, size_t length) {
    return crc32_z(0, (const Bytef *)bytes, length);
}

static void put_header(char *at, header given) {
    const uint64_t fields[] = {given.stamp, given.number, given.length, given.checksum};
    for (size_t index = 0; index < count_of(fields); index++)
        put_number(at + index * NUMBER_BYTES, fields[index]);
    put_number(at + sizeof fields, checksum_of(at, sizeof fields));
}

/* All zeroes unless there is a good one with that stamp. */
static header header_at(const text *all, size_t offset, uint64_t stamp) {
    const char *at = text_string(all) + offset;
    if (all->length - offset < HEADER_BYTES || *at != (char)stamp || number_at(at, 0) != stamp ||
        number_at(at, 4) != checksum_of(at, HEADER_BYTES - NUMBER_BYTES))
        return (header){0};
    return (header){stamp, number_at(at, 1), number_at(at, 2), number_at(at, 3)};
}

static bool explain(const change_log *self, int result, text *why) {
    if (result < 0)
        text_format(why, "'%s': %s", self->path.chars, uv_strerror(result));
    return result >= 0;
}

static int finish(uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    return result;
}

/* Calls one of libuv's functions on files, and waits for its result. */
#define FILE_CALL(verb, ...)                                               \
    __extension__({                                                        \
        uv_fs_t request;                                                   \
        finish(&request, uv_fs_##verb(NULL, &request, __VA_ARGS__, NULL)); \
    })

change_log change_log_beside(const char *save) {
    change_log self = {.file = -1};
    text_format(&self.path, "%s-changes", save);
    return self;
}

static int read_file(const char *path, text *out) {
    int file = FILE_CALL(open, path, UV_FS_O_RDONLY, 0), result;
    if (file < 0)
        return file;
    uv_buf_t room = uv_buf_init(memory_alloc(STRETCH_BYTES), STRETCH_BYTES);
    while ((result = FILE_CALL(read, file, &room, 1, (int64_t)out->length)) > 0)
        text_add_bytes(out, room.base, (size_t)result);
    free(room.base);
    FILE_CALL(close, file);
    return result;
}

static bool read_parts(const char *at, const char *end, snapshot *out) {
    while (at < end) {
        const char *name = at, *nul = memchr(at, '\0', (size_t)(end - at));
        if (!nul || end - nul <= NUMBER_BYTES)
            return false;
        uint64_t length = number_at(nul + 1, 0);
        at = nul + 1 + NUMBER_BYTES;
        if (length > (uint64_t)(end - at))
            return false;
        text_add_bytes(snapshot_extend(out, name), at, length);
        at += length;
    }
    return true;
}

static bool read_entries(const text *all, uint64_t stamp, snapshot *out) {
    size_t offset = 0;
    uint64_t due = 1;
    for (;; due++) {
        header next = header_at(all, offset, stamp);
        if (next.number != due || !next.length || next.length > all->length - offset - HEADER_BYTES)
            break;
        const char *parts = all->chars + offset + HEADER_BYTES;
        if (checksum_of(parts, next.length) != next.checksum)
            break;
        if (!read_parts(parts, parts + next.length, out))
            return false;
        offset += HEADER_BYTES + next.length;
    }
    for (; offset < all->length; offset++)
        if (header_at(all, offset, stamp).number > due)
            return false;
    return all->length % STRETCH_BYTES == 0;
}

uint64_t change_log_owner(const change_log *self) {
    char first[HEADER_BYTES] = {0};
    uv_buf_t room = uv_buf_init(first, sizeof first);
    int file = FILE_CALL(open, self->path.chars, UV_FS_O_RDONLY, 0);
    if (file < 0)
        return 0;
    FILE_CALL(read, file, &room, 1, 0);
    FILE_CALL(close, file);
    return header_at(&(text){.chars = first, .length = sizeof first}, 0, number_at(first, 0)).stamp;
}

void change_log_refuse(const change_log *self, const char *fault, text *why) {
    text_format(why,
                "its latest changes are in '%s', which %s; put back the one that goes with it, or "
                "put an empty file there to go on from its last whole save",
                self->path.chars, fault);
}

bool change_log_read(const change_log *self, uint64_t stamp, snapshot *out, text *why) {
    text all = {0};
    int result = read_file(self->path.chars, &all);
    bool is_read = result >= 0 && read_entries(&all, stamp, out);
    if (result == UV_ENOENT)
        change_log_refuse(self, "is missing", why);
    else if (explain(self, result, why) && !is_read)
        change_log_refuse(self, "is damaged", why);
    text_free(&all);
    return is_read;
}

bool change_log_set_aside(const change_log *self, text *new_path, text *why) {
    text_format(new_path, "%s.%08" PRIx32, self->path.chars, (uint32_t)change_log_owner(self));
    return explain(self, FILE_CALL(rename, self->path.chars, new_path->chars), why);
}

/* Where a folder cannot be flushed, as on Windows, it need not be. */
static void flush_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    text name = {0};
    text_format(&name, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    int folder = FILE_CALL(open, name.chars, UV_FS_O_RDONLY, 0);
    if (folder >= 0) {
        FILE_CALL(fsync, folder);
        FILE_CALL(close, folder);
    }
    text_free(&name);
}

static int permissions_of(const char *path) {
    uv_fs_t request;
    int result = uv_fs_stat(NULL, &request, path, NULL);
    return finish(&request, result < 0 ? 0600 : (int)(request.statbuf.st_mode & 0777));
}

bool change_log_open(change_log *self, const char *save, text *why) {
    if (self->file >= 0)
        return true;
    int mode = permissions_of(save);
    self->file = FILE_CALL(open, self->path.chars, UV_FS_O_WRONLY | UV_FS_O_CREAT, mode);
    if (self->file >= 0)
        flush_folder(self->path.chars);
    return explain(self, self->file, why);
}

static uint64_t in_stretches(uint64_t bytes) {
    return (bytes + STRETCH_BYTES - 1) / STRETCH_BYTES * STRETCH_BYTES;
}

void change_log_restart(change_log *self, uint64_t stamp, uint64_t room) {
    self->stamp = stamp;
    self->entries = self->used = 0;
    if (self->size && self->size <= 2 * room)
        return;
    self->size = 0;
    FILE_CALL(ftruncate, self->file, 0);
}

static int write_at(const change_log *self, uint64_t offset, const char *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        size_t piece = length - done < MOST_BYTES_AT_ONCE ? length - done : MOST_BYTES_AT_ONCE;
        uv_buf_t from = uv_buf_init((char *)bytes + done, (unsigned)piece);
        int result = FILE_CALL(write, self->file, &from, 1, (int64_t)(offset + done));
        if (result <= 0)
            return result ? result : UV_EIO;
        done += (size_t)result;
    }
    return 0;
}

/* The size is set in one step, so that a kill leaves none that looks like a cut copy's. */
static int make_room(change_log *self, uint64_t end) {
    uint64_t size = in_stretches(end + HEADER_BYTES);
    if (size <= self->size)
        return 0;
    char *zeroes = memory_zeroed(size - end, 1);
    int result = FILE_CALL(ftruncate, self->file, (int64_t)size);
    if (result >= 0 && (result = write_at(self, end, zeroes, size - end)) >= 0)
        self->size = size;
    free(zeroes);
    return result;
}

static void compose(const change_log *self, const snapshot *changes, text *entry) {
    char room[HEADER_BYTES] = {0};
    text_add_bytes(entry, room, HEADER_BYTES);
    vec_each (part, changes) {
        put_number(room, part->bytes.length);
        text_add_bytes(entry, part->name, strlen(part->name) + 1);
        text_add_bytes(entry, room, NUMBER_BYTES);
        text_add_bytes(entry, text_string(&part->bytes), part->bytes.length);
    }
    size_t length = entry->length - HEADER_BYTES;
    put_header(entry->chars, (header){self->stamp, self->entries + 1, length,
                                      checksum_of(entry->chars + HEADER_BYTES, length)});
}

bool change_log_append(change_log *self, const snapshot *changes, text *why) {
    text entry = {0};
    char seal[HEADER_BYTES];
    if (!changes->count)
        return true;
    compose(self, changes, &entry);
    int result = make_room(self, self->used + entry.length);
    if (result >= 0)
        result = write_at(self, self->used, entry.chars, entry.length);
    if (result >= 0)
        result = FILE_CALL(fdatasync, self->file);
    if (result >= 0) {
        self->used += entry.length;
        put_header(seal, (header){self->stamp, .number = ++self->entries + 1});
        write_at(self, self->used, seal, sizeof seal);
    }
    text_free(&entry);
    return explain(self, result, why);
}

static void close_file(change_log *self) {
    if (self->file >= 0)
        FILE_CALL(close, self->file);
    self->file = -1;
    self->size = 0;
}

void change_log_remove(change_log *self) {
    close_file(self);
    FILE_CALL(unlink, self->path.chars);
}

void change_log_close(change_log *self) {
    close_file(self);
    text_free(&self->path);
}
