/* Which NPCs live, and where. Only what differs from the scenario is kept, so a million NPCs that
 * stay where they began cost the other nodes nothing. Each node speaks for its own. */
#include "runtime/platform/state.h"

typedef struct {
    npc_address address; /* begins with the name */
    bool has_ended;      /* kept only for one of the first NPCs */
    list_link among_latecomers;
} entry;

static uint32_t kind_number(const platform *self, const placed_kind *kind) {
    return (uint32_t)(kind - self->def.places->kinds.items);
}

static npc_address as_placed(const platform *self, const char *name, const placed_kind *kind,
                             uint32_t index) {
    return (npc_address){name,
                         kind,
                         index,
                         placement_brain(kind, index),
                         placement_body(self->def.places, kind, index),
                         NULL};
}

static bool is_reachable(const platform *self, const npc_address *address) {
    return address->brain != NO_NODE && !peer_is_gone(&self->peers[address->brain]);
}

bool census_locate(const platform *self, const char *name, npc_address *out, bool *lives) {
    const entry *known = map_find_named(&self->npcs.entries, name);
    uint32_t index;
    const placed_kind *kind = known ? NULL : placement_read_name(self->def.places, name, &index);
    if (!known && !kind)
        return false;
    *out = known ? known->address : as_placed(self, name, kind, index);
    *lives = known ? !known->has_ended : index <= kind->count;
    if (known && known->has_ended)
        out->brain = out->body = NO_NODE;
    return true;
}

bool platform_find_npc(const platform *self, const char *name, npc_address *out) {
    bool lives;
    return census_locate(self, name, out, &lives) && lives && is_reachable(self, out);
}

static void visit_kind(const platform *self, const placed_kind *kind, npc_visitor *visit,
                       void *context) {
    text name = {0};
    npc_address found;
    for (uint32_t index = 1; index <= kind->count; index++) {
        text_cut(&name, 0);
        placement_write_name(kind, index, &name);
        if (platform_find_npc(self, name.chars, &found) && found.kind == kind &&
            npc_address_is_first(&found))
            visit(context, &found);
    }
    text_free(&name);
    list_each (each, &self->npcs.latecomers[kind_number(self, kind)], entry, among_latecomers)
        if (is_reachable(self, &each->address))
            visit(context, &each->address);
}

void platform_each_npc(const platform *self, const placed_kind *kind, npc_visitor *visit,
                       void *context) {
    vec_each (each, &self->def.places->kinds)
        if (!kind || each == kind)
            visit_kind(self, each, visit, context);
}

uint32_t platform_last_index(const platform *self, const placed_kind *kind) {
    return self->npcs.last_indices[kind_number(self, kind)];
}

static void raise_last_index(platform *self, uint32_t kind, uint32_t index) {
    if (index > self->npcs.last_indices[kind] && index < SPARE_INDICES)
        self->npcs.last_indices[kind] = index;
}

static void note_change(platform *self, const char *name) {
    if (self->npcs.notes_changes)
        vec_push(&self->npcs.changed, memory_copy_string(name));
}

static void spend_changes(platform *self) {
    vec_each (name, &self->npcs.changed)
        free(*name);
    vec_free(&self->npcs.changed);
}

static void drop(platform *self, entry *known) {
    note_change(self, known->address.name);
    if (!npc_address_is_first(&known->address))
        list_remove(&self->npcs.latecomers[kind_number(self, known->address.kind)],
                    &known->among_latecomers);
    map_remove_named(&self->npcs.entries, known);
    free((char *)known->address.name);
    free((term *)known->address.dna);
    free(known);
}

static entry *keep(platform *self, const npc_address *address) {
    entry *added = memory_new(entry), *known = map_find_named(&self->npcs.entries, address->name);
    uint32_t kind = kind_number(self, address->kind);
    added->address = *address;
    added->address.name = memory_copy_string(address->name);
    added->address.dna = address->dna ? term_copy(address->dna) : NULL;
    bool keeps_place =
        known && known->address.kind == address->kind && !npc_address_is_first(&known->address);
    if (!npc_address_is_first(address))
        list_insert(&self->npcs.latecomers[kind],
                    keeps_place ? &known->among_latecomers : self->npcs.latecomers[kind].last,
                    &added->among_latecomers);
    raise_last_index(self, kind, address->index);
    if (known)
        drop(self, known);
    else
        note_change(self, address->name);
    map_add_named(&self->npcs.entries, added);
    return added;
}

static void strike(platform *self, const char *name, uint32_t by) {
    entry *known = map_find_named(&self->npcs.entries, name);
    uint32_t index;
    const placed_kind *kind = placement_read_name(self->def.places, name, &index);
    /* A node that resumes takes a brain that had moved away for one that had ended. */
    if (known && !known->has_ended && known->address.brain != by)
        return;
    if (kind && index <= kind->count) {
        npc_address first = as_placed(self, name, kind, index);
        first.brain = by;
        keep(self, &first)->has_ended = true;
    } else if (known) {
        drop(self, known);
    }
}

void platform_write_address(const platform *self, const npc_address *address, term_builder *out) {
    term_key(out, "npc");
    term_add_symbol(out, address->name);
    note_add_integer(out, "kind", kind_number(self, address->kind));
    note_add_integer(out, "index", address->index);
    note_add_integer(out, "brain", address->brain);
    note_add_integer(out, "body", address->body);
    if (address->dna) {
        term_key(out, "dna");
        term_add(out, address->dna);
    }
}

bool platform_read_address(const platform *self, const term *note, npc_address *out) {
    const placement *places = self->def.places;
    const term *name = term_slot(note, "npc");
    uint32_t kind = (uint32_t)note_integer(note, "kind");
    if (!name || kind >= places->kinds.count)
        return false;
    *out = (npc_address){term_text(name),
                         &places->kinds.items[kind],
                         (uint32_t)note_integer(note, "index"),
                         (uint32_t)note_integer(note, "brain"),
                         (uint32_t)note_integer(note, "body"),
                         term_slot(note, "dna")};
    return out->brain < places->nodes.count && out->body < places->nodes.count;
}

static const term *birth_note(platform *self, const npc_address *address) {
    platform_write_address(self, address, note_begin(self, "lives"));
    return note_end(self);
}

static const term *end_note(platform *self, const char *name) {
    term_add_symbol(note_begin(self, "gone"), name);
    return note_end(self);
}

void platform_enrol_npc(platform *self, const npc_address *address) {
    census_tell_ends(self);
    const npc_address *kept = &keep(self, address)->address;
    if (kept->brain == self->def.here)
        platform_tell(self, NULL, birth_note(self, kept));
    stand_ins_review(self, kept->name);
}

void platform_strike_npc(platform *self, const char *name) {
    if (!self->is_closing && !map_find_named(&self->moves, name))
        vec_push(&self->npcs.ended, memory_copy_string(name));
}

void census_tell_ends(platform *self) {
    vec_each (name, &self->npcs.ended) {
        strike(self, *name, self->def.here);
        platform_tell(self, NULL, end_note(self, *name));
        stand_ins_review(self, *name);
        free(*name);
    }
    self->npcs.ended.count = 0;
}

static void hear_birth(void *context, const char *from, const term *note) {
    platform *self = context;
    npc_address address;
    (void)from;
    if (platform_read_address(self, note, &address))
        stand_ins_review(self, keep(self, &address)->address.name);
}

static void hear_end(void *context, const char *from, const term *note) {
    platform *self = context;
    term_each (name, note) {
        strike(self, term_text(name), peer_named(self, from)->index);
        stand_ins_review(self, term_text(name));
    }
}

static void write_indices(const platform *self, term_builder *out) {
    for (uint32_t kind = 0; kind < self->def.places->kinds.count; kind++)
        term_add_integer(out, self->npcs.last_indices[kind]);
}

static void hear_indices(void *context, const char *from, const term *note) {
    platform *self = context;
    uint32_t kind = 0;
    (void)from;
    term_each (index, note)
        if (index->type == TERM_INTEGER && kind < self->def.places->kinds.count)
            raise_last_index(self, kind++, (uint32_t)index->integer);
}

/* An NPC's first node also speaks for it once it has ended elsewhere, since that other node may
 * have forgotten it. */
static bool speaks_for(const platform *self, const entry *known) {
    const npc_address *address = &known->address;
    return address->brain == self->def.here ||
           (known->has_ended && placement_brain(address->kind, address->index) == self->def.here);
}

void census_brief(platform *self, const peer *newcomer) {
    uint32_t kinds = self->def.places->kinds.count, here = self->def.here;
    const entry *known;
    map_each (known, &self->npcs.entries)
        if (npc_address_is_first(&known->address) && speaks_for(self, known))
            platform_tell(self, newcomer->name,
                          known->has_ended ? end_note(self, known->address.name)
                                           : birth_note(self, &known->address));
    for (uint32_t kind = 0; kind < kinds; kind++)
        list_each (each, &self->npcs.latecomers[kind], entry, among_latecomers)
            if (each->address.brain == here)
                platform_tell(self, newcomer->name, birth_note(self, &each->address));
    write_indices(self, note_begin(self, "indices"));
    platform_tell(self, newcomer->name, note_end(self));
}

/* With `by` NO_NODE, all. */
static void drop_entries(platform *self, uint32_t by) {
    VEC(entry *) doomed = {0};
    entry *known;
    map_each (known, &self->npcs.entries)
        if (by == NO_NODE || known->address.brain == by)
            vec_push(&doomed, known);
    vec_each (each, &doomed) {
        const npc_address *address = &(*each)->address;
        note_change(self, address->name);
        if (by != NO_NODE && npc_address_is_first(address) &&
            placement_brain(address->kind, address->index) != by)
            (*each)->has_ended = true;
        else
            drop(self, *each);
    }
    vec_free(&doomed);
}

/* If it comes back, it tells again what it has. */
void census_forget(platform *self, const peer *lost) {
    drop_entries(self, lost->index);
}

static void save_entry(const platform *self, const entry *known, record_writer *out) {
    record_begin(out, "npc");
    platform_write_address(self, &known->address, &out->terms);
    record_put_flag(out, "has-ended", known->has_ended);
    record_end(out);
}

static void save_indices(const platform *self, record_writer *out) {
    record_begin(out, "indices");
    write_indices(self, &out->terms);
    record_end(out);
}

void census_save(platform *self, record_writer *out) {
    const entry *known;
    map_each (known, &self->npcs.entries)
        if (npc_address_is_first(&known->address))
            save_entry(self, known, out);
    for (uint32_t kind = 0; kind < self->def.places->kinds.count; kind++)
        list_each (each, &self->npcs.latecomers[kind], entry, among_latecomers)
            save_entry(self, each, out);
    save_indices(self, out);
    self->npcs.notes_changes |= out->is_kept_up;
    if (out->is_kept_up)
        spend_changes(self);
}

void census_save_changes(platform *self, record_writer *out) {
    vec_each (name, &self->npcs.changed) {
        const entry *known = map_find_named(&self->npcs.entries, *name);
        if (known) {
            record_instead(out);
            save_entry(self, known, out);
        } else {
            record_forget_named(out, "npc", *name);
        }
    }
    spend_changes(self);
    save_indices(self, out);
}

void census_restore(platform *self, record_reader *in, const record_set *saved) {
    npc_address address;
    record_each (record, in, saved, "npc")
        if (platform_read_address(self, *record, &address))
            keep(self, &address)->has_ended = record_flag(in, *record, "has-ended");
    record_each (record, in, saved, "indices")
        hear_indices(self, NULL, *record);
}

void census_clear(platform *self) {
    drop_entries(self, NO_NODE);
    vec_each (name, &self->npcs.ended)
        free(*name);
    vec_free(&self->npcs.ended);
    vec_each (kind, &self->def.places->kinds)
        self->npcs.last_indices[kind_number(self, kind)] = kind->count;
}

void census_open(platform *self) {
    const placement *places = self->def.places;
    self->npcs.latecomers = arena_new(&self->store, list, places->kinds.count);
    self->npcs.last_indices = arena_new(&self->store, uint32_t, places->kinds.count);
    census_clear(self);
    post_on_upkeep(self, "lives", hear_birth);
    post_on_upkeep(self, "gone", hear_end);
    post_on_upkeep(self, "indices", hear_indices);
}

void census_free(platform *self) {
    census_clear(self);
    spend_changes(self);
    map_free(&self->npcs.entries);
}
