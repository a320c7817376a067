/* machine.h: what the files that run a crowd share. Members lie in blocks of LANES, neighbours near
 * each other, and a block holds each input and each slot of state as one column. */
#ifndef WITS_RUNTIME_PROTO_MACHINE_H
#define WITS_RUNTIME_PROTO_MACHINE_H

#include "runtime/base/bitset.h"
#include "runtime/crowd.h"
#include "runtime/proto/code.h"

enum {
    LANES = 32,
    MEMBERS_AHEAD = 16, /* are fetched, in a pass over all */
    STRIDE = 8, /* columns are worked through this many at a time, past their end if need be */
    /* The odd strides keep the columns from all falling on the same lines of the cache. */
    EDGE_ROOM = LANES * (CROWD_MOST_NEIGHBOURS + 1) + 9 * STRIDE,
};

typedef struct {
    uint32_t place, event;
    double number; /* the member's */
} raising;

typedef struct {
    const char *from, *end;
} stretch;

typedef struct {
    number_vec shared_slots,
        private_slots; /* those that neighbours read; the others that are read */
    /* Runs of places with neighbours of a block, far from it in memory; by block, where they begin.
     */
    number_vec strays, strays_from;
    VEC(stretch) wanted;
    uint32_t done;
    size_t lines_per_step;
} fetcher;

struct crowd {
    const proto_program *program;
    const proto_code *code;
    VEC(crowd_member *) members; /* by place; NULL: it has left */
    uint32_t size, blocks;       /* members; blocks that there is room for */
    double *inputs;
    double *state; /* each block has its slots twice, for the last round and for this */
    bool is_odd;   /* the last round's are the second */

    /* Those that may be in range, which is a wider circle that need seldom be drawn again. */
    spatial_index index;
    number_vec candidates, candidates_from; /* places; by place, where each one's begin */
    vector3 *positions, *anchors;           /* by place: now; when the circles were drawn */
    bool are_candidates_stale;

    double *lanes, *edges;
    size_t *neighbour_state; /* for each edge, where in `state` */
    VEC(raising) raised;
    fetcher ahead;
};

static inline double *crowd_input(const crowd *self, uint32_t place, uint32_t input) {
    return &self->inputs[((size_t)(place / LANES) * self->code->input_count + input) * LANES +
                         place % LANES];
}

static inline size_t crowd_state_offset(const crowd *self, uint32_t place, bool is_last) {
    return ((size_t)(place / LANES) * 2 + (is_last == self->is_odd)) * self->code->slot_count *
               LANES +
           place % LANES;
}

static inline double *crowd_last(const crowd *self, uint32_t place, uint32_t slot) {
    return &self->state[crowd_state_offset(self, place, true) + (size_t)slot * LANES];
}

/* crowd.c: gives the members the places that they have in `order`, and closes the gaps. */
void crowd_rearrange(crowd *self, crowd_member *const *order);

/* neighbours.c */
void neighbours_refresh(crowd *self);

/* fetching.c */
void fetching_open(crowd *self);
void fetching_close(crowd *self);
/* Once the candidates have been drawn. */
void fetching_find_strays(crowd *self);
/* Before the block that begins at that place. */
void fetching_begin(crowd *self, uint32_t first);
/* With each of its steps: many lines at once would make the processor wait. */
void fetching_go_on(fetcher *self);

/* machine.c */
void machine_open(crowd *self);
/* Runs the block that begins at that place. */
void machine_run(crowd *self, uint32_t first, double seconds, const crowd_host *host);

#endif
