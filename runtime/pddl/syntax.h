/* syntax.h: what the readers of domains and of problems share. Each function reports what is wrong
 * with the forms that it is given. */
#ifndef WITS_RUNTIME_PDDL_SYNTAX_H
#define WITS_RUNTIME_PDDL_SYNTAX_H

#include "runtime/pddl.h"
#include "runtime/reader.h"

/* The file's one (define (KIND NAME) SECTION...), in lower case, or NULL. Each section is a list
 * that begins with one of `sections`, which ends with NULL, and each requirement is supported. */
const form *pddl_read_definition(const char *source, size_t length, const char *file,
                                 const char *kind, const char *const *sections, arena *store,
                                 mistakes *found);

static inline const form *pddl_definition_name(const form *definition) {
    return definition->items[1]->items[1];
}

/* Declares `section` as each section of that name. */
#define pddl_each_section(section, definition, name) \
    form_each_from (section, definition, 2)          \
        if (form_has_head(section, name))

/* If so, counts one more error untold: each suggestion costs a pass over all names. */
static inline bool pddl_has_heard_enough(mistakes *found) {
    enum { MOST_MISTAKES = 100 };
    bool has = found->errors >= MOST_MISTAKES;
    found->errors += has;
    return has;
}

/* Whether the list begins with a word of PDDL that is not supported. */
bool pddl_refuse_construct(const form *item, mistakes *found);

static inline bool pddl_is_name(const form *item) {
    return item->type == FORM_SYMBOL || form_is_number(item);
}

typedef struct {
    const form *name;
    const form *type; /* a name, (either NAME...), or NULL */
} typed_form;

typedef VEC(typed_form) typed_forms;

/* Replaces `out` by the items of `a b - type c`, from index `from`. */
void pddl_read_typed_list(const form *items, uint32_t from, bool of_variables, typed_forms *out,
                          mistakes *found);

/* Its index, or PDDL_NONE. */
uint32_t pddl_resolve(const pddl_domain *domain, pddl_table table, const form *name,
                      mistakes *found);
/* False unless the value is a number within the range of costs. */
bool pddl_read_cost(const form *item, double *value, mistakes *found);

static inline bool pddl_is_total_cost(const form *item) {
    return (item->count == 1 && form_has_head(item, "total-cost")) ||
           form_is_symbol(item, "total-cost");
}

/* Sets all of a literal but its arguments, from (NAME ARGUMENT...) or the (not ...) of one. Returns
 * the list that holds the arguments, or NULL. */
const form *pddl_read_literal(const pddl_domain *domain, const form *item, pddl_literal *out,
                              mistakes *found);
/* The same for (FUNCTION ARGUMENT...). */
const form *pddl_read_term(const pddl_domain *domain, const form *item, pddl_literal *out,
                           mistakes *found);

typedef VEC(const form *) conjuncts;

/* Appends what is left of `item` once each (and ...) and () is opened. */
void pddl_open_conjunction(const form *item, conjuncts *out);

#endif
