/* troop.h: a crowd on a plane, which runs the script `main` with the stock library. */
#ifndef WITS_TESTS_RUNTIME_TROOP_H
#define WITS_TESTS_RUNTIME_TROOP_H

#include "runtime/crowd.h"

enum { TROOP_ROOM = 400 };

typedef struct {
    crowd_member member;
    vector3 at;
    bool has_left;
} trooper;

typedef struct {
    proto_library library;
    proto_program *program;
    crowd *crowd;
    crowd_host host;
    trooper members[TROOP_ROOM];
    uint32_t count;
    bool is_rooted; /* its members go nowhere */
} troop;

/* The source is called a.proto. NULL after mistakes. */
proto_program *troop_compile(proto_library *library, const char *source, mistakes *found);
void troop_open(troop *self, const char *source);
trooper *troop_add(troop *self, double x, double y);
/* After each round the members go as they ask. */
void troop_run(troop *self, uint32_t rounds, double seconds);
void troop_close(troop *self);

#endif
