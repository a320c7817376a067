/* Turns JSON values into the terms that a kind's vocabulary calls for. */
#include <string.h>

#include "bridge/protocol/state.h"

enum { LONGEST_NAME_TO_MEND = 80 };

const char *string_of(const term *value) {
    return json_is_string(value) && strlen(term_text(value)) == value->length ? term_text(value)
                                                                              : NULL;
}

bool is_object_or_empty(const term *value) {
    return !value || json_is_object(value) || (json_is_array(value) && !value->count);
}

bool is_array_or_empty(const term *value) {
    return !value || json_is_array(value) || (json_is_object(value) && !value->count);
}

bool values_abandon(guest *self, uint32_t start) {
    self->frame->terms.used = start;
    self->frame->terms.depth = 0;
    return false;
}

static bool is_worth_mending(const guest *self, const suggestion *nearest) {
    return self->out.error_count < MOST_ERRORS && strlen(nearest->wanted) <= LONGEST_NAME_TO_MEND;
}

const char *values_advise(guest *self, suggestion *nearest, const map *named,
                          const char *otherwise) {
    if (is_worth_mending(self, nearest))
        suggestion_offer_all(nearest, named);
    return suggestion_advice(nearest, otherwise);
}

static RARELY_CALLED void refuse_belief(guest *self, const bridge_kind *kind, const char *name) {
    suggestion nearest = {.wanted = name};
    guest_refuse(self, "no belief or event '%.80s'; %s", name,
                 values_advise(self, &nearest, &kind->words->beliefs,
                               "declare it in this NPC's rule files"));
}

const vocabulary_belief *values_find_belief(guest *self, const bridge_kind *kind,
                                            const char *name) {
    const vocabulary_belief *found =
        vocabulary_find(&kind->words->beliefs, name, &self->last_belief);
    if (!found)
        refuse_belief(self, kind, name);
    return found;
}

static RARELY_CALLED bool refuse_type(guest *self, const vocabulary_slot *slot, const char *given) {
    return guest_refuse(self, "the type of slot '%s' does not allow %s", slot->name, given);
}

static inline bool add_number(guest *self, const term *value, const vocabulary_slot *slot) {
    if (slot->refuses_numbers || (slot->refuses_fractions && value->type == TERM_FLOAT))
        return refuse_type(self, slot, slot->refuses_numbers ? "a number" : "a fraction");
    if (slot->is_float || value->type == TERM_FLOAT)
        term_add_float(&self->frame->terms, term_number(value));
    else
        term_add_integer(&self->frame->terms, value->integer);
    return true;
}

static bool add_field(guest *self, const term *value, const vocabulary_slot *slot) {
    term_builder *out = &self->frame->terms;
    if (term_is_number(value))
        return add_number(self, value, slot);
    if (!term_is_text(value))
        return guest_refuse(self, "a value is a number, a string, true, false or null, or an "
                                  "array of those");
    if (value->type == TERM_STRING && !string_of(value))
        return guest_refuse(self, "a string cannot hold \\u0000");
    if (slot->refuses_text)
        return refuse_type(self, slot, "anything but a number");
    term_add_text(out, slot->is_string ? TERM_STRING : TERM_SYMBOL, term_text(value),
                  value->length);
    return true;
}

bool values_add(guest *self, const term *value, const vocabulary_slot *slot) {
    static const vocabulary_slot untyped = {.is_multi = true};
    slot = slot ? slot : &untyped;
    if (term_is_number(value) || !is_array_or_empty(value))
        return add_field(self, value, slot);
    if (!slot->is_multi)
        return guest_refuse(self, "slot '%s' holds one value, not an array; make it a multislot",
                            slot->name);
    term_open_list(&self->frame->terms);
    term_each (field, value)
        if (!add_field(self, field, slot))
            return false;
    term_close(&self->frame->terms);
    return true;
}

const vocabulary_slot *values_find_slot(guest *self, const vocabulary_belief *belief,
                                        const char *name) {
    for (uint32_t i = 0; i < belief->slot_count; i++)
        if (names_equal(belief->slots[i].name, name))
            return &belief->slots[i];
    suggestion nearest = {.wanted = name};
    for (uint32_t i = 0; i < belief->slot_count && is_worth_mending(self, &nearest); i++)
        suggestion_offer(&nearest, belief->slots[i].name);
    guest_refuse(self, "'%s' has no slot '%.80s'; %s", belief->name, name,
                 suggestion_advice(&nearest, "leave it out, or declare it"));
    return NULL;
}

/* Engines tend to give the slots in their declared order. */
static const vocabulary_slot *find_slot(guest *self, const vocabulary_belief *belief,
                                        const char *name, uint32_t expected) {
    return expected < belief->slot_count && names_equal(belief->slots[expected].name, name)
               ? &belief->slots[expected]
               : values_find_slot(self, belief, name);
}

bool values_add_fact(guest *self, const vocabulary_belief *belief, const term *slots) {
    term_builder *out = &self->frame->terms;
    uint32_t next = 0;
    if (!is_object_or_empty(slots))
        return guest_refuse(self, "the slots of '%s' must be an object", belief->name);
    term_open(out, belief->name);
    if (slots)
        term_each (given, slots) {
            const vocabulary_slot *slot = find_slot(self, belief, term_text(given), next);
            if (!slot)
                return false;
            term_key_text(out, term_text(given), given->length);
            const term *value = term_children(given);
            if (!(term_is_number(value) ? add_number : values_add)(self, value, slot))
                return false;
            next = (uint32_t)(slot - belief->slots) + 1;
        }
    term_close(out);
    return true;
}
