#include "runtime/outsiders/letter.h"

#include "runtime/fipa/dates.h"
#include "runtime/fipa/parameters.h"
#include "runtime/fipa/xml.h"
#include "runtime/system.h"

#define DATA_FORMS "jabber:x:data"
#define SPADE_TITLE "spade:x:metadata"
#define SPADE_THREAD "_thread_node"
#define METADATA_START "<x xmlns='" DATA_FORMS "' type='form'><title>" SPADE_TITLE "</title>"

static slice text_of_child(const stanza *element, const char *name) {
    const char *found = stanza_text(stanza_child(element, name, NULL));
    return slice_of(*found ? found : NULL);
}

static const stanza *metadata_of(const stanza *element) {
    const stanza *form = stanza_child(element, "x", DATA_FORMS);
    while (form && !slice_is(text_of_child(form, "title"), SPADE_TITLE))
        form = stanza_next(form, "x", DATA_FORMS);
    return form;
}

#define each_field(field, form)                                          \
    for (const stanza *field = stanza_child(form, "field", NULL); field; \
         field = stanza_next(field, "field", NULL))

static slice field_named(const stanza *form, const char *name) {
    each_field(field, form) {
        if (slice_is(slice_of(stanza_attribute(field, "var")), name))
            return text_of_child(field, "value");
    }
    return (slice){0};
}

static fipa_agent *agent_named(slice name, arena *store) {
    fipa_agent *named = arena_new(store, fipa_agent, 1);
    named->name = slice_trimmed(name);
    return named;
}

/* SPADE's programs keep keys of their own there, which mean nothing to an NPC. */
static void read_field(fipa_draft *draft, const char *key, slice value) {
    fipa_parameter which = fipa_parameter_named(slice_of(key));
    if (which == FIPA_SENDER)
        draft->message->sender = agent_named(value, draft->store);
    else if (which == FIPA_RECEIVER)
        draft->message->receivers = agent_named(value, draft->store);
    else if (which == FIPA_REPLY_TO)
        draft->message->reply_to = agent_named(value, draft->store);
    else if (which != FIPA_CONTENT && which != FIPA_UNKNOWN)
        fipa_draft_set(draft, draft->start, which, value);
}

static void read_metadata(const stanza *form, slice body, fipa_draft *draft) {
    slice performative = field_named(form, "performative");
    if (performative.chars)
        fipa_draft_set_performative(draft, draft->start, performative);
    draft->message->content = body.chars ? body : slice_of("");
    each_field(field, form) {
        slice value = text_of_child(field, "value");
        if (value.chars)
            read_field(draft, stanza_attribute(field, "var"), value);
    }
}

/* Content in SL begins with two parentheses, and content in RDF is no fipa-message. */
static letter_form form_of(slice body, const stanza *metadata) {
    if (!body.chars || field_named(metadata, "performative").chars)
        return LETTER_SPADE;
    fipa_fault ignored = {0};
    fipa_scanner in = fipa_scan(body, &ignored);
    if (fipa_peek(&in) == '<' && strstr(body.chars, "<fipa-message"))
        return LETTER_XML;
    return fipa_take(&in, '(') && fipa_peek(&in) != '(' ? LETTER_STRING : LETTER_SPADE;
}

bool letter_read(const stanza *element, arena *store, letter *out, fipa_fault *fault) {
    const stanza *metadata = metadata_of(element);
    slice body = text_of_child(element, "body");
    if (!body.chars && !metadata)
        return false;
    *out = (letter){.form = form_of(body, metadata), .message.performative = ACL_INFORM};
    out->thread = field_named(metadata, SPADE_THREAD);
    if (!out->thread.chars)
        out->thread = text_of_child(element, "thread");
    if (out->form == LETTER_SPADE) {
        read_metadata(metadata, body,
                      &(fipa_draft){&out->message, store, wall_clock_ms(), fault, .start = ""});
        return true;
    }
    if (out->form == LETTER_XML) {
        fipa_read_xml(body, wall_clock_ms(), store, &out->message, fault);
    } else {
        fipa_scanner in = fipa_scan(body, fault);
        if (fipa_read_string(&in, wall_clock_ms(), store, &out->message) && fipa_peek(&in) >= 0)
            fipa_fail_at(&in, in.at, "more follows the message; send each in a stanza of its own");
    }
    slice receiver = field_named(metadata, "receiver");
    if (!out->message.receivers && receiver.chars)
        out->message.receivers = agent_named(receiver, store);
    return true;
}

static void write_element(const char *name, slice value, text *out) {
    text_format(out, "<%s>", name);
    xml_write_text(value, out);
    text_format(out, "</%s>", name);
}

static void write_field(const char *key, slice value, text *out) {
    if (!value.length)
        return;
    text_add(out, "<field type='text-single'");
    stanza_write_attribute("var", key, out);
    text_add(out, ">");
    write_element("value", value, out);
    text_add(out, "</field>");
}

static void write_metadata(const letter *sent, text *scratch, text *out) {
    const fipa_message *message = &sent->message;
    text_add(out, METADATA_START);
    write_field("performative", slice_of(acl_performative_name(message->performative)), out);
    write_field("sender", message->sender->name, out);
    write_field("receiver", message->receivers->name, out);
    if (message->reply_to)
        write_field("reply-to", message->reply_to->name, out);
    for (fipa_label each = 0; each < FIPA_LABEL_COUNT; each++)
        write_field(fipa_label_name(each), message->labels[each], out);
    if (message->has_reply_by) {
        fipa_write_date(message->reply_by, scratch);
        write_field("reply-by", slice_of_text(scratch), out);
    }
    for (const fipa_item *user = message->user; user; user = user->next) {
        text_cut(scratch, 0);
        text_format(scratch, "X-%.*s", (int)user->key.length, user->key.chars);
        write_field(scratch->chars, user->value, out);
    }
    write_field(SPADE_THREAD, sent->thread, out);
    text_add(out, "</x>");
}

void letter_write(const letter *sent, const char *address, const char *id, text *out) {
    text scratch = {0};
    text_add(out, "<message type='chat'");
    stanza_write_attribute("to", address, out);
    stanza_write_attribute("id", id, out);
    text_add(out, ">");
    if (sent->form == LETTER_SPADE) {
        write_element("body", sent->message.content.chars ? sent->message.content : slice_of(""),
                      out);
        write_metadata(sent, &scratch, out);
    } else {
        (sent->form == LETTER_XML ? fipa_write_as_xml : fipa_write_as_string)(&sent->message,
                                                                              &scratch);
        write_element("body", slice_of_text(&scratch), out);
        /* SPADE finds a thread only in its own form. */
        if (sent->thread.length) {
            write_element("thread", sent->thread, out);
            text_add(out, METADATA_START);
            write_field(SPADE_THREAD, sent->thread, out);
            text_add(out, "</x>");
        }
    }
    text_add(out, "</message>");
    text_free(&scratch);
}
