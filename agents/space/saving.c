/* The space's records. A tuple is known by its age. How tuples are filed is not kept: it follows
 * from the searches to come. */
#include "agents/space/saving.h"

const char *const site_sort_names[SITE_SORT_COUNT] = {
    [SITE_NPC] = "npc", [SITE_OBJECT] = "object", [SITE_BAG] = "bag", [SITE_REGION] = "region"};
const char *const positions_state_names[POSITIONS_STATE_COUNT] = {[POSITIONS_UNWANTED] = "unwanted",
                                                                  [POSITIONS_ASKED_FOR] =
                                                                      "asked-for",
                                                                  [POSITIONS_KNOWN] = "known"};

keeper *keeper_of(const node *home) {
    return container_of(node_resident(home, service_name(SERVICE_SPACE)), keeper, agent);
}

static void put_area(record_writer *out, const char *key, const area *extent) {
    record_open(out, key, "area");
    record_put_vector(out, "centre", extent->centre);
    record_put_real(out, "radius", extent->radius);
    if (extent->is_box)
        record_put_vector(out, "half", extent->half);
    record_close(out);
}

static void save_tuple(const tuple *item, record_writer *out) {
    record_begin(out, "tuple");
    record_put_bits(out, "age", item->age);
    record_put_text(out, "space", item->shelf->space->name);
    record_put_flag(out, "is-void", item->is_void);
    record_put_term(out, "value", item->value);
    if (item->is_placed)
        record_put_vector(out, "at", item->at);
    record_put_time(out, "expiry", tuple_expiry(item));
    record_end(out);
}

static void save_site(const site *self, record_writer *out) {
    record_begin(out, "site");
    record_put_text(out, "name", self->name);
    record_put_text(out, "sort", site_sort_names[self->sort]);
    record_put_text(out, "tag", self->tag->name);
    put_area(out, "extent", &self->extent);
    record_open_list(out, "load");
    list_each (carried, &self->load, site, in_load)
        record_put_text(out, NULL, carried->name);
    record_close(out);
    record_open_list(out, "regions");
    vec_each (region, &self->regions)
        record_put_text(out, NULL, (*region)->name);
    record_close(out);
    record_end(out);
}

static void save_waiter(const waiter *self, record_writer *out) {
    const query *asked = &self->asked;
    record_open(out, "waiter", "waiter");
    record_put_bits(out, "turn", self->turn);
    record_put_flag(out, "takes", self->takes);
    record_put_flag(out, "is-random", asked->is_random);
    record_put_flag(out, "is-tag", asked->where->is_tag);
    record_open_list(out, "templates");
    for (uint32_t at = 0; at < asked->template_count; at++)
        record_put_term(out, NULL, asked->templates[at]);
    record_close(out);
    /* The last is the one that it asked for; bags have been copied from it since. */
    record_open_list(out, "spaces");
    const space *last = NULL;
    for (const entry *filed = self->entries; filed; filed = filed->sibling) {
        const space *where = filed->bucket->shape->shelf->space;
        if (where != last)
            record_put_text(out, NULL, where->name);
        last = where;
    }
    record_close(out);
    if (asked->is_ranged)
        put_area(out, "range", &asked->range);
    record_put_text(out, "centre", self->centre ? self->centre->name : NULL);
    record_put_flag(out, "is-in-region", self->is_in_region);
    record_close(out);
}

static void save_claim(const claim *open, record_writer *out) {
    record_begin(out, "claim");
    record_put_bits(out, "number", open->number);
    record_put_conversation(out, "talk", &open->talk);
    record_put_flag(out, "holds", open->holds);
    if (open->waiter)
        save_waiter(open->waiter, out);
    record_open_list(out, "proposed");
    vec_each (item, &open->proposed) {
        record_open(out, NULL, "tuple");
        record_put_bits(out, "age", (*item)->age);
        record_close(out);
    }
    record_close(out);
    record_end(out);
}

static const char *name_of_mark(const spatial_point *point) {
    return container_of(point, site_mark, point)->owner->name;
}

static void save_keeper(const keeper *self, record_writer *out) {
    record_begin(out, "keeper");
    record_put_bits(out, "last-age", self->tuples.last_age);
    record_put_bits(out, "last-turn", self->last_turn);
    record_put_bits(out, "luck", self->seeker.luck.state);
    record_put_text(out, "positions", positions_state_names[self->positions]);
    record_end(out);
    vec_each (kept, &self->delayed) {
        record_begin(out, "delayed");
        record_put_message(out, "message", kept);
        record_end(out);
    }
}

static void save_sites(const atlas *world, record_writer *out) {
    const site *place;
    record_begin(out, "atlas");
    if (world->everyone)
        record_put_arrangement(out, "sites", &world->everyone->members, name_of_mark);
    record_end(out);
    map_each (place, &world->by_name)
        save_site(place, out);
}

static void save_claims(const keeper *self, record_writer *out) {
    const list *client;
    map_each (client, &self->clients)
        list_each (open, client, claim, in_client)
            save_claim(open, out);
}

static void note_all_saved(keeper *self) {
    unsaved_restart(&self->tuples.changes, self->tuples.last_age);
    unsaved_restart(&self->changes.claims, self->last_claim);
    self->changes.has_new_sites = self->changes.has_given_word = false;
}

void space_save(const node *home, record_writer *out) {
    keeper *self = keeper_of(home);
    const space *owner;
    const shelf *each;
    out->subject = self->agent.id;
    save_keeper(self, out);
    map_each (owner, &self->tuples.spaces)
        map_each (each, &owner->shelves)
            list_each (item, &each->tuples, tuple, link)
                save_tuple(item, out);
    save_sites(&self->world, out);
    save_claims(self, out);
    doubts_save(self, out);
    if (out->is_kept_up)
        note_all_saved(self);
}

static void amend_tuples(unsaved *changes, record_writer *out) {
    unsaved_forget(changes, "tuple", out);
    unsaved_sort(changes);
    vec_each (each, &changes->changed) {
        record_instead(out);
        save_tuple(container_of(each->mark, tuple, mark), out);
    }
}

static void amend_claims(keeper *self, record_writer *out) {
    unsaved *changes = &self->changes.claims;
    if (self->changes.has_new_sites || pool_has_stale_mentions(self->agent.pool)) {
        record_forget(out, "claim");
        save_claims(self, out);
        return;
    }
    unsaved_forget(changes, "claim", out);
    unsaved_sort(changes);
    vec_each (each, &changes->changed) {
        record_instead(out);
        save_claim(container_of(each->mark, claim, mark), out);
    }
}

void space_save_changes(const node *home, record_writer *out) {
    keeper *self = keeper_of(home);
    if (!pool_has_changed(self->agent.pool))
        return;
    out->subject = self->agent.id;
    record_forget_all_but(out, (const char *[]){"tuple", "claim", "site", "atlas", NULL});
    save_keeper(self, out);
    amend_tuples(&self->tuples.changes, out);
    if (self->changes.has_new_sites) {
        record_forget(out, "site");
        record_forget(out, "atlas");
        save_sites(&self->world, out);
    }
    amend_claims(self, out);
    doubts_save(self, out);
    note_all_saved(self);
}

/* A tuple that has come and gone again may have come from a brain here, which must not repeat it.
 */
bool space_needs_save(const node *home) {
    const keeper *self = keeper_of(home);
    const unsaved *tuples = &self->tuples.changes;
    return self->changes.has_given_word || unsaved_has_any(tuples) ||
           self->tuples.last_age != tuples->last_saved;
}
