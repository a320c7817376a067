#include "runtime/pddl/syntax.h"

#include "runtime/pddl/domain.h"

static bool is_type(const form *item) {
    if (!form_has_head(item, "either"))
        return pddl_is_name(item);
    form_each_from (member, item, 1)
        if (!pddl_is_name(member))
            return false;
    return item->count > 1;
}

void pddl_read_typed_list(const form *items, uint32_t from, bool of_variables, typed_forms *out,
                          mistakes *found) {
    uint32_t untyped = out->count = 0;
    for (uint32_t at = from; at < items->count; at++) {
        const form *item = items->items[at];
        if (form_is_symbol(item, "-")) {
            if (++at == items->count || !is_type(items->items[at])) {
                mistake_at(found, item->place,
                           "no type follows this '-'; write a name, or (either NAME...)");
                continue;
            }
            while (untyped < out->count)
                out->items[untyped++].type = items->items[at];
        } else if (of_variables ? item->type == FORM_VARIABLE : pddl_is_name(item)) {
            vec_push(out, (typed_form){item, NULL});
        } else {
            mistake_at(found, item->place, "%s belongs here; write the list as %s",
                       of_variables ? "a variable" : "a name",
                       of_variables ? "?a ?b - type" : "a b - type");
        }
    }
}

uint32_t pddl_resolve(const pddl_domain *domain, pddl_table table, const form *name,
                      mistakes *found) {
    static const struct {
        const char *noun, *advice;
    } tables[PDDL_TABLE_COUNT] = {
        [PDDL_TYPES] = {"type", "declare it under :types"},
        [PDDL_CONSTANTS] = {"constant", "declare it under :constants, or begin it with '?'"},
        [PDDL_PREDICATES] = {"predicate", "declare it under :predicates"},
        [PDDL_FUNCTIONS] = {"function", "declare it under :functions"},
    };
    uint32_t index = pddl_domain_find(domain, table, name->text);
    if (index != PDDL_NONE || pddl_has_heard_enough(found))
        return index;
    suggestion nearest = {.wanted = name->text};
    suggestion_offer_all(&nearest, &pddl_parts_of(domain)->names[table]);
    mistake_at(found, name->place, "unknown %s '%s'; %s", tables[table].noun, name->text,
               suggestion_advice(&nearest, tables[table].advice));
    return PDDL_NONE;
}

bool pddl_read_cost(const form *item, double *value, mistakes *found) {
    *value = form_number(item);
    if (form_is_number(item) && *value >= 0 && *value <= PDDL_MAX_COST)
        return true;
    mistake_at(found, item->place, "this cannot be a cost; give a number from 0 to %.0f",
               PDDL_MAX_COST);
    return false;
}

static const form *check_arguments(const form *item, const pddl_literal *literal, mistakes *found) {
    form_each_from (argument, item, 1) {
        if (pddl_is_name(argument) || argument->type == FORM_VARIABLE)
            continue;
        if (literal->kind == PDDL_EQUAL)
            mistake_at(found, item->place,
                       "comparing functions needs :numeric-fluents, which is not supported; "
                       "compare only objects");
        else if (form_has_head(item, "at") && form_is_number(item->items[1]))
            mistake_at(found, item->place,
                       "this needs :timed-initial-literals, which is not supported; do without it");
        else
            mistake_at(found, argument->place,
                       "this cannot be an argument; give a name or a variable, or add a ')' "
                       "before it");
        return NULL;
    }
    if (item->count - 1 == literal->arity)
        return item;
    mistake_at(found, item->place, "'%s' takes %u argument%s, not %u; give it that many",
               form_head(item), literal->arity, plural(literal->arity), item->count - 1);
    return NULL;
}

static bool check_is_headed(const form *item, mistakes *found) {
    if (!*form_head(item))
        mistake_at(found, item->place, "this has the wrong shape; write (NAME ARGUMENT...)");
    return *form_head(item);
}

static const form *read_atom(const pddl_domain *domain, const form *item, pddl_literal *out,
                             mistakes *found) {
    if (!check_is_headed(item, found))
        return NULL;
    const char *name = form_head(item);
    if ((out->symbol = pddl_domain_find(domain, PDDL_PREDICATES, name)) != PDDL_NONE) {
        out->arity = domain->predicates[out->symbol].arity;
    } else if (strcmp(name, "=") == 0) {
        out->kind = PDDL_EQUAL;
        out->arity = 2;
    } else if ((out->symbol = pddl_domain_find(domain, PDDL_TYPES, name)) != PDDL_NONE) {
        out->kind = PDDL_HAS_TYPE;
        out->arity = 1;
    } else {
        if (!pddl_refuse_construct(item, found))
            pddl_resolve(domain, PDDL_PREDICATES, item->items[0], found);
        return NULL;
    }
    return check_arguments(item, out, found);
}

const form *pddl_read_literal(const pddl_domain *domain, const form *item, pddl_literal *out,
                              mistakes *found) {
    *out = (pddl_literal){.kind = PDDL_FACT, .place = item->place};
    for (; form_has_head(item, "not"); item = item->items[1]) {
        if (item->count != 2 || form_has_head(item->items[1], "and")) {
            mistake_at(found, item->place,
                       "'not' takes one fact, as :disjunctive-preconditions is not supported; "
                       "give each fact its own");
            return NULL;
        }
        out->negated = !out->negated;
    }
    return read_atom(domain, item, out, found);
}

const form *pddl_read_term(const pddl_domain *domain, const form *item, pddl_literal *out,
                           mistakes *found) {
    *out = (pddl_literal){.kind = PDDL_VALUE, .place = item->place};
    if (!check_is_headed(item, found) || pddl_refuse_construct(item, found))
        return NULL;
    out->symbol = pddl_resolve(domain, PDDL_FUNCTIONS, item->items[0], found);
    if (out->symbol == PDDL_NONE)
        return NULL;
    out->arity = domain->functions[out->symbol].arity;
    return check_arguments(item, out, found);
}

void pddl_open_conjunction(const form *item, conjuncts *out) {
    if (form_has_head(item, "and")) {
        form_each_from (part, item, 1)
            pddl_open_conjunction(part, out);
    } else if (item->type != FORM_LIST || item->count) {
        vec_push(out, item);
    }
}
