/* catalogue.h: what a save calls the parts of a program, which are pointers while it runs. */
#ifndef WITS_AGENTS_BRAIN_KEEPING_CATALOGUE_H
#define WITS_AGENTS_BRAIN_KEEPING_CATALOGUE_H

#include "agents/brain/language/program.h"

typedef struct {
    const goal_type *goal;
    const plan *plan;
    const construct *source;
    uint32_t step_count;
} listed_plan;

/* A step that involves another agent. */
typedef struct {
    const listed_plan *owner;
    const step *step;
} listed_site;

/* A rule with an `or` is several of these. */
typedef struct {
    const struct defrule *rule;
    uint32_t branch;
    VEC(struct joinNode *) joins;
} listed_rule;

/* Rules share joins, so this is one of its names. */
typedef struct {
    const listed_rule *owner;
    uint32_t number;
} listed_join;

/* A test in a rule's conditions whose answer does not follow from the facts alone. */
typedef struct {
    expr **place;
    bool is_in_join;
} listed_test;

/* All zeroes is an empty one. */
typedef struct {
    const program *program;
    listed_plan *plans; /* by number */
    VEC(listed_site *) sites;
    VEC(listed_rule *) rules;
    VEC(listed_test) unsteady;
    map sites_by_data, rules_by_name, joins, unsteady_by_place;
    arena store;
} catalogue;

/* Does nothing if it lists that program already. */
void catalogue_open(catalogue *self, const program *listed);
/* Lists the rules again, since a program with an engine of its own can add some. */
void catalogue_list_rules(catalogue *self);
void catalogue_close(catalogue *self);

/* Each gives NULL if there is none. */
const listed_plan *catalogue_plan(const catalogue *self, const goal_type *goal, const char *name);
const listed_site *catalogue_site(const catalogue *self, const void *data);
const listed_join *catalogue_join(const catalogue *self, const struct joinNode *join);
const listed_rule *catalogue_rule(const catalogue *self, const char *module, const char *name,
                                  uint32_t branch);
const form *site_source(const listed_site *site);

/* The last node of the pattern that enters the join, or NULL if no pattern of facts does. */
struct factPatternNode *fact_pattern_of(const engine *host, const struct joinNode *join);

/* NULL for MAIN. */
const char *module_name(const struct defmodule *module);

static inline const char *module_of(const struct constructHeader *header) {
    return module_name(header->whichModule->theModule);
}

/* Declares `module`. */
#define module_each(module, env)                                            \
    for (struct defmodule *module = EnvGetNextDefmodule(env, NULL); module; \
         module = EnvGetNextDefmodule(env, module))

/* The first construct of that keyword; the others follow by `next`. */
struct constructHeader *module_first(void *env, struct defmodule *module, const char *keyword);

#endif
