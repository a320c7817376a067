/* written.h: a message that comes as text. Its parameters, each a string, are the slots of a frame,
 * which is its `written`. Any thread may call these. */
#ifndef WITS_RUNTIME_WRITTEN_H
#define WITS_RUNTIME_WRITTEN_H

#include "runtime/acl.h"
#include "runtime/fipa/basics.h"

/* Adds a slot to the open frame, unless the value is absent. */
void written_add(term_builder *out, const char *name, slice value);
/* NULL if there is no such parameter, or no frame. */
const char *written_parameter(const term *written, const char *name);
/* Gives the message the content, ontology, protocol and `written` that the frame `given` stands
 * for. The two builders are empty, and hold its terms. The b2b ontology cannot be named. */
void written_interpret(acl_message *message, const term *given, term_builder *content,
                       term_builder *written);

#endif
