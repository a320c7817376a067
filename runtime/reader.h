/* reader.h: reads text with CLIPS's tokens into forms that know where they were written. */
#ifndef WITS_RUNTIME_READER_H
#define WITS_RUNTIME_READER_H

#include <stdbool.h>
#include <string.h>

#include "runtime/base/arena.h"
#include "runtime/base/text.h"
#include "runtime/mistakes.h"

enum { READER_MAX_DEPTH = 200, READER_MAX_BYTES = 64 << 20 };

typedef enum {
    FORM_LIST,
    FORM_SYMBOL,
    FORM_STRING,
    FORM_INTEGER,
    FORM_FLOAT,
    FORM_INSTANCE_NAME,  /* [name] */
    FORM_VARIABLE,       /* ?name */
    FORM_MULTI_VARIABLE, /* $?name */
    FORM_GLOBAL,         /* ?*name* */
    FORM_MULTI_GLOBAL,   /* $?*name* */
    FORM_WILDCARD,       /* ? */
    FORM_MULTI_WILDCARD, /* $? */
    FORM_CONNECTIVE,     /* & | ~ */
} form_type;

typedef struct form {
    form_type type;
    uint32_t count;      /* of a list's items */
    struct form **items; /* a list's */
    /* Never NULL. A name without its ?, $?, * or brackets; a string without its quotes and
     * escapes; a number or connective as written; "" for a list or a wildcard. */
    const char *text;
    union {
        int64_t integer;
        double real;
    };
    source_place place;
} form;

/* Returns a list of the top-level forms, all in `store`. `start` is the place of the first byte.
 * After a mistake it reads on, and leaves out only the top-level form that holds it. A source that
 * is too long, in UTF-16 or not text at all gives one mistake and no forms. */
form *reader_read(const char *source, size_t length, source_place start, arena *store,
                  mistakes *found);

/* Appends an atom, or a list on one line, so that it reads back the same. */
void form_write(const form *item, text *out);

static inline bool form_is_symbol(const form *item, const char *name) {
    return item->type == FORM_SYMBOL && strcmp(item->text, name) == 0;
}

static inline bool form_is_variable(const form *item) {
    return item->type == FORM_VARIABLE || item->type == FORM_MULTI_VARIABLE;
}

static inline bool form_is_global(const form *item) {
    return item->type == FORM_GLOBAL || item->type == FORM_MULTI_GLOBAL;
}

static inline bool form_is_constant(const form *item) {
    return item->type >= FORM_SYMBOL && item->type <= FORM_INSTANCE_NAME;
}

static inline bool form_is_number(const form *item) {
    return item->type == FORM_INTEGER || item->type == FORM_FLOAT;
}

static inline double form_number(const form *item) {
    return item->type == FORM_FLOAT ? item->real : (double)item->integer;
}

/* Such as :within. */
static inline bool form_is_keyword(const form *item) {
    return item->type == FORM_SYMBOL && item->text[0] == ':' && item->text[1];
}

/* The symbol that a list begins with, or "". */
static inline const char *form_head(const form *item) {
    return item->count && item->items[0]->type == FORM_SYMBOL ? item->items[0]->text : "";
}

static inline bool form_has_head(const form *item, const char *name) {
    return strcmp(form_head(item), name) == 0;
}

/* Declares `item` as each of a list's items from index `from`. */
#define form_each_from(item, parent, from)                                                     \
    for (uint32_t item##_at = (from), item##_go = 1; item##_go && item##_at < (parent)->count; \
         item##_at++)                                                                          \
        for (const form *item = (item##_go = 0, (parent)->items[item##_at]); !item##_go;       \
             item##_go = 1)
#define form_each(item, parent) form_each_from (item, parent, 0)

#endif
