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

static int remove_path(void **state) {
    text *path = *state;
    int result = remove(path->chars);
    text_free(path);
    free(path);
    return result;
}

static void write_save(const char *path, const text *bytes, const char *appended) {
    text why = {0}, more = {0};
    snapshot whole = {0};
    save_store *file = save_store_open(path, STORE_TO_WRITE, &why);
    assert_non_null(file);
    snapshot_extend(&whole, "empty");
    text_add_bytes(snapshot_extend(&whole, "full"), bytes->chars, bytes->length);
    text_add(&more, appended);
    assert_true(save_store_write(file, &whole, &why));
    assert_true(save_store_append(file, "journal", &more, &why));
    assert_true(save_store_append(file, "journal", &more, &why));
    save_store_close(file);
    snapshot_free(&whole);
    text_free(&more);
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
        WITH_PATH(a_file_has_one_user_from_the_moment_that_it_is_opened),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
