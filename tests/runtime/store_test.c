#include "runtime/store.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

#include "tests/runtime/testing.h"

static int make_path(void **state) {
    char folder[512];
    size_t size = sizeof folder;
    text *path = memory_new(text);
    uv_os_tmpdir(folder, &size);
    text_format(path, "%s/wits störe %d.db", folder, (int)uv_os_getpid());
    *state = path;
    return 0;
}

static const char *changes_of(const text *path, text *out) {
    text_format(out, "%s-changes", path->chars);
    return out->chars;
}

static int remove_path(void **state) {
    text *path = *state, changes = {0};
    int result = remove(path->chars);
    (void)remove(changes_of(path, &changes));
    text_free(&changes);
    text_free(path);
    free(path);
    return result;
}

static save_store *write_base(const char *path, const text *bytes) {
    text why = {0};
    snapshot whole = {0};
    save_store *file = save_store_open(path, STORE_TO_WRITE, &why);
    assert_non_null(file);
    snapshot_extend(&whole, "empty");
    text_add_bytes(snapshot_extend(&whole, "full"), bytes->chars, bytes->length);
    assert_true(save_store_write_base(file, &whole, &why));
    snapshot_free(&whole);
    return file;
}

static void append(save_store *file, const char *appended) {
    text why = {0};
    snapshot more = {0};
    text_add(snapshot_extend(&more, "journal"), appended);
    assert_true(save_store_append(file, &more, &why));
    snapshot_free(&more);
}

static void write_save(const char *path, const text *bytes, const char *appended) {
    save_store *file = write_base(path, bytes);
    append(file, appended);
    append(file, appended);
    save_store_close(file);
}

/* False if it is refused, and a failure if it is read wrongly. */
static bool reads_as(const char *path, const text *bytes, const char *journal) {
    text why = {0};
    snapshot whole = {0};
    save_store *file = save_store_open(path, STORE_TO_READ, &why);
    bool is_read = file && save_store_read(file, &whole, &why);
    assert_int_equal(why.length == 0, is_read);
    if (is_read) {
        assert_int_equal(snapshot_find(&whole, "empty")->length, 0);
        assert_int_equal(snapshot_find(&whole, "full")->length, bytes->length);
        assert_int_equal(memcmp(snapshot_find(&whole, "full")->chars, bytes->chars, bytes->length),
                         0);
        if (journal)
            assert_string_equal(snapshot_find(&whole, "journal")->chars, journal);
    }
    save_store_close(file);
    snapshot_free(&whole);
    text_free(&why);
    return is_read;
}

static text counting_bytes(size_t least) {
    text bytes = {0};
    for (int block = 0; bytes.length < least; block++)
        text_format(&bytes, "%0500d", block);
    return bytes;
}

static void a_save_of_several_rows_replaces_the_last_with_its_journal(void **state) {
    const text *path = *state;
    text small = counting_bytes(1), large = counting_bytes(17 << 20);
    write_save(path->chars, &small, "old");
    assert_true(reads_as(path->chars, &small, "oldold"));
    write_save(path->chars, &large, "new");
    assert_true(reads_as(path->chars, &large, "newnew"));
    text_free(&small);
    text_free(&large);
}

static void flip(FILE *file, long at) {
    assert_int_equal(fseek(file, at, SEEK_SET), 0);
    int byte = fgetc(file);
    assert_int_equal(fseek(file, at, SEEK_SET), 0);
    assert_int_equal(fputc(byte ^ 0x10, file), byte ^ 0x10);
    assert_int_equal(fflush(file), 0);
}

static void no_changed_byte_is_read_as_part_of_the_save(void **state) {
    const text *path = *state;
    text bytes = counting_bytes(6000);
    write_save(path->chars, &bytes, "x");
    FILE *file = fopen(path->chars, "r+b");
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    int refusals = 0;
    for (long at = 0, size = ftell(file); at < size; at += at % 16384 < 120 ? 1 : 29) {
        flip(file, at);
        refusals += !reads_as(path->chars, &bytes, NULL);
        flip(file, at);
    }
    assert_true(refusals > 6000 / 29);
    assert_int_equal(fclose(file), 0);
    text_free(&bytes);
}

enum { HEADER_BYTES = 40, ENTRY_BYTES = HEADER_BYTES + sizeof "journal" + 8 + sizeof "abc" - 1 };

static void a_changed_byte_among_the_changes_is_damage_even_in_the_last(void **state) {
    const text *path = *state;
    text bytes = counting_bytes(1), changes = {0};
    write_save(path->chars, &bytes, "abc");
    FILE *file = fopen(changes_of(path, &changes), "r+b");
    for (long at = 0; at < 3L * ENTRY_BYTES; at++) {
        flip(file, at);
        assert_int_equal(reads_as(path->chars, &bytes, "abcabc"), at >= 2L * ENTRY_BYTES);
        flip(file, at);
    }
    assert_int_equal(fclose(file), 0);
    text_free(&changes);
    text_free(&bytes);
}

static void blank(FILE *file, long from, long to) {
    assert_int_equal(fseek(file, from, SEEK_SET), 0);
    for (long at = from; at < to; at++)
        assert_int_equal(fputc(0, file), 0);
    assert_int_equal(fflush(file), 0);
}

/* A power cut may keep either end of an entry from the disk, and then nothing follows it. */
static void a_torn_entry_leaves_the_save_before_it(void **state) {
    const text *path = *state;
    text bytes = counting_bytes(1), changes = {0};
    changes_of(path, &changes);
    for (long tear = ENTRY_BYTES + 8; tear < 2L * ENTRY_BYTES; tear += 7) {
        write_save(path->chars, &bytes, "abc");
        FILE *file = fopen(changes.chars, "r+b");
        blank(file, 2L * ENTRY_BYTES, 3L * ENTRY_BYTES);
        blank(file, tear % 2 ? tear : ENTRY_BYTES, tear % 2 ? 2L * ENTRY_BYTES : tear);
        assert_int_equal(fclose(file), 0);
        assert_true(reads_as(path->chars, &bytes, "abc"));
    }
    text_free(&changes);
    text_free(&bytes);
}

static void changes_run_out_of_room_and_a_new_base_voids_them(void **state) {
    const text *path = *state;
    text bytes = counting_bytes(1), piece = counting_bytes(50000), why = {0};
    snapshot whole = {0};
    save_store *file = write_base(path->chars, &bytes);
    int count = 0;
    for (; save_store_has_room(file) && count < 100; count++)
        append(file, piece.chars);
    assert_in_range(count, 2, 20);
    assert_true(save_store_read(file, &whole, &why));
    assert_int_equal(snapshot_find(&whole, "journal")->length, count * piece.length);
    snapshot_free(&whole);
    snapshot_extend(&whole, "empty");
    text_add(snapshot_extend(&whole, "full"), bytes.chars);
    assert_true(save_store_write_base(file, &whole, &why));
    append(file, piece.chars);
    save_store_close(file);
    assert_true(reads_as(path->chars, &bytes, piece.chars));
    snapshot_free(&whole);
    text_free(&piece);
    text_free(&bytes);
}

static void a_file_has_one_user_from_the_moment_that_it_is_opened(void **state) {
    const text *path = *state;
    text why = {0};
    save_store *first = save_store_open(path->chars, STORE_TO_WRITE, &why);
    assert_non_null(first);
    assert_null(save_store_open(path->chars, STORE_TO_WRITE, &why));
    assert_non_null(strstr(why.chars, "another run is using it"));
    save_store_close(first);
    text_free(&why);
}

#define WITH_PATH(test) cmocka_unit_test_setup_teardown(test, make_path, remove_path)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_PATH(a_save_of_several_rows_replaces_the_last_with_its_journal),
        WITH_PATH(no_changed_byte_is_read_as_part_of_the_save),
        WITH_PATH(a_changed_byte_among_the_changes_is_damage_even_in_the_last),
        WITH_PATH(a_torn_entry_leaves_the_save_before_it),
        WITH_PATH(changes_run_out_of_room_and_a_new_base_voids_them),
        WITH_PATH(a_file_has_one_user_from_the_moment_that_it_is_opened),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
