/* letter.h: one FIPA message as one XMPP message, in any of the forms that outsiders use. */
#ifndef WITS_RUNTIME_OUTSIDERS_LETTER_H
#define WITS_RUNTIME_OUTSIDERS_LETTER_H

#include "runtime/fipa/message.h"
#include "runtime/link/stanza.h"

typedef enum {
    LETTER_SPADE,  /* the parameters are a data form, and the body is the content */
    LETTER_STRING, /* the body is all of the message */
    LETTER_XML,
} letter_form;

typedef struct {
    letter_form form;
    fipa_message message;
    slice thread;
} letter;

/* False if it has neither a body nor parameters. After a fault, `out` has what could be read. It
 * borrows from the stanza and from `store`. */
bool letter_read(const stanza *element, arena *store, letter *out, fipa_fault *fault);
/* Appends the stanza. The message has a sender and one receiver. */
void letter_write(const letter *sent, const char *address, const char *id, text *out);

#endif
