/* filing.h: tuples and waiters, filed by the values that templates give.
 *
 * A shape says which parts of a template are given, and is made when a template first has it. It
 * sorts a shelf's tuples, and the waiters of that shape, into buckets by the hash of those parts.
 * So a search or an `out` meets only what is likely to match; it must still check. Tuples
 * are filed under a shape only when it is next searched, so one that is soon taken costs little. */
#ifndef WITS_AGENTS_SPACE_FILING_H
#define WITS_AGENTS_SPACE_FILING_H

#include "agents/space/accounts.h"
#include "runtime/base/heap.h"
#include "runtime/base/list.h"
#include "runtime/base/map.h"
#include "runtime/spatial.h"
#include "runtime/term.h"
#include "runtime/unsaved.h"

typedef struct shelf shelf;
typedef struct bucket bucket;

/* A tuple's or a waiter's place in one bucket. */
typedef struct entry {
    union {
        list_link link;
        spatial_point point;
        heap_entry in_lurkers;
    };
    bucket *bucket;
    void *owner;
    struct entry *sibling; /* the same owner's next */
} entry;

typedef struct {
    list_link link; /* on its shelf */
    shelf *shelf;
    entry *entries;
    uint64_t age;
    heap_entry lease;
    vector3 at;
    charge paid;
    unsaved_mark mark;
    bool is_placed;
    bool is_taken;  /* it keeps its place until the take is final, but matches nothing */
    bool is_void;   /* it ended while it was taken, so it will not come back */
    bool is_chosen; /* for an earlier template of the search in hand */
    term value[];
} tuple;

typedef struct shape {
    struct shape *next;
    shelf *shelf;
    uint64_t steps;
    bool is_ranged;            /* it files by position too, and leaves out tuples that have none */
    tuple *unfiled;            /* the oldest that it has yet to file, if any */
    map of_tuples, of_waiters; /* buckets */
} shape;

/* It holds either tuples or waiters. */
struct bucket {
    shape *shape;
    uint64_t key;
    uint32_t entry_count, free_count; /* the second: tuples that are not taken */
    union {
        struct {
            list queue;        /* oldest first */
            entry *first_free; /* all tuples before it are taken */
            heap lurkers;      /* waiters that are not in the queue, by turn */
        };
        struct {
            spatial_index points;
            double widest_range; /* of any waiter so far */
        };
    };
};

/* The tuples of one space that have one name and number of arguments. */
struct shelf {
    struct space *space;
    list tuples; /* oldest first */
    shape *shapes;
    uint32_t shape_count, waiter_count;
    uint64_t hash;
    list_link in_idle;
    bool is_idle;
    term head[];
};

/* The bucket of the tuples that may match the template. NULL if it is empty. */
bucket *filing_find(shelf *owner, const term *template, bool is_ranged);
/* The waiters of that shape whom a tuple, on any shelf, may suit. NULL if there are none. */
bucket *filing_find_waiters(const shape *sorter, const term *value);
void filing_add_tuple(tuple *newest);
void filing_set_taken(tuple *item, bool is_taken);
/* While it is still on its shelf. */
void filing_remove_tuple(tuple *item);
/* The entry is in no list or spatial index yet: the caller files it, and later unfiles it. */
entry *filing_add_waiter(shelf *owner, const term *template, bool is_ranged, void *waiter);
void filing_remove_waiter(entry *unfiled);
/* Of a shelf that is empty. */
void filing_free(shelf *owner);

static inline entry *entry_of(list_link *link) {
    return list_item(link, entry, link);
}

#endif
