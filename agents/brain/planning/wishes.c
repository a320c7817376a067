/* Turns the conditions of a plan-for into the literals of a goal. */
#include "agents/brain/planning/site.h"

typedef enum {
    VARIABLE_FREE,
    VARIABLE_KNOWN, /* an input, or bound by the range of a forall */
    VARIABLE_OPEN,  /* the planner chooses it */
} variable_state;

typedef struct {
    loader *load;
    const domain *domain;
    variable_state *variables;
    uint32_t variable_count;
    int32_t next_nameless; /* variable, for a wildcard */
    bool is_in_forall;
} compiler;

#define refuse(self, at, ...) mistake_at((self)->load->found, (at)->place, __VA_ARGS__)

static bool is_literal(const condition *at) {
    return at->kind == CONDITION_PATTERN || at->kind == CONDITION_QUERY;
}

static bool ends_group(const condition *at) {
    return !at || at->kind == CONDITION_GROUP_END;
}

static uint32_t find_predicate(compiler *self, const condition *literal) {
    const pddl_domain *pddl = self->domain->pddl;
    suggestion nearest = {.wanted =
                              literal->query ? literal->query->name : literal->relation->name};
    for (uint32_t i = 0; i < pddl->predicate_count; i++) {
        if (strcmp(self->domain->predicates[i].name, nearest.wanted) == 0)
            return i;
        suggestion_offer(&nearest, self->domain->predicates[i].name);
    }
    refuse(self, literal, "'%s' is no predicate of domain '%s'; %s", nearest.wanted, pddl->name,
           suggestion_advice(&nearest, "declare it there, or match it before this step"));
    return PDDL_NONE;
}

/* The argument that the probe looks at, or the arity if there is none. */
static uint32_t argument_of(const domain_belief *belief, const probe *field) {
    uint32_t at = 0;
    if (!belief->slots)
        return field->op == PROBE_ITEM ? (uint32_t)field->position : field->slot;
    while (at < belief->arity && belief->slots[at] != field->slot)
        at++;
    return at;
}

static bool read_arguments(compiler *self, const condition *literal, const domain_belief *belief,
                           parameter *arguments) {
    for (uint32_t i = 0; i < belief->arity; i++)
        arguments[i].variable = NO_VARIABLE;
    for (const probe *field = literal->probes; field->op != PROBE_END; field++) {
        bool is_entry = field->op == PROBE_ENTER && !belief->slots;
        if (is_entry && field->is_exact && field->fields_after == belief->arity)
            continue;
        if (is_entry)
            refuse(self, literal, "predicate '%s' takes %u argument%s; give one value for each",
                   belief->name, belief->arity, plural(belief->arity));
        else if (argument_of(belief, field) >= belief->arity)
            refuse(self, literal, "slot '%s' is not an argument of predicate '%s'; leave it out",
                   literal->relation->slots[field->slot].name, belief->name);
        else if (field->constraints || field->input)
            refuse(self, literal,
                   "a goal's arguments are values, variables or ?; bind this one before the step");
        else {
            arguments[argument_of(belief, field)] = (parameter){field->variable, field->constant};
            continue;
        }
        return false;
    }
    return true;
}

static bool is_free(const compiler *self, const parameter *argument) {
    return !argument->constant.value && (argument->variable == NO_VARIABLE ||
                                         self->variables[argument->variable] == VARIABLE_FREE);
}

static bool comes_again(const parameter *argument, const parameter *end) {
    for (const parameter *later = argument + 1; later < end; later++)
        if (argument->variable != NO_VARIABLE && later->variable == argument->variable)
            return true;
    return false;
}

static void quantify(compiler *self, const condition *literal, bool negated, parameter *arguments,
                     uint32_t arity) {
    for (parameter *each = arguments; each < arguments + arity; each++) {
        if (!is_free(self, each))
            continue;
        if (negated ? comes_again(each, arguments + arity) : self->is_in_forall)
            refuse(self, literal, "the planner cannot choose a value here; bind it first");
        else if (negated)
            each->variable = ANY_OBJECT;
        else if (each->variable == NO_VARIABLE)
            each->variable = self->next_nameless++;
        else
            self->variables[each->variable] = VARIABLE_OPEN;
    }
}

static wish *compile_wish(compiler *self, const condition *at) {
    arena *store = &self->load->program->store;
    bool negated = at->kind == CONDITION_NOT && at->inner && ends_group(at->inner->next);
    const condition *literal = negated ? at->inner : at;
    if (!is_literal(literal)) {
        refuse(self, at,
               "a planner cannot aim for this; write a pattern, (not PATTERN) or "
               "(forall PATTERN ...), or a defplan for each alternative");
        return NULL;
    }
    uint32_t predicate = find_predicate(self, literal);
    if (predicate == PDDL_NONE || !self->domain->predicates[predicate].matches.first)
        return NULL;
    const domain_belief *belief = &self->domain->predicates[predicate];
    parameter *arguments = arena_new(store, parameter, belief->arity);
    if (!read_arguments(self, literal, belief, arguments))
        return NULL;
    quantify(self, literal, negated, arguments, belief->arity);
    return arena_copy(store, &(wish){predicate, negated, arguments, NULL}, sizeof(wish));
}

/* It is compiled as (not (and RANGE (not (and WISH...)))). */
static bool is_forall(const condition *at) {
    const condition *range = at->kind == CONDITION_NOT ? at->inner : NULL;
    return range && is_literal(range) && range->next->kind == CONDITION_NOT &&
           ends_group(range->next->next);
}

static void compile_forall(compiler *self, const condition *range, wish_group *group) {
    variable_state *outside = self->variables;
    condition *alone = arena_copy(&self->load->program->store, range, sizeof *range);
    alone->next = NULL;
    group->range.first = alone;
    self->variables =
        arena_copy(&self->load->scratch, outside, self->variable_count * sizeof *outside);
    for (const probe *field = range->probes; field->op != PROBE_END; field++) {
        if (field->variable != NO_VARIABLE && outside[field->variable] == VARIABLE_OPEN)
            refuse(self, range, "this depends on what the planner chooses; bind that first");
        if (field->variable != NO_VARIABLE)
            self->variables[field->variable] = VARIABLE_KNOWN;
    }
    self->is_in_forall = true;
    const wish **tail = &group->wishes;
    for (const condition *at = range->next->inner; !ends_group(at); at = at->next) {
        wish *made = compile_wish(self, at);
        *tail = made;
        tail = made ? &made->next : tail;
    }
    self->is_in_forall = false;
    self->variables = outside;
}

const wish_group *wishes_compile(loader *load, const domain *within, const inquiry *goal) {
    compiler self = {load,
                     within,
                     arena_new(&load->scratch, variable_state, goal->variable_count),
                     goal->variable_count,
                     (int32_t)goal->variable_count,
                     false};
    const wish_group *first = NULL, **tail = &first;
    for (uint32_t i = 0; i < goal->input_count; i++)
        self.variables[i] = VARIABLE_KNOWN;
    for (const condition *at = goal->conditions.first; at; at = at->next) {
        wish_group *group = arena_new(&load->program->store, wish_group, 1);
        if (is_forall(at))
            compile_forall(&self, at->inner, group);
        else
            group->wishes = compile_wish(&self, at);
        *tail = group;
        tail = &group->next;
    }
    return first;
}
