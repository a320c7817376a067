/* Each input that ever broke a target, kept as found/TARGET/NAME, now passes through it. */
#include <uv.h>

#include "app/disk.h"
#include "tests/fuzz/targets.h"
#include "tests/runtime/testing.h"

typedef void visitor(const void *context, const char *path, const char *name);

static void each_in(const char *folder, visitor *visit, const void *context) {
    uv_fs_t request;
    assert_true(uv_fs_scandir(NULL, &request, folder, 0, NULL) > 0);
    for (uv_dirent_t entry; uv_fs_scandir_next(&request, &entry) == 0;) {
        text path = {0};
        text_format(&path, "%s/%s", folder, entry.name);
        visit(context, path.chars, entry.name);
        text_free(&path);
    }
    uv_fs_req_cleanup(&request);
}

static void replay(const void *context, const char *path, const char *name) {
    const fuzz_target *target = context;
    disk inputs = {0};
    text content = {0}, identity = {0};
    print_error("%s/%s\n", target->name, name);
    assert_null(disk_files(&inputs).read(&inputs, path, &content, &identity));
    /* With nothing after it, so that a read past its end is caught. */
    char *exact = memcpy(memory_alloc(content.length), text_string(&content), content.length);
    target->run((slice){exact, content.length});
    free(exact);
    text_free(&content);
    text_free(&identity);
    disk_free(&inputs);
}

static void replay_folder(const void *context, const char *path, const char *name) {
    (void)context;
    const fuzz_target *target = fuzz_target_named(name);
    assert_non_null(target);
    each_in(path, replay, target);
}

TEST(kept_inputs_break_nothing) {
    each_in(WITS_SOURCE_DIR "/tests/fuzz/found", replay_folder, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(kept_inputs_break_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
