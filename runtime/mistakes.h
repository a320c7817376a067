/* mistakes.h: what is wrong with an author's files, gathered so that one hides no other. */
#ifndef WITS_RUNTIME_MISTAKES_H
#define WITS_RUNTIME_MISTAKES_H

#include <stdbool.h>
#include <stdint.h>

#include "runtime/base/arena.h"
#include "runtime/base/map.h"
#include "runtime/base/text.h"
#include "runtime/base/vec.h"

/* Lines and columns count from 1, columns in characters; 0 is unknown. The file is borrowed. */
typedef struct {
    const char *file;
    uint32_t line, column;
} source_place;

typedef enum { MISTAKE_ERROR, MISTAKE_WARNING, MISTAKE_NOTE } mistake_level;

typedef struct {
    source_place place;
    mistake_level level;
    const char *message; /* "what is wrong; what to do" */
} mistake;

/* All zeroes is an empty one. It copies what it is given, and keeps a repeat once. */
typedef struct {
    VEC(mistake) all;
    uint32_t errors; /* counts repeats too, so that a caller can tell whether a call added any */
    map seen;
    arena strings;
} mistakes;

void mistakes_add(mistakes *found, mistake_level level, source_place place, const char *format, ...)
    PRINTF_LIKE(4, 5);
#define mistake_at(found, place, ...) mistakes_add(found, MISTAKE_ERROR, place, __VA_ARGS__)
/* Files in the order first met, then by line and column. */
void mistakes_sort(mistakes *found);
/* Appends "file:line:column: message", with "warning: " or "note: " before such a message. */
void mistake_write(const mistake *one, text *out);
void mistakes_free(mistakes *found);

/* Finds the nearest name to a misspelt one. Start with {.wanted = name}, then offer each. */
typedef struct {
    const char *wanted;
    const char *best; /* NULL until one is near enough to be a likely slip */
    uint32_t distance;
    char advice[160];
} suggestion;

/* The candidate is borrowed. The result does not depend on the order of the offers. */
void suggestion_offer(suggestion *nearest, const char *candidate);
/* Offers the name of each value, for a map that map_add_named has filled. */
void suggestion_offer_all(suggestion *nearest, const map *named);
/* "did you mean 'best'?", or `otherwise` when nothing was near. */
const char *suggestion_advice(suggestion *nearest, const char *otherwise);

#endif
