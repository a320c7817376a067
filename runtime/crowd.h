/* crowd.h: those who run one Proto program. In each round all run it once, and each sees what its
 * neighbours had in the round before. Use from one thread at a time. */
#ifndef WITS_RUNTIME_CROWD_H
#define WITS_RUNTIME_CROWD_H

#include "runtime/proto.h"
#include "runtime/spatial.h"

/* Where more are in range, a member sees the nearest. */
enum { CROWD_MOST_NEIGHBOURS = 63 };

typedef struct crowd crowd;

/* Embed one in whatever takes part, and keep it at one address meanwhile. */
typedef struct {
    /* What it asked for in the last round, which is always finite. It is kept here since the world
     * comes for it in an order of its own. */
    vector3 velocity;
    uint32_t place; /* the crowd's own, as is the rest */
    spatial_point point;
} crowd_member;

/* The program must outlive it. */
crowd *crowd_create(const proto_program *program);
/* It does not touch the members. NULL is ignored. */
void crowd_destroy(crowd *self);
uint32_t crowd_size(const crowd *self);

/* `number` is what (mid) gives. With `seed`, it fixes the member's random draws. Its inputs have
 * their defaults, or 0. */
void crowd_join(crowd *self, crowd_member *newcomer, uint32_t number, uint32_t seed, vector3 at);
void crowd_leave(crowd *self, crowd_member *leaver);
/* `numbers` holds input->size. */
void crowd_set_input(crowd *self, const crowd_member *one, const proto_input *input,
                     const double *numbers);
/* Where it is now. Its (velocity) is how far it has come since the last round. */
void crowd_place(crowd *self, const crowd_member *one, vector3 at);

typedef bool crowd_probe(void *context, vector3 from, vector3 to);

typedef struct {
    void *context;
    /* Whether nothing stops sight between the two, or a straight walk. With NULL, nothing does. */
    crowd_probe *sees, *walks;
    /* May be NULL. Called once the round is over, and may make members leave. `numbers` holds those
     * of each slot in turn. */
    void (*raised)(void *context, crowd_member *by, const proto_event *raised,
                   const double *numbers);
} crowd_host;

/* Runs a round, `seconds` after the last. */
void crowd_step(crowd *self, double seconds, const crowd_host *host);

/* What a member came to in the last round. */
void crowd_value(const crowd *self, const crowd_member *one, double *numbers);
/* The innermost stage or priority that it is in, or NULL. */
const char *crowd_label(const crowd *self, const crowd_member *one);

/* All that a member remembers, as crowd_state_size numbers. Between rounds, members that are given
 * theirs back, and their inputs again, go on just as they would have. */
uint32_t crowd_state_size(const crowd *self);
void crowd_get_state(const crowd *self, const crowd_member *one, double *numbers);
void crowd_set_state(crowd *self, crowd_member *one, const double *numbers);

#endif
