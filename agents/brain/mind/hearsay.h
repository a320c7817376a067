/* hearsay.h: facts that come from outside the mind, as terms, and facts on their way out. */
#ifndef WITS_AGENTS_BRAIN_MIND_HEARSAY_H
#define WITS_AGENTS_BRAIN_MIND_HEARSAY_H

#include "agents/brain/mind/mind.h"

#define HEARSAY_MISFIT "its slots do not fit what the receiver declares"

typedef VEC(fact *) fact_list;

/* The declared relation that a frame, such as (door :state open), names; otherwise NULL. */
const relation *hearsay_relation(const mind *self, const term *frame_term);

/* The same, or that of an ordered fact such as (at rover crater), for the NPC's own body. */
const relation *hearsay_any_relation(const mind *self, const term *written);

typedef enum {
    HEARSAY_STRICT,  /* a slot that the relation lacks spoils the whole fact */
    HEARSAY_LENIENT, /* it is passed over */
} hearsay_manner;

/* The whole fact, with defaults for the slots not given. NULL if the frame does not fit. */
fact *hearsay_draft(mind *self, const relation *type, const term *frame_term,
                    hearsay_manner manner);
/* Each returns false, with nothing changed, if the frame does not fit the relation. */
bool hearsay_believe(mind *self, const relation *type, const term *frame_term,
                     hearsay_manner manner);
/* Retracts every fact whose slots equal those that the frame gives. */
bool hearsay_disbelieve(mind *self, const relation *type, const term *frame_term,
                        hearsay_manner manner);
/* Believes the frames from `first` up to `end`, and retracts every other fact of the relation. */
bool hearsay_replace_all(mind *self, const relation *type, const term *first, const term *end);

/* The values that a frame gives, held. A slot that it leaves out, or gives a variable, is unbound.
 */
typedef struct hearsay_pattern {
    const relation *relation;
    datum slots[];
} hearsay_pattern;

/* NULL if the frame does not fit. */
hearsay_pattern *hearsay_pattern_read(mind *self, const relation *type, const term *frame_term,
                                      hearsay_manner manner);
/* A slot that the pattern gives, of the key if possible; or the count of slots. */
uint32_t hearsay_pattern_slot(const hearsay_pattern *pattern);
bool hearsay_pattern_matches(const hearsay_pattern *pattern, const fact *candidate);
/* Adds the oldest `most` facts that match. */
void hearsay_pattern_find(mind *self, const hearsay_pattern *pattern, uint32_t most,
                          fact_list *found);
bool hearsay_pattern_is_believed(mind *self, const hearsay_pattern *pattern);
/* Ignores NULL. */
void hearsay_pattern_free(mind *self, hearsay_pattern *pattern);

/* Adds the frame of those slots that have values. False, with an error, if one cannot travel. */
bool hearsay_write(mind *self, const relation *type, const datum *slots, term_builder *out);
bool hearsay_can_travel(const relation *type, const fact *held);

#endif
