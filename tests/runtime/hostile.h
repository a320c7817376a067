/* hostile.h: seeded values that are made to trip a codec up. */
#ifndef WITS_TESTS_RUNTIME_HOSTILE_H
#define WITS_TESTS_RUNTIME_HOSTILE_H

#include "runtime/base/arena.h"
#include "runtime/fipa/basics.h"
#include "runtime/random.h"
#include "runtime/term.h"

/* Any bytes, followed by a NUL. */
slice hostile_text(random_stream *random, arena *store);
/* Adds any term that is nested at most `depth` deep. */
void hostile_term(random_stream *random, uint32_t depth, term_builder *out);
/* Gives `expect` a text of `start` and that many pieces, in which %d is the piece's number. */
void expect_repeated(void (*expect)(const char *source, const char *wanted), const char *start,
                     const char *piece, int count, const char *wanted);

#endif
