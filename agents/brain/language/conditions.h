/* conditions.h: conditions, compiled for the solver. */
#ifndef WITS_AGENTS_BRAIN_LANGUAGE_CONDITIONS_H
#define WITS_AGENTS_BRAIN_LANGUAGE_CONDITIONS_H

#include "agents/brain/clips/api.h"
#include "runtime/reader.h"

enum { NO_VARIABLE = -1, NO_POSITION = -1, MOST_CONDITIONS = 1000 };

/* Which relations something reads, or which have changed. Relations may share a bit. */
typedef uint64_t change_mask;
enum { RELATION_BITS = 63 };
/* Declares `number`, and gives it those below `count` whose relations have a bit in the mask. */
#define each_relation_in(number, mask, count)                                                   \
    for (change_mask number##_rest = (mask); number##_rest; number##_rest &= number##_rest - 1) \
        for (uint32_t number = (uint32_t)__builtin_ctzll(number##_rest); number < (count);      \
             number += RELATION_BITS)
/* Read by conditions that can change with no fact changing, as when they test a global. */
#define CHANGE_ANYTHING ((change_mask)1 << 63)

/* One of the terms that & and | join in a field. */
typedef struct constraint {
    enum { EQUALS_CONSTANT, EQUALS_VARIABLE, EQUALS_RESULT, SATISFIES } kind;
    bool negated;
    bool begins_alternative; /* it follows a | */
    int32_t variable;
    datum constant;
    const expr *expression;
    const struct constraint *next;
} constraint;

typedef enum {
    PROBE_SLOT,  /* looks at a single-field slot, or at a query's argument */
    PROBE_ENTER, /* starts on the fields of a multislot */
    PROBE_ITEM,  /* looks at the next field */
    PROBE_SPAN,  /* looks at any number of next fields */
    PROBE_END,
} probe_op;

/* A pattern is an array of these. */
typedef struct {
    probe_op op;
    bool is_exact; /* ENTER: no span follows. SPAN: no other span follows */
    bool joins;    /* an earlier pattern binds its variable, which no group has as its own */
    uint32_t slot;
    uint32_t fields_after; /* the single fields that must still follow */
    int32_t position;      /* of an item with no span before it */
    int32_t variable;
    datum constant;
    const constraint *constraints;
    const expr *input; /* a query's computed argument */
} probe;

/* Whether it looks at the same field of every fact. */
static inline bool probe_is_fixed(const probe *at) {
    return at->op == PROBE_SLOT || (at->op == PROBE_ITEM && at->position != NO_POSITION);
}

typedef enum {
    CONDITION_PATTERN,
    CONDITION_QUERY,
    CONDITION_TEST,
    CONDITION_BIND,
    CONDITION_NOT,
    CONDITION_EXISTS,
    CONDITION_OR,
    CONDITION_JOIN,      /* where the branches of an or meet again */
    CONDITION_GROUP_END, /* the conditions of a not or an exists have been met */
} condition_kind;

typedef struct condition {
    condition_kind kind;
    bool is_recursive; /* its query leads back to the query that it is in */
    int32_t variable;  /* that gets a pattern's fact, or a bind's value */
    int32_t ordinal;   /* among the patterns outside any group; otherwise -1 */
    const struct condition *next;
    const struct relation *relation;
    const struct query *query;
    const probe *probes;
    const expr *expression;
    const struct condition *inner;       /* a group's, or one branch of an or */
    const struct condition *alternative; /* the or's other branches */
    source_place place;
} condition;

/* The next at its own level, which for an or is past the join of its branches. */
static inline const condition *condition_after(const condition *at) {
    if (at->kind != CONDITION_OR)
        return at->next;
    at = at->inner;
    while (at->kind != CONDITION_JOIN)
        at = condition_after(at);
    return at->next;
}

typedef struct {
    const condition *first; /* NULL always holds */
    change_mask reads;
    change_mask reads_in_groups;      /* through not, exists, forall and queries */
    const condition *const *patterns; /* by ordinal */
    uint32_t pattern_count;
    bool has_choice; /* it has an or */
} conditions;

struct scope;

/* Compiles the items of `parent` from `from` up to `to`, and binds their variables in `names`. */
conditions conditions_compile(struct scope *names, const form *parent, uint32_t from, uint32_t to);

#endif
