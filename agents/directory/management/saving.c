/* The records of the AMS or the DF. Listings and watchers are kept oldest first, which is the order
 * in which searches and news meet them. */
#include "agents/directory/management/clerk.h"
#include "runtime/node_saving.h"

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

static void save_entry(const listing *own, record_writer *out) {
    record_begin(out, "entry");
    record_put_bits(out, "age", own->age);
    record_put_term(out, "description", own->frame);
    record_put_flag(out, "is-implied", own->holder->is_implied);
    record_end(out);
}

static void save_listing(const listing *self, record_writer *out) {
    record_begin(out, "listing");
    record_put_bits(out, "age", self->age);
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
        save_entry(own, out);
        vec_push(&listings, (aged){own->age, own});
        list_each (offered, &own->holder->services, listing, in_holder)
            vec_push(&listings, (aged){offered->age, offered});
    }
    sort_by_age(&listings);
    vec_each (each, &listings)
        save_listing(each->item, out);
    vec_free(&listings);
}

static void amend_registry(registry *self, record_writer *out) {
    unsaved_forget(&self->changes, "entry", out);
    unsaved_forget(&self->changes, "listing", out);
    unsaved_sort(&self->changes);
    vec_each (each, &self->changes.changed) {
        const listing *changed = container_of(each->mark, listing, mark);
        if (changed == changed->holder->own) {
            record_instead(out);
            save_entry(changed, out);
        }
        record_instead(out);
        save_listing(changed, out);
    }
}

static void save_watcher(const watcher *held, record_writer *out) {
    record_begin(out, "watcher");
    record_put_bits(out, "age", held->age);
    record_put_conversation(out, "talk", &held->open);
    record_put_term(out, "wanted", held->wanted);
    record_put_flag(out, "raises-events", held->service);
    record_end(out);
}

static void save_watchers(const watchers *all, record_writer *out) {
    aged_vec sorted = {0};
    const drawer *place;
    map_each (place, &all->by_subscriber)
        list_each (filed, &place->cards, card, link)
            vec_push(&sorted, (aged){((const watcher *)filed->owner)->age, filed->owner});
    sort_by_age(&sorted);
    vec_each (each, &sorted)
        save_watcher(each->item, out);
    vec_free(&sorted);
}

static void amend_watchers(clerk *self, record_writer *out) {
    unsaved *changes = &self->watching.changes;
    if (pool_has_stale_mentions(self->agent.pool)) {
        record_forget(out, "watcher");
        save_watchers(&self->watching, out);
        return;
    }
    unsaved_forget(changes, "watcher", out);
    unsaved_sort(changes);
    vec_each (each, &changes->changed) {
        record_instead(out);
        save_watcher(container_of(each->mark, watcher, mark), out);
    }
}

static void save_the_rest(clerk *self, bool only_changes, record_writer *out) {
    record_begin(out, "clerk");
    record_put_bits(out, "leases-made", self->entries.leases_made);
    record_end(out);
    if (self->office->save)
        self->office->save(self, only_changes, out);
    if (!out->is_kept_up)
        return;
    unsaved_restart(&self->entries.changes, self->entries.listings_made);
    unsaved_restart(&self->watching.changes, self->watching.made);
}

void clerk_save(clerk *self, record_writer *out) {
    save_registry(&self->entries, out);
    save_watchers(&self->watching, out);
    save_the_rest(self, false, out);
}

void clerk_save_changes(clerk *self, record_writer *out) {
    record_forget(out, "clerk");
    amend_registry(&self->entries, out);
    amend_watchers(self, out);
    save_the_rest(self, true, out);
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
