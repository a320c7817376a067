/* A save is a run of rows, each a piece of one part. A row's checksum is the CRC-32 of all names
 * and bytes up to it, and a row named "end" closes the save, so none can be lost or changed unseen.
 * A base has a row with the stamp of its changes. Version 1 appended rows after the end instead.
 * Another row has the stamp of the changes that the save made needless, which a kill may leave. */
#include "runtime/store.h"

#include <inttypes.h>
#include <sqlite3.h>
#include <string.h>
#include <zlib.h>

#include "runtime/record.h"
#include "runtime/store_log.h"
#include "runtime/system.h"

enum { APPLICATION_ID = 0x57697473 /* "Wits" */, MOST_BYTES_IN_A_ROW = 16 << 20 };
/* A base takes several flushes, however small it is. */
enum { LEAST_ROOM_FOR_CHANGES = 512 << 10 };

#define START_OF_SAVE "start"
#define END_OF_SAVE "end"
#define STAMP_OF_CHANGES "changes"
#define STAMP_OF_SPENT_CHANGES "spent-changes"
#define SAVE_IS_DAMAGED "it is damaged; restore a copy, or delete it to start afresh"
#define NOT_A_SAVE "it is not a Wits save; choose another file"

struct save_store {
    sqlite3 *database;
    bool is_blank; /* it has no table yet */
    change_log changes;
    bool has_strays; /* those are of another save */
    uint64_t room; /* for those; 0 unless the last write was of a base or of changes, and worked */
};

static bool explain(const save_store *self, text *why) {
    int code = sqlite3_errcode(self->database), cause = sqlite3_system_errno(self->database);
    if (code == SQLITE_BUSY)
        text_add(why, "another run is using it; stop that one, or choose another file");
    else if (code == SQLITE_NOTADB)
        text_add(why, NOT_A_SAVE);
    else if (code == SQLITE_CORRUPT || code == SQLITE_ERROR)
        text_add(why, SAVE_IS_DAMAGED);
    else if ((code == SQLITE_CANTOPEN || code == SQLITE_IOERR) && cause)
        text_add(why, strerror(cause));
    else
        text_add(why, sqlite3_errmsg(self->database));
    return false;
}

static bool execute(save_store *self, const char *sql) {
    return sqlite3_exec(self->database, sql, NULL, NULL, NULL) == SQLITE_OK;
}

static sqlite3_stmt *prepare(save_store *self, const char *sql) {
    sqlite3_stmt *statement = NULL;
    sqlite3_prepare_v2(self->database, sql, -1, &statement, NULL);
    return statement;
}

static bool check_identity(save_store *self, text *why) {
    sqlite3_stmt *row = prepare(self, "SELECT application_id, user_version, "
                                      "(SELECT count(*) FROM sqlite_master) "
                                      "FROM pragma_application_id, pragma_user_version");
    bool is_ours = row && sqlite3_step(row) == SQLITE_ROW ? true : explain(self, why);
    if (is_ours) {
        int application = sqlite3_column_int(row, 0), version = sqlite3_column_int(row, 1);
        self->is_blank = !application && !version && !sqlite3_column_int(row, 2);
        is_ours = self->is_blank ||
                  (application == APPLICATION_ID && version >= 1 && version <= RECORD_VERSION);
        if (application == APPLICATION_ID && version > RECORD_VERSION)
            text_format(why, "it is of version %d, and this Wits reads up to %d; use a newer Wits",
                        version, RECORD_VERSION);
        else if (!is_ours)
            text_add(why, NOT_A_SAVE);
    }
    sqlite3_finalize(row);
    return is_ours;
}

/* SQLite gives meanings of its own to names such as "", ":memory:" and "file:x". */
static int open_plainly(const char *path, int flags, sqlite3 **database) {
    text plain = {0};
    text_format(&plain, "%s%s",
                !*path || *path == ':' || strncmp(path, "file:", 5) == 0 ? "./" : "", path);
    int result = sqlite3_open_v2(plain.chars, database, flags, NULL);
    text_free(&plain);
    return result;
}

static bool lock(save_store *self, text *why) {
    if (sqlite3_db_readonly(self->database, "main")) {
        text_add(why, "it is read-only; copy it, or allow writing");
        return false;
    }
    return execute(self, "PRAGMA page_size = 16384;"
                         "PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = FULL;"
                         "PRAGMA secure_delete = OFF; BEGIN EXCLUSIVE; ROLLBACK") ||
           explain(self, why);
}

/* Past any links, so that the changes are found however the save is reached. */
static const char *true_path(const save_store *self) {
    return sqlite3_db_filename(self->database, "main");
}

save_store *save_store_open(const char *path, store_purpose purpose, text *why) {
    save_store *self = memory_new(save_store);
    /* Even a reader may have to undo a save that was cut short. */
    int flags = SQLITE_OPEN_READWRITE | (purpose == STORE_TO_WRITE ? SQLITE_OPEN_CREATE : 0);
    bool is_open = open_plainly(path, flags, &self->database) == SQLITE_OK || explain(self, why);
    self->changes = change_log_beside(is_open ? true_path(self) : path);
    if (is_open && (purpose == STORE_TO_READ || lock(self, why)) && check_identity(self, why))
        return self;
    save_store_close(self);
    return NULL;
}

static uLong add_to_checksum(uLong checksum, const char *part, const void *bytes, size_t length) {
    checksum = crc32_z(checksum, (const Bytef *)part, strlen(part) + 1);
    return length ? crc32_z(checksum, bytes, length) : checksum;
}

/* False if it is not as it was written. */
static bool read_row(sqlite3_stmt *row, uLong *checksum, snapshot *out) {
    const char *part = (const char *)sqlite3_column_text(row, 0);
    const void *bytes = sqlite3_column_blob(row, 1);
    size_t length = (size_t)sqlite3_column_bytes(row, 1);
    if (!part)
        return false;
    *checksum = add_to_checksum(*checksum, part, bytes, length);
    text_add_bytes(snapshot_extend(out, part), bytes, length);
    return (sqlite3_int64)*checksum == sqlite3_column_int64(row, 2);
}

/* 0 if there is none. */
static uint64_t read_stamp(const snapshot *whole, const char *part) {
    const text *digits = snapshot_find(whole, part);
    return digits ? strtoull(text_string(digits), NULL, 10) : 0;
}

static bool read_changes(save_store *self, snapshot *out, text *why) {
    uint64_t stamp = read_stamp(out, STAMP_OF_CHANGES), owner = change_log_owner(&self->changes);
    self->has_strays = owner && owner != stamp && owner != read_stamp(out, STAMP_OF_SPENT_CHANGES);
    if (stamp && self->has_strays)
        change_log_refuse(&self->changes, "is now that of another save", why);
    return !stamp || (!self->has_strays && change_log_read(&self->changes, stamp, out, why));
}

bool save_store_read(save_store *self, snapshot *out, text *why) {
    if (self->is_blank)
        return read_changes(self, out, why);
    sqlite3_stmt *row = prepare(self, "SELECT part, records, checksum FROM save ORDER BY number");
    uLong checksum = 0;
    int result = row ? sqlite3_step(row) : SQLITE_ERROR;
    while (result == SQLITE_ROW && read_row(row, &checksum, out))
        result = sqlite3_step(row);
    bool is_whole = result == SQLITE_DONE && snapshot_find(out, END_OF_SAVE);
    if (result != SQLITE_ROW && result != SQLITE_DONE)
        explain(self, why);
    else if (!is_whole)
        text_add(why, SAVE_IS_DAMAGED);
    sqlite3_finalize(row);
    is_whole = is_whole && read_changes(self, out, why);
    if (!is_whole)
        snapshot_free(out);
    return is_whole;
}

bool save_store_set_strays_aside(save_store *self, text *new_path, text *why) {
    return !self->has_strays || change_log_set_aside(&self->changes, new_path, why);
}

static bool insert(save_store *self, uLong *checksum, const char *part, const text *bytes) {
    sqlite3_stmt *row = prepare(self, "INSERT INTO save(part, records, checksum) VALUES (?, ?, ?)");
    bool is_in = row != NULL;
    for (size_t at = 0; is_in && (at < bytes->length || !at); at += MOST_BYTES_IN_A_ROW) {
        const char *piece = text_string(bytes) + at;
        size_t length = bytes->length - at;
        length = length < MOST_BYTES_IN_A_ROW ? length : MOST_BYTES_IN_A_ROW;
        *checksum = add_to_checksum(*checksum, part, piece, length);
        sqlite3_bind_text(row, 1, part, -1, SQLITE_STATIC);
        sqlite3_bind_blob(row, 2, piece, (int)length, SQLITE_STATIC);
        sqlite3_bind_int64(row, 3, (sqlite3_int64)*checksum);
        is_in = sqlite3_step(row) == SQLITE_DONE;
        sqlite3_reset(row);
    }
    sqlite3_finalize(row);
    return is_in;
}

/* Nothing for a stamp of 0. */
static bool insert_stamp(save_store *self, uLong *checksum, const char *part, uint64_t stamp) {
    text digits = {0};
    text_format(&digits, "%" PRIu64, stamp);
    bool is_in = !stamp || insert(self, checksum, part, &digits);
    text_free(&digits);
    return is_in;
}

static bool commit(save_store *self, bool is_written, text *why) {
    if (is_written && execute(self, "COMMIT")) {
        self->is_blank = false;
        return true;
    }
    explain(self, why);
    execute(self, "ROLLBACK");
    return false;
}

static bool begin_anew(save_store *self) {
    text sql = {0};
    text_format(&sql,
                "BEGIN; PRAGMA application_id = %d; PRAGMA user_version = %d;"
                "CREATE TABLE IF NOT EXISTS save(number INTEGER PRIMARY KEY, part TEXT NOT NULL,"
                " records BLOB NOT NULL, checksum INTEGER NOT NULL)",
                APPLICATION_ID, RECORD_VERSION);
    bool has_begun = execute(self, sql.chars);
    text_free(&sql);
    return has_begun;
}

/* The old rows go last. Then the new ones take free pages, which SQLite need not back up first. */
static bool delete_old_rows(save_store *self) {
    return execute(self, "DELETE FROM save WHERE number < "
                         "(SELECT max(number) FROM save WHERE part = '" START_OF_SAVE "')");
}

/* `stamp` may be 0. */
static bool replace(save_store *self, const snapshot *whole, uint64_t stamp, text *why) {
    uLong checksum = 0;
    bool is_written =
        begin_anew(self) && insert(self, &checksum, START_OF_SAVE, &(text){0}) &&
        insert_stamp(self, &checksum, STAMP_OF_CHANGES, stamp) &&
        insert_stamp(self, &checksum, STAMP_OF_SPENT_CHANGES, change_log_owner(&self->changes));
    vec_each (part, whole)
        is_written = is_written && insert(self, &checksum, part->name, &part->bytes);
    is_written =
        is_written && insert(self, &checksum, END_OF_SAVE, &(text){0}) && delete_old_rows(self);
    return commit(self, is_written, why);
}

bool save_store_write(save_store *self, const snapshot *whole, text *why) {
    self->room = 0;
    if (!replace(self, whole, 0, why))
        return false;
    change_log_remove(&self->changes);
    return true;
}

/* Unlike that of any entry that the file may still hold. */
static uint64_t new_stamp(void) {
    uint64_t stamp = (uint64_t)wall_clock_us();
    uv_random(NULL, NULL, &stamp, sizeof stamp, 0, NULL);
    return stamp;
}

bool save_store_write_base(save_store *self, const snapshot *whole, text *why) {
    uint64_t stamp = new_stamp(), size = snapshot_bytes(whole);
    self->room = 0;
    if (change_log_open(&self->changes, true_path(self), why) && replace(self, whole, stamp, why)) {
        self->room = size > LEAST_ROOM_FOR_CHANGES ? size : LEAST_ROOM_FOR_CHANGES;
        change_log_restart(&self->changes, stamp, self->room);
    }
    return self->room != 0;
}

bool save_store_append(save_store *self, const snapshot *changes, text *why) {
    if (!change_log_append(&self->changes, changes, why))
        self->room = 0;
    return self->room != 0;
}

bool save_store_has_room(const save_store *self) {
    return self->changes.used < self->room;
}

void save_store_close(save_store *self) {
    if (!self)
        return;
    change_log_close(&self->changes);
    sqlite3_close(self->database);
    free(self);
}
