#include "agents/brain/keeping/npcs.h"

#include "agents/brain/keeping/packing.h"
#include "agents/brain/mind/turn.h"
#include "agents/brain/talk/standing.h"

static void write_rules(npc_writer *self, const npc_kind *kind) {
    record_begin(self->out, "rules");
    record_put_text(self->out, "kind", kind->name);
    edition_write(&self->names, self->out, "parts");
    record_end(self->out);
    self->has_written_rules = true;
}

static void write_dna(const npc *saved, record_writer *out) {
    const trait_table *traits = &saved->kind->book.traits;
    record_open(out, "dna", "dna");
    for (uint32_t i = 0; i < traits->count; i++) {
        term_key(&out->terms, traits->items[i].name);
        term_add_float(&out->terms, saved->dna[i]);
    }
    record_close(out);
}

void npc_identify(const npc *saved, record_writer *out) {
    record_put_text(out, "name", saved->name);
    record_put_text(out, "kind", saved->kind->name);
    record_put_integer(out, "index", saved->mind.index);
    write_dna(saved, out);
}

static void write_nature(const npc *saved, record_writer *out) {
    write_dna(saved, out);
    record_put_bits(out, "luck", saved->mind.luck.state);
    record_put_flag(out, "has-body", saved->mind.has_body);
    record_put_agent(out, "body", saved->mind.body);
    record_put_flag(out, "is-watched", saved->mind.is_watched);
    record_put_integer(out, "remoteness", saved->mind.remoteness);
    record_put_term(out, "first-beliefs", saved->mind.first_beliefs);
    standing_write(saved, out);
    record_open_list(out, "services");
    for (service each = 0; each < SERVICE_COUNT; each++)
        if (saved->mind.services_used >> each & 1)
            record_put_text(out, NULL, service_name(each));
    record_close(out);
}

void npc_write(npc_writer *self, npc *saved) {
    record_writer *out = self->out;
    mind *thinker = &saved->mind;
    if (thinker->is_born)
        catalogue_open(&self->names, thinker->program);
    if (thinker->is_born && !self->has_written_rules)
        write_rules(self, saved->kind);
    record_begin(out, "mind");
    record_put_text(out, "name", saved->name);
    write_nature(saved, out);
    record_put_flag(out, "is-born", thinker->is_born);
    if (thinker->is_born) {
        record_open(out, "thoughts", "thoughts");
        mind_pack(thinker, &self->names, out);
        record_close(out);
    }
    record_end(out);
}

void npc_writer_close(npc_writer *self) {
    catalogue_close(&self->names);
}

/* A new trait is drawn as at birth, and an old one is brought within its range. */
static void read_dna(npc *self, record_reader *in, const term *saved) {
    const trait_table *traits = &self->kind->book.traits;
    self->mind.dna = self->dna = memory_resize(self->dna, traits->count * sizeof(double));
    for (uint32_t i = 0; i < traits->count; i++) {
        trait *each = &traits->items[i];
        if (record_optional_term(saved, each->name))
            self->dna[i] = fmin(fmax(record_real(in, saved, each->name), each->least), each->most);
        else
            dna_draw(&(trait_table){each, 1, 1}, &self->mind.luck, &self->dna[i]);
    }
}

static npc_kind *kind_in(const brains *all, record_reader *in, const term *record) {
    const char *kind_name = record_text(in, record, "kind");
    npc_kind *kind = map_find_named(&all->kinds_by_name, kind_name);
    if (!kind)
        record_fault(in, "it has NPCs of kind '%s', and the scenario has no such kind", kind_name);
    return kind;
}

void brains_check_kinds(const brains *all, record_reader *in, const record_set *saved) {
    record_each (record, in, saved, "brain")
        kind_in(all, in, *record);
}

npc *npc_from_record(brains *all, record_reader *in, const term *record) {
    npc_kind *kind = kind_in(all, in, record);
    if (!kind)
        return NULL;
    npc *made = npc_new(kind, record_text(in, record, "name"), record_count(in, record, "index"));
    read_dna(made, in, record_optional_term(record, "dna"));
    return made;
}

static void read_nature(npc *self, record_reader *in, const term *saved) {
    self->mind.luck.state = record_bits(in, saved, "luck");
    read_dna(self, in, record_optional_term(saved, "dna"));
    self->mind.has_body = record_flag(in, saved, "has-body");
    self->mind.body = record_agent(in, saved, "body");
    self->mind.is_watched = record_flag(in, saved, "is-watched");
    self->mind.remoteness = (uint8_t)record_integer(in, saved, "remoteness", 0, FULL_DETAIL);
    if (record_optional_term(saved, "first-beliefs"))
        self->mind.first_beliefs = term_copy(record_list(in, saved, "first-beliefs"));
    standing_free(self);
    if (record_optional_term(saved, "standing"))
        standing_restore(self, record_list(in, saved, "standing"));
    term_each (name, record_list(in, saved, "services"))
        for (service each = 0; each < SERVICE_COUNT; each++)
            self->mind.services_used |= (unsigned)term_is(name, service_name(each)) << each;
}

/* Else it would load as a blank one, which forgets everything or is born again. */
static bool is_whole(record_reader *in, const term *record, const term *thoughts) {
    if (!thoughts)
        return !record_flag(in, record, "is-born");
    return record_optional_term(thoughts, "facts") && record_optional_term(thoughts, "goals");
}

static void read_brain(npc_reader *self, brains *all, const term *record) {
    record_reader *in = self->in;
    npc *restored = map_find_named(&all->npcs_by_name, record_text(in, record, "name"));
    const term *saved = record_optional_term(record, "thoughts");
    if (!restored)
        return;
    bool is_due = !self->due ||
                  (self->minds_read < self->due_count && self->due[self->minds_read] == restored);
    if (!is_due || restored->mind.program ||
        (saved && !term_is(record_optional_term(self->rules, "kind"), restored->kind->name))) {
        record_fault(in, "the brain of '%s' is out of place", record_text(in, record, "name"));
        return;
    }
    if (!is_whole(in, record, saved)) {
        record_fault(in, "the mind of '%s' is blank", restored->name);
        return;
    }
    self->minds_read++;
    gate_lock(self->gate);
    read_nature(restored, in, record);
    gate_unlock(self->gate);
    if (!saved)
        return;
    brain_pool_open(restored->pool);
    catalogue_open(&self->names, restored->pool->shop.program);
    revision_open(&self->changes, record_list(in, self->rules, "parts"), &self->names);
    mind_unpack(&(unpacker){&restored->mind, in, &self->names, &self->changes, .gate = self->gate},
                saved);
}

void npcs_read(npc_reader *self, brains *all, const char *bytes, size_t length) {
    record_stream records = record_stream_open(bytes, length);
    for (const term *record; record_ok(self->in) && (record = record_stream_next(&records));) {
        if (term_is(record, "mind"))
            read_brain(self, all, record);
        if (!term_is(record, "rules"))
            continue;
        revision_close(&self->changes);
        free(self->rules);
        self->rules = term_copy(record);
    }
    if (!record_stream_close(&records))
        record_fault(self->in, "a mind is malformed");
}

void npc_reader_close(npc_reader *self) {
    free(self->rules);
    revision_close(&self->changes);
    catalogue_close(&self->names);
}

void npc_blank(npc *self) {
    mind *thinker = &self->mind;
    mind_clear(thinker);
    free(thinker->first_beliefs);
    *thinker = (mind){.agent = thinker->agent,
                      .shop = thinker->shop,
                      .quotas = thinker->quotas,
                      .kind_name = thinker->kind_name,
                      .index = thinker->index,
                      .seat = thinker->seat,
                      .dna = thinker->dna};
}
