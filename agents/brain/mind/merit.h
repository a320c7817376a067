/* merit.h: how an NPC's DNA and experience rank what it can choose. Scores are kept as logarithms,
 * where the factors on them are sums. */
#ifndef WITS_AGENTS_BRAIN_MIND_MERIT_H
#define WITS_AGENTS_BRAIN_MIND_MERIT_H

#include "agents/brain/mind/mind.h"

typedef struct experience {
    double disappointment; /* 1 less its satisfaction */
    game_time since;
} experience;

/* log2, continued below a thousandth so that zero and negative amounts keep their order. */
double log_amount(double amount);
double amount_of_log(double logarithm);

static inline bool is_rational(const mind *self) {
    return self->dna[TRAIT_RATIONALITY] >= 1;
}

/* Whether its choices involve no luck. */
static inline bool is_decisive(const mind *self) {
    return is_rational(self) || self->dna[TRAIT_RATIONALITY] <= -1;
}

/* Of several candidates, the NPC takes the one with the highest of these. */
double merit_of(mind *self, double log_score);

/* From 0 to 1. */
double plan_satisfaction(const mind *self, const plan *tried);
void plan_learn(mind *self, const plan *tried, bool succeeded);

#endif
