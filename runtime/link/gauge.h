/* gauge.h: tells a server that throttles its clients from one that is only far away or busy, by
 * timing pings of different sizes. All zeroes is a new one. */
#ifndef WITS_RUNTIME_LINK_GAUGE_H
#define WITS_RUNTIME_LINK_GAUGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t pings;
    uint64_t trial_ms;
    uint64_t plain_ms;       /* the least that a ping with no padding took */
    uint64_t bytes_a_second; /* the server's limit, or 0 if it has none */
    bool is_done;
} gauge;

/* How many bytes to send ahead of the next ping, until it is done. */
size_t gauge_padding(const gauge *self);
void gauge_note(gauge *self, uint64_t answered_in_ms);

#endif
