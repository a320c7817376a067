#include "agents/brain/mind/hearsay.h"

#include "agents/brain/clips/facts.h"
#include "agents/brain/clips/garbage.h"
#include "agents/brain/clips/slots.h"
#include "agents/brain/language/relations.h"
#include "agents/brain/language/whole_floats.h"
#include "agents/brain/mind/beliefs.h"
#include "agents/brain/mind/index.h"
#include "agents/brain/mind/lore.h"

const relation *hearsay_any_relation(const mind *self, const term *written) {
    bool is_named = written && (written->type == TERM_COMPOUND || written->type == TERM_SYMBOL);
    const relation *type = is_named ? vocabulary_find(&self->program->relations_by_name,
                                                      term_text(written), &self->shop->last_heard)
                                    : NULL;
    return type != self->program->anchor ? type : NULL;
}

const relation *hearsay_relation(const mind *self, const term *frame_term) {
    const relation *type = hearsay_any_relation(self, frame_term);
    return type && !type->is_ordered ? type : NULL;
}

/* Outside, 3 and 3.0 are often one number, and a name and a string one text. */
static datum adapted(engine *host, const CONSTRAINT_RECORD *allowed, datum value) {
    if (value.type == INTEGER && !allowed->integersAllowed && allowed->floatsAllowed)
        return datum_float(host, datum_number(value));
    if (value.type == SYMBOL && !allowed->symbolsAllowed && allowed->stringsAllowed)
        return (datum){STRING, value.value};
    return value;
}

static bool fit_value(engine *host, const slot_type *slot, datum *value) {
    CONSTRAINT_RECORD *allowed = slot->definition->constraints;
    size_t count;
    if (!slot->is_constrained)
        return true;
    for (datum *field = (datum *)datum_items(value, &count); count-- && !allowed->anyAllowed;
         field++)
        *field = adapted(host, allowed, *field);
    return slot_allows(host, slot->definition, *value);
}

static OUT_OF_LINE void read_whole_floats(mind *self, const slot_type *slot, datum *value) {
    size_t count;
    if (self->source.value != self->shop->body_symbol.value)
        return;
    for (datum *field = (datum *)datum_items(value, &count); count--; field++)
        if (field->type == INTEGER &&
            whole_float_is_wanted(self->program, slot, ValueToLong(field->value)))
            *field = datum_float(self->engine, datum_number(*field));
}

static bool fill_slot(mind *self, const slot_type *slot, const term *given, datum *target) {
    engine *host = self->engine;
    if (given->type == TERM_VARIABLE)
        return true;
    datum value = datum_from_term(host, given);
    if (slot->is_multi && value.type != MULTIFIELD)
        value = datum_list(host, &value, 1);
    if (slot->has_whole_floats)
        read_whole_floats(self, slot, &value);
    if (target->value || (value.type == MULTIFIELD) != slot->is_multi ||
        !fit_value(host, slot, &value))
        return false;
    *target = slot->is_multi ? (datum){MULTIFIELD, CopyMultifield(host->env, value.value)} : value;
    return true;
}

/* Or -1. Slots mostly come in their declared order. */
static int32_t slot_named_by(const relation *type, const term *given, uint32_t expected) {
    if (given->type != TERM_SLOT)
        return -1;
    if (expected < type->slot_count && names_equal(type->slots[expected].name, term_text(given)))
        return (int32_t)expected;
    return relation_find_slot(type, term_text(given));
}

static fact *read_ordered(mind *self, const relation *type, const term *written) {
    term_each (value, written)
        if (value->type > TERM_FLOAT)
            return NULL;
    datum fields = datum_new_list(self->engine, written->count), *field = fields_of(fields.value);
    term_each (value, written)
        *field++ = datum_from_term(self->engine, value);
    fact *draft = beliefs_draft(self, type);
    fact_slots(draft)[0] = (datum){MULTIFIELD, CopyMultifield(self->engine->env, fields.value)};
    return draft;
}

/* A draft with only the given slots filled in, or NULL. */
static fact *read_frame(mind *self, const relation *type, const term *frame_term,
                        hearsay_manner manner) {
    if (type->is_ordered)
        return read_ordered(self, type, frame_term);
    fact *draft = beliefs_draft(self, type);
    int32_t slot = -1;
    term_each (given, frame_term) {
        slot = slot_named_by(type, given, (uint32_t)(slot + 1));
        if (slot < 0 ? manner == HEARSAY_LENIENT
                     : fill_slot(self, &type->slots[slot], term_children(given),
                                 &fact_slots(draft)[slot]))
            continue;
        fact_discard(self->engine, draft);
        return NULL;
    }
    return draft;
}

fact *hearsay_draft(mind *self, const relation *type, const term *frame_term,
                    hearsay_manner manner) {
    fact *draft = read_frame(self, type, frame_term, manner);
    if (!draft || beliefs_complete(self, type, draft))
        return draft;
    fact_discard(self->engine, draft);
    return NULL;
}

bool hearsay_believe(mind *self, const relation *type, const term *frame_term,
                     hearsay_manner manner) {
    fact *draft = hearsay_draft(self, type, frame_term, manner);
    if (draft)
        beliefs_add(self, type, draft);
    return draft != NULL;
}

hearsay_pattern *hearsay_pattern_read(mind *self, const relation *type, const term *frame_term,
                                      hearsay_manner manner) {
    fact *given = read_frame(self, type, frame_term, manner);
    if (!given)
        return NULL;
    hearsay_pattern *pattern = memory_alloc(sizeof *pattern + type->slot_count * sizeof(datum));
    pattern->relation = type;
    datums_hold(self->engine, pattern->slots, fact_slots(given), type->slot_count);
    fact_discard(self->engine, given);
    return pattern;
}

void hearsay_pattern_free(mind *self, hearsay_pattern *pattern) {
    if (pattern)
        datums_release(self->engine, pattern->slots, pattern->relation->slot_count);
    free(pattern);
}

bool hearsay_pattern_matches(const hearsay_pattern *pattern, const fact *candidate) {
    for (uint32_t i = 0; i < pattern->relation->slot_count; i++)
        if (pattern->slots[i].value && !datum_equal(pattern->slots[i], fact_slots(candidate)[i]))
            return false;
    return true;
}

uint32_t hearsay_pattern_slot(const hearsay_pattern *pattern) {
    const relation *type = pattern->relation;
    uint32_t slot = type->key_count && pattern->slots[type->key[0]].value ? type->key[0] : 0;
    while (slot < type->slot_count && !pattern->slots[slot].value)
        slot++;
    return slot;
}

void hearsay_pattern_find(mind *self, const hearsay_pattern *pattern, uint32_t most,
                          fact_list *found) {
    const relation *type = pattern->relation;
    lore_make_own(self, type);
    shelf *facts = beliefs_shelf(self, type);
    uint32_t slot = hearsay_pattern_slot(pattern);
    if (facts->count <= FEW_FACTS || slot == type->slot_count) {
        for (fact *each = type->template->factList; each && found->count < most;
             each = each->nextTemplateFact)
            if (hearsay_pattern_matches(pattern, each))
                vec_push(found, each);
        return;
    }
    const bucket *alike = index_find_value(facts, type, slot, NO_POSITION, pattern->slots[slot]);
    for (uint32_t i = alike ? alike->first : 0;
         alike && i < alike->entries.count && found->count < most; i++) {
        fact *each = alike->entries.items[i].filed;
        if (each && hearsay_pattern_matches(pattern, each))
            vec_push(found, each);
    }
}

bool hearsay_pattern_is_believed(mind *self, const hearsay_pattern *pattern) {
    fact_list found = {0};
    hearsay_pattern_find(self, pattern, 1, &found);
    bool is_believed = found.count > 0;
    vec_free(&found);
    return is_believed;
}

/* Retracting one can retract another that rested on it, so all are held first. */
static void retract_all(mind *self, fact_list *doomed) {
    vec_each (each, doomed)
        fact_hold(*each);
    vec_each (each, doomed) {
        beliefs_remove(self, *each);
        fact_release(*each);
    }
    vec_free(doomed);
}

bool hearsay_disbelieve(mind *self, const relation *type, const term *frame_term,
                        hearsay_manner manner) {
    hearsay_pattern *given = hearsay_pattern_read(self, type, frame_term, manner);
    fact_list doomed = {0};
    if (!given)
        return false;
    hearsay_pattern_find(self, given, UINT32_MAX, &doomed);
    hearsay_pattern_free(self, given);
    retract_all(self, &doomed);
    return true;
}

bool hearsay_replace_all(mind *self, const relation *type, const term *first, const term *end) {
    fact_list drafts = {0}, doomed = {0};
    map staying = {0};
    bool all_fit = true;
    lore_make_own(self, type);
    for (const term *each = first; each < end; each = term_after(each)) {
        fact *draft = hearsay_draft(self, type, each, HEARSAY_LENIENT);
        fact *rival = draft ? index_find_rival(beliefs_shelf(self, type), type, draft) : NULL;
        all_fit &= draft != NULL;
        if (draft)
            vec_push(&drafts, draft);
        if (rival)
            map_add(&staying, hash_mix(0, (uint64_t)rival->factIndex), rival);
    }
    for (fact *each = type->template->factList; each; each = each->nextTemplateFact)
        if (!map_probe_next(&(map_probe){&staying, hash_mix(0, (uint64_t)each->factIndex), 0}))
            vec_push(&doomed, each);
    retract_all(self, &doomed);
    vec_each (draft, &drafts)
        beliefs_add(self, type, *draft);
    vec_free(&drafts);
    map_free(&staying);
    return all_fit;
}

bool hearsay_write(mind *self, const relation *type, const datum *slots, term_builder *out) {
    size_t count = 0;
    term_open(out, type->name);
    for (const datum *field = type->is_ordered ? datum_items(slots, &count) : NULL; count--;
         field++)
        if (!datum_to_term(self->engine, *field, out))
            return false;
    for (uint32_t i = 0; !type->is_ordered && i < type->slot_count; i++) {
        if (!slots[i].value)
            continue;
        term_key(out, type->slots[i].name);
        if (!datum_to_term(self->engine, slots[i], out))
            return false;
    }
    term_close(out);
    return true;
}

bool hearsay_can_travel(const relation *type, const fact *held) {
    for (uint32_t i = 0; i < type->slot_count; i++) {
        size_t count;
        for (const datum *field = datum_items(&fact_slots(held)[i], &count); count--; field++)
            if (field->type == FACT_ADDRESS || field->type == INSTANCE_ADDRESS)
                return false;
    }
    return true;
}
