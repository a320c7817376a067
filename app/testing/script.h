/* script.h: a deftest, read and checked for its shape. */
#ifndef WITS_APP_TESTING_SCRIPT_H
#define WITS_APP_TESTING_SCRIPT_H

#include "agents/brain/brains.h"
#include "runtime/reader.h"

/* Something that an NPC can be seen to do: (NAME PART...), where later parts may be left out. */
typedef struct {
    const char *name;
    event_kind event;
    uint32_t most_parts;
    const char *usage;
} observation_kind;

/* NULL if there is none. */
const observation_kind *observation_named(const char *name);
const observation_kind *observation_of(event_kind kind);

typedef enum {
    TEST_ACT, /* anything that a rule may do */
    TEST_PERCEIVE,
    TEST_RECEIVE,
    TEST_ON,
    TEST_EXPECT,
    TEST_FORBID,
    TEST_WAIT,
    TEST_DETAIL,
    TEST_APPROVE,
    TEST_DENY,
} test_verb;

typedef struct {
    test_verb verb;
    const form *source;
    const observation_kind *watched; /* of an on, expect or forbid, whose second item it is */
    double seconds;                  /* below 0: a forbid to the end of the test */
} test_step;

typedef struct {
    const char *name;
    source_place place;
    const form *kind; /* the name in (kind NAME), or NULL */
    bool has_whole_scenario;
    VEC(trait_def) dna;
    VEC(test_step) steps;
} test_script;

/* `self` starts as all zeroes, points into `source`, and always needs script_free. */
void script_read(test_script *self, const form *source, mistakes *found);
void script_free(test_script *self);

/* ACL_PERFORMATIVE_COUNT, and a mistake, unless it names one. */
acl_performative script_performative(const form *name, mistakes *found);

/* variables.c. A variable that an expect has bound keeps its value for the rest of the test. */
typedef VEC(const char *) variable_names;
bool form_has_variable(const form *source, const char *name);
bool script_has_bound(const test_script *self, uint32_t step, const char *name);
/* Each adds names that are not there yet: those that the step takes from earlier ones, and those
 * that it binds for later ones. */
void script_inputs(const test_script *self, uint32_t step, variable_names *names);
void script_outputs(const test_script *self, uint32_t step, variable_names *names);

/* probes.c: the constructs that let a test reach into its NPC. The belief PROBE_STEP, with the
 * step's number as `n`, makes it perform that TEST_ACT. PROBE_WATCH makes it adopt the goal
 * PROBE_GOAL when that step's `holds` does. Both have a slot for each of the step's inputs, and the
 * goal has its outputs as parameters. */
#define PROBE_PREFIX "deftest-"
#define PROBE_STEP PROBE_PREFIX "step"
#define PROBE_WATCH PROBE_PREFIX "watch"
#define PROBE_GOAL PROBE_PREFIX "holds-"
const form *script_probes(const test_script *self, arena *store);

#endif
