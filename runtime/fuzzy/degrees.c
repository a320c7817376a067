#include <math.h>

#include "runtime/fuzzy.h"

enum { HEDGE_BITS = 4, HEDGE_MASK = (1 << HEDGE_BITS) - 1 };

uint32_t fuzzy_hedges_add(uint32_t hedges, fuzzy_hedge next) {
    return hedges << HEDGE_BITS | next;
}

static double eased(double share) {
    return share < 0.5 ? 2 * share * share : 1 - 2 * (1 - share) * (1 - share);
}

static double between_points(const fuzzy_set *set, double x) {
    const fuzzy_point *at = set->points, *end = at + set->point_count;
    while (at < end && at->x < x)
        at++;
    if (at == end)
        return at[-1].y;
    if (at->x == x) {
        double highest = 0;
        for (; at < end && at->x == x; at++)
            highest = at->y > highest ? at->y : highest;
        return highest;
    }
    if (at == set->points)
        return at->y;
    double share = (x - at[-1].x) / (at->x - at[-1].x);
    return at[-1].y + (at->y - at[-1].y) * (set->curve == FUZZY_SPLINES ? eased(share) : share);
}

static double membership(const fuzzy_set *set, double x) {
    double offset = x - set->points->x;
    switch (set->curve) {
    case FUZZY_GAUSSIAN:
        return exp(-0.5 * (offset / set->width) * (offset / set->width));
    case FUZZY_BELL:
        return 1 / (1 + pow(fabs(offset / set->width), 2 * set->slope));
    case FUZZY_SIGMOID:
        return 1 / (1 + exp(-set->slope * offset));
    default:
        return between_points(set, x);
    }
}

static double hedged(fuzzy_hedge hedge, double degree) {
    switch (hedge) {
    case FUZZY_NOT:
        return 1 - degree;
    case FUZZY_VERY:
        return degree * degree;
    case FUZZY_EXTREMELY:
        return degree * degree * degree;
    case FUZZY_SOMEWHAT:
        return sqrt(degree);
    case FUZZY_SLIGHTLY:
        return cbrt(degree);
    default:
        return eased(degree);
    }
}

double fuzzy_degree(fuzzy_phrase phrase, double x) {
    double degree = membership(phrase.set, x);
    for (uint32_t left = phrase.hedges; left; left >>= HEDGE_BITS)
        degree = hedged((fuzzy_hedge)(left & HEDGE_MASK), degree);
    return degree;
}
