/* Here, and not with the runtime's tests, because YAML is the short way to write a tree. */
#include "runtime/settings.h"

#include <math.h>

#include "app/scenario/yaml_tree.h"
#include "tests/app/expect.h"

static arena store;
static mistakes found;

static const setting *tree(const char *source) {
    return yaml_tree_read(source, strlen(source), "f", &store, &found);
}

TEST(absence_keeps_the_default_and_is_no_mistake) {
    double number = 7;
    assert_false(setting_number(setting_get(tree("a: 1"), "b"), "b", 0, 1, &number, &found));
    assert_true(number == 7);
    assert_null(setting_get(tree("[a]"), "a"));
    assert_false(setting_is_map(NULL, "b", &found));
    expect_mistakes(&found, "");
    assert_null(setting_require(tree("a: 1"), "b", "add it", &found));
    expect_mistakes(&found, "f:1:1: 'b' is missing; add it");
}

TEST(numbers_are_decimal_finite_and_in_range) {
    static const char *const refused[] = {"0x1", "nan", "1e999", "'1'", "1,5", "1-", "-", "[1]"};
    double number;
    assert_true(setting_number(tree("-2.5e1"), "n", -25, INFINITY, &number, &found));
    assert_true(number == -25);
    for (size_t i = 0; i < count_of(refused); i++) {
        assert_false(setting_number(tree(refused[i]), "n", -INFINITY, INFINITY, &number, &found));
        expect_mistakes(&found, "f:1:");
    }
    setting_number(tree("2"), "n", 0, 1.5, &number, &found);
    expect_mistakes(&found, "f:1:1: 'n' is '2'; write a number from 0 to 1.5");
    setting_number(tree("'1'"), "n", -INFINITY, INFINITY, &number, &found);
    expect_mistakes(&found, "f:1:2: 'n' is the quoted text '1'; write a number, without quotes");
    setting_number(tree("-1"), "n", 0, INFINITY, &number, &found);
    expect_mistakes(&found, "f:1:1: 'n' is '-1'; write a number of at least 0");
}

TEST(a_whole_number_has_no_point) {
    uint32_t count;
    assert_true(setting_whole(tree("1e4"), "n", 0, UINT32_MAX, &count, &found));
    assert_int_equal(count, 10000);
    assert_false(setting_whole(tree("10.000"), "n", 0, 99999, &count, &found));
    expect_mistakes(&found, "f:1:1: 'n' is '10.000'; write a whole number from 0 to 99999");
}

TEST(flags_are_true_or_false) {
    bool flag = true;
    assert_true(setting_flag(tree("False"), "on", &flag, &found) && !flag);
    assert_true(setting_flag(tree("true"), "on", &flag, &found) && flag);
    assert_false(setting_flag(tree("'true'"), "on", &flag, &found));
    expect_mistakes(&found, "f:1:2: 'on' is the quoted text 'true'; write true or false");
}

TEST(unknown_keys_get_the_nearest_or_all_that_are_known) {
    static const char *const known[] = {"count", "kb", "dna", NULL};
    assert_true(setting_is_record(tree("cuont: 1\nkb: 2\nwhatever: 3"), "r", known, &found));
    expect_mistakes(&found, "f:1:1: unknown key 'cuont'; did you mean 'count'?\n"
                            "f:3:1: unknown key 'whatever'; use count, kb or dna");
    assert_false(setting_is_record(tree("[1]"), "r", known, &found));
    expect_mistakes(&found, "f:1:1: 'r' is a list; write a map");
}

TEST(a_scalar_passes_for_a_list_of_one) {
    assert_string_equal(setting_item(tree("x"), 0, "l", &found)->text, "x");
    assert_null(setting_item(tree("x"), 1, "l", &found));
    assert_string_equal(setting_item(tree("[x, y]"), 1, "l", &found)->text, "y");
    assert_null(setting_item(tree("{x: y}"), 0, "l", &found));
    expect_mistakes(&found, "f:1:1: 'l' is a map; write a list");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(absence_keeps_the_default_and_is_no_mistake),
        cmocka_unit_test(numbers_are_decimal_finite_and_in_range),
        cmocka_unit_test(a_whole_number_has_no_point),
        cmocka_unit_test(flags_are_true_or_false),
        cmocka_unit_test(unknown_keys_get_the_nearest_or_all_that_are_known),
        cmocka_unit_test(a_scalar_passes_for_a_list_of_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
