#include "agents/brain/language/whole_floats.h"

#include <math.h>

#include "agents/brain/language/relations.h"
#include "agents/brain/language/warnings.h"

static uint64_t hash_of(const slot_type *slot, int64_t number) {
    return hash_mix(hash_mix(0, (uintptr_t)slot), (uint64_t)number);
}

static bool has(const map *numbers, const slot_type *slot, int64_t number) {
    return map_probe_next(&(map_probe){numbers, hash_of(slot, number), 0});
}

static void add(map *numbers, const slot_type *slot, int64_t number) {
    if (!has(numbers, slot, number))
        map_add(numbers, hash_of(slot, number), (void *)slot);
}

static bool allows_both(const slot_type *slot) {
    const CONSTRAINT_RECORD *allowed = slot->definition->constraints;
    return !allowed || allowed->anyAllowed || (allowed->integersAllowed && allowed->floatsAllowed);
}

static bool is_whole_float(const form *field) {
    return field->type == FORM_FLOAT && field->real == floor(field->real) &&
           fabs(field->real) < 0x1p63;
}

void whole_floats_note(loader *load, const relation *belief, const form *pattern) {
    form_each_from (item, pattern, 1) {
        int32_t at = relation_find_slot(belief, form_head(item));
        if (at < 0 || !allows_both(&belief->slots[at]))
            continue;
        form_each_from (field, item, 1) {
            if (is_whole_float(field))
                vec_push(&load->whole_floats, (whole_float){field, belief, &belief->slots[at]});
            else if (field->type == FORM_INTEGER)
                add(&load->integers_wanted, &belief->slots[at], field->integer);
        }
    }
}

void whole_floats_settle(loader *load) {
    bool is_sound = !load->found->errors && !load->book->has_errors;
    vec_each (each, &load->whole_floats) {
        const form *literal = each->literal;
        int64_t number = (int64_t)literal->real;
        if (!has(&load->integers_wanted, each->slot, number)) {
            add(&load->program->whole_floats, each->slot, number);
            ((slot_type *)each->slot)->has_whole_floats = true;
        } else if (is_sound && is_only_perceived(load, each->belief)) {
            warn_at(load, literal->place,
                    "a percept '%s' cannot match both %s here and %.0f in another pattern; "
                    "write them alike",
                    each->belief->name, literal->text, literal->real);
        }
    }
}

bool whole_float_is_wanted(const program *loaded, const slot_type *slot, int64_t number) {
    return has(&loaded->whole_floats, slot, number);
}
