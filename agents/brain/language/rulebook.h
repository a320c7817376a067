/* rulebook.h: everything that an author wrote for one kind of NPC, read but not yet compiled. It
 * never changes once read, so any thread may compile it. */
#ifndef WITS_AGENTS_BRAIN_LANGUAGE_RULEBOOK_H
#define WITS_AGENTS_BRAIN_LANGUAGE_RULEBOOK_H

#include "agents/brain/brains.h"
#include "agents/brain/language/gaps.h"
#include "agents/brain/language/traits.h"
#include "runtime/pddl.h"
#include "runtime/proto.h"
#include "runtime/reader.h"

typedef enum {
    CONSTRUCT_TEMPLATE,
    CONSTRUCT_BELIEF,
    CONSTRUCT_EVENT,
    CONSTRUCT_FUNCTION,
    CONSTRUCT_GLOBAL,
    CONSTRUCT_FACTS,
    CONSTRUCT_RULE,
    CONSTRUCT_MODULE,
    CONSTRUCT_GENERIC,
    CONSTRUCT_METHOD,
    CONSTRUCT_CLASS,
    CONSTRUCT_HANDLER,
    CONSTRUCT_INSTANCES,
    CONSTRUCT_TRAIT,
    CONSTRUCT_ACTION,
    CONSTRUCT_QUERY,
    CONSTRUCT_CONFLICT,
    CONSTRUCT_GOAL,
    CONSTRUCT_PLAN,
    CONSTRUCT_BID,
    CONSTRUCT_ACCEPTANCE,
    CONSTRUCT_FUZZY,
    CONSTRUCT_CONTROLLER,
    CONSTRUCT_KIND_COUNT
} construct_kind;

typedef struct {
    const char *name; /* without its module; "" for a defglobal */
    construct_kind kind;
    const form *source;
    uint32_t body;   /* the index of the first item after the name and the comment */
    uint32_t number; /* in the rulebook */
    bool is_builtin; /* it ships with Wits, so an author's construct of its name replaces it */
} construct;

typedef VEC(pddl_domain *) pddl_domains;

/* A name, and the construct that first defines it. */
typedef struct {
    const char *name;
    const construct *first;
} definition;

typedef struct {
    VEC(const construct *) constructs;
    map templates, functions, globals; /* of definitions */
    trait_table traits;
    struct fuzzy_library *fuzzy; /* NULL if it has no fuzzy constructs */
    gaps gaps;
    proto_library proto;
    pddl_domains domains;
    uint64_t domains_hash;            /* of their paths and text */
    map scripts;                      /* of proto_program: those that its plans name */
    bool can_behave;                  /* it has the action of ontology/b2b.clp */
    VEC(const form *) beliefs, goals; /* from the scenario */
    const brains_def *cast;           /* every kind, for the names that rules mention */
    const kind_def *kind;
    const construct *first_unsharable;
    bool has_wits_constructs, has_modules;
    bool has_errors; /* here, or in what was read before it, such as the scenario */
    arena store;
} rulebook;

/* Reads the kind's files, and those that they use. `self` starts as all zeroes. */
void rulebook_read(rulebook *self, const brains_def *cast, const kind_def *kind, mistakes *found);
void rulebook_free(rulebook *self);

/* NULL if the name is not defined. */
const construct *rulebook_find(const map *definitions, const char *name);
/* Whether the author defines a function of that name, which then hides any that Wits adds. */
bool rulebook_hides(const rulebook *self, const char *function);

#endif
