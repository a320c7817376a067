/* options.h: reads a construct's parameters and options, each against a table. */
#ifndef WITS_AGENTS_BRAIN_LANGUAGE_OPTIONS_H
#define WITS_AGENTS_BRAIN_LANGUAGE_OPTIONS_H

#include "agents/brain/language/scope.h"

enum { ANY_NUMBER = UINT16_MAX, MOST_PARAMETERS = 64 };

typedef struct {
    const char *name;
    uint32_t fewest, most; /* arguments */
    const char *usage;     /* "" for an old spelling, which is never advised */
    void (*apply)(scope *names, const form *option, void *target); /* may be NULL */
    bool may_repeat;
} option_type;

/* Applies the construct's options from `from` on, in the order of the table, which ends with an
 * entry that has no name. Reports any that is unknown, repeated or of the wrong size. */
void options_apply(scope *names, const construct *item, uint32_t from, const option_type *table,
                   void *target);

/* NULL if there is none. */
const option_type *option_named(const option_type *table, const char *name);
/* The option that has that name, or that the name is a likely slip for; otherwise NULL. */
const option_type *option_meant(const option_type *table, const char *name);
/* Whether a step or an option has that many arguments. If not, it is a mistake. */
bool has_arguments(scope *names, const form *source, uint32_t fewest, uint32_t most,
                   const char *usage);

/* The list of parameters that follows the construct's name; NULL, with a mistake, if none does.
 * `options` are those that the construct takes, or NULL. */
const form *parameters_of(loader *load, const construct *item, const option_type *options);
/* Compiles the variables, constants and wildcards in `source` from `from` on. */
const parameter *parameters_compile(scope *names, const form *source, uint32_t from);
/* Adds a variable for each item, all of which must be different variables. */
void parameters_bind(scope *names, const form *source);
/* Of an option such as (shown 1). */
uint8_t read_detail_level(scope *names, const form *option);
/* An expression whose value must be a number of seconds. */
const expr *compile_seconds(scope *names, const form *source);

#endif
