/* Presets: asan tsan */
#include "runtime/fipa/xml.h"

#include <uv.h>

#include "tests/runtime/hostile.h"
#include "tests/runtime/testing.h"

/* `wanted` is the root's text, or the start of "line:column: cause", or of ": cause". */
static void expect(const char *source, const char *wanted) {
    arena store = {0};
    fipa_fault fault = {0};
    text got = {0};
    const xml_node *root = xml_read(&(xml_reader){&store, &fault, NULL}, slice_of(source));
    if (root) {
        text_add_bytes(&got, root->value.chars, root->value.length);
    } else {
        if (*wanted != ':')
            text_format(&got, "%u:%u", fault.line, fault.column);
        text_format(&got, ": %s", fault.cause);
        text_cut(&got, strlen(wanted));
    }
    assert_string_equal(got.chars, wanted);
    text_free(&got);
    arena_free(&store);
}

TEST(only_the_five_entities_and_character_references_are_expanded) {
    expect("<a>&lt;&gt;&amp;&quot;&apos;&#x41;</a>", "<>&\"'A");
    expect("<a>&nbsp;</a>", "1:10: malformed XML: Entity 'nbsp' not defined");
    expect("<!DOCTYPE a SYSTEM 'a.dtd'>\n<a>&e;</a>", "2:7: malformed XML: Entity 'e' not defined");
    expect("<!DOCTYPE a [\n<!ENTITY e 'x'>]><a>&e;</a>", "1:1: entities and other declarations");
    expect("<!DOCTYPE a SYSTEM 'a.dtd'\n [\n<!ENTITY % e SYSTEM 'e'>%e;]><a/>",
           "1:1: entities and other declarations");
    expect("<!DOCTYPE a [\n<!ENTITY e SYSTEM 'e' NDATA n>]><a/>",
           "1:1: entities and other declarations");
    expect("<!DOCTYPE a [\n<!ATTLIST a b (c|d) 'c'>]><a/>", "1:1: entities and other declarations");
}

/* libxml2 takes its input in blocks of 4,000 bytes. */
TEST(nothing_depends_on_where_a_block_ends) {
    for (int padding = 3950; padding < 4010; padding++) {
        text source = {0};
        text_format(&source, "%*s<!DOCTYPE a SYSTEM 'd'[<!ENTITY e 'x'>]><a>&e;</a>", padding, "");
        expect(source.chars, ": entities and other declarations");
        text_cut(&source, 0);
        text_format(&source, "<a%*s>🐉é&amp;\r\n<![CDATA[🐉\r\n]]>衛兵</a>", padding, "");
        expect(source.chars, "🐉é&\n🐉\n衛兵");
        text_free(&source);
    }
}

/* This file exists and is no DTD, so loading it would be an error. */
TEST(a_dtd_is_not_loaded) {
    expect("<!DOCTYPE a SYSTEM '" WITS_SOURCE_DIR "/CMakeLists.txt'><a>fine</a>", "fine");
}

TEST(the_declared_encoding_is_followed_or_refused) {
    expect("<?xml version='1.0' encoding='ISO-8859-1'?><a>caf\xe9</a>", "café");
    expect("\xef\xbb\xbf<?xml version='1.0' encoding='utf-8'?><a>café</a>", "café");
    expect("<?xml version='1.0' encoding='UTF-7'?><a/>", "1:1: the XML is in UTF-7; send it in");
    expect("<a>caf\xe9</a>", "1:7: malformed XML: Input is not proper UTF-8");
}

TEST(input_past_a_limit_is_refused) {
    expect_repeated(expect, "", "<a>\n", 1000000, "301:1: this element is nested deeper than 300");
    expect_repeated(expect, "<a>&", "<a>\n", 1000000, "1:5: malformed XML");
    expect_repeated(expect, "<a", " b%d='>'", 300000, "1:1: this element has over 128 attributes");
    expect_repeated(expect, "<a>", "\n<b%d/>", 300000, ": over 64 KiB of different XML names");
    expect_repeated(expect, "", "<a xmlns:n%d='u'>\n", 200, "129:1: over 128 namespaces");
    expect_repeated(expect, "<a>", "12345678", FIPA_MAX_BYTES / 8,
                    "1:1: the text is longer than 4 MiB");
}

TEST(text_and_elements_do_not_mix) {
    expect("<a>\n<b>x<c/></b></a>", "2:1: <b> holds both text and elements");
    expect("<a><b/>x</a>", "1:1: <a> holds both text and elements");
}

static void read_many(void *successes) {
    for (int i = 0; i < 200; i++) {
        arena store = {0};
        slice source = slice_of(i % 2 ? "<a><b/></a>" : "<a><b></a>");
        *(int *)successes += !!xml_read(&(xml_reader){&store, &(fipa_fault){0}, NULL}, source);
        arena_free(&store);
    }
}

/* It runs first, so that the threads also race to start libxml2. */
TEST(threads_read_at_once) {
    uv_thread_t threads[4];
    int successes[count_of(threads)] = {0};
    for (size_t i = 0; i < count_of(threads); i++)
        assert_int_equal(uv_thread_create(&threads[i], read_many, &successes[i]), 0);
    for (size_t i = 0; i < count_of(threads); i++) {
        uv_thread_join(&threads[i]);
        assert_int_equal(successes[i], 100);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_read_at_once),
        cmocka_unit_test(only_the_five_entities_and_character_references_are_expanded),
        cmocka_unit_test(nothing_depends_on_where_a_block_ends),
        cmocka_unit_test(a_dtd_is_not_loaded),
        cmocka_unit_test(the_declared_encoding_is_followed_or_refused),
        cmocka_unit_test(input_past_a_limit_is_refused),
        cmocka_unit_test(text_and_elements_do_not_mix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
