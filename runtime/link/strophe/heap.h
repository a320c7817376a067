/* heap.h: libstrophe's memory. It is also the only way to reach the stream headers that libstrophe
 * queues, which begin with an XML declaration. That is optional, and SPADE's server cannot read
 * one after a stream has restarted, so it is taken out. */
#ifndef WITS_RUNTIME_LINK_STROPHE_HEAP_H
#define WITS_RUNTIME_LINK_STROPHE_HEAP_H

#include <stdbool.h>
#include <strophe.h>

typedef struct {
    xmpp_mem_t functions;
    bool is_logging_in; /* only then is anything changed */
    char *newest;
} strophe_heap;

/* It must not move afterwards. */
void strophe_heap_init(strophe_heap *self);

#endif
