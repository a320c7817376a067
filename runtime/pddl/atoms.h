/* atoms.h: a set of symbols with their objects, such as ground facts. All zeroes is an empty one.
 */
#ifndef WITS_RUNTIME_PDDL_ATOMS_H
#define WITS_RUNTIME_PDDL_ATOMS_H

#include "runtime/pddl.h"
#include "runtime/pddl/shards.h"

typedef struct {
    uint32_t symbol;
    uint32_t number; /* from 0, in the order added */
    uint32_t value;  /* the owner's; PDDL_NONE at first */
    uint32_t objects[];
} ground_atom;

static inline uint64_t atom_hash(uint32_t symbol, const uint32_t *objects, uint32_t arity) {
    uint64_t hash = hash_mix(0, symbol);
    for (uint32_t at = 0; at < arity; at++)
        hash = hash_mix(hash, objects[at]);
    return hash;
}

static inline ground_atom *atoms_find(const shards *atoms, uint32_t symbol, const uint32_t *objects,
                                      uint32_t arity) {
    ground_atom *atom;
    uint64_t hash = atom_hash(symbol, objects, arity);
    map_each_match (atom, shards_for(atoms, hash), hash) {
        uint32_t same = 0;
        while (atom->symbol == symbol && same < arity && atom->objects[same] == objects[same])
            same++;
        if (atom->symbol == symbol && same == arity)
            break;
    }
    return atom;
}

/* Finds it, or adds it in `store`. */
static inline ground_atom *atoms_add(shards *atoms, uint32_t symbol, const uint32_t *objects,
                                     uint32_t arity, arena *store) {
    ground_atom *atom = atoms_find(atoms, symbol, objects, arity);
    if (atom)
        return atom;
    atom = arena_alloc(store, sizeof *atom + arity * sizeof *objects);
    *atom = (ground_atom){symbol, atoms->count, PDDL_NONE};
    for (uint32_t at = 0; at < arity; at++)
        atom->objects[at] = objects[at];
    shards_add(atoms, atom_hash(symbol, objects, arity), atom);
    return atom;
}

#endif
