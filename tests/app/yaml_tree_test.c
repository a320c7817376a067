#include "app/scenario/yaml_tree.h"

#include "runtime/random.h"
#include "tests/app/expect.h"

static arena store;
static mistakes found;

static const setting *read_yaml(const char *source) {
    return yaml_tree_read(source, strlen(source), "f", &store, &found);
}

static const setting *value_of_a(const char *source) {
    const setting *value = setting_get(read_yaml(source), "a");
    expect_mistakes(&found, "");
    assert_non_null(value);
    return value;
}

static source_place place_of_mark(const char *source) {
    const setting *value = value_of_a(source);
    return setting_place_at(value, strcspn(value->text, "@"));
}

TEST(values_keep_their_types_and_places) {
    const setting *items = value_of_a("é: 1\na: [é, '2', ~, {~: }]\n");
    assert_int_equal(items->count, 4);
    expect_place(items->place, 2, 4);
    assert_false(items->items[0]->quoted);
    assert_true(items->items[1]->quoted);
    expect_place(items->items[1]->place, 2, 9);
    assert_int_equal(items->items[2]->type, SETTING_EMPTY);
    assert_int_equal(setting_get(items->items[3], "~")->type, SETTING_EMPTY);
    assert_int_equal(read_yaml("# nothing\n")->type, SETTING_EMPTY);
}

TEST(a_character_is_found_inside_any_scalar) {
    static const struct {
        const char *source;
        uint32_t line, column;
    } cases[] = {
        {"a: xé@", 1, 6},
        {"a: one\n   two @", 2, 8},
        {"a: 'it''s @'", 1, 11},
        {"a: \"\\\"\\u00e9\\n\\x41@\"", 1, 19},
        {"a: \"one\\\n    \\ @\"", 2, 7},
        {"a: \"one\n\n@\"", 3, 1},
        {"a: \"one\n@\"", 2, 1},
        {"a: &x # why\n  !!str \"@\"", 2, 10},
        {"a: | # map\n    ###\n\n      é@\n", 4, 8},
        {"a: |2\n\n    @\n", 3, 5},
        {"a: >-\n  one\n  two\n\n  x @\n", 5, 5},
        {"\xef\xbb\xbf"
         "b: 1\r\na: |\r\n  ##\r\n  #@\r\n",
         4, 4},
        {"b: \"\xe2\x80\xa8\"\ra: |\r  .@\r", 4, 4},
    };
    for (size_t i = 0; i < count_of(cases); i++) {
        source_place place = place_of_mark(cases[i].source);
        if (place.line != cases[i].line || place.column != cases[i].column)
            fail_msg("%u:%u in %s", place.line, place.column, cases[i].source);
    }
}

TEST(a_block_begins_at_its_first_character_even_a_space) {
    const setting *rows = value_of_a("a: |2\r\n   .\r\n  ..\r\n");
    assert_string_equal(rows->text, " .\n..\n");
    expect_place(rows->place, 2, 3);
}

TEST(aliases_share_and_merge) {
    const setting *merged = value_of_a("b: &b {x: 1, y: 2}\nc: &c {y: 3, z: &n 4}\n"
                                       "a: {<<: [*b, *c], x: *n}\n");
    assert_int_equal(merged->count, 3);
    assert_string_equal(setting_get(merged, "x")->text, "4");
    assert_string_equal(setting_get(merged, "y")->text, "2");
    assert_string_equal(setting_get(merged, "z")->text, "4");
    assert_string_equal(value_of_a("b: &n 1\nc: &n 2\na: *n\n---\n")->text, "2");
}

TEST(slips_are_explained) {
    static const char *const cases[][2] = {
        {"a:\n\tb: 1", "f:2:1: YAML allows no tab here"},
        {"a:\n  b: 1\n\tc: 2", "f:3:1: YAML allows no tab here"},
        {"a: \"open\nb: 1", "f:1:4: this quoted text never ends"},
        {"a: [1, 2\nb: 1", "f:1:4: this list is not closed"},
        {"a: {b: 1\nc: 1", "f:1:4: this map is not closed"},
        {"a: [1,", "f:1:7: a value is missing"},
        {"a: 1\nb\nc: 2", "f:2:1: this is not a key"},
        {"a: 1\n  b: 2", "f:2:4: a colon cannot stand here"},
        {"a:\n    b: 1\n  c: 2", "f:3:3: this does not fit the lines above"},
        {"a: - b", "f:1:4: a list cannot begin here"},
        {"a: @", "f:1:4: a value cannot begin with this character"},
        {"```yaml\na: 1\n```", "f:1:1: this is a Markdown fence"},
        {"*: tree", "f:1:1: & and * mark anchors"},
        {"a: \"c:\\kb\"", "f:1:7: unknown escape"},
        {"a: \"c:\\Users\"", "f:1:9: unfinished escape"},
        {"a: 1\nb: caf\xe9 noir\n", "f:2:8: this is not UTF-8"},
        {"\xff\xfe"
         "a",
         "f:1:1: this file is in UTF-16"},
        {"a: \x01", "f:1:4: there is a control character"},
        {"a: \"\\0\"", "f:1:4: this text holds a NUL"},
        {"a:\n\xc2\xa0\xc2\xa0"
         "b: 1",
         "f:2:1: this is a non-breaking space"},
        {"a: “b”\nb: it’s", "f:1:4: this is a curly quote"},
        {"a: !big 1", "f:1:4: Wits knows no such YAML tag"},
        {"a: &base 1\nb: *bsae", "f:2:4: no anchor 'bsae' is complete before this alias; did you"},
        {"a: &a [*a]", "f:1:8: no anchor 'a'"},
        {"a: {<<: 1}", "f:1:5: << merges maps"},
        {"a: {<<: {}, <<: {}}", "f:1:13: a map has one <<"},
        {"[a]: 1", "f:1:1: a key must be text"},
        {"a: 1\n---\nb: 2", "f:2:1: a second YAML document"},
        {"a: 1\nb: {c: 1, c: 2}\na: 3",
         "f:2:11: 'c' is already given on line 2\nf:3:1: 'a' is already given on line 1"},
    };
    for (size_t i = 0; i < count_of(cases); i++) {
        read_yaml(cases[i][0]);
        expect_mistakes(&found, cases[i][1]);
    }
}

static void expect_refusal(text *source, const char *wanted) {
    assert_null(read_yaml(text_string(source)));
    expect_mistakes(&found, wanted);
    text_free(source);
}

TEST(an_alias_bomb_is_refused) {
    text source = {0};
    text_add(&source, "a0: &a0 []\n");
    for (int i = 1; i < 40; i++)
        text_format(&source, "a%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
    expect_refusal(&source, "f:21:18: with its aliases written out");
}

TEST(aliases_of_long_text_are_refused) {
    text source = {0};
    text_format(&source, "a: &a %0*d\nb:\n", 1 << 20, 0);
    for (int i = 0; i < 40; i++)
        text_add(&source, "- *a\n");
    expect_refusal(&source, "f:33:3: with its aliases written out");
}

TEST(deep_nesting_is_refused_also_through_aliases) {
    text brackets = {0}, chain = {0};
    for (int i = 0; i < 100000; i++)
        text_add(&brackets, "[");
    expect_refusal(&brackets, "f:1:65: this nests more than 64 deep");
    text_add(&chain, "- &a []\n");
    for (int i = 0; i < 100; i++)
        text_add(&chain, "- &a [*a]\n");
    expect_refusal(&chain, "f:64:7: this nests more than 64 deep");
}

TEST(any_damage_gives_a_tree_or_a_mistake) {
    static const char sample[] = "a: &a {b: [1, 'c''d', \"e\\n\\\n f\"]}\r\ng: |2\n   é#\n\n  h\n"
                                 "i: >\n  j\n  k\nl:\n- *a\n- <<: *a\n  m: !!str n\n";
    static const char damage[] = " \t\r\n\"'\\[]{}:,-&*!|>#?\xc3\x85";
    random_stream random = random_start(1, "yaml");
    for (int round = 0; round < 5000; round++) {
        size_t length = 1 + random_below(&random, sizeof sample - 1);
        char *source = memory_zeroed(length + 1, 1);
        memcpy(source, sample, length);
        for (int i = 0; i < round % 4; i++)
            source[random_below(&random, length)] = damage[random_below(&random, strlen(damage))];
        assert_true(read_yaml(source) || found.errors);
        mistakes_free(&found);
        arena_free(&store);
        free(source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_keep_their_types_and_places),
        cmocka_unit_test(a_character_is_found_inside_any_scalar),
        cmocka_unit_test(a_block_begins_at_its_first_character_even_a_space),
        cmocka_unit_test(aliases_share_and_merge),
        cmocka_unit_test(slips_are_explained),
        cmocka_unit_test(an_alias_bomb_is_refused),
        cmocka_unit_test(aliases_of_long_text_are_refused),
        cmocka_unit_test(deep_nesting_is_refused_also_through_aliases),
        cmocka_unit_test(any_damage_gives_a_tree_or_a_mistake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
