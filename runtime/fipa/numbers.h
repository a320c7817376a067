/* numbers.h: numbers as content languages write them, with no loss. */
#ifndef WITS_RUNTIME_FIPA_NUMBERS_H
#define WITS_RUNTIME_FIPA_NUMBERS_H

#include "runtime/fipa/basics.h"
#include "runtime/term.h"

typedef enum { NUMBER_NONE, NUMBER_READ, NUMBER_TOO_LARGE } number_verdict;

/* Reads 12, -0x1F, 1.5, .5, 2e5 and JADE's 12L and 1.5F, as an integer or float term. */
number_verdict fipa_read_number(slice word, term *out);
/* Reads any decimal number as a float. */
number_verdict fipa_read_float(slice word, term *out);
/* Reads INF, -INF and NaN, and the NaN:BITS of any other NaN. */
bool fipa_read_nonfinite(slice word, double *out);

void fipa_write_integer(int64_t value, text *out);
/* A finite one always has a point or an exponent. */
void fipa_write_float(double value, text *out);

#endif
