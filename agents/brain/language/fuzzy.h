/* fuzzy.h: a kind's deffuzzy and defcontroller constructs, and the calls that use them. */
#ifndef WITS_AGENTS_BRAIN_LANGUAGE_FUZZY_H
#define WITS_AGENTS_BRAIN_LANGUAGE_FUZZY_H

#include "agents/brain/language/expressions.h"
#include "runtime/fuzzy.h"

typedef struct {
    const char *name;
    const form *source;
    uint32_t number;
    fuzzy_range range;
    fuzzy_set *sets;
    uint32_t set_count;
    bool is_faulty; /* so only its names can be trusted */
} fuzzy_variable;

typedef struct {
    native function; /* whose name is its own */
    fuzzy_controller arithmetic;
    const form *parameters; /* NULL after a mistake in them */
    const form *sources;    /* a list of its construct, and those of its variables */
} named_controller;

typedef struct fuzzy_library {
    VEC(fuzzy_variable *) variables;
    map variables_by_name, controllers;
} fuzzy_library;

/* fuzzy_library.c. Compiles them once, for all the kind's engines. A book with none gets NULL. */
void fuzzy_library_compile(rulebook *book, mistakes *found);
void fuzzy_library_free(fuzzy_library *self);
/* NULL if there is none. */
const named_controller *controller_named(const rulebook *book, const char *name);
/* The text on which a call's result depends, or NULL if it is no fuzzy call. */
const form *fuzzy_sources_of(const rulebook *book, const form *call);

/* fuzzy_variables.c */
fuzzy_variable *fuzzy_variable_compile(scope *names, const construct *item, arena *store);
/* NULL, with a mistake, if there is none. */
const fuzzy_variable *fuzzy_variable_named(scope *names, const form *where, const char *name);
/* Reads the items from `from` up to `to` as hedges and a set. After a mistake it has no set. */
fuzzy_phrase fuzzy_phrase_read(scope *names, const fuzzy_variable *of, const form *source,
                               uint32_t from, uint32_t to);
/* False, with a mistake, unless it is a number of a size that can be worked with. */
bool fuzzy_number_read(scope *names, const form *source, double *number);

/* fuzzy_controllers.c */
named_controller *fuzzy_controller_compile(scope *names, const construct *item, arena *store);

/* fuzzy_calls.c */
native_function run_controller;
void define_fuzzy_functions(loader *load);
void load_controller(loader *load, const construct *item);
/* NULL unless it means degree or best-set. */
rewriter *fuzzy_function_named(const scope *names, const char *name);
/* NULL for a call of anything but those and the controllers. */
rewriter rewrite_fuzzy_call;
void offer_fuzzy_functions(suggestion *nearest);

#endif
