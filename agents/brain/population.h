/* population.h: the kinds of a node, their pools, and the NPCs that live in them. */
#ifndef WITS_AGENTS_BRAIN_POPULATION_H
#define WITS_AGENTS_BRAIN_POPULATION_H

#include "agents/brain/mind/mind.h"

typedef struct npc_kind npc_kind;

/* The NPCs that share an engine. */
typedef struct {
    workshop shop;
    npc_kind *kind;
    agent_pool *agents;
    uint32_t serial; /* of `agents`, among the brains' pools in the node */
    uint32_t size, seats_made;
    VEC(uint32_t) free_seats;
    bool has_room;
    list_link with_room;
} brain_pool;

struct npc_kind {
    const char *name;
    const kind_def *def;
    brains *all;
    rulebook book;
    program_mode mode;
    program *checked; /* loaded to check the kind, and then used by its first pool */
    vocabulary words;
    arena store;
    uint32_t last_index;
    VEC(brain_pool *) pools;
    list pools_with_room;
    list members;
    uint32_t member_count;
    bool may_spawn;
    bool are_rules_saved; /* in the save that is being kept up */
};

typedef struct {
    const char *name;
    mind mind;
    npc_kind *kind;
    brain_pool *pool;
    list_link member;
    double *dna;
    struct standing *standing; /* or NULL */
    bool is_moving;            /* so its release is not its end */
} npc;

struct brains {
    node *home;
    brains_def def;
    npc_kind *kinds;
    map kinds_by_name, npcs_by_name;
    uint32_t npc_count, pools_made, pools_saved;
    uint32_t unborn_count; /* spawned in this round */
    platform *platform;    /* NULL in a lone process */
    struct mover *mover;   /* likewise */
    uint32_t spawner_count,
        spawner_rank; /* of the nodes whose NPCs may spawn; this one's place, or NO_NODE */
};

static inline npc *npc_of(mind *thinker) {
    return container_of(thinker, npc, mind);
}

/* The kind's next NPC, with its name and DNA, but not yet in the node. During a round, call it
 * only after agent_await_earlier_pools. */
npc *npc_conceive(npc_kind *kind);
/* Has it born, on whichever node it belongs. Call between rounds. */
void npc_admit(void *conceived);
/* Gives it a pool, a body and its first turn, here. */
void npc_give_life(npc *self);

/* Gives birth to the kind's first NPCs, but for so many that have been born before. */
void kind_populate(npc_kind *kind, uint32_t born);

/* The parts of those, for an NPC that has lived before. Its DNA is all zeroes. */
npc *npc_new(npc_kind *kind, const char *name, uint32_t index);
/* Only for one that is not in the node. */
void npc_free(npc *self);
/* In any pool if that is NULL. False, with the NPC freed, if its name is taken. */
bool npc_enrol(npc *self, brain_pool *pool);
/* One that needs an engine of its own gets one beside a pool that is taken. */
void npc_take_seat(npc *self, brain_pool *pool);
void npc_leave_seat(npc *self);

/* Its NPCs take their turns with those of `beside`, or if that is NULL, in a new pool of the
 * node's. */
brain_pool *brain_pool_add(npc_kind *kind, const brain_pool *beside);
/* Gives it its engine, unless it has one. */
void brain_pool_open(brain_pool *pool);

#endif
