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

/* probes.c: the constructs that let a test reach into its NPC. The belief PROBE_STEP, with the
 * step's number as `n`, makes it perform that TEST_ACT. PROBE_WATCH makes the rule PROBE_RULE fire
 * when that step's `holds` does. */
#define PROBE_PREFIX "deftest-"
#define PROBE_STEP PROBE_PREFIX "step"
#define PROBE_WATCH PROBE_PREFIX "watch"
#define PROBE_RULE PROBE_PREFIX "holds-%u"
const form *script_probes(const test_script *self, arena *store);

#endif
