/* store.h: the spaces, their shelves and their tuples. A space exists only while it is in use. */
#ifndef WITS_AGENTS_SPACE_STORE_H
#define WITS_AGENTS_SPACE_STORE_H

#include "agents/space/filing.h"
#include "runtime/game_time.h"

/* A tag is a space too. It holds no tuples, but those who wait on all of its members' spaces. */
typedef struct space {
    const char *name;
    map shelves;
    shelf *any_shelf; /* for those who wait for any tuple at all */
    bool is_tag;
    bool is_doubtful;      /* it is listed in store.doubtful */
    spatial_index members; /* a tag's sites */
} space;

typedef VEC(tuple *) tuple_vec;

/* All zeroes is an empty one. */
typedef struct {
    map spaces, tags;
    heap leases;
    list idle_shelves; /* longest idle first */
    uint32_t idle_count, tuple_count;
    VEC(space *) doubtful; /* they may have fallen out of use */
    uint64_t last_age;
    unsaved changes;
    accounts spending;
} store;

/* Each makes what is missing. That lasts at least until store_tidy. */
space *store_space(store *self, const char *name);
space *store_tag(store *self, const char *name);
shelf *store_shelf(store *self, space *owner, const term *template);
/* NULL if there is none. */
shelf *space_find_shelf(const space *owner, const term *compound);

/* Copies the value. `at` may be NULL, and `expiry` GAME_NEVER. */
tuple *store_add(store *self, space *owner, const term *value, const vector3 *at, game_time expiry);
void store_set_expiry(store *self, tuple *item, game_time expiry);
void store_remove(store *self, tuple *item);
/* Removes it, or, if it is taken, sees to it that it does not come back. */
void store_withdraw(store *self, tuple *item);
void store_expire(store *self, game_time now);
/* Replaces `out` by all of a space's tuples, the taken ones too, oldest first. */
void space_list_tuples(const space *owner, tuple_vec *out);
void tuples_sort(tuple_vec *items);

/* Say so when a shelf has lost a waiter, or a tag a member. */
void store_doubt_shelf(store *self, shelf *doubted);
void store_doubt_space(store *self, space *doubted);
/* Frees what has fallen out of use, but for a few shelves that may soon be wanted again. */
void store_tidy(store *self);
/* After the last waiter has gone. */
void store_free(store *self);

static inline game_time tuple_expiry(const tuple *item) {
    return item->lease.position ? item->lease.key : GAME_NEVER;
}

#endif
