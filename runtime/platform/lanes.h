/* lanes.h: keeps one sender's mail in order, though some of it goes straight to its receiver's node
 * and some through a group, on the directory's node. For the other nodes; that one has the guild.
 */
#ifndef WITS_RUNTIME_PLATFORM_LANES_H
#define WITS_RUNTIME_PLATFORM_LANES_H

#include "runtime/base/bitset.h"
#include "runtime/base/list.h"
#include "runtime/platform.h"
#include "runtime/platform/wire.h"
#include "runtime/record.h"

/* All zeroes is an empty one. */
typedef struct {
    map drivers;       /* by name: the senders whose mail waits, or may be on its way in a group */
    list all, stirred; /* of those */
    bitset *straight_to; /* by node: the slots of those who have written straight to it */
    wire codec;
} lanes;

/* After the courier has been made, and again if it is made anew. */
void lanes_open(platform *self);
/* Forgets all, with the mail that waits. */
void lanes_clear(platform *self);
/* Between rounds: sends what may now go, and asks about the rest. */
void lanes_proceed(platform *self);
/* Now and then: asks again, and so also comes to forget those who have stopped writing. */
void lanes_remind(platform *self);
void lanes_pass_over(platform *self, uint32_t lost);
/* Lets all mail go at once, as the node ends. */
void lanes_give_way(platform *self);
/* Calls moving_announce once all that the NPC has sent can no longer be overtaken. */
void lanes_see_off(platform *self, const char *name);
/* On the directory's node, for a message to the courier. */
void lanes_take_marker(platform *self, const acl_message *marker);
void lanes_save(const platform *self, record_writer *out);
void lanes_restore(platform *self, record_reader *in, const record_set *saved);

#endif
