/* linda.h: the linda ontology, which brains, bodies and the space share. docs/linda.md lists it.
 *
 * An order is a request's content: (ACTION SUBJECT... :OPTION VALUE...). FIPA-SL cannot mix the two
 * kinds of argument, so a subject may also be written `:what SUBJECT`.
 *
 * The space follows positions by subscribing to LINDA_LOCATOR, which informs it at once and then
 * of each batch of changes: a sequence of (npc NAME KIND X Y Z), (object NAME KIND X Y Z),
 * (carried NAME KIND NPC) and (gone NAME). */
#ifndef WITS_RUNTIME_LINDA_H
#define WITS_RUNTIME_LINDA_H

#include "runtime/term.h"

#define LINDA_SUBJECT "what"
#define LINDA_DEFAULT_SPACE "global"
#define LINDA_LOCATOR "bodies.clock"
#define LINDA_NPC "npc"
#define LINDA_OBJECT "object"
#define LINDA_CARRIED "carried"
#define LINDA_GONE "gone"

enum { LINDA_MOST_TEMPLATES = 64, LINDA_MOST_VARIABLES = 256, LINDA_MOST_TUPLE_BYTES = 1 << 20 };

typedef enum {
    LINDA_OUT,
    LINDA_IN,
    LINDA_RD,
    LINDA_INP,
    LINDA_RDP,
    LINDA_IN_ALL,
    LINDA_RD_ALL,
    LINDA_RD_COUNT,
    LINDA_REGION,
    LINDA_BAG,
    LINDA_REMOVE_SPACE,
    LINDA_POSITION,
    LINDA_NEARBY,
    LINDA_ACTION_COUNT
} linda_action;

typedef enum {
    LINDA_SPACE,
    LINDA_TAG,
    LINDA_AT,
    LINDA_WITHIN,
    LINDA_FOR,
    LINDA_ONCE,
    LINDA_RANDOM,
    LINDA_RADIUS,
    LINDA_BOX,
    LINDA_ON,
    LINDA_COPY,
    LINDA_HOLD, /* the taker will give it back, and never accept it */
    LINDA_OPTION_COUNT
} linda_option;

typedef uint32_t linda_options;
#define LINDA_BIT(option) ((linda_options)1 << (option))

typedef enum {
    LINDA_IS_TUPLE,
    LINDA_IS_TEMPLATE,
    LINDA_IS_NAME,
    LINDA_IS_TAG,   /* a name, or a variable for any */
    LINDA_IS_PLACE, /* a name, or a list of two or three numbers */
    LINDA_IS_RANGE, /* a length, or a region's name */
    LINDA_IS_AMOUNT,
    LINDA_IS_SIZES,
    LINDA_IS_FLAG,
} linda_type;

typedef struct {
    const char *name;
    uint32_t fewest, most;    /* subjects */
    linda_type first, others; /* their types */
    linda_options options;
    bool takes, waits;
} linda_action_def;

typedef struct {
    const char *name;
    linda_type type;
} linda_option_def;

extern const linda_action_def linda_action_defs[LINDA_ACTION_COUNT];
extern const linda_option_def linda_option_defs[LINDA_OPTION_COUNT];

/* It points into the content that it was read from. */
typedef struct {
    linda_action action;
    uint32_t subject_count;
    const term *options[LINDA_OPTION_COUNT]; /* NULL: not given, or a flag that is false */
    const term *subjects[LINDA_MOST_TEMPLATES];
} linda_order;

/* False, with why appended to `cause`, unless all of it is well formed. `content` may be NULL. */
bool linda_read(const term *content, linda_order *out, text *cause);
/* Each gives its COUNT if there is none of that name. */
linda_action linda_action_named(const char *name);
linda_option linda_option_named(const char *name);
/* NULL, or why the action cannot have these options together. */
const char *linda_conflict(linda_action action, linda_options given);

static inline bool linda_is_name(const term *value) {
    return term_is_text(value) && value->length;
}

#endif
