#include "agents/directory/management/matching.h"

#include <string.h>

#include "runtime/base/map.h"

bool same_word(const char *left, const char *right) {
    for (; *left == *right || ascii_lower(*left) == ascii_lower(*right); left++, right++)
        if (!*left)
            return true;
    return false;
}

bool is_call_of(const term *value, const char *name) {
    return value && value->type == TERM_COMPOUND && same_word(term_text(value), name);
}

static bool is_sequence(const term *value) {
    return value->type == TERM_LIST || is_call_of(value, "sequence");
}

bool is_collection(const term *value) {
    return is_sequence(value) || is_call_of(value, "set");
}

static bool fits_a_child(const term *wanted, const term *parent) {
    term_each (child, parent)
        if (term_equal(wanted, child) || template_fits(wanted, child))
            return true;
    return false;
}

static bool set_fits(const term *wanted, const term *stored) {
    term_each (element, wanted)
        if (!template_fits(element, stored))
            return false;
    return true;
}

static bool sequence_fits(const term *wanted, const term *stored) {
    const term *next = term_children(wanted), *end = term_after(wanted);
    term_each (element, stored)
        if (next < end && template_fits(next, element))
            next = term_after(next);
    return next == end;
}

static bool compound_fits(const term *wanted, const term *stored) {
    uint32_t position = 0;
    term_each (part, wanted) {
        if (part->type == TERM_SLOT ? !fits_a_child(part, stored)
                                    : !template_fits(part, term_child(stored, position)))
            return false;
        position++;
    }
    return true;
}

static bool number_fits(const term *wanted, const term *stored) {
    if (wanted->type == TERM_INTEGER && stored->type == TERM_INTEGER)
        return wanted->integer == stored->integer;
    return term_is_number(stored) && term_number(wanted) == term_number(stored);
}

bool template_fits(const term *wanted, const term *stored) {
    if (!stored || wanted->type == TERM_VARIABLE)
        return stored != NULL;
    if (wanted->type == TERM_SLOT)
        return stored->type == TERM_SLOT && same_word(term_text(wanted), term_text(stored)) &&
               template_fits(term_children(wanted), term_children(stored));
    if (is_call_of(wanted, "set"))
        return set_fits(wanted, stored);
    if (is_sequence(wanted))
        return is_collection(stored) && sequence_fits(wanted, stored);
    if (is_collection(stored))
        return fits_a_child(wanted, stored);
    if (term_is_number(wanted))
        return number_fits(wanted, stored);
    if (!same_word(term_text(wanted), term_text(stored)))
        return false;
    if (term_is_text(wanted))
        return term_is_text(stored);
    return wanted->type == stored->type && compound_fits(wanted, stored);
}

static uint64_t mix_word(uint64_t key, const char *word) {
    for (; *word; word++)
        key = hash_mix(key, (unsigned char)ascii_lower(*word));
    return hash_mix(key, 0);
}

static uint64_t mix_atom(uint64_t key, const term *atom) {
    if (!term_is_number(atom))
        return mix_word(key, term_text(atom));
    double number = term_number(atom) + 0.0; /* which makes -0.0 into 0.0 */
    return hash_mix(key, hash_bytes(&number, sizeof number));
}

static void add_atoms(uint64_t key, const term *value, key_vec *out) {
    if (term_is_text(value) || term_is_number(value))
        vec_push(out, mix_atom(key, value));
    else if (is_collection(value))
        term_each (element, value)
            add_atoms(key, element, out);
}

static void add_properties(uint64_t key, const term *properties, key_vec *out) {
    term_each (property, properties) {
        const term *value = term_slot(property, "value");
        if (value)
            add_atoms(mix_atom(key, term_slot(property, "name")), value, out);
    }
}

uint64_t key_of_agent(const char *name) {
    return mix_word(KEY_OF_ALL, name);
}

uint64_t key_of_word(const term *word) {
    return mix_atom(0, word);
}

void keys_of_frame(const term *frame, key_vec *out) {
    uint64_t of_frame = hash_bytes(term_text(frame), frame->length);
    term_each (slot, frame) {
        const term *value = term_children(slot);
        uint64_t key = hash_mix(of_frame, hash_bytes(term_text(slot), slot->length));
        if (term_is(value, "agent-identifier") && value->type == TERM_COMPOUND)
            vec_push(out, key_of_agent(term_text(term_slot(value, "name"))));
        else if (strcmp(term_text(slot), "properties") == 0)
            add_properties(key, value, out);
        else
            add_atoms(key, value, out);
    }
}
