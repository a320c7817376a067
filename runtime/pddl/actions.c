/* actions.c: reads an (:action ...). */
#include "runtime/pddl/domain.h"

typedef enum { PARAMETERS, PRECONDITION, EFFECT, PART_COUNT } action_part;

static const char *const keywords[PART_COUNT] = {":parameters", ":precondition", ":effect"};

typedef VEC(pddl_literal) literals;

typedef struct {
    domain_parts *domain;
    mistakes *found;
    pddl_action made;
    literals preconditions, deletions, additions, cost_terms;
} action_reader;

static void find_parts(const form *section, const form **parts, mistakes *found) {
    for (uint32_t at = 2; at < section->count; at += 2) {
        const form *keyword = section->items[at];
        suggestion nearest = {.wanted = keyword->text};
        int part = 0;
        for (; part < PART_COUNT && !form_is_symbol(keyword, keywords[part]); part++)
            suggestion_offer(&nearest, keywords[part]);
        if (keyword->type == FORM_LIST) {
            mistake_at(found, keyword->place,
                       "a keyword belongs here; join several facts with (and ...), or add a ')' "
                       "before this");
            return;
        }
        if (part == PART_COUNT)
            mistake_at(found, keyword->place, "an action has no '%s'; %s", keyword->text,
                       suggestion_advice(&nearest, "use :parameters, :precondition and :effect"));
        else if (parts[part])
            mistake_at(found, keyword->place, "%s is given twice; keep one", keyword->text);
        else if (at + 1 == section->count || section->items[at + 1]->type != FORM_LIST)
            mistake_at(found, keyword->place, "no list follows %s; add one, even if it is ()",
                       keyword->text);
        else
            parts[part] = section->items[at + 1];
    }
}

static uint32_t find_parameter(const pddl_action *action, const char *name) {
    for (uint32_t at = 0; at < action->arity; at++)
        if (strcmp(action->parameters[at].name, name) == 0)
            return at;
    return PDDL_NONE;
}

static void read_parameters(action_reader *self, const form *items) {
    pddl_action *made = &self->made;
    made->parameters = pddl_read_parameters(self->domain, items, 0, &made->arity, self->found);
    for (uint32_t at = 0; at < made->arity; at++)
        if (find_parameter(made, made->parameters[at].name) != at)
            mistake_at(self->found, made->parameters[at].place,
                       "there are two parameters ?%s; rename one", made->parameters[at].name);
}

static pddl_argument read_argument(action_reader *self, const form *item) {
    if (item->type != FORM_VARIABLE)
        return (pddl_argument){
            false, pddl_resolve(&self->domain->shown, PDDL_CONSTANTS, item, self->found)};
    uint32_t index = find_parameter(&self->made, item->text);
    if (index == PDDL_NONE)
        mistake_at(self->found, item->place, "'%s' has no parameter ?%s; add it to :parameters",
                   self->made.name, item->text);
    return (pddl_argument){true, index};
}

static void add_literal(action_reader *self, pddl_literal literal, const form *atom,
                        literals *out) {
    pddl_argument *arguments = arena_new(&self->domain->store, pddl_argument, literal.arity);
    for (uint32_t at = 0; at < literal.arity; at++)
        arguments[at] = read_argument(self, atom->items[at + 1]);
    literal.arguments = arguments;
    vec_push(out, literal);
}

static void read_precondition(action_reader *self, const form *item) {
    pddl_literal literal;
    const form *atom = pddl_read_literal(&self->domain->shown, item, &literal, self->found);
    if (atom)
        add_literal(self, literal, atom, &self->preconditions);
}

static void read_cost(action_reader *self, const form *amount) {
    self->domain->shown.has_costs = true;
    if (amount->type != FORM_LIST) {
        double value;
        if (pddl_read_cost(amount, &value, self->found))
            self->made.fixed_cost += value;
        return;
    }
    pddl_literal term;
    if (pddl_read_term(&self->domain->shown, amount, &term, self->found))
        add_literal(self, term, amount, &self->cost_terms);
}

static void read_effect(action_reader *self, const form *item) {
    if (form_has_head(item, "increase") && item->count == 3 && pddl_is_total_cost(item->items[1])) {
        read_cost(self, item->items[2]);
        return;
    }
    pddl_literal literal;
    const form *atom = pddl_read_literal(&self->domain->shown, item, &literal, self->found);
    if (!atom)
        return;
    if (literal.kind != PDDL_FACT) {
        mistake_at(self->found, atom->place, "no action can change '%s'; use a predicate",
                   form_head(atom));
        return;
    }
    self->domain->predicates.items[literal.symbol].is_static = false;
    add_literal(self, literal, atom, literal.negated ? &self->deletions : &self->additions);
}

static void read_each(action_reader *self, const form *part,
                      void (*read)(action_reader *, const form *)) {
    conjuncts items = {0};
    if (part)
        pddl_open_conjunction(part, &items);
    vec_each (item, &items)
        read(self, *item);
    vec_free(&items);
}

static const pddl_literal *keep(action_reader *self, literals *read, uint32_t *count) {
    const pddl_literal *kept =
        arena_copy(&self->domain->store, read->items, read->count * sizeof *kept);
    *count = read->count;
    vec_free(read);
    return kept;
}

void pddl_read_action(domain_parts *self, const form *section, mistakes *found) {
    if (section->count < 2 || !pddl_is_name(section->items[1]) || *section->items[1]->text == ':') {
        mistake_at(found, section->place, "this action has no name; write (:action NAME ...)");
        return;
    }
    action_reader in = {.domain = self,
                        .found = found,
                        .made = {.name = section->items[1]->text, .place = section->place}};
    pddl_action *made = &in.made;
    uint32_t earlier = pddl_names_find(&self->names[PDDL_ACTIONS], made->name);
    if (earlier != PDDL_NONE)
        mistake_at(found, section->place, "there is an action '%s' on line %u already; rename one",
                   made->name, self->actions.items[earlier].place.line);
    const form *parts[PART_COUNT] = {0};
    find_parts(section, parts, found);
    if (parts[PARAMETERS])
        read_parameters(&in, parts[PARAMETERS]);
    read_each(&in, parts[PRECONDITION], read_precondition);
    read_each(&in, parts[EFFECT], read_effect);

    vec_each (addition, &in.additions)
        vec_push(&in.deletions, *addition);
    vec_free(&in.additions);
    made->preconditions = keep(&in, &in.preconditions, &made->precondition_count);
    made->effects = keep(&in, &in.deletions, &made->effect_count);
    made->cost_terms = keep(&in, &in.cost_terms, &made->cost_term_count);
    if (earlier == PDDL_NONE)
        pddl_names_add(&self->names[PDDL_ACTIONS], made->name, self->actions.count, &self->store);
    vec_push(&self->actions, *made);
}
