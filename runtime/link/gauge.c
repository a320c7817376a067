#include "runtime/link/gauge.h"

#include "runtime/base/memory.h"

/* A busy server reads in pieces, one at each turn of its loop, so padding costs it some turns. */
enum { PLAIN_PINGS = 3, MOST_TURNS = 12 };

/* ejabberd lets a burst of 20 kB through: the first padding uses that up, and the second shows the
 * rate. Prosody pauses only after a read, so each trial is a padded ping and then a plain one. */
static const struct {
    size_t padding;
    uint64_t suspicious_ms;
} trials[] = {{26000, 800}, {8000, 400}};

size_t gauge_padding(const gauge *self) {
    uint32_t since = self->pings - PLAIN_PINGS;
    return self->pings < PLAIN_PINGS || since % 2 ? 0 : trials[since / 2].padding;
}

static void judge_trial(gauge *self, size_t which) {
    if (self->trial_ms < trials[which].suspicious_ms ||
        self->trial_ms < MOST_TURNS * self->plain_ms) {
        self->is_done = true;
    } else if (which == count_of(trials) - 1) {
        self->bytes_a_second = 1 + trials[which].padding * 1000 / self->trial_ms;
        self->is_done = true;
    }
}

void gauge_note(gauge *self, uint64_t answered_in_ms) {
    if (self->pings < PLAIN_PINGS) {
        if (self->pings == 0 || answered_in_ms < self->plain_ms)
            self->plain_ms = answered_in_ms;
    } else if (gauge_padding(self)) {
        self->trial_ms = answered_in_ms;
    } else {
        self->trial_ms += answered_in_ms;
        judge_trial(self, (self->pings - PLAIN_PINGS) / 2);
    }
    self->pings++;
}
