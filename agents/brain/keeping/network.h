/* network.h: Rete's partial matches for the mind that is in place, and what a save calls them. */
#ifndef WITS_AGENTS_BRAIN_KEEPING_NETWORK_H
#define WITS_AGENTS_BRAIN_KEEPING_NETWORK_H

#include "agents/brain/keeping/packing.h"

typedef struct partialMatch partial;
typedef VEC(partial *) partials;

/* The matches of single patterns, and those of joins. */
typedef struct {
    partials alpha, beta;
} network;

network network_of(const mind *self);
void network_free(network *self);

static inline bool is_fact(const mind *self, const struct patternEntity *entity) {
    return entity->theInfo == &self->engine->facts->FactInfo;
}

/* Adds a list: a fact's index or an instance's name, if any, and where its multifields end. */
void write_pattern(const mind *self, const struct alphaMatch *one, term_builder *out);
/* The same for each pattern of a match, which may be NULL. */
void write_patterns(const mind *self, const partial *match, term_builder *out);

/* Adds a frame with a join's name and the patterns of one match or two. */
void pack_at_join(packer *self, const char *key, const char *name, const struct joinNode *join,
                  const partial *left, const partial *right);
/* NULL if its rule has changed. */
const struct joinNode *unpack_join(unpacker *self, const term *saved);

/* verdicts.c: a test that reads a global, the clock or luck may answer otherwise than it did. So
 * while the facts come back, each gives the answers that the save holds. */
void pack_verdicts(packer *self, const network *all);
typedef struct verdicts verdicts;
/* Both ignore NULL, which the first gives if there is no such test. */
verdicts *verdicts_impose(unpacker *self, const term *saved);
void verdicts_lift(verdicts *imposed);

#endif
