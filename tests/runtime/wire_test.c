#include "runtime/platform/wire.h"

#include "tests/runtime/hostile.h"
#include "tests/runtime/testing.h"

static const term *maybe_term(random_stream *random, term_builder *out) {
    if (!random_below(random, 4))
        return NULL;
    term_begin(out);
    hostile_term(random, 4, out);
    return term_built(out);
}

static uint64_t maybe_number(random_stream *random) {
    return random_below(random, 2) ? random_next(random) : 0;
}

static void assert_same_term(const term *got, const term *wanted) {
    assert_true(wanted ? got && term_equal(got, wanted) : !got);
}

TEST(any_message_reads_back_as_it_was) {
    random_stream random = random_start(1, "wire");
    wire writing = {0}, reading = {0};
    term_builder content = {0}, written = {0};
    for (int i = 0; i < 5000; i++) {
        arena store = {0};
        acl_message got, sent = {
                             .performative = random_below(&random, ACL_PERFORMATIVE_COUNT),
                             .ontology = random_below(&random, ONTOLOGY_COUNT),
                             .protocol = random_below(&random, PROTOCOL_COUNT),
                             .sender_name = hostile_text(&random, &store).chars,
                             .receiver_name = hostile_text(&random, &store).chars,
                             .conversation = maybe_number(&random),
                             .is_reply = random_below(&random, 2),
                             .layer = (int32_t)maybe_number(&random),
                             .content = maybe_term(&random, &content),
                             .reply_with = (uint32_t)maybe_number(&random),
                             .reply_by = (game_time)maybe_number(&random),
                             .written = maybe_term(&random, &written),
                             .stamp = maybe_number(&random),
                             .relays = (uint32_t)maybe_number(&random),
                         };
        if (!wire_read(&reading, wire_write_mail(&writing, &sent), &got))
            fail_msg("%s in %s", reading.fault.cause, writing.record.chars);
        assert_true(got.performative == sent.performative && got.ontology == sent.ontology &&
                    got.protocol == sent.protocol && got.is_reply == sent.is_reply);
        assert_true(got.conversation == sent.conversation && got.reply_with == sent.reply_with &&
                    got.reply_by == sent.reply_by && got.layer == sent.layer);
        assert_true(got.stamp == sent.stamp && got.relays == sent.relays);
        assert_string_equal(got.sender_name, sent.sender_name);
        assert_string_equal(got.receiver_name, sent.receiver_name);
        assert_same_term(got.content, sent.content);
        assert_same_term(got.written, sent.written);
        arena_free(&store);
    }
    term_builder_free(&content);
    term_builder_free(&written);
    wire_free(&writing);
    wire_free(&reading);
}

TEST(a_request_is_a_fipa_string_that_holds_an_sl_action) {
    wire codec = {0};
    term_builder goal = {0};
    term_open(&goal, "fetch");
    term_key(&goal, "id");
    term_add_symbol(&goal, "r1");
    term_close(&goal);
    wire_write_mail(&codec, &(acl_message){ACL_REQUEST, .sender_name = "ann", .receiver_name = "bo",
                                           .conversation = 7, .content = term_built(&goal),
                                           .protocol = PROTOCOL_REQUEST});
    assert_string_equal(codec.record.chars,
                        "(request :sender (agent-identifier :name ann)"
                        " :receiver (set (agent-identifier :name bo))"
                        " :content \"((action (agent-identifier :name bo) (fetch :id r1)))\""
                        " :protocol fipa-request :conversation-id 7)");
    term_builder_free(&goal);
    wire_free(&codec);
}

TEST(a_record_that_is_cut_short_or_half_addressed_is_refused) {
    static const char whole[] = "(inform :sender (agent-identifier :name a) :receiver (set "
                                "(agent-identifier :name b)) :content \"((n :i 1))\")";
    wire codec = {0};
    acl_message got;
    assert_true(wire_read(&codec, slice_of(whole), &got));
    for (size_t length = 0; length < strlen(whole); length++)
        assert_false(wire_read(&codec, (slice){whole, length}, &got));
    assert_false(wire_read(&codec, slice_of("(inform :sender (agent-identifier :name a))"), &got));
    assert_false(wire_read(&codec, slice_of("(inform)"), &got));
    assert_false(wire_read(&codec, slice_of("(inform :content \"((a\")"), &got));
    wire_free(&codec);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_message_reads_back_as_it_was),
        cmocka_unit_test(a_request_is_a_fipa_string_that_holds_an_sl_action),
        cmocka_unit_test(a_record_that_is_cut_short_or_half_addressed_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
