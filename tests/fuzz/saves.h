/* saves.h: a save as text, so that it can be forged: in a bundle, each section PART.save holds that
 * part's records in SL, one a line. Those that a record holds as bytes follow it, indented. */
#ifndef WITS_TESTS_FUZZ_SAVES_H
#define WITS_TESTS_FUZZ_SAVES_H

#include "runtime/fipa/basics.h"

/* The bundle up to its first such section. */
slice without_save(slice input);
/* Runs the files for that many rounds, and appends their save. False if they do not load. */
bool append_save(slice files, uint64_t rounds, text *out);
/* Resumes the files from their save, and runs on. False, with `why`, if it is refused. */
bool resume_bundle(slice input, text *why);

#endif
