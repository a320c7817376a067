/* mutator.h: changes text in parentheses so that they still pair, which bytes changed at random
 * seldom leave them. */
#ifndef WITS_TESTS_FUZZ_LIBFUZZER_MUTATOR_H
#define WITS_TESTS_FUZZ_LIBFUZZER_MUTATOR_H

#include "runtime/fipa/basics.h"
#include "runtime/random.h"

/* Appends `input` with one of its parts from the byte `from` on dropped, repeated, or replaced by
 * an extreme value or by a part of `donor`. */
void mutate_part(slice input, size_t from, slice donor, random_stream *random, text *out);

#endif
