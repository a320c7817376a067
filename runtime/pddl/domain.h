/* domain.h: all that a domain owns. */
#ifndef WITS_RUNTIME_PDDL_DOMAIN_H
#define WITS_RUNTIME_PDDL_DOMAIN_H

#include "runtime/pddl/names.h"
#include "runtime/pddl/syntax.h"

typedef struct {
    uint32_t narrow, wide;
} subtyping;

typedef VEC(pddl_symbol) pddl_symbols;

typedef struct {
    pddl_domain shown;
    arena store; /* holds the forms too, whose names are borrowed */
    map names[PDDL_TABLE_COUNT];
    VEC(pddl_type) types;
    VEC(pddl_typed_name) constants;
    pddl_symbols predicates, functions;
    VEC(pddl_action) actions;
    VEC(subtyping) subtypings;
    uint32_t type_words;
    uint64_t *supertypes; /* a row of bits for each type */
} domain_parts;

static inline const domain_parts *pddl_parts_of(const pddl_domain *domain) {
    return (const domain_parts *)domain;
}

static inline const uint64_t *pddl_supertypes(const pddl_domain *domain, uint32_t type) {
    const domain_parts *parts = pddl_parts_of(domain);
    return parts->supertypes + (size_t)type * parts->type_words;
}

/* types.c. After a mistake, the type is PDDL_OBJECT. */
void pddl_read_types(domain_parts *self, const form *definition, mistakes *found);
uint32_t pddl_read_type(domain_parts *self, const form *type, mistakes *found);
/* Once no type is left to be read. */
void pddl_close_types(domain_parts *self);

/* domain.c. Reads the variables from index `from`, and sets `arity`. */
const pddl_typed_name *pddl_read_parameters(domain_parts *self, const form *items, uint32_t from,
                                            uint32_t *arity, mistakes *found);

/* actions.c */
void pddl_read_action(domain_parts *self, const form *section, mistakes *found);

#endif
