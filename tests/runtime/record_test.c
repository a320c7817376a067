#include "runtime/record.h"

#include <string.h>

#include "tests/runtime/stage.h"
#include "tests/runtime/testing.h"

static const term *decoded(record_set *records, const record_writer *out) {
    assert_true(record_set_decode(records, out->bytes.chars, out->bytes.length));
    return vec_last(&records->all);
}

static void write_sample(record_writer *out) {
    record_begin(out, "r");
    record_put_integer(out, "n", -200);
    record_put_integer(out, "zero", 0);
    record_put_real(out, "x", 1.5);
    record_open_list(out, "l");
    record_put_text(out, NULL, "é");
    term_add_text(&out->terms, TERM_STRING, "a\0b", 3);
    term_add_text(&out->terms, TERM_VARIABLE, "", 0);
    record_close(out);
    record_end(out);
}

TEST(the_stored_format_does_not_change) {
    static const char stored[] = "(r\0:n\0i\x8f\x03:x\0f\0\0\0\0\0\0\xf8\x3f:l\0[s\2ét\3a\0bv\0))";
    record_writer out = {0};
    record_set records = {0};
    write_sample(&out);
    assert_int_equal(out.bytes.length, sizeof stored - 1);
    assert_memory_equal(out.bytes.chars, stored, sizeof stored - 1);
    assert_true(term_equal(decoded(&records, &out), term_built(&out.terms)));
    record_set_free(&records);
    record_writer_free(&out);
}

TEST(cut_bytes_are_refused_and_changed_ones_are_safe) {
    record_writer out = {0};
    record_set records = {0};
    write_sample(&out);
    for (size_t length = 1; length < out.bytes.length; length++) {
        char *part = memcpy(memory_alloc(length), out.bytes.chars, length);
        assert_false(record_set_decode(&records, part, length));
        free(part);
    }
    for (size_t at = 0; at < out.bytes.length; at++)
        for (int turn = 0; turn < 256; turn++) {
            out.bytes.chars[at] = (char)((unsigned char)out.bytes.chars[at] + 1);
            record_set_decode(&records, out.bytes.chars, out.bytes.length);
            record_set_free(&records);
        }
    record_writer_free(&out);
}

static bool decodes_nested(int depth) {
    text bytes = {0};
    text_add_bytes(&bytes, "(r", 3);
    for (int at = 0; at <= 2 * depth; at++)
        text_add(&bytes, at < depth ? "[" : ")");
    record_set records = {0};
    bool is_whole = record_set_decode(&records, bytes.chars, bytes.length);
    record_set_free(&records);
    text_free(&bytes);
    return is_whole;
}

TEST(a_record_nests_deeper_than_a_builder_but_not_without_end) {
    assert_true(decodes_nested(3 * TERM_MAX_DEPTH));
    assert_false(decodes_nested(100000));
}

TEST(an_absent_value_is_zero_and_a_wrong_one_is_a_fault) {
    record_writer out = {0};
    write_sample(&out);
    const term *record = term_built(&out.terms);
    record_reader in = {0};
    assert_int_equal(record_count(&in, record, "zero"), 0);
    assert_int_equal(record_time(&in, record, "due"), GAME_NEVER);
    assert_int_equal(record_list(&in, record, "none")->count, 0);
    assert_true(record_ok(&in));
    assert_int_equal(record_integer(&in, record, "n", 3, 9), 3);
    assert_string_equal(record_text(&in, record, "x"), "");
    assert_string_equal(in.fault, "'r' has no valid 'n'");
    record_writer_free(&out);
}

TEST(agents_are_kept_by_name_and_ended_ones_stay_apart) {
    stage *before = stage_open(true);
    agent_id living = stage_add(before, 0, "ann", NULL)->agent.id;
    record_writer out = {.home = before->home};
    record_begin(&out, "r");
    record_put_message(&out, "m",
                       &(acl_message){.performative = ACL_CFP,
                                      .protocol = PROTOCOL_TAKE,
                                      .sender = living,
                                      .receiver = {7, 1}});
    record_put_agent(&out, "same", (agent_id){7, 1});
    record_put_agent(&out, "other", (agent_id){7, 2});
    record_end(&out);

    stage *after = stage_open(true);
    stage_add(after, 0, "bob", NULL);
    agent_id reborn = stage_add(after, 0, "ann", NULL)->agent.id;
    record_set records = {0};
    const term *record = decoded(&records, &out);
    record_reader in = {.home = after->home};
    acl_message message = record_message(&in, record, "m");
    assert_int_equal(message.performative, ACL_CFP);
    assert_int_equal(message.protocol, PROTOCOL_TAKE);
    assert_true(agent_id_equal(message.sender, reborn));
    assert_true(message.receiver.generation && !node_has(after->home, message.receiver));
    assert_true(agent_id_equal(message.receiver, record_agent(&in, record, "same")));
    assert_false(agent_id_equal(message.receiver, record_agent(&in, record, "other")));
    assert_int_equal(record_agent(&in, record, "nobody").generation, 0);
    assert_true(record_ok(&in));
    record_set_free(&records);
    record_writer_free(&out);
    stage_close(before);
    stage_close(after);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stored_format_does_not_change),
        cmocka_unit_test(cut_bytes_are_refused_and_changed_ones_are_safe),
        cmocka_unit_test(a_record_nests_deeper_than_a_builder_but_not_without_end),
        cmocka_unit_test(an_absent_value_is_zero_and_a_wrong_one_is_a_fault),
        cmocka_unit_test(agents_are_kept_by_name_and_ended_ones_stay_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
