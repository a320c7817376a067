/* stanza.h: an XML element that the server sent. It is valid during the callback that shows it.
 * Each function takes NULL as an element with nothing in it. */
#ifndef WITS_RUNTIME_LINK_STANZA_H
#define WITS_RUNTIME_LINK_STANZA_H

#include <stdbool.h>
#include <stdint.h>

#include "runtime/base/text.h"

typedef struct stanza stanza;

/* A NULL namespace is any. */
bool stanza_is(const stanza *element, const char *name, const char *space);
/* "" if there is none. */
const char *stanza_attribute(const stanza *element, const char *name);
bool stanza_has(const stanza *element, const char *name, const char *value);
/* 0 if there is none. */
uint64_t stanza_number(const stanza *element, const char *name);
/* The first such child, or the next such sibling; or NULL. */
const stanza *stanza_child(const stanza *element, const char *name, const char *space);
const stanza *stanza_next(const stanza *element, const char *name, const char *space);
/* The text before its first child element. */
const char *stanza_text(const stanza *element);

/* Replaces `out` by the sender's address without its resource, with ASCII letters in lower case.
 * Gives the resource, or "". */
const char *stanza_sender(const stanza *element, text *out);
/* Appends ` NAME="VALUE"`. */
void stanza_write_attribute(const char *name, const char *value, text *out);

#endif
