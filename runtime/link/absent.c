/* In place of strophe/ on Windows, where only the library is built. A game that embeds it is never
 * a node, so nothing there opens a link. */
#include "runtime/link/connection.h"

#ifdef _WIN32
#include <stdlib.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
#define NEVER_CALLED(signature) \
    signature {                 \
        abort();                \
    }

NEVER_CALLED(connection *connection_open(const connection_def *def))
NEVER_CALLED(void connection_write(connection *self, const char *xml, size_t length))
NEVER_CALLED(uint32_t connection_waiting(const connection *self))
NEVER_CALLED(void connection_nudge(connection *self))
NEVER_CALLED(void connection_close(connection *self))
NEVER_CALLED(bool stanza_is(const stanza *element, const char *name, const char *space))
NEVER_CALLED(const char *stanza_attribute(const stanza *element, const char *name))
NEVER_CALLED(bool stanza_has(const stanza *element, const char *name, const char *value))
NEVER_CALLED(uint64_t stanza_number(const stanza *element, const char *name))
NEVER_CALLED(const stanza *stanza_child(const stanza *element, const char *name, const char *space))
NEVER_CALLED(const stanza *stanza_next(const stanza *element, const char *name, const char *space))
NEVER_CALLED(const char *stanza_text(const stanza *element))
NEVER_CALLED(const char *stanza_sender(const stanza *element, text *out))
NEVER_CALLED(void stanza_write_attribute(const char *name, const char *value, text *out))
#endif
