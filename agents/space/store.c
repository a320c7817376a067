#include "agents/space/store.h"

#include <string.h>

#include "runtime/unify.h"

enum { MOST_IDLE_SHELVES = 64, MOST_IDLE_PLACES = 128 };

void store_doubt_space(store *self, space *doubted) {
    if (!doubted->is_doubtful)
        vec_push(&self->doubtful, doubted);
    doubted->is_doubtful = true;
}

static space *find_or_add(store *self, map *known, const char *name) {
    space *found = map_find_named(known, name);
    if (found)
        return found;
    found = memory_new(space);
    found->name = memory_copy_string(name);
    found->is_tag = known == &self->tags;
    map_add_named(known, found);
    store_doubt_space(self, found);
    return found;
}

space *store_space(store *self, const char *name) {
    return find_or_add(self, &self->spaces, name);
}

space *store_tag(store *self, const char *name) {
    return find_or_add(self, &self->tags, name);
}

static uint64_t hash_head(const term *compound) {
    return hash_mix(hash_bytes(compound + 1, compound->length), compound->count);
}

shelf *space_find_shelf(const space *owner, const term *compound) {
    shelf *found;
    map_each_match (found, &owner->shelves, hash_head(compound))
        if (term_same_head(found->head, compound))
            break;
    return found;
}

static shelf *add_shelf(space *owner, const term *template) {
    size_t head_size = (size_t)((const char *)term_children(template) - (const char *)template);
    shelf *added = memory_zeroed(1, sizeof *added + head_size);
    memcpy(added->head, template, head_size);
    added->space = owner;
    added->hash = hash_head(template);
    if (template->type == TERM_VARIABLE)
        owner->any_shelf = added;
    else
        map_add(&owner->shelves, added->hash, added);
    return added;
}

static void end_idleness(store *self, shelf *idle) {
    list_remove(&self->idle_shelves, &idle->in_idle);
    self->idle_count--;
    idle->is_idle = false;
}

shelf *store_shelf(store *self, space *owner, const term *template) {
    shelf *found =
        template->type == TERM_VARIABLE ? owner->any_shelf : space_find_shelf(owner, template);
    if (found && found->is_idle)
        end_idleness(self, found);
    return found ? found : add_shelf(owner, template);
}

/* An idle shelf keeps its shapes, but not the tables that a crowd of tuples once needed. */
void store_doubt_shelf(store *self, shelf *doubted) {
    if (doubted->tuples.first || doubted->waiter_count || doubted->is_idle)
        return;
    doubted->is_idle = true;
    list_append(&self->idle_shelves, &doubted->in_idle);
    self->idle_count++;
    for (shape *each = doubted->shapes; each; each = each->next) {
        if (each->of_tuples.capacity + each->of_waiters.capacity > MOST_IDLE_PLACES) {
            map_free(&each->of_tuples);
            map_free(&each->of_waiters);
        }
    }
}

static void set_lease(store *self, tuple *item, game_time expiry) {
    if (expiry != GAME_NEVER)
        heap_set(&self->leases, &item->lease, expiry, item->age);
    else if (item->lease.position)
        heap_remove(&self->leases, &item->lease);
}

void store_set_expiry(store *self, tuple *item, game_time expiry) {
    set_lease(self, item, expiry);
    unsaved_note(&self->changes, item->age, &item->mark);
}

tuple *store_add(store *self, space *owner, const term *value, const vector3 *at,
                 game_time expiry) {
    tuple *added = memory_alloc(sizeof *added + value->size);
    *added = (tuple){.shelf = store_shelf(self, owner, value),
                     .age = ++self->last_age,
                     .at = at ? *at : (vector3){0, 0, 0},
                     .is_placed = at != NULL};
    memcpy(added->value, value, value->size);
    list_append(&added->shelf->tuples, &added->link);
    filing_add_tuple(added);
    store_set_expiry(self, added, expiry);
    self->tuple_count++;
    return added;
}

void store_remove(store *self, tuple *item) {
    set_lease(self, item, GAME_NEVER);
    unsaved_strike(&self->changes, item->age, &item->mark);
    filing_remove_tuple(item);
    list_remove(&item->shelf->tuples, &item->link);
    store_doubt_shelf(self, item->shelf);
    self->tuple_count--;
    accounts_refund(&self->spending, item->paid);
    free(item);
}

void store_withdraw(store *self, tuple *item) {
    store_set_expiry(self, item, GAME_NEVER);
    item->is_void = true;
    if (!item->is_taken)
        store_remove(self, item);
}

void store_expire(store *self, game_time now) {
    for (heap_entry *due; (due = heap_first(&self->leases)) && due->key <= now;) {
        heap_remove(&self->leases, due); /* here, where the analyser can see it go */
        store_withdraw(self, container_of(due, tuple, lease));
    }
}

static int compare_ages(const void *left, const void *right) {
    uint64_t first = (*(tuple *const *)left)->age, second = (*(tuple *const *)right)->age;
    return COMPARE(first, second);
}

void tuples_sort(tuple_vec *items) {
    vec_sort(items, compare_ages);
}

void space_list_tuples(const space *owner, tuple_vec *out) {
    const shelf *each;
    out->count = 0;
    map_each (each, &owner->shelves)
        list_each (item, &each->tuples, tuple, link)
            vec_push(out, item);
    if (owner->shelves.count > 1)
        tuples_sort(out);
}

static void free_shelf(store *self, shelf *idle) {
    space *owner = idle->space;
    end_idleness(self, idle);
    if (idle == owner->any_shelf)
        owner->any_shelf = NULL;
    else
        map_remove(&owner->shelves, idle->hash, idle);
    filing_free(idle);
    free(idle);
    store_doubt_space(self, owner);
}

static void free_if_unused(store *self, space *doubted) {
    doubted->is_doubtful = false;
    if (doubted->shelves.count || doubted->any_shelf || spatial_count(&doubted->members))
        return;
    map_remove_named(doubted->is_tag ? &self->tags : &self->spaces, doubted);
    map_free(&doubted->shelves);
    spatial_free(&doubted->members);
    free((char *)doubted->name);
    free(doubted);
}

static void tidy_down_to(store *self, uint32_t idle_shelves) {
    list_each (idle, &self->idle_shelves, shelf, in_idle) {
        if (self->idle_count <= idle_shelves)
            break;
        free_shelf(self, idle);
    }
    while (self->doubtful.count)
        free_if_unused(self, vec_pop(&self->doubtful));
}

void store_tidy(store *self) {
    tidy_down_to(self, MOST_IDLE_SHELVES);
}

void store_free(store *self) {
    const space *owner;
    const shelf *each;
    map_each (owner, &self->spaces)
        map_each (each, &owner->shelves)
            list_each (item, &each->tuples, tuple, link)
                store_remove(self, item);
    tidy_down_to(self, 0);
    map_free(&self->spaces);
    map_free(&self->tags);
    unsaved_free(&self->changes);
    vec_free(&self->leases);
    vec_free(&self->doubtful);
}
