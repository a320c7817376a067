/* fuzzy.h: the arithmetic of fuzzy sets and Mamdani controllers. Nothing here changes once it is
 * built, so any thread may use it. */
#ifndef WITS_RUNTIME_FUZZY_H
#define WITS_RUNTIME_FUZZY_H

#include <stdbool.h>
#include <stdint.h>

#include "runtime/base/arena.h"

enum {
    FUZZY_MOST_HEDGES = 8, /* before one set */
    FUZZY_MOST_INPUTS = 16,
    FUZZY_MOST_CLAUSES = 256,    /* different ones, in a controller */
    FUZZY_MOST_CONCLUSIONS = 64, /* likewise */
};

typedef struct {
    double x, y;
} fuzzy_point;

typedef enum {
    FUZZY_LINES,   /* straight between the points, and level beyond the first and the last */
    FUZZY_SPLINES, /* the same, with two parabolas for each line */
    FUZZY_GAUSSIAN,
    FUZZY_BELL,
    FUZZY_SIGMOID,
} fuzzy_curve;

typedef struct {
    const char *name;
    fuzzy_curve curve;
    /* At least one, in order of x. Where several share an x, the highest counts. The last three
     * curves have one, at their centre. */
    const fuzzy_point *points;
    uint32_t point_count;
    double width, slope;
} fuzzy_set;

typedef enum {
    FUZZY_NOT = 1,
    FUZZY_VERY,
    FUZZY_EXTREMELY,
    FUZZY_SOMEWHAT,
    FUZZY_SLIGHTLY,
    FUZZY_INDEED,
} fuzzy_hedge;

/* A set with the hedges before it, such as "not very near". */
typedef struct {
    const fuzzy_set *set;
    uint32_t hedges; /* start with 0, and add each from left to right with fuzzy_hedges_add */
} fuzzy_phrase;

typedef struct {
    double low, high;
} fuzzy_range;

uint32_t fuzzy_hedges_add(uint32_t hedges, fuzzy_hedge next);
/* From 0 to 1. */
double fuzzy_degree(fuzzy_phrase phrase, double x);

static inline double fuzzy_clamp(fuzzy_range range, double x) {
    return x < range.low ? range.low : x > range.high ? range.high : x;
}

typedef enum {
    FUZZY_CENTROID,
    FUZZY_BISECTOR,
    FUZZY_MEAN_OF_MAXIMUM,
    FUZZY_SMALLEST_OF_MAXIMUM,
    FUZZY_LARGEST_OF_MAXIMUM,
} fuzzy_defuzzifier;

/* A controller's conclusions, laid out so that their union can be measured without sampling. */
typedef struct fuzzy_outline fuzzy_outline;

/* NULL if they cross one another too often to be laid out. */
const fuzzy_outline *fuzzy_outline_build(const fuzzy_phrase *conclusions, uint32_t count,
                                         fuzzy_range range, arena *store);
/* Whether that conclusion has any area within the range. */
bool fuzzy_outline_shows(const fuzzy_outline *self, uint32_t conclusion);
/* Cuts each conclusion off at its strength. NAN if nothing is left of any. */
double fuzzy_defuzzify(const fuzzy_outline *self, const double *strengths, fuzzy_defuzzifier way);

typedef struct {
    uint32_t input;
    fuzzy_phrase phrase;
} fuzzy_clause;

typedef struct fuzzy_condition {
    enum { FUZZY_CLAUSE, FUZZY_ALL, FUZZY_ANY, FUZZY_NOT_ALL } kind;
    uint32_t clause; /* its index in the controller */
    uint32_t part_count;
    const struct fuzzy_condition *parts;
} fuzzy_condition;

typedef struct {
    fuzzy_condition condition; /* a group, not a clause */
    double weight;
    uint32_t conclusion;
} fuzzy_rule;

typedef struct {
    fuzzy_range inputs[FUZZY_MOST_INPUTS];
    uint32_t input_count, clause_count, rule_count, conclusion_count;
    const fuzzy_clause *clauses;
    const fuzzy_rule *rules;
    const fuzzy_outline *outline;
    fuzzy_defuzzifier defuzzifier;
    bool multiplies;  /* "and" is ab and "or" is a + b - ab, not the least and the greatest */
    double otherwise; /* the result when no rule fires */
} fuzzy_controller;

/* An input outside its range counts as the nearer end. None may be NAN. */
double fuzzy_control(const fuzzy_controller *self, const double *inputs);

#endif
