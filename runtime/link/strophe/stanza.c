#include "runtime/link/stanza.h"

#include <stdlib.h>

#include "runtime/fipa/xml.h"
#include "runtime/link/strophe/library.h"

static xmpp_stanza_t *raw(const stanza *element) {
    return (xmpp_stanza_t *)element;
}

static bool same(const char *found, const char *wanted) {
    return found && strcmp(found, wanted) == 0;
}

bool stanza_is(const stanza *element, const char *name, const char *space) {
    return element && same(xmpp_stanza_get_name(raw(element)), name) &&
           (!space || same(xmpp_stanza_get_ns(raw(element)), space));
}

const char *stanza_attribute(const stanza *element, const char *name) {
    const char *value = element ? xmpp_stanza_get_attribute(raw(element), name) : NULL;
    return value ? value : "";
}

bool stanza_has(const stanza *element, const char *name, const char *value) {
    return same(stanza_attribute(element, name), value);
}

uint64_t stanza_number(const stanza *element, const char *name) {
    return strtoull(stanza_attribute(element, name), NULL, 10);
}

static const stanza *first_from(xmpp_stanza_t *at, const char *name, const char *space) {
    while (at && !stanza_is((stanza *)at, name, space))
        at = xmpp_stanza_get_next(at);
    return (stanza *)at;
}

const stanza *stanza_child(const stanza *element, const char *name, const char *space) {
    return element ? first_from(xmpp_stanza_get_children(raw(element)), name, space) : NULL;
}

const stanza *stanza_next(const stanza *element, const char *name, const char *space) {
    return element ? first_from(xmpp_stanza_get_next(raw(element)), name, space) : NULL;
}

const char *stanza_text(const stanza *element) {
    xmpp_stanza_t *first = element ? xmpp_stanza_get_children(raw(element)) : NULL;
    const char *found = first ? xmpp_stanza_get_text_ptr(first) : NULL;
    return found ? found : "";
}

const char *stanza_sender(const stanza *element, text *out) {
    const char *address = stanza_attribute(element, "from");
    size_t length = strcspn(address, "/");
    text_cut(out, 0);
    text_add_bytes(out, address, length);
    for (size_t at = 0; at < length; at++)
        out->chars[at] = ascii_lower(address[at]);
    return address + length + (address[length] == '/');
}

void stanza_write_attribute(const char *name, const char *value, text *out) {
    text_format(out, " %s=\"", name);
    xml_write_attribute(slice_of(value), out);
    text_add(out, "\"");
}
