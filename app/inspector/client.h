/* client.h: puts questions to a running inspector, as its page does, and waits for the answers. */
#ifndef WITS_APP_INSPECTOR_CLIENT_H
#define WITS_APP_INSPECTOR_CLIENT_H

#include <uv.h>

#include "runtime/term.h"

/* All zeroes is one that is not open. It must not move. */
typedef struct {
    uv_loop_t loop;
    bool has_loop;
    struct sockaddr_storage where;
    text token, received;
    term_builder parsed, merged;
} inspector_client;

/* `address` is the URL that the inspector gave, or [HOST:]PORT. A token in it wins over `token`,
 * which may be NULL. False, with the cause added to `why`. Always call inspector_client_close. */
bool inspector_client_open(inspector_client *self, const char *address, const char *token,
                           text *why);
/* One frame of all the nodes' slots, so a name may come more than once. It lasts until the next
 * question. NULL, with the cause added to `why`, if there is no answer. */
const term *inspector_client_ask(inspector_client *self, const term *question, text *why);
void inspector_client_close(inspector_client *self);

#endif
