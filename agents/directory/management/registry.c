#include "agents/directory/management/registry.h"

#include <string.h>

#include "agents/directory/management/frames.h"

static bool is_named(const term *slot, const char *name) {
    return strcmp(term_text(slot), name) == 0;
}

static listing *listing_create(registry *self, entry *holder, const term *frame, bool is_own) {
    self->keys.count = 0;
    if (is_own)
        vec_push(&self->keys, KEY_OF_ALL);
    keys_of_frame(frame, &self->keys);
    uint32_t count = self->keys.count;
    listing *made = memory_alloc(sizeof *made + count * sizeof(card) + frame->size);
    *made = (listing){.holder = holder, .age = ++self->listings_made, .card_count = count};
    made->frame = memcpy(made->cards + count, frame, frame->size);
    for (uint32_t i = 0; i < count; i++)
        catalogue_file(&self->drawers, self->keys.items[i], &made->cards[i], made);
    unsaved_note(&self->changes, made->age, &made->mark);
    return made;
}

static void listing_destroy(registry *self, listing *gone) {
    for (uint32_t i = 0; i < gone->card_count; i++)
        catalogue_remove(&self->drawers, &gone->cards[i]);
    heap_remove(&self->leases, &gone->lease);
    unsaved_strike(&self->changes, gone->age, &gone->mark);
    free(gone);
}

entry *registry_find(const registry *self, const char *name) {
    list_each (filed, &catalogue_find(&self->drawers, key_of_agent(name))->cards, card, link) {
        entry *holder = ((listing *)filed->owner)->holder;
        if (same_word(holder->name, name))
            return holder;
    }
    return NULL;
}

entry *registry_add(registry *self, const term *description) {
    entry *added = memory_new(entry);
    registry_describe(self, added, description);
    return added;
}

listing *registry_renew(registry *self, entry *target) {
    listing *old = target->own;
    target->own = listing_create(self, target, old->frame, true);
    target->name = description_agent(target->own->frame);
    listing_destroy(self, old);
    return target->own;
}

/* So many are found by going through them. From one more on, all are filed until none is left. */
enum { FEW_SERVICES = 8 };

static uint64_t key_of_slot(const listing *service, const char *slot) {
    return key_of_word(term_slot(service->frame, slot));
}

static void file_service(listing *service) {
    map *filed = &service->holder->services_by_word;
    map_add(filed, key_of_slot(service, "name"), service);
    map_add(filed, key_of_slot(service, "type"), service);
}

static void unfile_service(listing *service) {
    map *filed = &service->holder->services_by_word;
    map_remove(filed, key_of_slot(service, "name"), service);
    map_remove(filed, key_of_slot(service, "type"), service);
}

static bool has_name(const listing *service, const term *name) {
    return template_fits(name, term_slot(service->frame, "name"));
}

listing *entry_service_named(const entry *holder, const term *name) {
    listing *filed, *oldest = NULL;
    if (!holder->services_by_word.count)
        list_each (offered, &holder->services, listing, in_holder)
            if (has_name(offered, name))
                return offered;
    map_each_match (filed, &holder->services_by_word, key_of_word(name))
        if (has_name(filed, name) && (!oldest || filed->age < oldest->age))
            oldest = filed;
    return oldest;
}

listing *registry_add_service(registry *self, entry *holder, const term *service) {
    listing *added = listing_create(self, holder, service, false);
    list_append(&holder->services, &added->in_holder);
    holder->service_count++;
    if (holder->services_by_word.count)
        file_service(added);
    else if (holder->service_count > FEW_SERVICES)
        list_each (offered, &holder->services, listing, in_holder)
            file_service(offered);
    return added;
}

void registry_remove_service(registry *self, listing *service) {
    list_remove(&service->holder->services, &service->in_holder);
    service->holder->service_count--;
    if (service->holder->services_by_word.count)
        unfile_service(service);
    listing_destroy(self, service);
}

static bool replace_own(registry *self, entry *target, const term *description) {
    term_builder *out = &self->stripped;
    term_begin(out);
    term_open(out, term_text(description));
    term_each (slot, description)
        if (!is_named(slot, "services") && !is_named(slot, "lease-time"))
            term_add(out, slot);
    term_close(out);
    if (target->own && term_equal(target->own->frame, term_built(out))) {
        registry_lease(self, target->own, GAME_NEVER);
        return false;
    }
    if (target->own)
        listing_destroy(self, target->own);
    target->own = listing_create(self, target, term_built(out), true);
    target->name = description_agent(target->own->frame);
    return true;
}

static bool has_element(const term *set, const term *wanted) {
    term_each (element, set)
        if (term_equal(element, wanted))
            return true;
    return false;
}

static bool has_service(const entry *holder, const term *service,
                        bool (*is_alike)(const term *wanted, const term *stored)) {
    const term *name = term_slot(service, "name"), *word = name ? name : term_slot(service, "type");
    if (word && holder->services_by_word.count) {
        const listing *filed;
        map_each_match (filed, &holder->services_by_word, key_of_word(word))
            if (is_alike(service, filed->frame))
                return true;
        return false;
    }
    list_each (offered, &holder->services, listing, in_holder)
        if (is_alike(service, offered->frame))
            return true;
    return false;
}

bool registry_describe(registry *self, entry *target, const term *description) {
    const term *services = term_slot(description, "services");
    bool has_changed = replace_own(self, target, description);
    list_each (offered, &target->services, listing, in_holder) {
        if (services && has_element(services, offered->frame)) {
            registry_lease(self, offered, GAME_NEVER);
            continue;
        }
        registry_remove_service(self, offered);
        has_changed = true;
    }
    uint32_t kept = target->service_count;
    if (services)
        term_each (service, services)
            if (!has_service(target, service, term_equal))
                registry_add_service(self, target, service);
    return has_changed || target->service_count != kept;
}

void registry_remove(registry *self, entry *target) {
    list_each (offered, &target->services, listing, in_holder)
        listing_destroy(self, offered);
    listing_destroy(self, target->own);
    map_free(&target->services_by_word);
    free(target);
}

void registry_lease(registry *self, listing *leased, game_time until) {
    unsaved_note(&self->changes, leased->age, &leased->mark);
    if (until == GAME_NEVER)
        heap_remove(&self->leases, &leased->lease);
    else
        heap_set(&self->leases, &leased->lease, until, ++self->leases_made);
}

listing *registry_first_lease(const registry *self) {
    heap_entry *first = heap_first(&self->leases);
    return first ? container_of(first, listing, lease) : NULL;
}

/* `met` is a part of the template that the entry is known to fit, or NULL. */
static bool fits_the_rest(const entry *candidate, const term *wanted, const term *met) {
    term_each (slot, wanted) {
        const term *value = term_children(slot);
        if (is_named(slot, "services")) {
            term_each (service, value)
                if (service != met && !has_service(candidate, service, template_fits))
                    return false;
        } else if (!template_fits(value, term_slot(candidate->own->frame, term_text(slot)))) {
            return false;
        }
    }
    return true;
}

bool entry_fits(const entry *candidate, const term *wanted) {
    return fits_the_rest(candidate, wanted, NULL);
}

/* The listings that a search must look at, and the service of the template that led to them. */
typedef struct {
    const drawer *drawer;
    const term *service;
} shortlist;

static void narrow(registry *self, const term *frame, const term *service, shortlist *best) {
    self->keys.count = 0;
    keys_of_frame(frame, &self->keys);
    vec_each (key, &self->keys) {
        const drawer *found = catalogue_find(&self->drawers, *key);
        if (!best->drawer || found->count < best->drawer->count)
            *best = (shortlist){found, service};
    }
}

void registry_search(registry *self, const term *wanted, uint64_t most, entry_vec *found) {
    const term *services = term_slot(wanted, "services");
    shortlist best = {0};
    if (services)
        term_each (service, services)
            narrow(self, service, service, &best);
    narrow(self, wanted, NULL, &best);
    if (!best.drawer)
        best.drawer = catalogue_find(&self->drawers, KEY_OF_ALL);
    found->count = self->examined = 0;
    self->searches++;
    list_each (filed, &best.drawer->cards, card, link) {
        const listing *candidate = filed->owner;
        entry *holder = candidate->holder;
        if (found->count >= most)
            break;
        self->examined++;
        if (holder->last_search == self->searches ||
            (best.service && !template_fits(best.service, candidate->frame)))
            continue;
        holder->last_search = self->searches;
        if (fits_the_rest(holder, wanted, best.service))
            vec_push(found, holder);
    }
}

void entry_write(const entry *source, term_builder *out) {
    term_open(out, term_text(source->own->frame));
    term_each (slot, source->own->frame)
        term_add(out, slot);
    if (source->service_count) {
        term_key(out, "services");
        term_open(out, "set");
        list_each (offered, &source->services, listing, in_holder)
            term_add(out, offered->frame);
        term_close(out);
    }
    term_close(out);
}

void entries_write(const entry_vec *sources, term_builder *out) {
    term_open(out, "set");
    vec_each (each, sources)
        entry_write(*each, out);
    term_close(out);
}

void registry_free(registry *self) {
    list_each (filed, &catalogue_find(&self->drawers, KEY_OF_ALL)->cards, card, link)
        registry_remove(self, ((listing *)filed->owner)->holder);
    map_free(&self->drawers);
    unsaved_free(&self->changes);
    vec_free(&self->leases);
    vec_free(&self->keys);
    term_builder_free(&self->stripped);
}
