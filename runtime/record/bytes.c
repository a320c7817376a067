/* The stored format of a term: a letter for its type, then its value.
 *
 *   i N         an integer, with its sign in the lowest bit
 *   f 8 BYTES   an IEEE 754 double, lowest byte first
 *   s t v       a symbol, string or variable: N, then that many bytes
 *   ( NAME 0    a compound: its children, then )
 *   [           a list: its children, then )
 *   : NAME 0    a slot: its one value
 *
 * N is unsigned LEB128. */
#include <string.h>

#include "runtime/record.h"

enum {
    LONGEST_NUMBER = 10,
    /* A record nests authors' terms, each as deep as a builder allows, inside its own frames. */
    DEEPEST = 8 * TERM_MAX_DEPTH,
};

static char *put_number(char *at, uint64_t number) {
    for (; number >= 0x80; number >>= 7)
        *at++ = (char)(number | 0x80);
    *at++ = (char)number;
    return at;
}

static char *put_text(char *at, char letter, const term *value) {
    *at++ = letter;
    at = put_number(at, value->length);
    memcpy(at, term_text(value), value->length);
    return at + value->length;
}

static char *put_name(char *at, char letter, const term *value) {
    *at++ = letter;
    size_t size = strlen(term_text(value)) + 1;
    memcpy(at, term_text(value), size);
    return at + size;
}

/* Takes no more bytes than the term does. */
static char *encode(char *at, const term *value) {
    uint64_t bits = (uint64_t)value->integer;
    switch ((term_type)value->type) {
    case TERM_SYMBOL:
        return put_text(at, 's', value);
    case TERM_STRING:
        return put_text(at, 't', value);
    case TERM_VARIABLE:
        return put_text(at, 'v', value);
    case TERM_INTEGER:
        *at++ = 'i';
        return put_number(at, value->integer < 0 ? ~(bits << 1) : bits << 1);
    case TERM_FLOAT:
        *at++ = 'f';
        for (int shift = 0; shift < 64; shift += 8)
            *at++ = (char)(bits >> shift);
        return at;
    case TERM_SLOT:
        return encode(put_name(at, ':', value), term_children(value));
    case TERM_COMPOUND:
        at = put_name(at, '(', value);
        break;
    case TERM_LIST:
        *at++ = '[';
        break;
    }
    term_each (child, value)
        at = encode(at, child);
    *at++ = ')';
    return at;
}

void record_end(record_writer *out) {
    term_close(&out->terms);
    const term *record = term_built(&out->terms);
    char *room = memory_alloc(record->size);
    text_add_bytes(&out->bytes, room, (size_t)(encode(room, record) - room));
    free(room);
}

typedef struct {
    const char *at, *end;
    uint32_t depth;
} cursor;

static bool take_number(cursor *in, uint64_t *number) {
    *number = 0;
    for (int count = 0; count < LONGEST_NUMBER && in->at < in->end; count++) {
        unsigned char byte = (unsigned char)*in->at++;
        *number |= (uint64_t)(byte & 0x7f) << (7 * count);
        if (byte < 0x80)
            return true;
    }
    return false;
}

static bool take_text(cursor *in, term_type type, term_builder *out) {
    uint64_t length;
    if (!take_number(in, &length) || length > (uint64_t)(in->end - in->at) ||
        length > UINT32_MAX / 4)
        return false;
    term_add_text(out, type, in->at, length);
    in->at += length;
    return true;
}

static bool take_integer(cursor *in, term_builder *out) {
    uint64_t bits;
    if (!take_number(in, &bits))
        return false;
    term_add_integer(out, (int64_t)(bits & 1 ? ~(bits >> 1) : bits >> 1));
    return true;
}

static bool take_float(cursor *in, term_builder *out) {
    uint64_t bits = 0;
    if (in->end - in->at < (ptrdiff_t)sizeof bits)
        return false;
    for (int shift = 0; shift < 64; shift += 8)
        bits |= (uint64_t)(unsigned char)*in->at++ << shift;
    double real;
    memcpy(&real, &bits, sizeof real);
    term_add_float(out, real);
    return true;
}

static bool take_name(cursor *in, void (*open)(term_builder *, const char *), term_builder *out) {
    const char *end = memchr(in->at, '\0', (size_t)(in->end - in->at));
    if (!end)
        return false;
    open(out, in->at);
    in->at = end + 1;
    return true;
}

static bool decode(cursor *in, term_builder *out);

static bool take_children(cursor *in, term_builder *out) {
    while (in->at == in->end || *in->at != ')')
        if (!decode(in, out))
            return false;
    in->at++;
    term_close(out);
    return true;
}

static bool take_term(cursor *in, term_builder *out) {
    switch (*in->at++) {
    case 's':
        return take_text(in, TERM_SYMBOL, out);
    case 't':
        return take_text(in, TERM_STRING, out);
    case 'v':
        return take_text(in, TERM_VARIABLE, out);
    case 'i':
        return take_integer(in, out);
    case 'f':
        return take_float(in, out);
    case ':':
        return take_name(in, term_key, out) && decode(in, out);
    case '(':
        return take_name(in, term_open, out) && take_children(in, out);
    case '[':
        term_open_list(out);
        return take_children(in, out);
    default:
        return false;
    }
}

static bool take_with_another_builder(cursor *in, term_builder *out) {
    term_builder *inner = memory_new(term_builder);
    bool is_whole = take_term(in, inner);
    if (is_whole)
        term_add(out, term_built(inner));
    term_builder_free(inner);
    free(inner);
    return is_whole;
}

static bool decode(cursor *in, term_builder *out) {
    if (in->at == in->end || in->depth == DEEPEST || out->used > UINT32_MAX / 2)
        return false;
    in->depth++;
    bool is_whole =
        out->depth < count_of(out->open) ? take_term(in, out) : take_with_another_builder(in, out);
    in->depth--;
    return is_whole;
}

bool record_set_decode(record_set *records, const char *bytes, size_t length) {
    if (!length)
        return true;
    cursor in = {bytes, bytes + length, 0};
    term_builder out = {0};
    bool is_whole = true;
    while (is_whole && in.at < in.end) {
        term_begin(&out);
        is_whole = *in.at == '(' && decode(&in, &out);
        if (is_whole)
            vec_push(&records->all, term_copy(term_built(&out)));
    }
    term_builder_free(&out);
    return is_whole;
}

void record_set_free(record_set *records) {
    vec_each (record, &records->all)
        free(*record);
    vec_free(&records->all);
}
