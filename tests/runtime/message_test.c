#include "runtime/fipa/message.h"

#include "tests/runtime/hostile.h"
#include "tests/runtime/testing.h"

#define AID(name) "(agent-identifier :name " name ")"
#define XML(parameters) "<fipa-message act='inform'>\n" parameters "</fipa-message>"
#define XML_AID(parts) "<agent-identifier>" parts "</agent-identifier>"

static bool read_either(slice input, arena *store, fipa_message *out, fipa_fault *fault) {
    fipa_scanner in = fipa_scan(input, fault);
    return fipa_peek(&in) == '<' ? fipa_read_xml(input, 0, store, out, fault)
                                 : fipa_read_string(&in, 0, store, out);
}

/* `wanted` is the message as Wits writes it, or the start of "line:column: cause". */
static void expect(const char *source, const char *wanted) {
    arena store = {0};
    fipa_message message;
    fipa_fault fault = {0};
    text got = {0};
    if (read_either(slice_of(source), &store, &message, &fault)) {
        fipa_write_as_string(&message, &got);
    } else {
        text_format(&got, "%u:%u: %s", fault.line, fault.column, fault.cause);
        text_cut(&got, strlen(wanted));
    }
    assert_string_equal(got.chars, wanted);
    text_free(&got);
    arena_free(&store);
}

TEST(keywords_ignore_case_order_and_spacing) {
    expect("( QUERY-REF\r\n\t:Ontology o :SENDER( Agent-Identifier :x-k v :NAME Ann@p ) )",
           "(query-ref :sender (agent-identifier :name Ann@p :X-k v) :ontology o)");
}

TEST(a_quote_is_the_only_escape) {
    expect("(inform :content \"a\\n \\\\\" \n\")", "(inform :content \"a\\n \\\\\" \n\")");
    expect("(inform :content #7\"é) \"\"\\ :language #0\")",
           "(inform :content #7\"é) \"\"\\ :language \"\")");
    expect("(inform :content #3\"abc)", "(inform :content \"abc\")");
}

TEST(what_jade_accepts_is_read) {
    expect("(inform :content word :reply-with @a)",
           "(inform :content \"word\" :reply-with \"@a\")");
    expect("(inform :content \"a\\\" :language b)", "(inform :content #2\"a\\ :language b)");
    expect("(inform :language a :X-k 1 :receiver (set " AID("a") ") :language b :X-k v"
                                                                 " :receiver (set))",
           "(inform :language b :X-k v)");
    expect("(inform :ontology (b \"c d\" 3 (e) ()))", "(inform :ontology \"(b c d 3 (e ) () )\")");
    expect("(inform :sender (agent-identifier :name a :addresses (sequence \"x://b\" y://c)))",
           "(inform :sender (agent-identifier :name a :addresses (sequence x://b y://c)))");
    expect("(inform :protocol \"p\")) trailing", "(inform :protocol p)");
}

TEST(what_jade_could_not_read_back_is_read_and_quoted) {
    expect("(inform :language café :reply-with 1d :in-reply-to 007)",
           "(inform :language \"café\" :reply-with \"1d\" :in-reply-to \"007\")");
}

TEST(base64_content_is_bytes) {
    expect("(inform :content \"AP\r\n8\" :X-JADE-Encoding base64 :X-k v)",
           "(inform :X-JADE-Encoding Base64 :content \"AP8=\" :X-k v)");
    expect("(inform :X-JADE-Encoding Base64)", "(inform :X-JADE-Encoding Base64)");
    expect("(inform :X-JADE-Encoding Base64 :content \"a-b\")", "1:42: the content is not Base64");
    expect("(inform :X-JADE-Encoding Base64 :content a)", "1:42: the content is not Base64");
}

TEST(a_malformed_string_says_where_and_why) {
    expect("inform", "1:1: unexpected 'inform'; expected a message");
    expect("(infrom)", "1:2: unknown performative 'infrom'; did you mean 'inform'?");
    expect("(inform :language é :mood ok)", "1:21: unknown parameter 'mood'; begin a name");
    expect("(inform\n  :content (a b))", "2:12: unexpected '('; expected the content, in double");
    expect("(inform :content \"a)", "1:18: this string never ends");
    expect("(inform :content a b)", "1:20: unexpected 'b'; expected a :parameter or )");
    expect("(inform :content a", "1:19: the text ends too soon");
    expect("(inform :content #99999999999999999999999\"a)", "1:18: only 2 bytes follow");
    expect("(inform :content #a)", "1:18: only a counted string");
    expect("(inform :content \x01)", "1:18: control byte 0x01");
    expect("(inform :language)", "1:18: unexpected ')'; expected the parameter's value");
    expect("(inform :protocol \"a b\")", "1:19: the protocol 'a b' is not one word");
    expect("(inform :reply-by 20230229T000000000Z)", "1:19: '20230229T000000000Z' is no date");
    expect("(inform :X- a)", "1:9: 'X-' cannot name a parameter");
    expect("(inform :sender ann)", "1:17: unexpected 'ann'; expected (agent-identifier");
    expect("(inform :sender (agent-identifier))", "1:17: this agent has no name");
    expect("(inform :sender (agent-identifier :nom a))", "1:35: an agent has no :nom");
    expect("(inform :receiver " AID("a") ")", "1:19: unexpected '('; expected (set");
}

TEST(xml_is_read_in_each_of_its_spellings) {
    expect("<?xml version='1.0'?><!DOCTYPE fipa-message SYSTEM 'acl.dtd'>"
           "<fipa-message act='CFP' conversation-id='c1'><language>\n a\n</language>"
           "<ontology href='o?a&amp;b'/><content> <![CDATA[<a>]]>&#233;</content>"
           "<reply-by time='20240229T120000000Z'/><user-defined href='k'>v</user-defined>"
           "</fipa-message>",
           "(cfp :content \" <a>é\" :language a :ontology o?a&b :conversation-id c1"
           " :reply-by 20240229T120000000Z :X-k v)");
    expect(XML("<receiver>" XML_AID("<name id='a'/>") XML_AID(
               "<name refid='b'/>") "</receiver>"
                                    "<receiver>" XML_AID("<name>c</name>") "</receiver>"),
           "(inform :receiver (set " AID("a") " " AID("b") " " AID("c") "))");
}

TEST(malformed_xml_says_where_and_why) {
    expect("<message/>", "1:1: unexpected <message>; expected <fipa-message>");
    expect("<fipa-message/>", "1:1: the message has no performative");
    expect(XML("<!-- <a> --><contnet/>"), "2:13: unknown parameter 'contnet'; did you mean");
    expect(XML("<content><a/></content>"), "2:10: unexpected <a>; expected text");
    expect(XML("<content>a</contents>"), "2:22: malformed XML: Opening and ending tag mismatch");
    expect(XML("<sender>ann</sender>"), "2:1: unexpected text in <sender>");
    expect(XML("<sender><a/><b/></sender>"), "2:13: unexpected <b>; expected only one sender");
    expect(XML("<sender>" XML_AID("") "</sender>"), "2:9: this agent has no name");
    expect(XML("<user-defined>v</user-defined>"), "2:1: this parameter has no name");
    expect(XML("<user-defined href='a b'/>"), "2:1: 'X-a b' cannot name a parameter");
}

TEST(input_past_a_limit_is_refused) {
    expect_repeated(expect, "(inform :language", "\n(", 100000,
                    "34:1: this is nested deeper than 32");
    expect_repeated(expect, "(inform :sender", "\n(agent-identifier :resolvers (sequence", 10000,
                    "34:1: resolvers are nested deeper than 32");
    expect_repeated(expect, "(inform", "\n:X-%d v", 10000, "130:1: over 128 X- parameters");
    expect_repeated(expect, "(inform", " :language a", FIPA_MAX_BYTES / 12 + 1,
                    "1:1: the text is longer");
}

TEST(a_fault_leaves_the_parameters_before_it) {
    arena store = {0};
    fipa_message message;
    assert_false(read_either(slice_of("(request :sender " AID("ann") " :reply-with r :oops 1)"),
                             &store, &message, &(fipa_fault){0}));
    assert_true(slice_is(message.sender->name, "ann"));
    assert_true(slice_is(message.labels[FIPA_REPLY_WITH], "r"));
    arena_free(&store);
}

static slice hostile_word(random_stream *random, arena *store) {
    for (;;) {
        slice word = hostile_text(random, store);
        size_t length = 0;
        while (fipa_is_word_byte(word.chars[length]))
            length++;
        if (length)
            return (slice){word.chars, length};
    }
}

static fipa_item *hostile_items(random_stream *random, bool have_keys, arena *store) {
    fipa_item *first = NULL;
    for (uint64_t count = random_below(random, 3); count > 0; count--) {
        fipa_item item = {.value = hostile_text(random, store), .next = first};
        if (have_keys)
            item.key = hostile_word(random, store);
        if (!have_keys || !first || !slice_equal(first->key, item.key))
            first = arena_copy(store, &item, sizeof item);
    }
    return first;
}

static fipa_agent *hostile_agents(random_stream *random, uint64_t most, arena *store) {
    fipa_agent *first = NULL;
    for (uint64_t count = random_below(random, most + 1); count > 0; count--) {
        fipa_agent agent = {.name = hostile_text(random, store), .next = first};
        agent.addresses = hostile_items(random, false, store);
        agent.user = hostile_items(random, true, store);
        agent.resolvers = hostile_agents(random, most - 1, store);
        first = arena_copy(store, &agent, sizeof agent);
    }
    return first;
}

static fipa_message hostile_message(random_stream *random, arena *store) {
    fipa_message made = {.performative = random_below(random, ACL_PERFORMATIVE_COUNT)};
    made.sender = hostile_agents(random, 1, store);
    made.receivers = hostile_agents(random, 3, store);
    made.reply_to = hostile_agents(random, 2, store);
    made.user = hostile_items(random, true, store);
    if (random_below(random, 8))
        made.content = hostile_text(random, store);
    made.content_is_bytes = made.content.chars && random_below(random, 4) == 0;
    made.has_reply_by = random_below(random, 2);
    made.reply_by = made.has_reply_by ? (int64_t)random_below(random, 1ULL << 44) : 0;
    for (fipa_label label = 0; label < FIPA_LABEL_COUNT; label++)
        if (random_below(random, 2))
            made.labels[label] =
                (label == FIPA_PROTOCOL ? hostile_word : hostile_text)(random, store);
    return made;
}

static bool same_slice(slice left, slice right) {
    return !left.chars == !right.chars && slice_equal(left, right);
}

static bool same_items(const fipa_item *left, const fipa_item *right) {
    if (!left || !right)
        return left == right;
    return same_slice(left->key, right->key) && same_slice(left->value, right->value) &&
           same_items(left->next, right->next);
}

static bool same_agents(const fipa_agent *left, const fipa_agent *right) {
    if (!left || !right)
        return left == right;
    return same_slice(left->name, right->name) && same_items(left->addresses, right->addresses) &&
           same_items(left->user, right->user) && same_agents(left->resolvers, right->resolvers) &&
           same_agents(left->next, right->next);
}

static bool same_message(const fipa_message *left, const fipa_message *right) {
    for (fipa_label label = 0; label < FIPA_LABEL_COUNT; label++)
        if (!same_slice(left->labels[label], right->labels[label]))
            return false;
    return left->performative == right->performative && same_agents(left->sender, right->sender) &&
           same_agents(left->receivers, right->receivers) &&
           same_agents(left->reply_to, right->reply_to) &&
           same_slice(left->content, right->content) &&
           left->content_is_bytes == right->content_is_bytes &&
           left->has_reply_by == right->has_reply_by && left->reply_by == right->reply_by &&
           same_items(left->user, right->user);
}

TEST(any_message_survives_each_representation) {
    random_stream random = random_start(1, "message");
    for (int trial = 0; trial < 6000; trial++) {
        arena store = {0};
        fipa_message sent = hostile_message(&random, &store), got;
        fipa_fault fault = {0};
        text written = {0};
        (trial % 2 ? fipa_write_as_xml : fipa_write_as_string)(&sent, &written);
        if (!read_either(slice_of_text(&written), &store, &got, &fault) ||
            !same_message(&sent, &got))
            fail_msg("trial %d: %s\n%s", trial, fault.cause, written.chars);
        text_free(&written);
        arena_free(&store);
    }
}

TEST(one_buffer_holds_many_messages) {
    random_stream random = random_start(1, "batch");
    arena store = {0};
    fipa_message sent[200], got;
    text batch = {0};
    for (size_t i = 0; i < count_of(sent); i++) {
        sent[i] = hostile_message(&random, &store);
        fipa_write_as_string(&sent[i], &batch);
        text_add(&batch, i % 2 ? "\n" : "");
    }
    fipa_fault fault = {0};
    fipa_scanner in = fipa_scan(slice_of_text(&batch), &fault);
    for (size_t i = 0; i < count_of(sent); i++)
        assert_true(fipa_read_string(&in, 0, &store, &got) && same_message(&sent[i], &got));
    assert_int_equal(fipa_peek(&in), -1);
    text_free(&batch);
    arena_free(&store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keywords_ignore_case_order_and_spacing),
        cmocka_unit_test(a_quote_is_the_only_escape),
        cmocka_unit_test(what_jade_accepts_is_read),
        cmocka_unit_test(what_jade_could_not_read_back_is_read_and_quoted),
        cmocka_unit_test(base64_content_is_bytes),
        cmocka_unit_test(a_malformed_string_says_where_and_why),
        cmocka_unit_test(xml_is_read_in_each_of_its_spellings),
        cmocka_unit_test(malformed_xml_says_where_and_why),
        cmocka_unit_test(input_past_a_limit_is_refused),
        cmocka_unit_test(a_fault_leaves_the_parameters_before_it),
        cmocka_unit_test(any_message_survives_each_representation),
        cmocka_unit_test(one_buffer_holds_many_messages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
