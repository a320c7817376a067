/* problem_reader.c: reads a problem's file. */
#include "runtime/pddl/atoms.h"
#include "runtime/pddl/domain.h"
#include "runtime/pddl/problem.h"

typedef struct {
    const pddl_domain *domain;
    pddl_problem *made;
    mistakes *found;
    bool has_warned_of_type;
    uint32_t objects[PDDL_MAX_ARITY]; /* of the literal being read */
} problem_reader;

static void declare_object(problem_reader *self, const form *name, const form *type) {
    pddl_problem_object(self->made, name->text, PDDL_OBJECT);
    if (type && type->count) {
        form_each_from (member, type, 1)
            declare_object(self, name, member);
    } else if (type) {
        uint32_t index = pddl_resolve(self->domain, PDDL_TYPES, type, self->found);
        if (index != PDDL_NONE)
            pddl_problem_object(self->made, name->text, index);
    }
}

static void read_objects(problem_reader *self, const form *section) {
    typed_forms declared = {0};
    pddl_read_typed_list(section, 1, false, &declared, self->found);
    vec_each (one, &declared)
        declare_object(self, one->name, one->type);
    vec_free(&declared);
}

static uint32_t read_object(problem_reader *self, const form *item) {
    if (item->type == FORM_VARIABLE) {
        mistake_at(self->found, item->place, "a problem cannot hold a variable; name an object");
        return PDDL_NONE;
    }
    uint32_t object = pddl_problem_find_object(self->made, item->text);
    if (object != PDDL_NONE || pddl_has_heard_enough(self->found))
        return object;
    suggestion nearest = {.wanted = item->text};
    vec_each (name, &self->made->objects)
        suggestion_offer(&nearest, *name);
    mistake_at(self->found, item->place, "unknown object '%s'; %s", item->text,
               suggestion_advice(&nearest, "declare it under :objects"));
    return PDDL_NONE;
}

/* False for a null atom too. */
static bool read_arguments(problem_reader *self, const form *atom) {
    bool is_read = atom;
    for (uint32_t at = 1; atom && at < atom->count; at++)
        is_read &= (self->objects[at - 1] = read_object(self, atom->items[at])) != PDDL_NONE;
    return is_read;
}

/* Swapped arguments would otherwise show only as a problem with no plan. */
static void check_types(problem_reader *self, const pddl_literal *fact, const form *atom) {
    for (uint32_t at = 0; at < fact->arity && !self->has_warned_of_type; at++) {
        uint32_t type = self->domain->predicates[fact->symbol].parameters[at].type;
        if (problem_has_type(self->made, self->objects[at], type))
            continue;
        self->has_warned_of_type = true;
        mistakes_add(self->found, MISTAKE_WARNING, atom->items[at + 1]->place,
                     "'%s' is not of type %s, as '%s' wants here; check the order of the arguments",
                     atom->items[at + 1]->text, self->domain->types[type].name, form_head(atom));
    }
}

static bool read_literal(problem_reader *self, const form *item, pddl_literal *literal) {
    const form *atom = pddl_read_literal(self->domain, item, literal, self->found);
    if (!read_arguments(self, atom))
        return false;
    if (literal->kind == PDDL_FACT)
        check_types(self, literal, atom);
    return true;
}

static void read_value(problem_reader *self, const form *term, const form *number) {
    pddl_literal literal;
    double value;
    if (!pddl_read_cost(number, &value, self->found) || pddl_is_total_cost(term) ||
        !read_arguments(self, pddl_read_term(self->domain, term, &literal, self->found)))
        return;
    const ground_atom *earlier =
        atoms_find(&self->made->valued, literal.symbol, self->objects, literal.arity);
    if (earlier && self->made->values.items[earlier->number] != value)
        mistake_at(self->found, term->place, "this has another value already; keep one");
    pddl_problem_set_value(self->made, literal.symbol, self->objects, value);
}

static void read_initial(problem_reader *self, const form *item) {
    if (form_has_head(item, "=") && item->count == 3 &&
        (item->items[1]->count || pddl_is_total_cost(item->items[1]))) {
        read_value(self, item->items[1], item->items[2]);
        return;
    }
    pddl_literal literal;
    /* What is not listed is false anyway. */
    if (!read_literal(self, item, &literal) || literal.negated)
        return;
    if (literal.kind == PDDL_FACT)
        pddl_problem_add_fact(self->made, literal.symbol, self->objects);
    else if (literal.kind == PDDL_HAS_TYPE)
        pddl_problem_give_type(self->made, self->objects[0], literal.symbol);
    else if (self->objects[0] != self->objects[1])
        mistake_at(self->found, item->place, "two objects cannot be equal; use one name");
}

static void read_goal(problem_reader *self, const form *item) {
    pddl_literal literal;
    if (!read_literal(self, item, &literal))
        return;
    if (literal.kind == PDDL_FACT)
        pddl_problem_add_goal(self->made, literal.symbol, self->objects, literal.negated);
    else if (!problem_passes_test(self->made, &literal, self->objects))
        self->made->is_impossible = true;
}

/* Returns whether there is such a section. */
static bool read_each(problem_reader *self, const form *definition, const char *name,
                      void (*read)(problem_reader *, const form *)) {
    conjuncts items = {0};
    bool is_there = false;
    pddl_each_section (section, definition, name) {
        is_there = true;
        form_each_from (item, section, 1)
            pddl_open_conjunction(item, &items);
    }
    vec_each (item, &items)
        read(self, *item);
    vec_free(&items);
    return is_there;
}

static void read_metric(problem_reader *self, const form *definition) {
    self->made->ignores_costs = true;
    pddl_each_section (section, definition, ":metric") {
        self->made->ignores_costs = false;
        if (section->count != 3 || !form_is_symbol(section->items[1], "minimize") ||
            !pddl_is_total_cost(section->items[2]))
            mistake_at(self->found, section->place,
                       "this metric is not supported; write (:metric minimize (total-cost))");
    }
    if (self->made->ignores_costs && self->domain->has_costs)
        mistakes_add(self->found, MISTAKE_WARNING, definition->place,
                     "this problem has no metric, so each action costs 1; add (:metric minimize "
                     "(total-cost)) to use the domain's costs");
}

static void read_sections(problem_reader *self, const form *definition) {
    pddl_each_section (section, definition, ":domain")
        if (section->count != 2 || strcmp(section->items[1]->text, self->domain->name) != 0)
            mistakes_add(self->found, MISTAKE_WARNING, section->place,
                         "this problem is for another domain than '%s'; check that the files "
                         "belong together",
                         self->domain->name);
    pddl_each_section (section, definition, ":objects")
        read_objects(self, section);
    read_each(self, definition, ":init", read_initial);
    if (!read_each(self, definition, ":goal", read_goal))
        mistake_at(self->found, definition->place, "this problem has no goal; add (:goal ...)");
    read_metric(self, definition);
}

pddl_problem *pddl_problem_read(const pddl_domain *domain, const char *source, size_t length,
                                const char *file, mistakes *found) {
    /* :length was a hint to the planners of 1998. */
    static const char *const sections[] = {":domain", ":requirements", ":objects", ":init",
                                           ":goal",   ":metric",       ":length",  NULL};
    problem_reader self = {.domain = domain, .made = pddl_problem_create(domain), .found = found};
    uint32_t errors = found->errors;
    arena forms = {0};
    const form *definition =
        pddl_read_definition(source, length, file, "problem", sections, &forms, found);
    if (definition)
        read_sections(&self, definition);
    arena_free(&forms);
    if (found->errors == errors)
        return self.made;
    pddl_problem_free(self.made);
    return NULL;
}
