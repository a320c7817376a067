/* channel.h: records to and from one peer, as numbered batches of text that XML carries unchanged.
 * It does no input or output. All zeroes is an empty one. */
#ifndef WITS_RUNTIME_LINK_CHANNEL_H
#define WITS_RUNTIME_LINK_CHANNEL_H

#include <stdbool.h>
#include <stdint.h>

#include "runtime/base/list.h"
#include "runtime/base/text.h"

enum { BATCH_BYTES = 32 << 10, WINDOW_BATCHES = 16 };

typedef struct {
    list_link link;
    uint64_t number;    /* from 1; 0 until it is first sent, and records are added until then */
    size_t weight;      /* its share of the backlog */
    bool begins_midway; /* within a record */
    text body;
} batch;

typedef struct {
    list batches;  /* not yet acknowledged, oldest first */
    batch *unsent; /* the first that is to be sent, or sent again */
    size_t backlog;
    uint64_t numbered, acknowledged, received; /* the last batch that was each */
    text partial;                              /* the start of a record that is arriving */
} channel;

typedef void channel_reader(void *context, const char *record, size_t length);

void channel_add(channel *self, const char *record, size_t length);
/* The next batch to send, or NULL if there is none or the window is full. */
const batch *channel_take(channel *self);
/* The peer has every batch up to `number`. True if that is news. */
bool channel_acknowledge(channel *self, uint64_t number);
/* Has all that is not acknowledged sent again. */
void channel_rewind(channel *self);
/* Reads the records that the batch completes, each followed by a NUL. Ignores a batch that is out
 * of turn, and then returns false. `read` may add to the channel. */
bool channel_receive(channel *self, uint64_t number, const char *body, channel_reader *read,
                     void *context);
/* Reads each record of which nothing has been acknowledged. */
void channel_read_back(const channel *self, channel_reader *read, void *context);
/* Leaves it empty. */
void channel_free(channel *self);

#endif
