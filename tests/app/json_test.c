#include "runtime/json.h"

#include <math.h>

#include "app/reporting/trace.h"
#include "tests/app/expect.h"

#define LOST "\xef\xbf\xbd"

static text out;

static int create_writer(void **state) {
    *state = json_writer_create(&out, false);
    return 0;
}

static int destroy_writer(void **state) {
    json_writer_destroy(*state);
    text_free(&out);
    return 0;
}

static void arrays_hold_members_with_no_key(void **state) {
    json_open(*state, NULL);
    json_open_array(*state, "a");
    json_add_text(*state, NULL, "\xff\0b", 3);
    json_add_text(*state, NULL, NULL, 0);
    json_close_array(*state);
    json_add_null(*state, "b");
    json_close(*state);
    assert_string_equal(out.chars, "{\"a\":[\"" LOST "\\u0000b\",null],\"b\":null}\n");
}

static void any_bytes_make_a_valid_string(void **state) {
    json_open(*state, NULL);
    json_add_string(*state, "a", "\"\\\n\x01 é😀");
    json_add_string(*state, "\xff", "\xc0\x80|\xed\xa0\x80|\xf4\x90\x80\x80|é\xc3");
    json_close(*state);
    assert_string_equal(out.chars, "{\"a\":\"\\\"\\\\\\n\\u0001 é😀\",\"" LOST "\":\"" LOST LOST
                                   "|" LOST LOST LOST "|" LOST LOST LOST LOST "|é" LOST "\"}\n");
}

static void any_double_makes_a_valid_value(void **state) {
    json_open(*state, NULL);
    json_add_number(*state, "a", -3e15);
    json_add_number(*state, "b", 0.1 + 0.2);
    json_add_number(*state, "c", 1e300);
    json_open(*state, "d");
    json_add_number(*state, "e", NAN);
    json_add_unsigned(*state, "f", UINT64_MAX);
    json_close(*state);
    json_close(*state);
    assert_string_equal(out.chars, "{\"a\":-3000000000000000,\"b\":0.3,\"c\":1e+300,"
                                   "\"d\":{\"e\":null,\"f\":18446744073709551615}}\n");
}

static void each_event_is_a_line_without_its_empty_parts(void **state) {
    trace_write(*state, &(event){EVENT_SCORE, 1500001, "a", "gold", "", 0, .place = {0}});
    trace_write(*state,
                &(event){EVENT_GOAL_FAILED, 0, "b", "(g)", "timeout", 0, .place = {"f", 2, 3}});
    assert_string_equal(
        out.chars,
        "{\"time\":1.500001,\"who\":\"a\",\"event\":\"score\",\"what\":\"gold\",\"amount\":0}\n"
        "{\"time\":0,\"who\":\"b\",\"event\":\"goal-failed\",\"what\":\"(g)\","
        "\"why\":\"timeout\",\"file\":\"f\",\"line\":2,\"column\":3}\n");
}

#define WRITER_TEST(name) cmocka_unit_test_setup_teardown(name, create_writer, destroy_writer)

int main(void) {
    const struct CMUnitTest tests[] = {
        WRITER_TEST(arrays_hold_members_with_no_key),
        WRITER_TEST(any_bytes_make_a_valid_string),
        WRITER_TEST(any_double_makes_a_valid_value),
        WRITER_TEST(each_event_is_a_line_without_its_empty_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
