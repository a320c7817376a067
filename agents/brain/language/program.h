/* program.h: a kind's rule files, compiled into one engine. Every NPC of a pool runs one program.
 * After loading, only its list of relations grows. */
#ifndef WITS_AGENTS_BRAIN_LANGUAGE_PROGRAM_H
#define WITS_AGENTS_BRAIN_LANGUAGE_PROGRAM_H

#include "agents/brain/clips/evaluate.h"
#include "agents/brain/language/plans.h"
#include "agents/brain/language/rulebook.h"
#include "runtime/vocabulary.h"

/* Names that no author writes, used where NPCs share an engine. */
#define OWNER_SLOT "%owner"
#define ANCHOR_RELATION "%npc"
/* An ordered fact keeps its fields in one multislot of this name, as in CLIPS. */
#define ORDERED_SLOT "implied"

typedef struct {
    const char *name;
    bool is_multi;
    bool is_constrained;             /* some value would not fit it */
    struct templateSlot *definition; /* NULL in an ordered fact that CLIPS itself defined */
    bool has_whole_floats;
} slot_type;

/* Conditions with one of their patterns, from which to solve them for a new fact. */
typedef struct {
    const void *owner; /* a trigger or a conflict */
    const condition *pattern;
} seed;
typedef VEC(seed) seeds;

/* Leads from a value in one field of a relation's facts to their values in another. */
typedef struct hop {
    const struct relation *relation;
    const probe *from, *to;
    const struct hop *next;
} hop;

/* A field of a pattern inside a trigger's group or query, which equals one of its variables, or
 * leads to that by the route. */
typedef struct {
    const struct trigger *trigger;
    const probe *field;
    int32_t variable;
    const hop *route;
} tremor;

/* All facts of one name. */
typedef struct relation {
    const char *name;
    struct deftemplate *template;
    uint32_t number;
    change_mask bit;
    const slot_type *slots;
    uint32_t slot_count; /* without the owner */
    const uint32_t *key; /* the slots that tell two facts apart: all of them unless is_keyed */
    uint32_t key_count;
    bool is_ordered, is_keyed, is_event, is_public;
    bool is_mentioned; /* outside its own declaration */
    bool is_queried;   /* by a fact-set query */
    bool is_dated;     /* its facts' ages and sources are kept */
    bool is_shown;     /* to the engine, from that level of detail up */
    uint8_t shown_from;
    const expr *lifetime;
    double entrenchment;
    seeds triggers, conflicts;
    struct constant_index *trigger_index; /* NULL if they are few */
    VEC(tremor) tremors;
} relation;

typedef struct {
    conditions conditions;
    uint32_t variable_count;
    source_place place;
} conflict;

typedef struct query_clause {
    const parameter *parameters;
    conditions conditions;
    uint32_t variable_count;
    struct query_clause *next;
} query_clause;

typedef struct query_call {
    condition *call;
    bool is_in_group;
    struct query_call *next;
} query_call;

typedef struct query {
    const char *name;
    uint32_t arity;
    change_mask reads;
    query_clause *clauses;
    struct query_call *calls; /* of other queries */
    uint32_t visit;           /* marks it during a walk over those calls */
    source_place place;
} query;

/* A goal's `when` or `during`. */
typedef struct trigger {
    const struct goal_type *goal;
    conditions conditions;
    bool is_during, has_query;
    /* Some matches cannot be found from a new fact alone. Such a trigger remembers the matches
     * that it has, under this number; any other has -1. */
    int32_t tracked;
    change_mask searched_for; /* the changes that no tremor narrows down */
} trigger;

/* A defbid or a defaccept. */
typedef struct stance {
    const parameter *parameters;
    conditions conditions;
    uint32_t variable_count;
    const expr *price; /* of a bid */
    source_place place;
    const struct stance *next;
} stance;

typedef struct goal_type {
    const char *name;
    uint32_t number, arity;
    uint32_t variable_count; /* the parameters, then the variables of its options */
    VEC(const plan *) plans;
    struct constant_index *plan_index; /* NULL if they are few */
    uint32_t frame_variables;          /* the most that any of its plans has */
    change_mask plans_read;

    const stance *bids, *acceptances;

    VEC(const trigger *) triggers;
    const conditions *achieved, *drop; /* `achieved` also holds a `maintain` */
    const expr *desirability, *deadline, *repeat_after, *cooldown;
    const uint32_t *key;
    uint32_t key_count;
    int32_t layer;
    bool is_at_start, is_maintained, is_keyed, repeats, resumes, is_background, is_public;
    bool has_steady_desirability; /* it depends only on the goal's variables */
    bool desirability_needs_match;
    bool is_abandoned; /* some step abandons it */
    bool is_declared;  /* by a defgoal, not only by its plans */
    source_place place;
} goal_type;

/* Whether an option must watch over it even as a subgoal. */
static inline bool goal_type_is_supervised(const goal_type *type) {
    return type->achieved || type->drop || type->deadline || type->cooldown;
}

typedef struct action_type {
    vocabulary_action declared;
    const form *parameters;           /* NULL after a mistake */
    const struct action_model *model; /* NULL if a `do` has nothing to work out */
    source_place place;
} action_type;

typedef struct {
    const expr *action;
    source_place place;
} birth_action;

typedef struct program {
    engine engine;
    const rulebook *book;
    bool is_shared; /* its facts and rules have been given owners */
    bool is_plain;  /* it uses nothing but stock CLIPS */
    bool may_spawn;
    bool reads_every_fact;     /* in some way that names no relation */
    bool may_use_fact_indices; /* other than to retract, modify or duplicate */
    bool asks_about_origins;   /* of facts or of goals */
    struct {
        const char *what; /* the first thing that cannot be shared, or NULL */
        source_place place;
    } unsharable;

    VEC(relation *) relations;
    map relations_by_name, relations_by_template;
    map whole_floats;
    const relation *anchor;
    const relation *undelivered, *acl_message; /* NULL unless the rule files mention them */
    VEC(goal_type *) goals;
    map goals_by_name, actions, queries;
    const struct domain *domains; /* one for each of the rulebook's */
    VEC(const trigger *) tracked;
    change_mask tracked_reads; /* in their groups and queries */
    VEC(const inquiry *) inquiries;
    VEC(const struct remote_site *) remote_sites; /* of the steps that do not wait */
    VEC(struct defglobal *) globals;
    VEC(birth_action) scenario_actions; /* its beliefs, then its goals */
    uint32_t scenario_belief_count;
    uint32_t plan_count;
    map places; /* of calls and rules, for errors */
    arena store;
} program;

static inline program *program_of(engine *host) {
    return container_of(host, program, engine);
}

typedef enum { PROGRAM_SHARED, PROGRAM_ALONE } program_mode;

/* `define_functions` adds the functions that NPCs call. After an error in `found` the program is
 * fit only to be examined and destroyed. */
program *program_load(const rulebook *book, program_mode mode,
                      void (*define_functions)(program *loading), mistakes *found);
void program_destroy(program *self);

#endif
