#include "agents/brain/mind/merit.h"

#include <math.h>

#define SMALL_AMOUNT 1e-3
#define HUGE_AMOUNT 1e300
#define LEAST_SATISFACTION 1e-6
/* Half of what a failure cost a plan is forgiven in this long. */
#define FORGIVING_SECONDS 600.0

double log_amount(double amount) {
    amount = fmax(fmin(amount, HUGE_AMOUNT), -HUGE_AMOUNT);
    if (amount >= SMALL_AMOUNT)
        return log2(amount);
    return log2(SMALL_AMOUNT) - log2(1 + SMALL_AMOUNT - amount);
}

double amount_of_log(double logarithm) {
    double amount = exp2(logarithm);
    return amount >= SMALL_AMOUNT ? amount : 1 + SMALL_AMOUNT - SMALL_AMOUNT / amount;
}

/* With Gumbel noise added, taking the highest is a draw weighted by score to the power `sharpness`.
 */
static OUT_OF_LINE double draw_merit(mind *self, double log_score) {
    double rationality = self->dna[TRAIT_RATIONALITY];
    double sharpness = rationality / (1 - fabs(rationality));
    return sharpness * log_score - log2(-log(fmax(random_unit(&self->luck), 1 / HUGE_AMOUNT)));
}

double merit_of(mind *self, double log_score) {
    if (!is_decisive(self))
        return draw_merit(self, log_score);
    return is_rational(self) ? log_score : -log_score;
}

double plan_satisfaction(const mind *self, const plan *tried) {
    const experience *past = self->learned ? &self->learned[tried->number] : NULL;
    if (!past || past->disappointment == 0)
        return 1;
    double left = exp2(-game_time_seconds(self->now - past->since) / FORGIVING_SECONDS);
    return fmax(1 - past->disappointment * left, LEAST_SATISFACTION);
}

void plan_learn(mind *self, const plan *tried, bool succeeded) {
    if (!self->learned && succeeded)
        return;
    double satisfaction = plan_satisfaction(self, tried);
    satisfaction += self->dna[TRAIT_LEARNING] * ((succeeded ? 1 : 0) - satisfaction);
    if (!self->learned)
        self->learned = memory_zeroed(self->program->plan_count, sizeof *self->learned);
    self->learned[tried->number] = (experience){1 - satisfaction, self->now};
}
