/* written_terms.h: makes a term of what a test writes, such as (move-to :x 3 :y ?y). */
#ifndef WITS_TESTS_WRITTEN_TERMS_H
#define WITS_TESTS_WRITTEN_TERMS_H

#include "runtime/reader.h"
#include "runtime/term.h"

static inline void add_form(const form *item, term_builder *out) {
    if (item->type == FORM_LIST) {
        if (form_has_head(item, "sequence"))
            term_open_list(out);
        else
            term_open(out, form_head(item));
        form_each_from (child, item, 1)
            add_form(child, out);
        term_close(out);
    } else if (item->type == FORM_INTEGER) {
        term_add_integer(out, item->integer);
    } else if (item->type == FORM_FLOAT) {
        term_add_float(out, item->real);
    } else if (item->type == FORM_SYMBOL && item->text[0] == ':') {
        term_key(out, item->text + 1);
    } else {
        term_type type = item->type == FORM_SYMBOL   ? TERM_SYMBOL
                         : item->type == FORM_STRING ? TERM_STRING
                                                     : TERM_VARIABLE;
        term_add_text(out, type, item->text, strlen(item->text));
    }
}

#endif
