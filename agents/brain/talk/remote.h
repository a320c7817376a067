/* remote.h: steps that involve another agent. Each is a row of a table that says how it is
 * compiled and how it starts, so adding one touches no other file. */
#ifndef WITS_AGENTS_BRAIN_TALK_REMOTE_H
#define WITS_AGENTS_BRAIN_TALK_REMOTE_H

#include "agents/brain/language/scope.h"
#include "agents/brain/mind/strands.h"

/* One use of such a step, while it is compiled. */
typedef struct {
    scope *names;
    const form *source;
    list_form
        arguments;     /* add rewritten expressions; they are the step's `arguments` when it runs */
    list_form outputs; /* add the variables that it binds, if it waits */
} remote_draft;

typedef enum {
    REMOTE_AT_ONCE, /* it works in a defrule too */
    REMOTE_WAITS,
    REMOTE_LOOKS_UP, /* it waits, but has no effect, so in a plan it can be any call's argument */
} remote_manner;

/* The same when it runs. */
typedef struct {
    mind *mind;
    strand *strand; /* NULL for a step that does not wait */
    const void *data;
    const expr *arguments;
} remote_call;

typedef struct remote_step {
    const char *name;
    remote_manner manner;
    uint32_t fewest, most; /* arguments; `most` may be ANY_NUMBER */
    const char *usage;
    /* Returns the call's `data`, which must be in the program's store. NULL only rewrites every
     * argument as an expression. */
    const void *(*compile)(remote_draft *draft);
    /* Returns the step's value, unless it has opened an errand for the strand, which then waits.
     * To fail the step, halt the engine. */
    datum (*start)(const remote_call *call);
} remote_step;

/* Each table ends with an empty row. */
extern const remote_step action_steps[], telling_steps[], request_steps[], question_steps[],
    auction_steps[], raw_steps[], linda_steps[], directory_steps[], group_steps[], moving_steps[];

/* One use of a step, compiled. */
typedef struct remote_site {
    const remote_step *step;
    const void *data;
    const uint32_t *outputs; /* their variables */
    uint32_t argument_count;
} remote_site;

/* NULL if there is no such step. */
const remote_step *remote_step_named(const char *name);
void offer_remote_steps(suggestion *nearest);
/* Adds the step's arguments, rewritten, to `call`. */
const remote_site *remote_compile(scope *names, const form *source, list_form *call);
/* Starts or resumes the strand's step. Returns the strand if it can run on at once. */
strand *remote_run(mind *self, strand *running);

/* Binds one of the outputs of the step that the strand waits at. */
void remote_bind_output(mind *self, strand *waiting, uint32_t index, datum value);
/* Whether the next argument is that keyword, such as :space. */
bool remote_is_keyword(const expr *argument, const char *keyword);

#endif
