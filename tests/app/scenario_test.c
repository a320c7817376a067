#include "app/scenario/scenario.h"

#include "app/scenario/names.h"
#include "runtime/reader.h"
#include "tests/app/expect.h"

static scenario loaded;
static mistakes found;

static const char *read_given(void *source, const char *path, text *content, text *identity) {
    text_add(content, source);
    text_add(identity, path);
    return NULL;
}

static const kind_def *load_paths(const char *const *paths, uint32_t count, const char *source) {
    file_source files = {.read = read_given, .context = (void *)source};
    scenario_free(&loaded);
    scenario_load(&loaded, paths, count, &files, &found);
    return loaded.kinds.all.items;
}

static const kind_def *load(const char *source) {
    return load_paths((const char *[]){"f"}, 1, source);
}

TEST(every_key_of_a_kind_is_read) {
    const kind_def *kinds = load("npcs:\n"
                                 "  scout:\n"
                                 "    count: 4\n"
                                 "    kb: [explorer, scout.clp]\n"
                                 "    dna: {rationality: 0.8, bravery: [0.2, 0.9]}\n"
                                 "    beliefs: [\"(home (x 0))\"]\n"
                                 "    goals: (explore)\n"
                                 "  king: {kb: king.clp}\n"
                                 "limits: {mail: 7, subgoal-depth: 9}\n");
    expect_mistakes(&found, "");
    assert_true(kinds[0].numbered && kinds[0].count == 4);
    assert_true(!kinds[1].numbered && kinds[1].count == 1 && kinds[1].kb_count == 1);
    assert_string_equal(kinds[0].kb[1].text, "scout.clp");
    assert_string_equal(kinds[0].kb[1].place.file, "f");
    assert_true(kinds[0].dna[0].low == 0.8 && kinds[0].dna[0].high == 0.8);
    assert_true(kinds[0].dna[1].low == 0.2 && kinds[0].dna[1].high == 0.9);
    expect_place(kinds[0].beliefs[0].place, 6, 16);
    assert_string_equal(kinds[0].goals[0].text, "(explore)");
    assert_true(loaded.quotas.mail == 7 && loaded.quotas.subgoal_depth == 9);
    assert_int_equal(loaded.quotas.goals, quotas_default().goals);
    assert_null(loaded.world);
    load("npcs: {a: {kb: a}}\nworld:\n");
    assert_non_null(loaded.world);
}

static void expect_last_form(placed_text belief, const char *quoted, uint32_t line,
                             uint32_t column) {
    const form *fact =
        reader_read(belief.text, strlen(belief.text), belief.place, &loaded.store, &found)
            ->items[0];
    assert_string_equal(fact->items[1]->text, quoted);
    expect_place(fact->items[2]->place, line, column);
}

TEST(clips_inside_yaml_reads_back_at_its_true_place) {
    const kind_def *kind = load("npcs:\n"
                                "  a:\n"
                                "    kb: a\n"
                                "    beliefs:\n"
                                "    - \"(say \\\"x y\\\" last)\"\n"
                                "    - |\n"
                                "      (say \"x\n"
                                "       y\" ; a \" here\n"
                                "        last)\n"
                                "    - (say \"x\n"
                                "        y\"\n"
                                "       last)\n");
    expect_last_form(kind->beliefs[0], "x y", 5, 21);
    expect_last_form(kind->beliefs[1], "x\n y", 9, 9);
    expect_last_form(kind->beliefs[2], "x y", 12, 8);
    expect_mistakes(&found, "");
}

TEST(mistakes_are_named) {
    static const char *const cases[][2] = {
        {"", "f:1:1: 'npcs' is missing"},
        {"(defrule a =>)", "f:1:1: this is not a scenario"},
        {"npcs:", "f:1:6: 'npcs' names no kind"},
        {"npcs: [a]", "f:1:7: 'npcs' is a list"},
        {"npcs: {a: }", "f:1:8: 'a' has no rule files"},
        {"npcs: {a: {kb: [[b]]}}", "f:1:17: 'kb' is a list"},
        {"npcs: {Big Guy: {kb: a}}", "f:1:8: a kind's name is"},
        {"npcs: {self: {kb: a}}", "f:1:8: Wits keeps the name 'self'"},
        {"npcs: {a: {kb: a, count: 0}, a-2: {kb: a}}", "f:1:30: 'a-2' is also the name of an NPC"},
        {"npcs: {a: {kb: a}, a-2: {kb: a}, b: {kb: a, count: 2}, b-1: {kb: a, count: 1}}", ""},
        {"npcs: {a: {kb: a, count: -1}}", "f:1:26: 'count' is '-1'"},
        {"limits: {npcs: 3}\nnpcs: {a: {kb: a, count: 3}, b: {kb: a}, c: {kb: a}}",
         "f:2:30: with this kind there are more than 3 NPCs"},
        {"npcs: {a: {kb: a, dna: {b: [2, 1], c: [1], d: x, e: 0,5}}}",
         "f:1:28: the range of 'b' runs backwards; write [1, 2]\nf:1:39: 'c' is not a range\n"
         "f:1:47: 'd' is 'x'\nf:1:55: '5' stands alone"},
        {"npcs: {a: {kb: a}}\nlimits: {mial: 1, facts: 0}\nwrold: {}",
         "f:2:10: unknown key 'mial'; did you mean 'mail'?\nf:2:26: 'facts' is '0'\n"
         "f:3:1: unknown key 'wrold'; did you mean 'world'?"},
    };
    for (size_t i = 0; i < count_of(cases); i++) {
        load(cases[i][0]);
        expect_mistakes(&found, cases[i][1]);
    }
}

TEST(nodes_and_xmpp_are_checked) {
    static const char *const cases[][2] = {
        {"nodes: {m: {brains: [scout]}, s: {bodies: scout, services: [space, directory]}}\n"
         "xmpp: {domain: localhost, host: '::1', port: 5222}",
         ""},
        {"nodes: {m: {brains: [scuot], services: [spaec], body: []}}",
         "f:2:22: unknown kind 'scuot'; did you mean 'scout'?\n"
         "f:2:41: unknown service 'spaec'; did you mean 'space'?\nf:2:49: unknown key 'body'"},
        {"nodes: {m: {brains: scout, services: space}, N: {bodies: scout, services: space}}",
         "f:2:46: a node's name is\n"
         "f:2:75: 'space' is already among the services of node 'm'"},
        {"nodes: {m: {brains: [scout, scout]}, n: {brains: scout}}",
         "f:2:29: 'scout' is already among the brains of node 'm'"},
        {"nodes: {m: {bodies: scout}}", "f:2:8: warning: no node has the brains of 'scout'"},
        {"xmpp: {host: 'h:5222', port: 70000, password: x, domain: me@h}",
         "f:2:15: 'host' is not a host name\nf:2:30: 'port' is '70000'\n"
         "f:2:37: a scenario is shared\nf:2:58: 'domain' is not a host name"},
    };
    for (size_t i = 0; i < count_of(cases); i++) {
        text source = {0};
        text_format(&source, "npcs: {scout: {kb: a}}\n%s", cases[i][0]);
        load(source.chars);
        text_free(&source);
        expect_mistakes(&found, cases[i][1]);
    }
}

TEST(rule_files_make_one_npc) {
    const kind_def *kind = load_paths((const char *[]){"minds/Old Guard.CLP", "b.clp"}, 2, "");
    expect_mistakes(&found, "");
    assert_string_equal(kind->name.text, "old-guard");
    assert_true(kind->count == 1 && !kind->numbered && kind->kb_count == 2);
    assert_null(kind->kb[0].place.file);
    load_paths((const char *[]){"s.yaml", "b.clp"}, 2, "");
    expect_mistakes(&found, "s.yaml: only .clp files can be given together");
}

TEST(any_file_name_gives_a_valid_name) {
    static const char *const cases[][2] = {
        {"01.intro.clp", "npc-01-intro"},
        {"a.b/.clp", "npc"},
        {"body.clp", "npc-body"},
        {"guardião.clp", "guardião"},
        {"caf\xe9.clp", "caf-"},
        {"xéééééééééééééééééééééééééééééééééééé.clp", "xééééééééééééééééééééééééééééééé"},
    };
    for (size_t i = 0; i < count_of(cases); i++) {
        const char *name = name_from_path(cases[i][0], &loaded.store);
        assert_string_equal(name, cases[i][1]);
        assert_true(name_check(&(setting){.text = name}, "kind", &found));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_of_a_kind_is_read),
        cmocka_unit_test(clips_inside_yaml_reads_back_at_its_true_place),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(nodes_and_xmpp_are_checked),
        cmocka_unit_test(rule_files_make_one_npc),
        cmocka_unit_test(any_file_name_gives_a_valid_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
