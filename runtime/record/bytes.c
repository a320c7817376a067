/* The stored format of a term: a letter for its type, then its value.
 *
 *   i N         an integer, with its sign in the lowest bit
 *   f 8 BYTES   an IEEE 754 double, lowest byte first
 *   s t v       a symbol, string or variable: N, then that many bytes
 *   ( NAME 0    a compound: its children, then )
 *   [           a list: its children, then )
 *   : NAME 0    a slot: its one value
 *   c N, k N    the same as ( and :, with the Nth last NAME that was spelt out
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

typedef struct {
    const char *name;
    uint64_t number;
} spelling;

static char *put_name(record_writer *out, char *at, const char *letters, const term *value) {
    const char *name = term_text(value);
    uint64_t hash = 0;
    for (uint64_t word, offset = 0; offset <= value->length; offset += sizeof word) {
        memcpy(&word, name + offset, sizeof word);
        hash = hash_mix(hash, word);
    }
    const spelling *known;
    map_each_match (known, &out->names, hash)
        if (strcmp(known->name, name) == 0) {
            *at++ = letters[1];
            return put_number(at, out->names.count - known->number);
        }
    size_t size = strlen(name) + 1;
    spelling *added = arena_new(&out->spellings, spelling, 1);
    *added = (spelling){arena_copy(&out->spellings, name, size), out->names.count};
    map_add(&out->names, hash, added);
    *at++ = letters[0];
    memcpy(at, name, size);
    return at + size;
}

/* Takes no more bytes than the term does. */
static char *encode(record_writer *out, char *at, const term *value) {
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
        return encode(out, put_name(out, at, ":k", value), term_children(value));
    case TERM_COMPOUND:
        at = put_name(out, at, "(c", value);
        break;
    case TERM_LIST:
        *at++ = '[';
        break;
    }
    term_each (child, value)
        at = encode(out, at, child);
    *at++ = ')';
    return at;
}

void record_end(record_writer *out) {
    term_close(&out->terms);
    const term *record = term_built(&out->terms);
    if (!out->bytes.length) {
        map_free(&out->names);
        arena_free(&out->spellings);
    }
    char *room = memory_alloc(record->size);
    text_add_bytes(&out->bytes, room, (size_t)(encode(out, room, record) - room));
    free(room);
}

static bool take_number(record_stream *in, uint64_t *number) {
    *number = 0;
    for (int count = 0; count < LONGEST_NUMBER && in->at < in->end; count++) {
        unsigned char byte = (unsigned char)*in->at++;
        *number |= (uint64_t)(byte & 0x7f) << (7 * count);
        if (byte < 0x80)
            return true;
    }
    return false;
}

/* Terms are laid out here, and not by a builder, whose depth is limited. */
static term *extend(record_stream *in, term_type type, size_t size) {
    vec_reserve(&in->record, in->record.count + size);
    term *added = (term *)(in->record.items + in->record.count);
    in->record.count += (uint32_t)size;
    memset((char *)added + size - sizeof(uint64_t), 0, sizeof(uint64_t));
    *added = (term){.type = type, .size = (uint32_t)size};
    return added;
}

static void add_text(record_stream *in, term_type type, const char *chars, size_t length) {
    term *added = extend(in, type, sizeof(term) + ((length + 8) & ~(size_t)7));
    added->length = (uint32_t)length;
    memcpy(added + 1, chars, length);
}

static bool take_text(record_stream *in, term_type type) {
    uint64_t length;
    if (!take_number(in, &length) || length > (uint64_t)(in->end - in->at) ||
        length > UINT32_MAX / 4)
        return false;
    add_text(in, type, in->at, length);
    in->at += length;
    return true;
}

static bool take_integer(record_stream *in) {
    uint64_t bits;
    if (!take_number(in, &bits))
        return false;
    extend(in, TERM_INTEGER, sizeof(term))->integer =
        (int64_t)(bits & 1 ? ~(bits >> 1) : bits >> 1);
    return true;
}

static bool take_float(record_stream *in) {
    uint64_t bits = 0;
    if (in->end - in->at < (ptrdiff_t)sizeof bits)
        return false;
    for (int shift = 0; shift < 64; shift += 8)
        bits |= (uint64_t)(unsigned char)*in->at++ << shift;
    memcpy(&extend(in, TERM_FLOAT, sizeof(term))->real, &bits, sizeof bits);
    return true;
}

static bool take_name(record_stream *in, term_type type, bool is_spelt) {
    uint64_t back = 1;
    if (is_spelt) {
        const char *end = memchr(in->at, '\0', (size_t)(in->end - in->at));
        if (!end || end - in->at > UINT32_MAX / 4)
            return false;
        vec_push(&in->names, (record_name){in->at, (size_t)(end - in->at)});
        in->at = end + 1;
    } else if (!take_number(in, &back) || !back || back > in->names.count) {
        return false;
    }
    const record_name *name = &in->names.items[in->names.count - back];
    add_text(in, type, name->chars, name->length);
    return true;
}

static bool decode(record_stream *in, uint32_t depth);

static bool take_children(record_stream *in, uint32_t start, bool is_slot, uint32_t depth) {
    uint32_t count = 0;
    for (; is_slot ? !count : in->at == in->end || *in->at != ')'; count++)
        if (!decode(in, depth + 1))
            return false;
    in->at += !is_slot;
    term *parent = (term *)(in->record.items + start);
    parent->count = count;
    parent->size = in->record.count - start;
    return true;
}

static bool decode(record_stream *in, uint32_t depth) {
    uint32_t start = in->record.count;
    if (in->at == in->end || depth == DEEPEST || start > UINT32_MAX / 4)
        return false;
    char letter = *in->at++;
    switch (letter) {
    case 's':
        return take_text(in, TERM_SYMBOL);
    case 't':
        return take_text(in, TERM_STRING);
    case 'v':
        return take_text(in, TERM_VARIABLE);
    case 'i':
        return take_integer(in);
    case 'f':
        return take_float(in);
    case ':':
    case 'k':
        return take_name(in, TERM_SLOT, letter == ':') && take_children(in, start, true, depth);
    case '(':
    case 'c':
        return take_name(in, TERM_COMPOUND, letter == '(') &&
               take_children(in, start, false, depth);
    case '[':
        extend(in, TERM_LIST, sizeof(term));
        return take_children(in, start, false, depth);
    default:
        return false;
    }
}

record_stream record_stream_open(const char *bytes, size_t length) {
    return (record_stream){.at = bytes, .end = length ? bytes + length : bytes};
}

const term *record_stream_next(record_stream *in) {
    if (in->at == in->end || in->is_malformed)
        return NULL;
    in->record.count = 0;
    in->is_malformed = (*in->at != '(' && *in->at != 'c') || !decode(in, 0);
    return in->is_malformed ? NULL : (const term *)in->record.items;
}

bool record_stream_close(record_stream *in) {
    vec_free(&in->names);
    vec_free(&in->record);
    return !in->is_malformed;
}

bool record_set_decode(record_set *records, const char *bytes, size_t length) {
    record_stream in = record_stream_open(bytes, length);
    for (const term *record; (record = record_stream_next(&in));)
        vec_push(&records->all, term_copy(record));
    return record_stream_close(&in);
}

void record_set_free(record_set *records) {
    vec_each (record, &records->all)
        free(*record);
    vec_free(&records->all);
}
