#include "bridge/conform/shapes.h"

#include <string.h>

#include "runtime/json_reader.h"
#include "tests/runtime/testing.h"

/* `complaint` is NULL for a frame that is well shaped. */
static void check(const char *frame, const char *complaint) {
    term_builder parsed = {0};
    text why = {0};
    bool is_sound = shape_check_frame(json_read(frame, strlen(frame), &parsed, &why), &why);
    assert_int_equal(is_sound, complaint == NULL);
    assert_non_null(strstr(text_string(&why), complaint ? complaint : ""));
    term_builder_free(&parsed);
    text_free(&why);
}

TEST(the_lists_of_detail_have_their_shapes) {
    check("{\"observers\": [{\"observer\": \"p\", \"x\": 1, \"ranges\": [9, 3]},"
          "                 {\"observer\": \"q\", \"gone\": true}],"
          " \"detail\": [{\"npc\": \"a\", \"level\": null}],"
          " \"approvals\": [{\"id\": 3, \"ok\": false}]}",
          NULL);
    check("{\"observers\": [{\"observer\": \"p\", \"ranges\": [9]}]}", "must be two distances");
    check("{\"observers\": [{\"observer\": \"p\"}]}", "it needs \"ranges\" or \"gone\"");
    check("{\"detail\": [{\"npc\": \"a\", \"level\": \"far\"}]}", "must be a whole number");
    check("{\"approvals\": [{\"id\": 3}]}", "it needs \"ok\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_lists_of_detail_have_their_shapes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
