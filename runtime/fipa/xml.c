#include "runtime/fipa/xml.h"

#include <libxml/parser.h>
#include <stdlib.h>

#include "runtime/late.h"

#define xmlCreateIOParserCtxt LATE(XML_SONAME, xmlCreateIOParserCtxt)
#define xmlCtxtUseOptions LATE(XML_SONAME, xmlCtxtUseOptions)
#define xmlDictGetUsage LATE(XML_SONAME, xmlDictGetUsage)
#define xmlDictSetLimit LATE(XML_SONAME, xmlDictSetLimit)
#define xmlFreeParserCtxt LATE(XML_SONAME, xmlFreeParserCtxt)
#define xmlInitParser LATE(XML_SONAME, xmlInitParser)
#define xmlParseDocument LATE(XML_SONAME, xmlParseDocument)
#define xmlResetLastError LATE(XML_SONAME, xmlResetLastError)
#define xmlSetStructuredErrorFunc LATE(XML_SONAME, xmlSetStructuredErrorFunc)
#define xmlStopParser LATE(XML_SONAME, xmlStopParser)
#define xmlStrlen LATE(XML_SONAME, xmlStrlen)
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the library's names */
#define __xmlStructuredError LATE(XML_SONAME, __xmlStructuredError)
#define __xmlStructuredErrorContext LATE(XML_SONAME, __xmlStructuredErrorContext)
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

typedef struct {
    xml_node *element, **last_link;
    int namespaces; /* in scope */
} open_element;

typedef struct {
    xml_reader *reader;
    slice input;
    size_t given; /* how much of it libxml2 has */
    xmlParserCtxtPtr parser;
    const char *cursor; /* past the start of the last tag that was found */
    text pending;
    uint32_t depth;
    open_element open[XML_MAX_DEPTH + 1];
} tree_builder;

static bool begins_at(const char *at, const char *end, const char *keyword) {
    return slice_begins((slice){at, (size_t)(end - at)}, keyword);
}

/* The next start tag, or `end`. libxml2 tells only where a tag ends. */
static const char *find_tag(const char *at, const char *end) {
    while ((at = memchr(at, '<', (size_t)(end - at)))) {
        const char *closing = begins_at(at, end, "<!--")        ? "-->"
                              : begins_at(at, end, "<![CDATA[") ? "]]>"
                              : begins_at(at, end, "<?")        ? "?>"
                                                                : NULL;
        if (!closing && !begins_at(at, end, "</") && !begins_at(at, end, "<!"))
            return at;
        for (at++; closing && at < end && !begins_at(at, end, closing);)
            at++;
    }
    return end;
}

static bool opens_value(const char *at, const char *end) {
    while (at < end && fipa_is_space(*at))
        at++;
    return at < end && (*at == '"' || *at == '\'');
}

/* libxml2 compares each attribute of a tag with every other before it reports any. */
static bool check_attribute_counts(const xml_reader *self, slice input) {
    const char *tag = NULL, *end = input.chars + input.length;
    char quote = 0;
    uint32_t count = 0;
    for (const char *at = input.chars; at < end; at++) {
        if (*at == '<') {
            tag = begins_at(at, end, "<!") ? NULL : at;
            quote = 0;
            count = 0;
        } else if (quote) {
            quote = (char)(*at == quote ? 0 : quote);
        } else if (*at == '>') {
            tag = NULL;
        } else if (tag && (*at == '"' || *at == '\'')) {
            quote = *at;
        } else if (tag && *at == '=' && opens_value(at + 1, end) && ++count > XML_MAX_ATTRIBUTES) {
            return fipa_fail(self->fault, self->start, tag,
                             "this element has over %d attributes; use fewer", XML_MAX_ATTRIBUTES);
        }
    }
    return true;
}

static void refuse(tree_builder *self, const char *at, const char *format, ...) PRINTF_LIKE(3, 4);

static void refuse(tree_builder *self, const char *at, const char *format, ...) {
    va_list args;
    va_start(args, format);
    fipa_fail_list(self->reader->fault, self->reader->start, at, format, args);
    va_end(args);
    xmlStopParser(self->parser);
}

static void on_doctype(void *context, const xmlChar *name, const xmlChar *public_id,
                       const xmlChar *system_id) {
    (void)name, (void)public_id, (void)system_id;
    tree_builder *self = context;
    if (*self->parser->input->cur != '[')
        return;
    const char *at = self->input.chars, *end = at + self->input.length;
    while (at < end && !begins_at(at, end, "<!DOCTYPE"))
        at++;
    refuse(self, at, "entities and other declarations are never read; remove the DOCTYPE's [...]");
}

/* The scans above read the input as ASCII. */
static void on_document(void *context) {
    tree_builder *self = context;
    const xmlCharEncodingHandler *decoder = self->parser->input->buf->encoder;
    slice name = slice_of(decoder ? decoder->name : "UTF-8");
    if (!slice_is(name, "UTF-8") && !slice_is(name, "ISO-8859-1") && !slice_is(name, "US-ASCII") &&
        !slice_is(name, "ASCII"))
        refuse(self, self->input.chars, "the XML is in %s; send it in UTF-8", fipa_shown(name));
}

static const char *copy_name(tree_builder *self, const xmlChar *name, const char *likely) {
    const char *chars = name ? (const char *)name : "";
    return likely && strcmp(chars, likely) == 0 ? likely
                                                : arena_copy_string(self->reader->store, chars);
}

static xml_node *new_node(tree_builder *self, const xmlChar *space, const xmlChar *name) {
    const xml_node *parent = self->open[self->depth].element;
    xml_node *node = arena_new(self->reader->store, xml_node, 1);
    node->space = copy_name(self, space, parent ? parent->space : NULL);
    node->name = copy_name(self, name, NULL);
    node->value = slice_of("");
    node->at = self->cursor - 1;
    return node;
}

/* While it expands no entities, libxml2 gives each & of an attribute as &#38;. */
static slice copy_attribute(tree_builder *self, const char *at, const char *end) {
    char *chars = arena_alloc(self->reader->store, (size_t)(end - at));
    size_t length = 0;
    for (; at < end; at += begins_at(at, end, "&#38;") ? strlen("&#38;") : 1)
        chars[length++] = *at;
    return (slice){chars, length};
}

static void add_attributes(tree_builder *self, xml_node *element, int count, const xmlChar **all) {
    enum { NAME, PREFIX, SPACE, VALUE, VALUE_END, STRIDE };
    xml_node **link = &element->attributes;
    for (int i = 0; i < count; i++, all += STRIDE) {
        *link = new_node(self, all[SPACE], all[NAME]);
        (*link)->value =
            copy_attribute(self, (const char *)all[VALUE], (const char *)all[VALUE_END]);
        link = &(*link)->next;
    }
}

static void drop_spacing(tree_builder *self) {
    const xml_node *parent = self->open[self->depth].element;
    if (parent && slice_trimmed(slice_of_text(&self->pending)).length)
        refuse(self, parent->at, "<%s> holds both text and elements; write a < in text as &lt;",
               fipa_shown(slice_of(parent->name)));
    text_cut(&self->pending, 0);
}

static bool are_short(int count, const xmlChar **namespaces) {
    for (int i = 0; i < count; i++)
        if (xmlStrlen(namespaces[2 * i + 1]) > XML_MAX_NAMESPACE_BYTES)
            return false;
    return true;
}

static void on_start(void *context, const xmlChar *name, const xmlChar *prefix,
                     const xmlChar *space, int namespace_count, const xmlChar **namespaces,
                     int attribute_count, int defaulted_count, const xmlChar **attributes) {
    (void)prefix, (void)defaulted_count;
    tree_builder *self = context;
    const char *end = self->input.chars + self->input.length, *tag = find_tag(self->cursor, end);
    self->cursor = tag < end ? tag + 1 : end;
    open_element *parent = &self->open[self->depth];
    int in_scope = parent->namespaces + namespace_count;
    if (self->depth == XML_MAX_DEPTH)
        refuse(self, tag, "this element is nested deeper than %d; flatten it", XML_MAX_DEPTH);
    else if (in_scope > XML_MAX_NAMESPACES || !are_short(namespace_count, namespaces))
        refuse(self, tag, "over %d namespaces, or one of over %d bytes; use fewer or shorter ones",
               XML_MAX_NAMESPACES, XML_MAX_NAMESPACE_BYTES);
    else
        drop_spacing(self);
    if (self->reader->fault->line) {
        xmlStopParser(self->parser);
        return;
    }
    xml_node *element = new_node(self, space, name);
    add_attributes(self, element, attribute_count, attributes);
    *parent->last_link = element;
    parent->last_link = &element->next;
    self->open[++self->depth] = (open_element){element, &element->children, in_scope};
}

static void on_end(void *context, const xmlChar *name, const xmlChar *prefix,
                   const xmlChar *space) {
    (void)name, (void)prefix, (void)space;
    tree_builder *self = context;
    if (self->reader->fault->line)
        return;
    xml_node *element = self->open[self->depth].element;
    size_t length = self->pending.length;
    if (element->children)
        drop_spacing(self);
    else
        element->value =
            (slice){arena_string(self->reader->store, self->pending.chars, length), length};
    text_cut(&self->pending, 0);
    self->depth--;
}

static void on_text(void *context, const xmlChar *chars, int length) {
    tree_builder *self = context;
    text_add_bytes(&self->pending, (const char *)chars, (size_t)length);
}

/* After an error libxml2 reports no more elements but reads on, past our limits, so the input ends
 * there. */
static int give_input(void *context, char *buffer, int room) {
    tree_builder *self = context;
    size_t left = self->reader->fault->line ? 0 : self->input.length - self->given;
    size_t count = left < (size_t)room ? left : (size_t)room;
    memcpy(buffer, self->input.chars + self->given, count);
    self->given += count;
    return (int)count;
}

static void on_error(void *context, const xmlError *error) {
    tree_builder *self = context;
    fipa_fault *fault = self->reader->fault;
    if (fault->line || error->code == XML_WAR_NS_URI ||
        (error->level < XML_ERR_ERROR && error->code != XML_WAR_UNDECLARED_ENTITY))
        return;
    const char *message = error->message ? error->message : "";
    size_t length = strcspn(message, "\n");
    slice words = {message, length < 160 ? length : 160};
    while (!slice_is_utf8(words))
        words.length--;
    if (xmlDictGetUsage(self->parser->dict) > XML_MAX_NAME_BYTES &&
        error->code == XML_ERR_NO_MEMORY)
        fipa_fail(fault, message, message, "over %d KiB of different XML names; use fewer",
                  XML_MAX_NAME_BYTES >> 10);
    else
        fipa_fail(fault, message, message, "malformed XML: %.*s", (int)words.length, words.chars);
    fault->line = error->line > 0 ? (uint32_t)error->line : 1;
    fault->column = error->int2 > 0 ? (uint32_t)error->int2 : 1;
}

/* With no handler that loads a DTD or looks up an entity, libxml2 does neither. */
static const xmlSAXHandler handlers = {
    .initialized = XML_SAX2_MAGIC,
    .startDocument = on_document,
    .internalSubset = on_doctype,
    .startElementNs = on_start,
    .endElementNs = on_end,
    .characters = on_text,
    .ignorableWhitespace = on_text,
    .cdataBlock = on_text,
    .serror = (xmlStructuredErrorFunc)on_error, /* its error is const only from 2.12 on */
};

static void parse(tree_builder *self) {
    xmlInitParser();
    self->parser =
        xmlCreateIOParserCtxt(NULL, NULL, give_input, NULL, self, XML_CHAR_ENCODING_NONE);
    if (!self->parser)
        abort();
    /* HUGE lifts libxml2's own limit on depth, which is below XML_MAX_DEPTH. */
    xmlCtxtUseOptions(self->parser, XML_PARSE_NONET | XML_PARSE_HUGE);
    xmlDictSetLimit(self->parser->dict, XML_MAX_NAME_BYTES); /* its table of names stops growing */
    *self->parser->sax = handlers;
    self->parser->userData = self;
    /* Errors in decoding go to the thread's handler, which would print them. */
    xmlStructuredErrorFunc outer = xmlStructuredError;
    void *outer_context = xmlStructuredErrorContext;
    xmlSetStructuredErrorFunc(self, handlers.serror);
    xmlParseDocument(self->parser);
    xmlSetStructuredErrorFunc(outer_context, outer);
    xmlFreeParserCtxt(self->parser);
    xmlResetLastError();
}

static bool load_library(xml_reader *self) {
    static atomic_bool is_loaded; /* spares each message the loader's lock */
    text why = {0};
    if (!is_loaded && late_load(XML_SONAME, &why))
        is_loaded = true;
    if (why.length)
        fipa_fail(self->fault, self->start, self->start, "%s", why.chars);
    text_free(&why);
    return is_loaded;
}

const xml_node *xml_read(xml_reader *self, slice input) {
    if (!fipa_check_size(input, self->fault))
        return NULL;
    input = slice_without_bom(input);
    self->start = input.chars;
    slice document = slice_trimmed(input);
    const char *nul = document.length ? memchr(document.chars, 0, document.length) : NULL;
    if (nul || !slice_begins(document, "<")) {
        fipa_fail(self->fault, self->start, nul ? nul : document.chars,
                  "this is not XML in UTF-8; it must begin with < and hold no NUL byte");
        return NULL;
    }
    if (!check_attribute_counts(self, input) || !load_library(self))
        return NULL;
    xml_node *root = NULL;
    /* XML allows no space before its declaration, but a quoted content often has some. */
    tree_builder builder = {self, slice_begins(document, "<?xml") ? document : input,
                            .cursor = input.chars, .open = {{.last_link = &root}}};
    parse(&builder);
    text_free(&builder.pending);
    if (!root)
        fipa_fail(self->fault, self->start, self->start, "the XML has no element; add one");
    return self->fault->line ? NULL : root;
}

bool xml_is(const xml_node *node, const char *space, const char *name) {
    return slice_is(slice_of(node->name), name) && (!space || strcmp(node->space, space) == 0);
}

const xml_node *xml_find(const xml_node *first, const char *space, const char *name) {
    for (const xml_node *node = first; node; node = node->next)
        if (xml_is(node, space, name))
            return node;
    return NULL;
}
