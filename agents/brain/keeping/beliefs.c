/* Facts: those that are believed, and those that have gone but that something still points to. */
#include "agents/brain/mind/beliefs.h"
#include "agents/brain/clips/matching.h"
#include "agents/brain/mind/hearsay.h"
#include "agents/brain/mind/voice.h"

#include "agents/brain/clips/facts.h"
#include "agents/brain/keeping/packing.h"
#include "agents/brain/language/relations.h"
#include "agents/brain/mind/index.h"
#include "agents/brain/mind/lore.h"
#include "agents/brain/mind/residence.h"

static const plain_field origin_fields[] = {
    FIELD(origin, asserted, "asserted"),
    FIELD(origin, order, "order"),
    FIELD(origin, header.kept, "source"),
    {0},
};

void pack_slots(packer *self, const char *key, const relation *type, const datum *slots) {
    record_open(self->out, key, type->name);
    for (uint32_t i = 0; i < type->slot_count; i++)
        pack_value(self, type->slots[i].name, slots[i]);
    record_close(self->out);
}

static datum fitted(engine *host, const slot_type *slot, datum value) {
    size_t count;
    const datum *items = datum_items(&value, &count);
    if (!value.value || slot->is_multi == (value.type == MULTIFIELD))
        return value;
    return slot->is_multi ? datum_list(host, items, 1) : count == 1 ? *items : DATUM_UNBOUND;
}

void unpack_slots(unpacker *self, const term *frame_term, const relation *type, datum *slots) {
    term_each (given, frame_term) {
        int32_t slot = given->type == TERM_SLOT ? relation_find_slot(type, term_text(given)) : -1;
        if (slot >= 0)
            slots[slot] = fitted(self->mind->engine, &type->slots[slot],
                                 unpack_value(self, term_children(given), NULL));
    }
}

static void pack_fact(void *context, const fact *held) {
    packer *self = context;
    const relation *type = relation_of(self->mind->program, held->whichDeftemplate);
    const origin *known = fact_attachment(held);
    record_open(self->out, NULL, type->is_ordered ? "ordered" : "fact");
    record_put_integer(self->out, "index", held->factIndex);
    pack_slots(self, "is", type, fact_slots(held));
    record_put_text(self->out, "module", module_of(&type->template->header));
    if (known) {
        record_open(self->out, "origin", "origin");
        pack_fields(self, origin_fields, known);
        pack_timer(self, "fades", &known->fading);
        record_close(self->out);
    }
    record_close(self->out);
}

void pack_beliefs(packer *self) {
    const struct factsData *all = self->mind->engine->facts;
    record_put_integer(self->out, "next-fact", all->NextFactIndex);
    record_open_list(self->out, "facts");
    lore_each_fact(self->mind, pack_fact, self);
    record_close(self->out);
    record_open_list(self->out, "reported");
    vec_each (each, &self->mind->program->relations)
        if (beliefs_are_reported(self->mind, *each))
            record_put_text(self->out, NULL, (*each)->name);
    record_close(self->out);
}

void pack_gone_facts(packer *self) {
    record_open_list(self->out, "gone-facts");
    for (uint32_t i = 0; i < self->gone.all.count; i++)
        pack_fact(self, self->gone.all.items[i]);
    record_close(self->out);
}

/* An ordered fact needs no declaration, so it is kept even if nothing mentions it. */
static const relation *look_up_relation(mind *self, const char *name, bool is_ordered) {
    mistakes found = {0};
    loader load = {self->program, self->engine, self->program->book, .found = &found};
    scope names = scope_open(&load, SCOPE_PLAN, NULL);
    const relation *type =
        is_ordered ? relation_for(&names, form_call(&load.scratch, &(form){0}, name, NULL, NULL))
                   : relation_declared(&load, name);
    scope_close(&names);
    loader_free(&load);
    mistakes_free(&found);
    return type;
}

static const relation *relation_of_saved(unpacker *self, const term *saved) {
    const program *loaded = self->mind->program;
    const char *name = term_text(record_term(self->in, saved, "is"));
    bool is_ordered = term_is(saved, "ordered");
    const relation *type = NULL;
    if (loaded->is_shared)
        type = map_find_named(&loaded->relations_by_name, name);
    else
        enter_module(self, saved, "module");
    if (!type)
        type = look_up_relation(self->mind, name, is_ordered);
    return type && type->is_ordered == is_ordered && type != loaded->anchor ? type : NULL;
}

static fact *draft_fact(unpacker *self, const term *saved) {
    const relation *type = relation_of_saved(self, saved);
    if (!type)
        return NULL;
    fact *draft = beliefs_draft(self->mind, type);
    draft->factIndex = record_integer(self->in, saved, "index", 0, INT64_MAX / 2);
    fact_hold(draft);
    return draft;
}

void draft_beliefs(unpacker *self, const term *saved) {
    const term *believed = record_list(self->in, saved, "facts");
    const term *gone = record_list(self->in, saved, "gone-facts");
    term_each (each, believed) {
        fact *draft = draft_fact(self, each);
        vec_push(&self->facts, draft);
        if (draft)
            map_add(&self->facts_by_index, hash_mix(0, (uint64_t)draft->factIndex), draft);
        else
            note_undeclared(self, "belief", term_text(record_term(self->in, each, "is")),
                            "forgotten");
    }
    term_each (each, gone) {
        fact *draft = draft_fact(self, each);
        vec_push(&self->gone, draft);
    }
}

/* A new slot that must be given a value has none to offer. */
static void complete(mind *self, const relation *type, fact *draft) {
    engine *host = self->engine;
    datum *slot = fact_slots(draft);
    while (type->slots[0].definition && !beliefs_complete(self, type, draft)) {
        while (slot->value)
            slot++;
        *slot = type->slots[slot - fact_slots(draft)].is_multi
                    ? (datum){MULTIFIELD, CreateMultifield2(host->env, 0)}
                    : host->nil;
    }
}

static void fill_draft(unpacker *self, const term *saved, fact *draft) {
    engine *host = self->mind->engine;
    const relation *type = relation_of(self->mind->program, draft->whichDeftemplate);
    datum *slots = fact_slots(draft);
    unpack_slots(self, record_term(self->in, saved, "is"), type, slots);
    if (type->is_ordered && !slots->value)
        *slots = datum_new_list(host, 0);
    for (uint32_t i = 0; i < type->slot_count; i++)
        if (slots[i].type == MULTIFIELD)
            slots[i].value = CopyMultifield(host->env, slots[i].value);
    if (type->slot_count)
        complete(self->mind, type, draft);
}

static void unpack_origin(unpacker *self, const term *saved, const relation *type, fact *held) {
    mind *owner = self->mind;
    const term *given = record_optional_term(saved, "origin");
    if (!given && !type->lifetime && !type->conflicts.count)
        return;
    origin *known = memory_new(origin);
    *known = (origin){.asserted = owner->birth, .about = held};
    fact_attach(held, known);
    if (given)
        unpack_fields(self, given, origin_fields, known);
    if (type->lifetime && !held->garbage)
        unpack_timer(self, given, "fades", &known->fading, belief_fade);
}

static void bury(unpacker *self, const term *saved, fact *draft) {
    engine *host = self->mind->engine;
    draft->garbage = TRUE;
    fact_install_values(host, draft);
    vec_push(&host->parked, draft);
    unpack_origin(self, saved, relation_of(self->mind->program, draft->whichDeftemplate), draft);
}

/* Under a new key or with fewer slots, two facts can have become one. The newer stays. */
static void remove_rival(mind *self, const relation *type, const fact *draft) {
    bool may_repeat = self->engine->facts->FactDuplication && !type->is_keyed;
    fact *rival = may_repeat ? NULL : index_find_rival(beliefs_shelf(self, type), type, draft);
    if (rival)
        beliefs_remove(self, rival);
}

static void believe(unpacker *self, const term *saved, fact *draft) {
    mind *owner = self->mind;
    struct factsData *all = owner->engine->facts;
    const relation *type = relation_of(owner->program, draft->whichDeftemplate);
    if (draft->factIndex < all->NextFactIndex)
        record_fault(self->in, "a mind's facts are out of order");
    else
        all->NextFactIndex = draft->factIndex;
    if (type->is_event) {
        bury(self, saved, draft);
        return;
    }
    if (!self->changes->is_empty)
        remove_rival(owner, type, draft);
    engine_recover(owner->engine);
    if (owner->farewell)
        matching_suspend(owner->engine);
    beliefs_put(owner, type, draft);
    if (matching_is_suspended(owner->engine) && !owner->farewell)
        voice_take_halt(owner, (source_place){0});
    engine_recover(owner->engine);
    unpack_origin(self, saved, type, draft);
}

static void for_each_draft(unpacker *self, const term *saved, const char *key, const things *drafts,
                           void (*visit)(unpacker *, const term *, fact *)) {
    const term *records = record_list(self->in, saved, key);
    uint32_t at = 0;
    term_each (each, records)
        if (drafts->items[at++])
            visit(self, each, drafts->items[at - 1]);
}

void unpack_beliefs(unpacker *self, const term *saved) {
    mind *owner = self->mind;
    struct factsData *all = owner->engine->facts;
    for_each_draft(self, saved, "facts", &self->facts, fill_draft);
    for_each_draft(self, saved, "gone-facts", &self->gone, fill_draft);
    for_each_draft(self, saved, "gone-facts", &self->gone, bury);
    unpack_stock(self, saved);
    if (owner->program->is_shared)
        mind_cast_anchor(owner);
    all->NextFactIndex = 0;
    for_each_draft(self, saved, "facts", &self->facts, believe);
    all->NextFactIndex =
        record_integer(self->in, saved, "next-fact", all->NextFactIndex, INT64_MAX / 2);
    term_each (name, record_list(self->in, saved, "reported")) {
        const relation *type = hearsay_relation(owner, name);
        if (type)
            beliefs_shelf(owner, type)->is_reported = true;
    }
}
