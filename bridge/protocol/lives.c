/* Checks the items that make, change and end NPCs, and makes orders of them. */
#include <string.h>

#include "bridge/protocol/state.h"
#include "runtime/b2b.h"
#include "runtime/reader.h"

static const vocabulary_trait *find_trait(guest *self, const bridge_kind *kind, const char *name) {
    const vocabulary *words = kind->words;
    for (uint32_t i = 0; i < words->trait_count; i++)
        if (strcmp(words->traits[i].name, name) == 0)
            return &words->traits[i];
    suggestion nearest = {.wanted = name};
    for (uint32_t i = 0; i < words->trait_count; i++)
        suggestion_offer(&nearest, words->traits[i].name);
    guest_refuse(self, "a '%s' has no trait '%.80s'; %s", kind->name, name,
                 suggestion_advice(&nearest, "declare it with deftrait"));
    return NULL;
}

static bool add_dna(guest *self, const bridge_kind *kind, const term *dna) {
    term_builder *out = &self->frame->terms;
    if (!is_object_or_empty(dna))
        return guest_refuse(self, "'dna' must be an object of traits");
    term_open(out, B2B_TUNE);
    if (dna)
        term_each (given, dna) {
            const vocabulary_trait *trait = find_trait(self, kind, term_text(given));
            const term *value = term_children(given);
            if (!trait)
                return false;
            if (!term_is_number(value) ||
                !(term_number(value) >= trait->least && term_number(value) <= trait->most))
                return guest_refuse(self, "trait '%s' must be a number from %g to %g", trait->name,
                                    trait->least, trait->most);
            term_key(out, trait->name);
            term_add_float(out, term_number(value));
        }
    term_close(out);
    return true;
}

/* As written, since a fact in CLIPS's notation already tells 3 from 3.0. */
static bool add_constants(guest *self, const form *parent, const vocabulary_slot *slot) {
    term_builder *out = &self->frame->terms;
    form_each_from (item, parent, 1) {
        bool is_number = form_is_number(item);
        if (!is_number && item->type != FORM_SYMBOL && item->type != FORM_STRING)
            return guest_refuse(self, "a belief holds only numbers, symbols and strings");
        if (slot && (is_number ? slot->refuses_numbers : slot->refuses_text))
            return guest_refuse(self, "the type of slot '%s' does not allow %.80s", slot->name,
                                item->text);
        if (item->type == FORM_INTEGER)
            term_add_integer(out, item->integer);
        else if (item->type == FORM_FLOAT)
            term_add_float(out, item->real);
        else
            term_add_text(out, item->type == FORM_STRING ? TERM_STRING : TERM_SYMBOL, item->text,
                          strlen(item->text));
    }
    return true;
}

static bool add_written_slot(guest *self, const vocabulary_belief *belief, const form *given) {
    term_builder *out = &self->frame->terms;
    if (!*form_head(given))
        return guest_refuse(self, "write each slot of '%s' as (SLOT VALUE)", belief->name);
    const vocabulary_slot *slot = values_find_slot(self, belief, form_head(given));
    if (!slot)
        return false;
    if (!slot->is_multi && given->count != 2)
        return guest_refuse(self, "slot '%s' holds one value", slot->name);
    term_key(out, slot->name);
    if (slot->is_multi)
        term_open_list(out);
    if (!add_constants(self, given, slot))
        return false;
    if (slot->is_multi)
        term_close(out);
    return true;
}

static bool add_written_fact(guest *self, const bridge_kind *kind, const form *fact) {
    const vocabulary_belief *belief = map_find_named(&kind->words->beliefs, form_head(fact));
    if (!belief && fact->count > 1 && fact->items[1]->type == FORM_LIST)
        return values_find_belief(self, kind, form_head(fact)) != NULL;
    term_open(&self->frame->terms, form_head(fact));
    if (!belief && !add_constants(self, fact, NULL))
        return false;
    if (belief)
        form_each_from (given, fact, 1)
            if (!add_written_slot(self, belief, given))
                return false;
    term_close(&self->frame->terms);
    return true;
}

static bool add_belief(guest *self, const bridge_kind *kind, const term *written) {
    const char *source = string_of(written);
    arena store = {0};
    mistakes found = {0};
    const form *all =
        source ? reader_read(source, written->length, (source_place){"", 1, 1}, &store, &found)
               : NULL;
    bool is_added = false;
    if (found.errors)
        guest_refuse(self, "in the belief '%.80s': %s", source, found.all.items[0].message);
    else if (!all || all->count != 1 || !*form_head(all->items[0]))
        guest_refuse(self, "each belief is a string with one fact, such as \"(den (x 3))\"");
    else
        is_added = add_written_fact(self, kind, all->items[0]);
    mistakes_free(&found);
    arena_free(&store);
    return is_added;
}

static bool add_birth(guest *self, const char *npc, const bridge_kind *kind, const term *dna,
                      const term *beliefs) {
    term_builder *out = &self->frame->terms;
    if (!is_array_or_empty(beliefs))
        return guest_refuse(self, "'beliefs' must be an array of strings");
    term_open(out, "spawn");
    term_key(out, "npc");
    term_add_symbol(out, npc);
    term_key(out, "kind");
    term_add_symbol(out, kind->name);
    term_key(out, "dna");
    if (!add_dna(self, kind, dna))
        return false;
    term_key(out, "beliefs");
    term_open_list(out);
    if (beliefs)
        term_each (belief, beliefs)
            if (!add_belief(self, kind, belief))
                return false;
    term_close(out);
    term_close(out);
    return true;
}

static bool check_name(guest *self, const char *npc) {
    const bridge *hub = self->hub;
    bool is_leaving = map_probe_next(&(map_probe){&hub->leavers, hash_string(npc), 0});
    if (map_find_named(&hub->puppets, npc) ||
        (!is_leaving && node_find(hub->def.home, npc).generation))
        return guest_refuse(self, "the name '%s' is taken", npc);
    if (hub->puppets.count >= node_settings(hub->def.home)->quotas.npcs)
        return guest_refuse(self, "there are too many NPCs; raise npcs: under limits:");
    text_cut(&self->why, 0);
    return hub->def.check_name(hub->def.context, npc, &self->why);
}

bool guest_spawn(guest *self, const char *npc, const char *kind_name, const term *dna,
                 const term *beliefs) {
    uint32_t start = self->frame->terms.used;
    if (!npc || !kind_name)
        return guest_refuse(self, "a spawn needs 'npc' and 'kind', each a name");
    const bridge_kind *kind = map_find_named(&self->hub->kinds, kind_name);
    suggestion nearest = {.wanted = kind_name};
    if (!kind)
        return guest_refuse(
            self, "no kind '%.80s'; %s", kind_name,
            values_advise(self, &nearest, &self->hub->kinds, "add it under npcs: in the scenario"));
    if (!check_name(self, npc) || !add_birth(self, npc, kind, dna, beliefs))
        return values_abandon(self, start);
    queue_order(self, ORDER_SPAWN, puppet_create(self, npc, kind), start);
    return true;
}

bool guest_despawn(guest *self, const char *npc) {
    puppet *who = puppet_find(self, npc);
    if (!who)
        return false;
    queue_order(self, ORDER_DESPAWN, who, NO_TERM);
    who->is_dismissed = true;
    if (!who->has_ended)
        map_add(&self->hub->leavers, hash_string(npc), who);
    puppet_unname(who);
    return true;
}

bool guest_tune(guest *self, const char *npc, const term *dna) {
    uint32_t start = self->frame->terms.used;
    puppet *who = puppet_find(self, npc);
    if (!who || !add_dna(self, who->kind, dna))
        return values_abandon(self, start);
    queue_order(self, ORDER_TUNE, who, start);
    return true;
}

bool guest_watch(guest *self, const char *npc, bool is_on) {
    puppet *who = puppet_find(self, npc);
    if (who)
        queue_order(self, ORDER_WATCH, who, NO_TERM)->level = is_on;
    return who != NULL;
}
