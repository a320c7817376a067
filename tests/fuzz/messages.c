/* ACL, its content, and the batches in which it travels. What is read must read back. */
#include "runtime/content.h"
#include "runtime/link/channel.h"
#include "runtime/platform/wire.h"
#include "tests/fuzz/targets.h"

static bool is_xml(slice input) {
    return slice_begins(slice_trimmed(slice_without_bom(input)), "<");
}

static bool read_message(slice input, arena *store, fipa_message *out, fipa_fault *fault) {
    if (is_xml(input))
        return fipa_read_xml(input, 0, store, out, fault);
    fipa_scanner in = fipa_scan(input, fault);
    return fipa_read_string(&in, 0, store, out);
}

static void check_message(const fipa_message *message,
                          void (*write)(const fipa_message *message, text *out), arena *store) {
    text once = {0}, twice = {0};
    fipa_message again;
    fipa_fault fault = {0};
    write(message, &once);
    promise(read_message(slice_of_text(&once), store, &again, &fault), "%s is refused: %s",
            once.chars, fault.cause);
    write(&again, &twice);
    promise(slice_equal(slice_of_text(&once), slice_of_text(&twice)), "%s became %s", once.chars,
            twice.chars);
    promise(slice_equal(message->content, again.content), "the content of %s has changed",
            once.chars);
    text_free(&once);
    text_free(&twice);
}

void fuzz_acl(slice input) {
    arena store = {0};
    fipa_message message;
    fipa_fault fault = {0};
    if (read_message(input, &store, &message, &fault)) {
        check_message(&message, fipa_write_as_string, &store);
        check_message(&message, fipa_write_as_xml, &store);
    } else {
        promise(fault.line && *fault.cause, "a message is refused without a reason");
    }
    arena_free(&store);
}

static bool are_equal(const term *left, const term *right) {
    return left && right ? term_equal(left, right) : left == right;
}

static const term *built_in(const term_builder *terms) {
    return terms->used ? term_built(terms) : NULL;
}

static void check_content(const acl_message *message, content_language language) {
    text written = {0}, cause = {0};
    term_builder again = {0};
    content_write(language, message, NULL, &written);
    bool is_read = content_read(language, message->performative, message->is_reply,
                                text_string(&written), written.length, &again, &cause);
    promise(is_read, "%s is refused: %s", written.chars, cause.chars);
    promise(are_equal(message->content, built_in(&again)), "%s has changed", written.chars);
    term_builder_free(&again);
    text_free(&written);
}

/* The first byte chooses the speech act. */
void fuzz_content(slice input) {
    if (!input.length)
        return;
    unsigned char act = (unsigned char)*input.chars;
    slice content = slice_from(input, 1);
    acl_message message = {(act / 2) % ACL_PERFORMATIVE_COUNT, .is_reply = act % 2,
                           .sender_name = "ann", .receiver_name = "bob"};
    term_builder terms = {0};
    text cause = {0};
    bool is_read = content_read(is_xml(content) ? LANGUAGE_RDF : LANGUAGE_SL, message.performative,
                                message.is_reply, content.chars, content.length, &terms, &cause);
    promise(is_read || cause.length, "content is refused without a reason");
    if (is_read && terms.used) {
        message.content = term_built(&terms);
        check_content(&message, LANGUAGE_SL);
        check_content(&message, LANGUAGE_RDF);
    }
    term_builder_free(&terms);
    text_free(&cause);
}

static void check_wire(const acl_message *message) {
    wire writing = {0}, reading = {0};
    acl_message again;
    slice record = message->sender_name ? wire_write_mail(&writing, message)
                                        : wire_write_note(&writing, message->content);
    promise(wire_read(&reading, record, &again), "%s is refused: %s", record.chars,
            reading.fault.cause);
    promise(are_equal(message->content, again.content), "%s has changed", record.chars);
    if (message->sender_name)
        promise(slice_equal(record, wire_write_mail(&reading, &again)), "%s has changed",
                record.chars);
    wire_free(&writing);
    wire_free(&reading);
}

static void compare_record(void *context, const char *record, size_t length) {
    slice *sent = context;
    promise(sent->chars && slice_equal(*sent, (slice){record, length}), "a record has changed");
    *sent = (slice){0};
}

static void check_channel(slice record) {
    channel sending = {0}, receiving = {0};
    channel_add(&sending, record.chars, record.length);
    for (const batch *next; (next = channel_take(&sending));)
        channel_receive(&receiving, next->number, next->body.chars, compare_record, &record);
    promise(!record.chars, "a record was lost");
    channel_free(&sending);
    channel_free(&receiving);
}

static void read_record(void *context, const char *record, size_t length) {
    acl_message message;
    check_channel((slice){record, length});
    if (wire_read(context, (slice){record, length}, &message))
        check_wire(&message);
}

/* Each line is the body of a batch. */
void fuzz_batches(slice input) {
    channel line = {0};
    wire reading = {0};
    for (uint64_t number = 1; input.length; number++) {
        slice given = take_line(&input);
        text body = {0};
        text_add_bytes(&body, given.chars, given.length);
        channel_receive(&line, number, text_string(&body), read_record, &reading);
        text_free(&body);
    }
    channel_free(&line);
    wire_free(&reading);
}
