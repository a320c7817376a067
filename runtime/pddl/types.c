/* types.c: a domain's types. One may have several parents, and a union is a parent of its members.
 */
#include "runtime/pddl/bits.h"
#include "runtime/pddl/domain.h"

static uint32_t declare(domain_parts *self, const char *name, source_place place, mistakes *found) {
    uint32_t type = pddl_names_find(&self->names[PDDL_TYPES], name);
    if (type != PDDL_NONE)
        return type;
    if (self->types.count == PDDL_MAX_TYPES) {
        mistake_at(found, self->shown.place, "this domain has more than %d types; merge some",
                   PDDL_MAX_TYPES);
        return PDDL_OBJECT;
    }
    pddl_names_add(&self->names[PDDL_TYPES], name, self->types.count, &self->store);
    vec_push(&self->types, (pddl_type){name, place});
    return self->types.count - 1;
}

static uint32_t read_union(domain_parts *self, const form *either, mistakes *found) {
    text name = {0};
    form_write(either, &name);
    uint32_t known = self->types.count;
    uint32_t type =
        declare(self, arena_string(&self->store, name.chars, name.length), either->place, found);
    text_free(&name);
    form_each_from (member, either, 1) {
        uint32_t narrow = pddl_read_type(self, member, found);
        if (type == known)
            vec_push(&self->subtypings, (subtyping){narrow, type});
    }
    return type;
}

uint32_t pddl_read_type(domain_parts *self, const form *type, mistakes *found) {
    if (!type)
        return PDDL_OBJECT;
    if (type->count)
        return read_union(self, type, found);
    uint32_t index = pddl_resolve(&self->shown, PDDL_TYPES, type, found);
    return index == PDDL_NONE ? PDDL_OBJECT : index;
}

void pddl_read_types(domain_parts *self, const form *definition, mistakes *found) {
    declare(self, "object", self->shown.place, found);
    typed_forms declared = {0};
    pddl_each_section (section, definition, ":types") {
        pddl_read_typed_list(section, 1, false, &declared, found);
        vec_each (one, &declared) {
            declare(self, one->name->text, one->name->place, found);
            if (one->type && !one->type->count)
                declare(self, one->type->text, one->type->place, found);
        }
        vec_each (one, &declared) {
            subtyping pair = {declare(self, one->name->text, one->name->place, found),
                              pddl_read_type(self, one->type, found)};
            vec_push(&self->subtypings, pair);
        }
    }
    vec_free(&declared);
}

static uint64_t *row_of(const domain_parts *self, uint32_t type) {
    return self->supertypes + (size_t)type * self->type_words;
}

void pddl_close_types(domain_parts *self) {
    uint32_t count = self->types.count;
    self->type_words = bits_words(count);
    self->supertypes = arena_new(&self->store, uint64_t, (size_t)count * self->type_words);
    for (uint32_t type = 0; type < count; type++) {
        bits_set(row_of(self, type), type);
        bits_set(row_of(self, type), PDDL_OBJECT);
    }
    vec_each (pair, &self->subtypings)
        bits_set(row_of(self, pair->narrow), pair->wide);
    for (uint32_t middle = 0; middle < count; middle++)
        for (uint32_t type = 0; type < count; type++)
            if (bits_has(row_of(self, type), middle))
                for (uint32_t word = 0; word < self->type_words; word++)
                    row_of(self, type)[word] |= row_of(self, middle)[word];
}

bool pddl_is_subtype(const pddl_domain *domain, uint32_t narrow, uint32_t wide) {
    return bits_has(pddl_supertypes(domain, narrow), wide);
}
