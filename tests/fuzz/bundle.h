/* bundle.h: an author's files in one input, as in a case: a line `-- NAME --` begins each. What
 * comes before the first such line is a.clp. */
#ifndef WITS_TESTS_FUZZ_BUNDLE_H
#define WITS_TESTS_FUZZ_BUNDLE_H

#include "app/simulation.h"
#include "runtime/fipa/basics.h"

typedef struct {
    slice name, content;
} section;

/* Takes the first one off `rest`. */
section take_section(slice *rest);

typedef struct {
    slice input;
    file_source files;
    scenario plan;
    mistakes found;
    stats totals;
    simulation *loaded; /* NULL after a mistake */
} bundle;

/* Loads scenario.yaml, or else a.clp, under small limits. `self` must not move afterwards. */
void bundle_open(bundle *self, slice input, simulation_role role);
/* Runs at most that many rounds, and ten minutes of game time. False if that cut it short. */
bool bundle_run(bundle *self, uint64_t rounds);
void bundle_close(bundle *self);

/* Each error must say something, and is written as a user would see it. */
void check_mistakes(mistakes *found);

#endif
