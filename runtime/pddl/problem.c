#include "runtime/pddl/problem.h"

#include "runtime/pddl/atoms.h"
#include "runtime/pddl/domain.h"

static uint32_t add_object(pddl_problem *self, const char *name) {
    vec_push(&self->objects, name);
    for (uint32_t word = 0; word < self->type_words; word++)
        vec_push(&self->types, 0);
    return self->objects.count - 1;
}

pddl_problem *pddl_problem_create(const pddl_domain *domain) {
    pddl_problem *self = memory_new(pddl_problem);
    self->domain = domain;
    self->type_words = pddl_parts_of(domain)->type_words;
    for (uint32_t at = 0; at < domain->constant_count; at++)
        pddl_problem_give_type(self, add_object(self, domain->constants[at].name),
                               domain->constants[at].type);
    return self;
}

void pddl_problem_free(pddl_problem *problem) {
    if (!problem)
        return;
    map_free(&problem->names);
    shards_free(&problem->valued);
    shards_free(&problem->forbidden);
    vec_free(&problem->objects);
    vec_free(&problem->types);
    vec_free(&problem->facts);
    vec_free(&problem->goals);
    vec_free(&problem->values);
    arena_free(&problem->store);
    free(problem);
}

uint32_t pddl_problem_object(pddl_problem *problem, const char *name, uint32_t type) {
    uint32_t object = name ? pddl_problem_find_object(problem, name) : add_object(problem, "");
    if (name && object == PDDL_NONE) {
        name = arena_copy_string(&problem->store, name);
        object = add_object(problem, name);
        pddl_names_add(&problem->names, name, object, &problem->store);
    }
    pddl_problem_give_type(problem, object, type);
    return object;
}

void pddl_problem_give_type(pddl_problem *problem, uint32_t object, uint32_t type) {
    const uint64_t *supertypes = pddl_supertypes(problem->domain, type);
    for (uint32_t word = 0; word < problem->type_words; word++)
        problem->types.items[(size_t)object * problem->type_words + word] |= supertypes[word];
}

uint32_t pddl_problem_find_object(const pddl_problem *problem, const char *name) {
    uint32_t object = pddl_names_find(&problem->names, name);
    return object != PDDL_NONE ? object : pddl_domain_find(problem->domain, PDDL_CONSTANTS, name);
}

const char *pddl_problem_object_name(const pddl_problem *problem, uint32_t object) {
    return problem->objects.items[object];
}

bool pddl_problem_has_type(const pddl_problem *problem, uint32_t object, uint32_t type) {
    return problem_has_type(problem, object, type);
}

static void append_atom(const pddl_problem *self, uint32_t predicate, const uint32_t *objects,
                        number_vec *out) {
    vec_push(out, predicate);
    for (uint32_t at = 0; at < self->domain->predicates[predicate].arity; at++)
        vec_push(out, objects[at]);
}

void pddl_problem_add_fact(pddl_problem *problem, uint32_t predicate, const uint32_t *objects) {
    append_atom(problem, predicate, objects, &problem->facts);
}

void pddl_problem_add_goal(pddl_problem *problem, uint32_t predicate, const uint32_t *objects,
                           bool negated) {
    vec_push(&problem->goals, negated);
    append_atom(problem, predicate, objects, &problem->goals);
}

uint32_t pddl_problem_goal_variable(pddl_problem *problem) {
    return problem->variable_count < PDDL_MAX_ARITY
               ? FIRST_GOAL_VARIABLE + problem->variable_count++
               : PDDL_NONE;
}

bool pddl_problem_set_value(pddl_problem *problem, uint32_t function, const uint32_t *objects,
                            double value) {
    if (!(value >= 0 && value <= PDDL_MAX_COST))
        return false;
    const ground_atom *term =
        atoms_add(&problem->valued, function, objects, problem->domain->functions[function].arity,
                  &problem->store);
    if (term->number == problem->values.count)
        vec_push(&problem->values, value);
    problem->values.items[term->number] = value;
    return true;
}

void pddl_problem_forbid(pddl_problem *problem, uint32_t action, const uint32_t *objects) {
    atoms_add(&problem->forbidden, action, objects, problem->domain->actions[action].arity,
              &problem->store);
}
