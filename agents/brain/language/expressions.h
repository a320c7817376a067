/* expressions.h: checks an author's expressions, and rewrites them into what CLIPS can parse. */
#ifndef WITS_AGENTS_BRAIN_LANGUAGE_EXPRESSIONS_H
#define WITS_AGENTS_BRAIN_LANGUAGE_EXPRESSIONS_H

#include "agents/brain/language/scope.h"

/* Rewritten calls begin with names that no author can call. This one only carries arguments. */
#define ARGUMENTS_FUNCTION "%arguments"
/* Each of Wits's functions has a second name, for shipped files where the author hides the first.
 */
#define ALIAS_PREFIX "%%"

typedef const form *rewriter(scope *names, const form *call);

/* Binds in `names` what the expression binds. */
const form *rewrite_expression(scope *names, const form *source);
/* Adds each of the items of `parent` from `from` on, rewritten. */
void rewrite_each(scope *names, const form *parent, uint32_t from, list_form *out);
/* The same where each item must stay one argument. */
void rewrite_term_arguments(scope *names, const form *parent, uint32_t from, list_form *out);
/* Any list at all, as in COOL's constructs and commands, of which only the names are noted. */
const form *rewrite_loosely(scope *names, const form *source);
/* Whether the test of an if leaves nothing bound for the else. */
bool binds_only_if_true(const scope *names, const form *test);
bool function_exists(scope *names, const char *name);
/* Reports a call of no function. True if its arguments are steps, which the caller must then check.
 */
bool refuse_call(scope *names, const form *call);

/* compiling.c: NULL after a mistake. The result reads and binds the variables of `names`. */
const expr *compile_expression(scope *names, const form *source);
/* The same for a form that is already rewritten; `errors` is the count from before that. */
const expr *compile_rewritten(scope *names, const form *rewritten, uint32_t errors);
/* The items of `parent` from `from` on, as a chain of arguments. */
const expr *compile_arguments(scope *names, const form *parent, uint32_t from);
/* For run time: not kept, so give it to expression_free. */
expr *compile_once(scope *names, const form *source);

/* fact_forms.c: calls that have facts or slots among their arguments. */
const form *rewrite_fact(scope *names, const form *source);
/* Whether what would be an ordered fact has fields that can only be meant as slots. */
bool is_written_with_slots(scope *names, const form *source);
rewriter rewrite_assert, rewrite_retract, rewrite_modify, rewrite_fact_query;

/* wits_forms.c: the steps that need no waiting, and Wits's functions. NULL for any other call. */
rewriter rewrite_wits_call;
/* Each is NULL, with a mistake, unless `source` is a known term with the right number of arguments.
 */
goal_type *goal_named_by(scope *names, const form *source);
/* For a plan or a stance, which serves the goal and does not use it. */
goal_type *goal_served_by(scope *names, const form *source);
const action_type *action_named_by(scope *names, const form *source);
/* Whether the call or term has that many arguments. If not, it is a mistake. */
bool has_arity(scope *names, const form *source, const char *what, uint32_t arity,
               source_place declared);
bool is_wits_step(const scope *names, const char *name);
/* Notes a function of Wits's that is reached by name; false if `name` is not one. */
bool note_wits_function(scope *names, const form *name);
void offer_wits_names(suggestion *nearest);

#endif
