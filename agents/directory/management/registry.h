/* registry.h: the entries of one AMS or DF, indexed by every value in them. All zeroes is an empty
 * one. The terms that it takes are as frames.h leaves them. */
#ifndef WITS_AGENTS_DIRECTORY_MANAGEMENT_REGISTRY_H
#define WITS_AGENTS_DIRECTORY_MANAGEMENT_REGISTRY_H

#include "agents/directory/management/catalogue.h"
#include "agents/directory/management/matching.h"
#include "runtime/base/heap.h"
#include "runtime/game_time.h"
#include "runtime/unsaved.h"

typedef struct entry entry;

/* An agent's description without its services, or one of those. It is replaced, never changed, so
 * the cards under each key are in order of age. */
typedef struct {
    entry *holder;
    const term *frame;
    list_link in_holder;
    heap_entry lease;
    uint64_t age;
    unsaved_mark mark;
    uint32_t card_count;
    card cards[];
} listing;

struct entry {
    const char *name;
    listing *own;
    list services;
    map services_by_word; /* by name and by type; empty while they are few */
    uint32_t service_count;
    bool is_implied; /* by an offer, so it goes with its last service */
    uint64_t last_search;
};

typedef struct {
    map drawers;
    heap leases;
    uint64_t searches, leases_made, listings_made;
    uint32_t examined; /* listings, by the last search */
    unsaved changes;   /* listings */
    key_vec keys;
    term_builder stripped;
} registry;

typedef VEC(entry *) entry_vec;

entry *registry_find(const registry *self, const char *name);
entry *registry_add(registry *self, const term *description);
/* Makes the description the whole entry, with no leases. What is the same keeps its age. False if
 * all is. */
bool registry_describe(registry *self, entry *target, const term *description);
void registry_remove(registry *self, entry *target);

/* Makes the entry's own listing the newest, and returns it. */
listing *registry_renew(registry *self, entry *target);
listing *registry_add_service(registry *self, entry *holder, const term *service);
void registry_remove_service(registry *self, listing *service);
/* The oldest of its services with that name, or NULL. */
listing *entry_service_named(const entry *holder, const term *name);
/* GAME_NEVER ends its lease. */
void registry_lease(registry *self, listing *leased, game_time until);
/* The listing whose lease ends first, or NULL. */
listing *registry_first_lease(const registry *self);

/* Replaces `found` with up to `most` entries that fit, oldest first. It looks only at those that
 * have the template's rarest value. */
void registry_search(registry *self, const term *wanted, uint64_t most, entry_vec *found);
bool entry_fits(const entry *candidate, const term *wanted);
/* Adds its whole description. */
void entry_write(const entry *source, term_builder *out);
/* Adds the set of theirs. */
void entries_write(const entry_vec *sources, term_builder *out);
void registry_free(registry *self);

#endif
