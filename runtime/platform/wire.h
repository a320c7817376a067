/* wire.h: a message between nodes as a FIPA string, from which it reads back as it was. */
#ifndef WITS_RUNTIME_PLATFORM_WIRE_H
#define WITS_RUNTIME_PLATFORM_WIRE_H

#include "runtime/fipa/message.h"
#include "runtime/fipa/sl.h"

/* All zeroes is an empty one. What it gives lasts until it is used again. */
typedef struct {
    text record, content, sender, receiver;
    term_builder terms, written;
    arena store;
    uint32_t reads; /* since the store was last emptied */
    fipa_fault fault;
} wire;

slice wire_write_mail(wire *self, const acl_message *message);
/* A note is an inform with no sender and no receiver. */
slice wire_write_note(wire *self, const term *note);
/* Gives names and no ids; a note has no names either. False, with the fault, if it is malformed. */
bool wire_read(wire *self, slice record, acl_message *out);
void wire_free(wire *self);

#endif
