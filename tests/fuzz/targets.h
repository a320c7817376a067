/* targets.h: each gives any bytes to one parser, and uses what that accepts. It aborts if a promise
 * is broken, and otherwise leaves the judging to the sanitizers. */
#ifndef WITS_TESTS_FUZZ_TARGETS_H
#define WITS_TESTS_FUZZ_TARGETS_H

#include "runtime/fipa/basics.h"

typedef struct {
    const char *name;
    void (*run)(slice input);
} fuzz_target;

/* NULL if there is none. */
const fuzz_target *fuzz_target_named(const char *name);

void fuzz_rules(slice input);
void fuzz_saves(slice input);
void fuzz_records(slice input);
void fuzz_acl(slice input);
void fuzz_content(slice input);
void fuzz_batches(slice input);
void fuzz_bridge(slice input);
void fuzz_proto(slice input);
void fuzz_pddl(slice input);

/* Aborts unless the promise holds. */
void promise(bool holds, const char *format, ...) PRINTF_LIKE(2, 3);
/* Takes the first line off `rest`, and gives it without its end. */
slice take_line(slice *rest);

#endif
