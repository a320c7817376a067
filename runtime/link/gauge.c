#include "runtime/link/gauge.h"

#include "runtime/base/memory.h"

/* A busy server reads in pieces, one at each turn of its loop, so padding costs it some turns. */
enum { MOST_TURNS = 12 };

/* Debian's Prosody and ejabberd both let a burst of 20 kB through. The first padding uses that up,
 * and the second shows the rate. */
static const struct {
    size_t padding;
    uint64_t suspicious_ms;
} steps[] = {{0, 0}, {36000, 800}, {12000, 400}};

size_t gauge_padding(const gauge *self) {
    return steps[self->step].padding;
}

void gauge_note(gauge *self, uint64_t answered_in_ms) {
    if (self->step == 0) {
        self->plain_ms = answered_in_ms;
    } else if (answered_in_ms < steps[self->step].suspicious_ms ||
               answered_in_ms < MOST_TURNS * self->plain_ms) {
        self->is_done = true;
    } else if (self->step == count_of(steps) - 1) {
        self->bytes_a_second = 1 + gauge_padding(self) * 1000 / answered_in_ms;
        self->is_done = true;
    }
    self->step += !self->is_done;
}
