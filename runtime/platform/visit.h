/* visit.h: how a tool, such as `wits status`, puts a question to running nodes. */
#ifndef WITS_RUNTIME_PLATFORM_VISIT_H
#define WITS_RUNTIME_PLATFORM_VISIT_H

#include "runtime/platform.h"

typedef struct {
    const placement *places;
    link_server server;
    uint32_t only;        /* the node to ask; NO_NODE: all */
    const term *question; /* a note, which a node answers by platform_tell to its `from` */
    uint32_t patience_ms; /* for all the answers, from logging in */
    void *context;
    note_handler *answer; /* once for each node that answers */
    void (*say)(void *context, const char *message);
} visit_def;

/* Returns when all have answered, or the time is up. False if it could not log in. */
bool platform_visit(const visit_def *def);

#endif
