/* loader.h: the state of compiling a rulebook, shared by the files of this folder. */
#ifndef WITS_AGENTS_BRAIN_LANGUAGE_LOADER_H
#define WITS_AGENTS_BRAIN_LANGUAGE_LOADER_H

#include "agents/brain/language/program.h"

typedef enum { NOT_LOADED, LOADING, LOADED } load_state;

/* A pattern that is a slip if nothing asserts its fact. */
typedef struct {
    const form *source;
    const char *if_misplaced; /* the warning, if it looks like a test, a step or an option */
} ordered_pattern;

/* A whole float, such as 1.0, that a pattern wants in a slot that allows integers too. */
typedef struct {
    const form *literal;
    const relation *belief;
    const slot_type *slot;
} whole_float;

typedef struct loader {
    program *program;
    engine *engine;
    const rulebook *book;
    mistakes *found;
    load_state *states; /* by construct number; NULL at run time, when all is loaded */
    uint32_t depth;     /* of constructs being loaded ahead of their turn */
    map traits_read, relations_asserted, goals_used; /* of names */
    VEC(ordered_pattern) ordered_patterns;
    VEC(whole_float) whole_floats;
    map integers_wanted;
    bool adopts;          /* some step or the scenario adopts a goal */
    bool reads_text;      /* as eval does, so any fact may be asserted and any goal adopted */
    uint32_t offers_made; /* of names, for suggestions */
    arena scratch;
} loader;

#define CLOCK_WARNING                                                                       \
    "%s is looked at again when beliefs change, not as time passes; use wait, deadline or " \
    "forget-after"

#define load_error(load, where, ...) mistake_at((load)->found, (where)->place, __VA_ARGS__)

/* Each loads the construct that defines the name, if it has not had its turn yet. */
void loader_need(loader *load, const map *definitions, const char *name);
void loader_remember(loader *load, map *names, const char *name);
void loader_note_unsharable(loader *load, const char *what, source_place place);
/* Reports why the engine has halted, and recovers it. */
void loader_report_halt(loader *load, source_place place);
void loader_free(loader *load);

/* stock_constructs.c: the constructs that CLIPS runs. */
void load_stock_construct(loader *load, const construct *item);
void declare_function(loader *load, const construct *item);

/* templates.c */
void load_template(loader *load, const construct *item);
void load_belief_options(loader *load, const construct *item);
void load_conflict(loader *load, const construct *item);

/* queries.c */
void declare_query(loader *load, const construct *item);
void load_query(loader *load, const construct *item);
void link_queries(loader *load);

/* goals.c */
goal_type *goal_type_add(program *self, const char *name, uint32_t arity, source_place place);
bool goal_option_exists(const char *name);
void declare_goal(loader *load, const construct *item);
void load_goal(loader *load, const construct *item);

/* plans.c */
void declare_planned_goal(loader *load, const construct *item);
void load_plan(loader *load, const construct *item);

/* stances.c */
void load_stance(loader *load, const construct *item);

/* actions.c */
void declare_action(loader *load, const construct *item);
void load_action(loader *load, const construct *item);

#endif
