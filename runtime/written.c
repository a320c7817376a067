#include "runtime/written.h"

#include "runtime/content.h"

void written_add(term_builder *out, const char *name, slice value) {
    if (!value.chars)
        return;
    term_key(out, name);
    term_add_text(out, TERM_STRING, value.chars, value.length);
}

const char *written_parameter(const term *written, const char *name) {
    const term *value = written ? term_slot(written, name) : NULL;
    return value ? term_text(value) : NULL;
}

void written_interpret(acl_message *message, const term *given, term_builder *content,
                       term_builder *written) {
    slice chars = slice_of(written_parameter(given, "content"));
    slice ontology = slice_of(written_parameter(given, "ontology"));
    slice protocol = slice_of(written_parameter(given, "protocol"));
    content_language language = content_language_named(written_parameter(given, "language"));
    text cause = {0};
    term_open(written, "written");
    term_each (slot, given)
        term_add(written, slot);
    if (!content_read(language, message->performative, message->is_reply, chars.chars, chars.length,
                      content, &cause))
        written_add(written, "malformed", slice_of_text(&cause));
    else if (content->used)
        message->content = term_built(content);
    term_close(written);
    text_free(&cause);
    message->written = term_built(written);
    for (acl_ontology each = ONTOLOGY_LINDA; each < ONTOLOGY_COUNT; each++)
        if (slice_is(ontology, acl_ontology_name(each)))
            message->ontology = each;
    for (acl_protocol each = PROTOCOL_REQUEST; each < PROTOCOL_COUNT; each++)
        if (slice_is(protocol, acl_protocol_name(each)))
            message->protocol = each;
}
