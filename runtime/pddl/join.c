#include "runtime/pddl/join.h"

void join_init(join *self, const pddl_problem *problem, const pddl_action *extra,
               const shards *atoms, effort *spent) {
    const pddl_domain *domain = problem->domain;
    uint32_t arity = extra->arity, preconditions = extra->precondition_count;
    for (uint32_t at = 0; at < domain->action_count; at++) {
        if (arity < domain->actions[at].arity)
            arity = domain->actions[at].arity;
        if (preconditions < domain->actions[at].precondition_count)
            preconditions = domain->actions[at].precondition_count;
    }
    *self = (join){
        .problem = problem,
        .atoms = atoms,
        .spent = spent,
        .chains = effort_new(spent, atom_chain *, domain->predicate_count),
        .members = effort_new(spent, number_vec, domain->type_count),
        .type_count = domain->type_count,
        .objects = effort_new(spent, uint32_t, arity),
        .matched = effort_new(spent, const ground_atom *, preconditions),
        .order = effort_new(spent, uint32_t, preconditions),
        .trail = effort_new(spent, uint32_t, arity),
        .instance = effort_new(spent, uint32_t, PDDL_MAX_ARITY),
        .choices = effort_new(spent, join_choice, arity),
    };
    vec_push(&self->links, (atom_link){0});
}

void join_free(join *self) {
    for (uint32_t type = 0; type < self->type_count; type++)
        vec_free(&self->members[type]);
    vec_free(&self->links);
}

static size_t chain_at(const join *self, uint32_t place, uint32_t object) {
    return 1 + (size_t)place * self->problem->objects.count + object;
}

static void add_link(join *self, atom_chain *chain, const ground_atom *atom) {
    vec_push(&self->links, (atom_link){atom, chain->first});
    *chain = (atom_chain){self->links.count - 1, chain->count + 1};
}

void join_file(join *self, const ground_atom *atom) {
    uint32_t arity = self->problem->domain->predicates[atom->symbol].arity;
    atom_chain **chains = &self->chains[atom->symbol];
    size_t size = chain_at(self, arity, 0) * sizeof(atom_chain);
    if (!*chains && size > self->spent->max_bytes) {
        self->spent->bytes += size; /* which ends the search */
        return;
    }
    if (!*chains)
        *chains = effort_alloc(self->spent, size);
    add_link(self, *chains, atom);
    for (uint32_t place = 0; place < arity; place++)
        add_link(self, *chains + chain_at(self, place, atom->objects[place]), atom);
    self->filed++;
    self->spent->work += 2 + arity;
    self->spent->bytes += (1 + arity) * sizeof(atom_link);
}

static const number_vec *members_of(join *self, uint32_t type) {
    number_vec *members = &self->members[type];
    if (members->capacity)
        return members;
    vec_reserve(members, 1);
    for (uint32_t object = 0; object < self->problem->objects.count; object++)
        if (problem_has_type(self->problem, object, type))
            vec_push(members, object);
    self->spent->work += self->problem->objects.count;
    self->spent->bytes += members->capacity * sizeof(uint32_t);
    return members;
}

static void bind(join *self, uint32_t parameter, uint32_t object) {
    self->objects[parameter] = object;
    self->trail[self->bound++] = parameter;
}

static bool is_in_sight(const join *self, uint32_t precondition, const ground_atom *atom) {
    bool skips_newest = self->trigger != PDDL_NONE && precondition < self->trigger;
    return atom->value < self->filed - skips_newest;
}

static bool unify(join *self, uint32_t precondition, const ground_atom *atom) {
    const pddl_literal *literal = &self->action->preconditions[precondition];
    for (uint32_t at = 0; at < literal->arity; at++) {
        pddl_argument argument = literal->arguments[at];
        uint32_t object = atom->objects[at];
        uint32_t wanted = argument.is_parameter ? self->objects[argument.index] : argument.index;
        if (wanted == PDDL_NONE &&
            problem_has_type(self->problem, object, self->action->parameters[argument.index].type))
            bind(self, argument.index, object);
        else if (wanted != object)
            return false;
    }
    self->matched[precondition] = atom;
    return true;
}

static bool holds(join *self, uint32_t precondition, const uint32_t *objects) {
    const pddl_literal *literal = &self->action->preconditions[precondition];
    if (literal->kind != PDDL_FACT)
        return problem_passes_test(self->problem, literal, objects);
    if (literal->negated && !self->is_exact &&
        !self->problem->domain->predicates[literal->symbol].is_static)
        return true;
    self->spent->work += 4;
    const ground_atom *atom = atoms_find(self->atoms, literal->symbol, objects, literal->arity);
    self->matched[precondition] = atom;
    if (literal->negated)
        return !atom || atom->value == PDDL_NONE;
    return atom && is_in_sight(self, precondition, atom);
}

static atom_chain shortest_chain(const join *self, const pddl_literal *literal,
                                 const uint32_t *objects) {
    const atom_chain *chains = self->chains[literal->symbol];
    if (!chains)
        return (atom_chain){0};
    atom_chain best = *chains;
    for (uint32_t at = 0; at < literal->arity; at++)
        if (objects[at] != PDDL_NONE && chains[chain_at(self, at, objects[at])].count < best.count)
            best = chains[chain_at(self, at, objects[at])];
    return best;
}

static bool is_ground(const uint32_t *objects, uint32_t arity) {
    for (uint32_t at = 0; at < arity; at++)
        if (objects[at] == PDDL_NONE)
            return false;
    return true;
}

static void settle(join *self, uint32_t at, uint32_t *settled) {
    uint32_t precondition = self->order[at];
    self->order[at] = self->order[*settled];
    self->order[(*settled)++] = precondition;
}

/* Checks what the latest objects decide, and opens the next choice if there is one. */
static bool descend(join *self, uint32_t settled) {
    const pddl_action *action = self->action;
    atom_chain best = {0, UINT32_MAX};
    uint32_t best_at = PDDL_NONE;
    uint32_t *objects = self->instance;
    for (uint32_t at = settled; at < action->precondition_count; at++) {
        const pddl_literal *literal = &action->preconditions[self->order[at]];
        pddl_instantiate(literal, self->objects, objects);
        self->spent->work += 2 + literal->arity;
        if (is_ground(objects, literal->arity)) {
            if (!holds(self, self->order[at], objects))
                return false;
            if (best_at == settled)
                best_at = at;
            settle(self, at, &settled);
        } else if (literal->kind == PDDL_FACT && !literal->negated) {
            atom_chain chain = shortest_chain(self, literal, objects);
            if (!chain.count)
                return false;
            if (chain.count < best.count) {
                best = chain;
                best_at = at;
            }
        }
    }
    if (self->bound == action->arity)
        return true;
    join_choice choice = {.bound = self->bound, .precondition = PDDL_NONE, .next = best.first};
    if (best_at != PDDL_NONE) {
        choice.precondition = self->order[best_at];
        settle(self, best_at, &settled);
    }
    while (self->objects[choice.parameter] != PDDL_NONE)
        choice.parameter++;
    choice.settled = settled;
    self->choices[self->depth++] = choice;
    return false;
}

static void reset(join *self, const pddl_action *action, uint32_t trigger) {
    self->action = action;
    self->trigger = trigger;
    self->bound = 0;
    for (uint32_t at = 0; at < action->arity; at++)
        self->objects[at] = PDDL_NONE;
    self->spent->work += 4;
}

static void reset_order(join *self) {
    for (uint32_t at = 0; at < self->action->precondition_count; at++)
        self->order[at] = at;
    self->spent->work += self->action->precondition_count / 4;
}

bool join_begin(join *self, const pddl_action *action) {
    reset(self, action, PDDL_NONE);
    reset_order(self);
    return descend(self, 0);
}

bool join_begin_with(join *self, const pddl_action *action, uint32_t precondition,
                     const ground_atom *newest) {
    reset(self, action, precondition);
    if (!unify(self, precondition, newest))
        return false;
    reset_order(self);
    uint32_t settled = 0;
    settle(self, precondition, &settled);
    return descend(self, settled);
}

bool join_step(join *self) {
    join_choice *choice = &self->choices[self->depth - 1];
    while (self->bound > choice->bound)
        self->objects[self->trail[--self->bound]] = PDDL_NONE;
    self->spent->work += 4;
    if (choice->precondition == PDDL_NONE) {
        const number_vec *members =
            members_of(self, self->action->parameters[choice->parameter].type);
        if (choice->next < members->count) {
            bind(self, choice->parameter, members->items[choice->next++]);
            return descend(self, choice->settled);
        }
    } else if (choice->next) {
        atom_link link = self->links.items[choice->next];
        choice->next = link.next;
        return is_in_sight(self, choice->precondition, link.atom) &&
               unify(self, choice->precondition, link.atom) && descend(self, choice->settled);
    }
    self->depth--;
    return false;
}
