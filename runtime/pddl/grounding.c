#include "runtime/pddl/grounding.h"

#include <math.h>
#include <string.h>

enum { ARRIVED = 0 }; /* a claim */

static bool can_change(const grounding *self, const pddl_literal *literal) {
    return literal->kind == PDDL_FACT &&
           !self->problem->domain->predicates[literal->symbol].is_static;
}

static const pddl_action *action_at(const grounding *self, uint32_t index) {
    const pddl_domain *domain = self->problem->domain;
    return index < domain->action_count ? &domain->actions[index] : &self->arrival;
}

static void make_arrival(grounding *self) {
    const pddl_problem *problem = self->problem;
    pddl_literal *literals = effort_new(self->spent, pddl_literal, problem->goals.count / 2);
    pddl_argument *arguments = effort_new(self->spent, pddl_argument, problem->goals.count);
    uint32_t count = 0;
    while (self->goals_read < problem->goals.count) {
        const uint32_t *goal = problem->goals.items + self->goals_read;
        uint32_t arity = problem->domain->predicates[goal[1]].arity;
        literals[count++] = (pddl_literal){.kind = PDDL_FACT,
                                           .negated = goal[0],
                                           .symbol = goal[1],
                                           .arity = arity,
                                           .arguments = arguments};
        for (const uint32_t *object = goal + 2; object < goal + 2 + arity; object++)
            *arguments++ =
                (pddl_argument){*object >= FIRST_GOAL_VARIABLE, *object % FIRST_GOAL_VARIABLE};
        self->goals_read += 2 + arity;
    }
    self->arrival = (pddl_action){
        .arity = problem->variable_count,
        .parameters = effort_new(self->spent, pddl_typed_name, problem->variable_count),
        .precondition_count = count,
        .preconditions = literals};
    self->action_count++;
    /* Atom 0 says that it has been done. No join sees it. */
    vec_push(&self->atoms, atoms_add(&self->known, problem->domain->predicate_count, NULL, 0,
                                     &self->spent->store));
    vec_push(&self->marks, 0);
    vec_push(&self->marks, 0);
    vec_push(&self->goals, ARRIVED);
}

static void list_triggers(grounding *self) {
    const pddl_domain *domain = self->problem->domain;
    rows predicates = rows_make();
    for (uint32_t action = 0; self->is_deep && action < self->action_count; action++) {
        for (uint32_t at = 0; at < action_at(self, action)->precondition_count; at++) {
            const pddl_literal *literal = &action_at(self, action)->preconditions[at];
            if (literal->negated || !can_change(self, literal))
                continue;
            vec_push(&self->triggers, (join_trigger){action, at});
            vec_push(&predicates.items, literal->symbol);
            rows_end(&predicates);
        }
    }
    self->triggered = rows_invert(&predicates, domain->predicate_count, self->spent);
    rows_free(&predicates);
}

void grounding_init(grounding *self, const pddl_problem *problem, bool is_deep, effort *spent) {
    *self = (grounding){.needs = rows_make(),
                        .makes = rows_make(),
                        .problem = problem,
                        .spent = spent,
                        .is_deep = is_deep,
                        .action_count = problem->domain->action_count};
    if (!is_deep)
        self->goals_read = problem->goals.count;
    else if (problem->variable_count)
        make_arrival(self);
    join_init(&self->matcher, problem, &self->arrival, &self->known, spent);
    self->matcher.is_exact = !is_deep;
    list_triggers(self);
}

void grounding_free(grounding *self) {
    vec_free(&self->steps);
    vec_free(&self->costs);
    rows_free(&self->needs);
    rows_free(&self->makes);
    vec_free(&self->goals);
    vec_free(&self->atoms);
    shards_free(&self->known);
    vec_free(&self->reached);
    vec_free(&self->marks);
    join_free(&self->matcher);
    vec_free(&self->triggers);
    rows_free(&self->triggered);
}

static ground_atom *atom_of(grounding *self, uint32_t predicate, const uint32_t *objects) {
    uint32_t arity = self->problem->domain->predicates[predicate].arity;
    uint64_t before = self->known.work;
    ground_atom *atom = atoms_add(&self->known, predicate, objects, arity, &self->spent->store);
    self->spent->work += 6 + arity;
    if (atom->number == self->atoms.count) {
        vec_push(&self->atoms, atom);
        vec_push(&self->marks, 0);
        vec_push(&self->marks, 0);
        self->spent->work += 48 + self->known.work - before;
        self->spent->bytes += MAP_BYTES_EACH + sizeof *atom + (arity + 8) * sizeof *objects;
    }
    return atom;
}

static ground_atom *instance_of(grounding *self, const pddl_literal *literal) {
    uint32_t *objects = self->matcher.instance;
    pddl_instantiate(literal, self->matcher.objects, objects);
    return atom_of(self, literal->symbol, objects);
}

static void reach(grounding *self, ground_atom *atom) {
    if (atom->value != PDDL_NONE)
        return;
    atom->value = self->reached.count;
    vec_push(&self->reached, atom);
}

static void add_needs(grounding *self, const pddl_action *action) {
    uint32_t needed = ++self->mark;
    for (uint32_t at = 0; at < action->precondition_count; at++) {
        const pddl_literal *literal = &action->preconditions[at];
        if (!can_change(self, literal))
            continue;
        uint32_t claim = literal->negated ? 2 * instance_of(self, literal)->number + 1
                                          : 2 * self->matcher.matched[at]->number;
        if (self->marks.items[claim] != needed)
            vec_push(&self->needs.items, claim);
        self->marks.items[claim] = needed;
    }
    rows_end(&self->needs);
}

/* Additions go first, to win over deletions. What the action needs anyway is no effect. */
static void add_makes(grounding *self, const pddl_action *action) {
    uint32_t needed = self->mark, made = ++self->mark;
    for (uint32_t at = action->effect_count; at--;) {
        const pddl_literal *literal = &action->effects[at];
        ground_atom *atom = instance_of(self, literal);
        uint32_t claim = 2 * atom->number + literal->negated;
        uint32_t *marks = self->marks.items;
        if (marks[claim] == made || marks[claim ^ 1] == made)
            continue;
        if (marks[claim] != needed)
            vec_push(&self->makes.items, claim);
        marks[claim] = made;
        if (!literal->negated)
            reach(self, atom);
    }
    if (action == &self->arrival)
        vec_push(&self->makes.items, ARRIVED);
    rows_end(&self->makes);
}

static bool find_cost(grounding *self, const pddl_action *action, int64_t *cost) {
    const pddl_problem *problem = self->problem;
    double sum = action->fixed_cost;
    for (uint32_t at = 0; at < action->cost_term_count; at++) {
        const pddl_literal *term = &action->cost_terms[at];
        uint32_t *objects = self->matcher.instance;
        pddl_instantiate(term, self->matcher.objects, objects);
        const ground_atom *known = atoms_find(&problem->valued, term->symbol, objects, term->arity);
        if (!known)
            return false;
        sum += problem->values.items[known->number];
    }
    *cost = problem->ignores_costs ? COST_UNITS : llround(sum * COST_UNITS);
    return true;
}

static void add_action(grounding *self) {
    const pddl_action *action = self->matcher.action;
    const uint32_t *objects = self->matcher.objects;
    const pddl_domain *domain = self->problem->domain;
    uint32_t index =
        action == &self->arrival ? domain->action_count : (uint32_t)(action - domain->actions);
    int64_t cost;
    if (atoms_find(&self->problem->forbidden, index, objects, action->arity) ||
        !find_cost(self, action, &cost))
        return;
    uint32_t *kept = effort_new(self->spent, uint32_t, action->arity);
    memcpy(kept, objects, action->arity * sizeof *kept);
    vec_push(&self->steps, (pddl_step){index, kept});
    vec_push(&self->costs, cost);
    uint32_t claims = self->needs.items.count + self->makes.items.count;
    if (self->is_deep) {
        add_needs(self, action);
        add_makes(self, action);
    }
    claims = self->needs.items.count + self->makes.items.count - claims;
    self->spent->work += 8 + claims;
    self->spent->bytes += sizeof(pddl_step) + sizeof cost + (claims + 2) * sizeof(uint32_t);
}

static void read_fact(grounding *self) {
    const uint32_t *fact = self->problem->facts.items + self->facts_read;
    ground_atom *atom = atom_of(self, fact[0], fact + 1);
    self->facts_read += 1 + self->problem->domain->predicates[fact[0]].arity;
    if (atom->value != PDDL_NONE)
        return;
    reach(self, atom);
    join_file(&self->matcher, atom);
    self->initial_count++;
}

static void read_goal(grounding *self) {
    const uint32_t *goal = self->problem->goals.items + self->goals_read;
    uint32_t claim = 2 * atom_of(self, goal[1], goal + 2)->number + goal[0];
    self->goals_read += 2 + self->problem->domain->predicates[goal[1]].arity;
    if (!self->marks.items[claim])
        vec_push(&self->goals, claim);
    self->marks.items[claim] = self->mark = 1;
}

static void file_next_atom(grounding *self) {
    const ground_atom *atom = self->reached.items[self->matcher.filed];
    join_file(&self->matcher, atom);
    self->next_trigger = self->triggered.starts.items[atom->symbol];
    self->last_trigger = self->triggered.starts.items[atom->symbol + 1];
}

static bool fire_next_trigger(grounding *self) {
    join_trigger next = self->triggers.items[self->triggered.items.items[self->next_trigger++]];
    return join_begin_with(&self->matcher, action_at(self, next.action), next.precondition,
                           self->reached.items[self->matcher.filed - 1]);
}

bool grounding_step(grounding *self) {
    const pddl_problem *problem = self->problem;
    bool is_matched = false;
    if (self->matcher.depth)
        is_matched = join_step(&self->matcher);
    else if (self->next_trigger < self->last_trigger)
        is_matched = fire_next_trigger(self);
    else if (self->facts_read < problem->facts.count)
        read_fact(self);
    else if (self->goals_read < problem->goals.count)
        read_goal(self);
    else if (self->actions_begun < self->action_count)
        is_matched = join_begin(&self->matcher, action_at(self, self->actions_begun++));
    else if (self->matcher.filed < self->reached.count)
        file_next_atom(self);
    else
        return true;
    if (is_matched)
        add_action(self);
    return false;
}
