/* scope.h: the variables of one construct, as its text is read from top to bottom. */
#ifndef WITS_AGENTS_BRAIN_LANGUAGE_SCOPE_H
#define WITS_AGENTS_BRAIN_LANGUAGE_SCOPE_H

#include "agents/brain/language/forms.h"
#include "agents/brain/language/loader.h"

typedef struct {
    const char *name;  /* "" once its block has ended, and for the compiler's own */
    bool is_bound;     /* by earlier text */
    bool may_be_bound; /* further down a loop, or in the other branch of an if */
    bool is_loop_variable;
    bool was_local;           /* to an earlier group of conditions, which needs it unbound */
    const char *why_unbound;  /* for messages; NULL if it is only that a group has ended */
    const relation *relation; /* whose fact it holds, where that is known */
} variable;

typedef enum {
    SCOPE_STOCK,     /* of a construct that CLIPS runs, and whose variables it keeps */
    SCOPE_PLAN,      /* of a plan's steps */
    SCOPE_CONDITION, /* of conditions and options, which may only look */
} scope_kind;

typedef struct scope {
    loader *load;
    scope_kind kind;
    const construct *within; /* NULL in the conditions of a step */
    VEC(variable) variables; /* the index is the variable's slot */
    /* Where CLIPS has the last word, what looks wrong is kept here, and is reported only if CLIPS
     * refuses the construct. So no stock program is ever refused. */
    mistakes suspicions;
    query *query;     /* that is being defined */
    bool is_builtin;  /* its text ships with Wits, so the author hides no step from it */
    bool is_volatile; /* an expression in it can change its value with no fact changing */
    bool reads_clock, needs_npc;
    bool is_strict;     /* CLIPS will not see this text as it was written, so cannot refuse it */
    bool is_in_pattern; /* of a defrule */
    bool is_typed; /* at a prompt, which is seldom enough for the program to keep what it needs */
} scope;

scope scope_open(loader *load, scope_kind kind, const construct *within);
void scope_close(scope *names);
arena *scope_scratch(scope *names);

#define scope_error(names, where, ...) load_error((names)->load, where, __VA_ARGS__)
/* For what CLIPS would refuse too, but explain less well. */
#define scope_suspect(names, where, ...)                                                   \
    mistake_at((names)->kind == SCOPE_STOCK && !(names)->is_strict ? &(names)->suspicions  \
                                                                   : (names)->load->found, \
               (where)->place, __VA_ARGS__)

/* The innermost variable of that name, or NO_VARIABLE. */
int32_t scope_find(const scope *names, const char *name);
bool scope_is_bound(const scope *names, const char *name);
/* The same, or a slot of a fact query's member, as in ?f:slot. */
bool scope_has_value(scope *names, const char *name);
/* The slot of that name, which is added if need be, and is bound from here on. */
uint32_t scope_bind(scope *names, const char *name);
/* A new, bound slot that hides any other of that name until scope_end_block. */
uint32_t scope_add(scope *names, const char *name);
void scope_end_block(scope *names, uint32_t first, uint32_t count);
/* Allows the variables that `loop` binds to be read above the place where it binds them. */
void scope_enter_loop(scope *names, const form *loop);
/* Reports a variable that is read where it cannot have a value. */
void scope_check_use(scope *names, const form *use);

/* Which variables are bound, to go back to after a group of conditions. */
typedef struct {
    bool *is_bound;
    uint32_t count;
} bound_set;

bound_set scope_bound_now(scope *names);
void scope_restore(scope *names, bound_set earlier);
void scope_leave_group(scope *names, bound_set outside);
/* For an if's else: what was bound after `earlier` can still be read, but is free to be bound
 * afresh. Give the result to scope_join_branches after the else. */
bound_set scope_enter_else(scope *names, bound_set earlier);
void scope_join_branches(scope *names, bound_set then);
/* Leaves bound only what `other` has bound too. `why` is the advice for a use of the rest. */
void scope_intersect(scope *names, bound_set other, const char *why);

/* Whether `name` means what Wits adds, and not a function of the author's. */
bool scope_means_wits(const scope *names, const char *name);

#endif
