/* suite.h: finds the deftests under some paths, runs them and reports on them. */
#ifndef WITS_APP_TESTING_SUITE_H
#define WITS_APP_TESTING_SUITE_H

#include "app/testing/coverage.h"
#include "runtime/files.h"

typedef struct {
    const char *name;
    source_place place;
    const char *failure; /* whole lines; NULL if it passed */
    double seconds;      /* of the wall clock */
} test_result;

/* Set the first three, and leave the rest as zeroes. */
typedef struct {
    const file_source *files;
    uint64_t seed;
    mistakes *found;
    VEC(test_result) results; /* a file's are together */
    uint32_t failures;
    coverage plans;
    map files_done;
    arena store;
} suite;

/* A rule file; or a folder or a scenario, for all the rule files in and below its folder. */
void suite_run(suite *self, const char *path);
void suite_free(suite *self);

/* reports.c */
void suite_write(const suite *self, text *out);
void suite_write_junit(const suite *self, text *out);

#endif
