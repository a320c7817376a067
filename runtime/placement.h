/* placement.h: which node of a platform has what. Every node works it out alike from the scenario,
 * so none has to ask where an NPC lives. Any thread may read a finished one. */
#ifndef WITS_RUNTIME_PLACEMENT_H
#define WITS_RUNTIME_PLACEMENT_H

#include <stdbool.h>

#include "runtime/base/arena.h"
#include "runtime/base/bitset.h"
#include "runtime/base/map.h"
#include "runtime/base/text.h"

/* Nodes go by their index in placement.nodes. */
#define NO_NODE UINT32_MAX

typedef struct {
    const char *name;
    uint32_t count;            /* of its first NPCs */
    bool numbered;             /* those are NAME-1..., not one NAME */
    number_vec brains, bodies; /* nodes, to which its NPCs are dealt in turn */
} placed_kind;

/* All zeroes is an empty one. */
typedef struct {
    VEC(const char *) nodes;
    VEC(placed_kind) kinds; /* in the scenario's order */
    map kinds_by_name;
    uint32_t space, directory;
    uint32_t world;  /* has the sandbox, or the engines of the bodies whose own node has none */
    bool has_bodies; /* whether or not any node has a port for engines */
    arena store;
} placement;

/* Each is NO_NODE if there is none. NPCs count from 1. */
uint32_t placement_node_named(const placement *self, const char *name);
uint32_t placement_brain(const placed_kind *kind, uint32_t index);
uint32_t placement_body(const placement *self, const placed_kind *kind, uint32_t index);

/* Appends the name of a kind's NPC. */
void placement_write_name(const placed_kind *kind, uint32_t index, text *out);
/* The kind and index that such a name stands for, or NULL. */
const placed_kind *placement_read_name(const placement *self, const char *name, uint32_t *index);

/* The same for two nodes only if they place everything alike. */
uint64_t placement_fingerprint(const placement *self);
void placement_free(placement *self);

#endif
