/* outline.h: the output's range, cut into spans in which no conclusion turns or crosses another.
 *
 * In such a span the union of the cut-off conclusions is a stack of layers. The highest conclusion
 * gives all up to its strength, the next gives what lies between that and its own strength, and so
 * on. Each layer's area is a difference of sums that were made beforehand. */
#ifndef WITS_RUNTIME_FUZZY_OUTLINE_H
#define WITS_RUNTIME_FUZZY_OUTLINE_H

#include "runtime/fuzzy.h"

typedef struct {
    double along; /* the distance from the slope's low end */
    double height;
    double area, moment; /* of all between that end and here, about that end */
} fuzzy_knot;

/* One conclusion within one span, as straight pieces. */
typedef struct {
    uint32_t conclusion, knot_count;
    bool rises;              /* so its low end is the span's left one */
    const fuzzy_knot *knots; /* from the low end */
} fuzzy_slope;

typedef struct {
    double left, width;
    uint32_t slope_count;
    const fuzzy_slope *slopes; /* the highest first */
} fuzzy_span;

struct fuzzy_outline {
    const fuzzy_span *spans; /* from left to right; none where every conclusion is 0 */
    uint32_t span_count, conclusion_count;
    fuzzy_range range;
    double peaks[FUZZY_MOST_CONCLUSIONS];
};

/* The knot that follows `last` by a straight piece. */
static inline fuzzy_knot fuzzy_knot_after(const fuzzy_knot *last, double along, double height) {
    double width = along - last->along, area = width * (last->height + height) / 2;
    double moment = area * last->along + width * width * (last->height + 2 * height) / 6;
    return (fuzzy_knot){along, height, last->area + area, last->moment + moment};
}

#endif
