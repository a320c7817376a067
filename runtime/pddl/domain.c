#include "runtime/pddl/domain.h"

const pddl_typed_name *pddl_read_parameters(domain_parts *self, const form *items, uint32_t from,
                                            uint32_t *arity, mistakes *found) {
    typed_forms declared = {0};
    pddl_read_typed_list(items, from, true, &declared, found);
    if (declared.count > PDDL_MAX_ARITY) {
        mistake_at(found, items->place, "there are more than %d parameters here; use fewer",
                   PDDL_MAX_ARITY);
        declared.count = PDDL_MAX_ARITY;
    }
    pddl_typed_name *parameters = arena_new(&self->store, pddl_typed_name, declared.count);
    *arity = 0;
    vec_each (one, &declared)
        parameters[(*arity)++] = (pddl_typed_name){one->name->text, one->name->place,
                                                   pddl_read_type(self, one->type, found)};
    vec_free(&declared);
    return parameters;
}

static void read_constants(domain_parts *self, const form *section, mistakes *found) {
    map *names = &self->names[PDDL_CONSTANTS];
    typed_forms declared = {0};
    pddl_read_typed_list(section, 1, false, &declared, found);
    vec_each (one, &declared) {
        pddl_typed_name made = {one->name->text, one->name->place,
                                pddl_read_type(self, one->type, found)};
        uint32_t earlier = pddl_names_find(names, made.name);
        if (earlier == PDDL_NONE) {
            pddl_names_add(names, made.name, self->constants.count, &self->store);
            vec_push(&self->constants, made);
        } else if (self->constants.items[earlier].type != made.type) {
            mistake_at(found, made.place, "the constant '%s' has another type already; keep one",
                       made.name);
        }
    }
    vec_free(&declared);
}

static void read_symbol(domain_parts *self, pddl_table table, const form *item, mistakes *found) {
    pddl_symbols *symbols = table == PDDL_PREDICATES ? &self->predicates : &self->functions;
    pddl_symbol made = {.name = form_head(item), .place = item->place, .is_static = true};
    if (!*made.name || *made.name == ':') {
        mistake_at(found, item->place,
                   "this declares nothing; write (NAME ?a - type ...), or add a ')' before it");
        return;
    }
    made.parameters = pddl_read_parameters(self, item, 1, &made.arity, found);
    uint32_t earlier = pddl_names_find(&self->names[table], made.name);
    if (earlier == PDDL_NONE) {
        pddl_names_add(&self->names[table], made.name, symbols->count, &self->store);
        vec_push(symbols, made);
    } else if (symbols->items[earlier].arity != made.arity) {
        mistake_at(found, item->place,
                   "'%s' is declared on line %u with another number of parameters; rename one",
                   made.name, symbols->items[earlier].place.line);
    }
}

static void read_functions(domain_parts *self, const form *section, mistakes *found) {
    for (uint32_t at = 1; at < section->count; at++) {
        const form *item = section->items[at];
        if (!form_is_symbol(item, "-")) {
            if (!pddl_is_total_cost(item))
                read_symbol(self, PDDL_FUNCTIONS, item, found);
        } else if (++at == section->count || !form_is_symbol(section->items[at], "number")) {
            mistake_at(found, item->place,
                       "a function of this type needs :object-fluents, which is not supported; "
                       "write '- number'");
        }
    }
}

static void read_sections(domain_parts *self, const form *definition, mistakes *found) {
    pddl_domain *shown = &self->shown;
    shown->name = pddl_definition_name(definition)->text;
    shown->place = definition->place;
    pddl_read_types(self, definition, found);
    pddl_each_section (section, definition, ":constants")
        read_constants(self, section, found);
    pddl_each_section (section, definition, ":predicates")
        form_each_from (item, section, 1)
            read_symbol(self, PDDL_PREDICATES, item, found);
    pddl_each_section (section, definition, ":functions")
        read_functions(self, section, found);
    shown->constants = self->constants.items;
    shown->constant_count = self->constants.count;
    shown->predicates = self->predicates.items;
    shown->predicate_count = self->predicates.count;
    shown->functions = self->functions.items;
    shown->function_count = self->functions.count;

    pddl_each_section (section, definition, ":action")
        pddl_read_action(self, section, found);
    if (!shown->has_costs)
        vec_each (action, &self->actions)
            action->fixed_cost = 1;
    shown->actions = self->actions.items;
    shown->action_count = self->actions.count;
    pddl_close_types(self);
    shown->types = self->types.items;
    shown->type_count = self->types.count;
}

pddl_domain *pddl_domain_read(const char *source, size_t length, const char *file,
                              mistakes *found) {
    static const char *const sections[] = {":requirements", ":types",  ":constants", ":predicates",
                                           ":functions",    ":action", NULL};
    domain_parts *self = memory_new(domain_parts);
    uint32_t errors = found->errors;
    file = file ? arena_copy_string(&self->store, file) : NULL;
    const form *definition =
        pddl_read_definition(source, length, file, "domain", sections, &self->store, found);
    if (definition)
        read_sections(self, definition, found);
    if (found->errors == errors)
        return &self->shown;
    pddl_domain_free(&self->shown);
    return NULL;
}

void pddl_domain_free(pddl_domain *domain) {
    if (!domain)
        return;
    domain_parts *self = (domain_parts *)domain;
    for (int table = 0; table < PDDL_TABLE_COUNT; table++)
        map_free(&self->names[table]);
    vec_free(&self->types);
    vec_free(&self->constants);
    vec_free(&self->predicates);
    vec_free(&self->functions);
    vec_free(&self->actions);
    vec_free(&self->subtypings);
    arena_free(&self->store);
    free(self);
}

uint32_t pddl_domain_find(const pddl_domain *domain, pddl_table table, const char *name) {
    return pddl_names_find(&pddl_parts_of(domain)->names[table], name);
}
