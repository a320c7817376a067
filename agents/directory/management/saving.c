/* The records of the AMS or the DF. Listings and watchers are kept oldest first, which is the order
 * in which searches and news meet them. */
#include "agents/directory/management/clerk.h"

typedef struct {
    uint64_t age;
    const void *item;
} aged;

typedef VEC(aged) aged_vec;

static int by_age(const void *left, const void *right) {
    const aged *first = left, *second = right;
    return COMPARE(first->age, second->age);
}

static void sort_by_age(aged_vec *items) {
    vec_sort(items, by_age);
}

static void save_listing(const listing *self, record_writer *out) {
    record_begin(out, "listing");
    record_put_text(out, "of", self->holder->name);
    if (self != self->holder->own)
        record_put_term(out, "service", self->frame);
    if (self->lease.position) {
        record_put_time(out, "lease", self->lease.key);
        record_put_bits(out, "lease-turn", self->lease.tie);
    }
    record_end(out);
}

static void save_registry(const registry *self, record_writer *out) {
    aged_vec listings = {0};
    list_each (filed, &catalogue_find(&self->drawers, KEY_OF_ALL)->cards, card, link) {
        const listing *own = filed->owner;
        record_begin(out, "entry");
        record_put_term(out, "description", own->frame);
        record_put_flag(out, "is-implied", own->holder->is_implied);
        record_end(out);
        vec_push(&listings, (aged){own->age, own});
        list_each (offered, &own->holder->services, listing, in_holder)
            vec_push(&listings, (aged){offered->age, offered});
    }
    sort_by_age(&listings);
    vec_each (each, &listings)
        save_listing(each->item, out);
    vec_free(&listings);
}

static void save_watchers(const watchers *all, record_writer *out) {
    aged_vec sorted = {0};
    const drawer *place;
    map_each (place, &all->by_subscriber)
        list_each (filed, &place->cards, card, link)
            vec_push(&sorted, (aged){((const watcher *)filed->owner)->age, filed->owner});
    sort_by_age(&sorted);
    vec_each (each, &sorted) {
        const watcher *held = each->item;
        record_begin(out, "watcher");
        record_put_conversation(out, "talk", &held->open);
        record_put_term(out, "wanted", held->wanted);
        record_put_flag(out, "raises-events", held->service);
        record_end(out);
    }
    vec_free(&sorted);
}

void clerk_save(const clerk *self, record_writer *out) {
    record_begin(out, "clerk");
    record_put_bits(out, "leases-made", self->entries.leases_made);
    record_end(out);
    save_registry(&self->entries, out);
    save_watchers(&self->watching, out);
    if (self->office->save)
        self->office->save(self, out);
}

/* Checked as an argument is. NULL after a fault. */
static const term *read_frame(clerk *self, record_reader *in, const term *from, const char *key,
                              argument_kind kind) {
    if (!argument_read(kind, record_term(in, from, key), &self->arguments[0]))
        record_fault(in, "the directory has a %s that is not valid", key);
    return record_ok(in) ? term_built(&self->arguments[0]) : NULL;
}

static bool is_ams(const clerk *self) {
    return self->office->who == SERVICE_AMS;
}

static void restore_entry(clerk *self, record_reader *in, const term *saved) {
    const term *description = read_frame(self, in, saved, "description",
                                         is_ams(self) ? ARGUMENT_AMS_ENTRY : ARGUMENT_DF_ENTRY);
    if (description)
        registry_add(&self->entries, description)->is_implied =
            record_flag(in, saved, "is-implied");
}

static void restore_listing(clerk *self, record_reader *in, const term *saved) {
    registry *entries = &self->entries;
    entry *holder = registry_find(entries, record_text(in, saved, "of"));
    const term *service = record_optional_term(saved, "service")
                              ? read_frame(self, in, saved, "service", ARGUMENT_SERVICE)
                              : NULL;
    if (!holder) {
        record_fault(in, "the directory lists something for nobody");
        return;
    }
    listing *restored =
        service ? registry_add_service(entries, holder, service) : registry_renew(entries, holder);
    entries->leases_made = record_bits(in, saved, "lease-turn") - 1;
    registry_lease(entries, restored, record_time(in, saved, "lease"));
}

static bool names_a_type(const term *wanted) {
    const term *services = term_slot(wanted, "services");
    return services && term_slot(term_children(services), "type");
}

static void restore_watcher(clerk *self, record_reader *in, const term *saved) {
    bool raises_events = record_flag(in, saved, "raises-events");
    const term *wanted = read_frame(self, in, saved, "wanted",
                                    is_ams(self) ? ARGUMENT_AMS_TEMPLATE : ARGUMENT_DF_TEMPLATE);
    if (wanted && (!raises_events || names_a_type(wanted)))
        watchers_add(&self->watching, record_conversation(in, saved, "talk"), wanted,
                     raises_events);
}

void clerk_restore(clerk *self, record_reader *in, const record_set *saved) {
    record_each (record, in, saved, "entry")
        restore_entry(self, in, *record);
    record_each (record, in, saved, "listing")
        restore_listing(self, in, *record);
    record_each (record, in, saved, "watcher")
        restore_watcher(self, in, *record);
    self->entries.leases_made = record_bits(in, record_single(in, saved, "clerk"), "leases-made");
    if (self->office->restore)
        self->office->restore(self, in, saved);
}
