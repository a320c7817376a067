/* Any bytes as the text of an element or an attribute, and back. */
#include "runtime/fipa/base64.h"
#include "runtime/fipa/xml.h"

#define DATA_URI "data:;base64,"

static bool fits_xml(slice value) {
    for (size_t at = 0; at < value.length; at++) {
        slice rest = slice_from(value, at);
        if ((unsigned char)*rest.chars < ' ' && !fipa_is_space(*rest.chars))
            return false;
        if (*rest.chars == '\xef' &&
            (slice_begins(rest, "\xef\xbf\xbe") || slice_begins(rest, "\xef\xbf\xbf")))
            return false;
    }
    return slice_is_utf8(value) && !slice_begins(value, DATA_URI);
}

static const char *escape_of(char byte, bool in_attribute) {
    switch (byte) {
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '&':
        return "&amp;";
    case '\r':
        return "&#13;";
    case '"':
        return in_attribute ? "&quot;" : NULL;
    case '\n':
        return in_attribute ? "&#10;" : NULL;
    case '\t':
        return in_attribute ? "&#9;" : NULL;
    default:
        return NULL;
    }
}

static void write_value(slice value, bool in_attribute, text *out) {
    if (!fits_xml(value)) {
        text_add(out, DATA_URI);
        base64_write(value, out);
        return;
    }
    size_t from = 0;
    for (size_t at = 0; at < value.length; at++) {
        const char *escape = escape_of(value.chars[at], in_attribute);
        if (!escape)
            continue;
        text_add_bytes(out, value.chars + from, at - from);
        text_add(out, escape);
        from = at + 1;
    }
    if (from < value.length)
        text_add_bytes(out, value.chars + from, value.length - from);
}

void xml_write_text(slice value, text *out) {
    write_value(value, false, out);
}

void xml_write_attribute(slice value, text *out) {
    write_value(value, true, out);
}

slice xml_bytes(const xml_reader *self, slice value) {
    if (!slice_begins(value, DATA_URI))
        return value;
    slice bytes = base64_read(slice_from(value, strlen(DATA_URI)), self->store);
    return bytes.chars ? bytes : value;
}
