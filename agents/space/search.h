/* search.h: finding the tuples that templates match. The nearest is best, and then the oldest. */
#ifndef WITS_AGENTS_SPACE_SEARCH_H
#define WITS_AGENTS_SPACE_SEARCH_H

#include "agents/space/sites.h"
#include "runtime/random.h"
#include "runtime/unify.h"

typedef struct {
    const term *const *templates;
    uint32_t template_count;
    space *where; /* or a tag, for the spaces of all its members */
    bool is_random;
    bool is_ranged; /* by the tuples' own places, or, under a tag, by those of its members */
    area range;
} query;

typedef struct {
    tuple *found;
    double distance_squared;
} candidate;

/* All zeroes, with the first two set, is a new one. */
typedef struct {
    atlas *world;
    random_stream luck;
    tuple_vec found; /* the last search's result */
    VEC(candidate) candidates;
    unifier bound;
    term_builder instance;
    spatial_hits hits;
    site_hits members;
    int64_t tries_left;
} searcher;

typedef enum { SEARCH_FOUND, SEARCH_NOTHING, SEARCH_TOO_HARD } search_outcome;

/* A different tuple for each template, such that their variables agree. */
search_outcome search_one_each(searcher *self, const query *asked);
/* The first template for which too few tuples are free, or else the count of templates. */
uint32_t search_shortage(const query *asked);
/* Every match of the first template, best first. */
void search_all(searcher *self, const query *asked);
uint32_t search_count(searcher *self, const query *asked);
/* An equal tuple at the same place, be it taken or not; NULL if there is none. */
tuple *search_twin(searcher *self, const space *where, const term *value, const vector3 *at);
bool search_matches(searcher *self, const term *template, const tuple *item);
void searcher_free(searcher *self);

#endif
