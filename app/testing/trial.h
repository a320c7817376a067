/* trial.h: one deftest, run on an NPC of its own in a node of its own. */
#ifndef WITS_APP_TESTING_TRIAL_H
#define WITS_APP_TESTING_TRIAL_H

#include "app/simulation.h"
#include "app/testing/coverage.h"
#include "app/testing/diary.h"
#include "app/testing/doubles.h"
#include "app/testing/script.h"

typedef struct {
    const test_script *script;
    const scenario *project; /* the one that the file belongs to; NULL if there is none */
    const file_source *files;
    uint64_t seed;
    coverage *plans;
} trial_def;

/* Appends nothing to `failure` if it passes. If it adds an error to `found`, it has not run. */
void trial_run(const trial_def *def, text *failure, mistakes *found);

/* The rest is for the files of this folder. */

/* A step's terms. For an `on`, these are the arguments of doubles_script. */
typedef struct {
    const term *pattern, *content;
    acl_performative act;
} step_terms;

typedef struct {
    const trial_def *def;
    arena store;
    scenario plan;
    const kind_def *kind;
    const char *npc;
    simulation *world;
    phrasebook phrases;
    doubles *troupe;
    step_terms *terms; /* for each step */
} staging;

/* staging.c. `self` has only its def set. False if it adds an error to `found`, which starts
 * empty. Always call staging_close. */
bool staging_open(staging *self, mistakes *found);
void staging_close(staging *self);

#endif
