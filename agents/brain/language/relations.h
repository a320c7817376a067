/* relations.h: what a program knows of each of its engine's templates. */
#ifndef WITS_AGENTS_BRAIN_LANGUAGE_RELATIONS_H
#define WITS_AGENTS_BRAIN_LANGUAGE_RELATIONS_H

#include "agents/brain/language/scope.h"

/* Makes the template's relation, and keeps CLIPS from deleting or redefining it from then on. */
relation *relation_add(program *self, struct deftemplate *template, bool is_ordered);

/* Lets CLIPS delete a template that only its relation holds, and leaves the relation empty for
 * good. */
void relation_retire(program *self, relation *retired);

static inline relation *relation_of(program *self, struct deftemplate *template) {
    relation *known;
    map_each_match (known, &self->relations_by_template, hash_mix(0, (uintptr_t) template))
        if (known->template == template)
            return known;
    return relation_add(self, template, template->implied);
}

/* CLIPS walks all its templates to find one. While loading, it uses the relations' index instead.
 */
void relations_lend_index(program *self, bool is_lent);

/* The slot's index, or -1. */
int32_t relation_find_slot(const relation *self, const char *name);
/* The relation of a declared template, which is loaded if need be; otherwise NULL. */
relation *relation_declared(loader *load, const char *name);
/* The relation of the fact or pattern, which is an ordered one unless it is declared. NULL, with a
 * mistake, if `source` does not begin with a name that a fact can have. */
relation *relation_for(scope *names, const form *source);
/* The index of the slot that `item`, as in (slot value), names; -1 after a mistake. */
int32_t relation_slot_for(scope *names, const relation *self, const form *item);

#endif
