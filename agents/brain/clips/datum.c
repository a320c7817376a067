#include "agents/brain/clips/datum.h"

#include <string.h>

#include "agents/brain/clips/nested.h"
#include "agents/brain/clips/numbers.h"
#include "runtime/base/map.h"

_Static_assert(FLOAT < STRING && INTEGER < STRING && SYMBOL < STRING && STRING == 3,
               "datum_is_counted relies on CLIPS's numbering of types");

datum datum_symbol(engine *self, const char *name) {
    return (datum){SYMBOL, EnvAddSymbol(self->env, name)};
}

datum datum_float(engine *self, double number) {
    return (datum){FLOAT, numbers_add_float(self, number)};
}

datum datum_integer(engine *self, int64_t number) {
    return (datum){INTEGER, numbers_add_integer(self, number)};
}

datum datum_new_list(engine *self, size_t length) {
    return (datum){MULTIFIELD, EnvCreateMultifield(self->env, (long)length)};
}

datum datum_list(engine *self, const datum *fields, size_t length) {
    datum made = datum_new_list(self, length);
    if (length)
        memcpy(fields_of(made.value), fields, length * sizeof *fields);
    return made;
}

uint64_t datum_hash(datum item) {
    uint64_t bits = 0;
    size_t count;
    if (!item.value)
        return 0;
    switch (item.type) {
    case INTEGER:
    case FLOAT:
        memcpy(&bits, &((INTEGER_HN *)item.value)->contents, sizeof bits);
        break;
    case SYMBOL:
    case STRING:
    case INSTANCE_NAME:
        bits = hash_string(datum_text(item));
        break;
    case FACT_ADDRESS:
        bits = (uint64_t)((fact *)item.value)->factIndex;
        break;
    case MULTIFIELD:
        for (const datum *field = datum_items(&item, &count); count--; field++)
            bits = hash_mix(bits, datum_hash(*field));
        break;
    default:
        bits = (uintptr_t)item.value;
    }
    return hash_mix(hash_mix(0, item.type), bits);
}

/* CLIPS rescans every held multifield of its own at each collection, so ours are copies that it
 * sees only once they are released. */
OUT_OF_LINE datum datum_hold_slowly(engine *self, datum item) {
    if (item.type == MULTIFIELD)
        item.value = CopyMultifield(self->env, item.value);
    AtomInstall(self->env, item.type, item.value);
    return item;
}

OUT_OF_LINE void datum_release_slowly(engine *self, datum item) {
    if (datum_is_number(item)) {
        numbers_release_last(self, item);
        return;
    }
    AtomDeinstall(self->env, item.type, item.value);
    if (item.type == MULTIFIELD)
        AddToMultifieldList(self->env, item.value);
}

datum datum_from_object(engine *self, const DATA_OBJECT *object) {
    if (object->type == RVOID)
        return self->nothing;
    const multifield *fields = object->value;
    long length = object->type == MULTIFIELD ? object->end - object->begin + 1 : 0;
    if (object->type != MULTIFIELD || length == fields->multifieldLength)
        return (datum){object->type, object->value};
    return datum_list(self, fields_of(fields) + object->begin, length > 0 ? (size_t)length : 0);
}

void datum_to_object(datum item, DATA_OBJECT *object) {
    object->type = item.type;
    object->value = item.value;
    object->begin = 0;
    object->end = item.type == MULTIFIELD ? ((multifield *)item.value)->multifieldLength - 1 : 0;
}

static void write_float(double number, text *out) {
    size_t start = out->length;
    text_format(out, "%.15g", number);
    if (!strpbrk(out->chars + start, ".en"))
        text_add(out, ".0");
}

void datum_write(datum item, text *out) {
    size_t count;
    switch (item.value ? item.type : RVOID) {
    case INTEGER:
        text_format(out, "%lld", ValueToLong(item.value));
        break;
    case FLOAT:
        write_float(ValueToDouble(item.value), out);
        break;
    case SYMBOL:
        text_add(out, datum_text(item));
        break;
    case STRING:
        text_add_quoted(out, datum_text(item), strlen(datum_text(item)));
        break;
    case INSTANCE_NAME:
        text_format(out, "[%s]", datum_text(item));
        break;
    case FACT_ADDRESS:
        text_format(out, "<Fact-%lld>", ((fact *)item.value)->factIndex);
        break;
    case MULTIFIELD:
        text_add(out, "(");
        for (const datum *field = datum_items(&item, &count); count--; field++) {
            datum_write(*field, out);
            text_add(out, count ? " " : "");
        }
        text_add(out, ")");
        break;
    default:
        text_add(out, item.type == RVOID ? "nil" : "<address>");
    }
}

static bool symbol_to_term(engine *self, const char *name, term_builder *out) {
    nested_outcome outcome = *name == '(' ? nested_read(name, out) : NESTED_NO_TERM;
    if (outcome == NESTED_NO_TERM)
        term_add_symbol(out, name);
    if (outcome == NESTED_TOO_DEEP)
        engine_error(self, "this term nests more than %d deep; flatten it", NESTED_MAX_DEPTH);
    return outcome != NESTED_TOO_DEEP;
}

static OUT_OF_LINE bool other_to_term(engine *self, datum item, term_builder *out) {
    size_t count;
    switch (item.type) {
    case SYMBOL:
        return symbol_to_term(self, datum_text(item), out);
    case INSTANCE_NAME:
        term_add_symbol(out, datum_text(item));
        return true;
    case STRING:
        term_add_text(out, TERM_STRING, datum_text(item), strlen(datum_text(item)));
        return true;
    case RVOID:
        term_add_symbol(out, "nil");
        return true;
    case MULTIFIELD:
        term_open_list(out);
        for (const datum *field = datum_items(&item, &count); count--; field++)
            if (!datum_to_term(self, *field, out))
                return false;
        term_close(out);
        return true;
    default:
        engine_error(self,
                     "an address means nothing outside its NPC; send the values of its slots");
        return false;
    }
}

bool datum_to_term(engine *self, datum item, term_builder *out) {
    if (item.type == INTEGER)
        term_add_integer(out, ValueToLong(item.value));
    else if (item.type == FLOAT)
        term_add_float(out, ValueToDouble(item.value));
    else
        return other_to_term(self, item, out);
    return true;
}

static OUT_OF_LINE datum symbol_for_nested(engine *self, const term *source) {
    text written = {0};
    nested_write(source, &written);
    datum made = datum_symbol(self, text_string(&written));
    text_free(&written);
    return made;
}

static datum single_from_term(engine *self, const term *source) {
    switch (source->type) {
    case TERM_INTEGER:
        return datum_integer(self, source->integer);
    case TERM_FLOAT:
        return datum_float(self, source->real);
    case TERM_SYMBOL:
        return datum_symbol(self, term_text(source));
    case TERM_STRING:
        return (datum){STRING, EnvAddSymbol(self->env, term_text(source))};
    default:
        return symbol_for_nested(self, source);
    }
}

static OUT_OF_LINE datum list_from_term(engine *self, const term *source) {
    datum made = datum_new_list(self, source->count);
    datum *field = fields_of(made.value);
    term_each (child, source)
        *field++ = single_from_term(self, child);
    return made;
}

datum datum_from_term(engine *self, const term *source) {
    return source->type == TERM_LIST ? list_from_term(self, source)
                                     : single_from_term(self, source);
}
