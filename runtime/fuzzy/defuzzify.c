#include <math.h>

#include "runtime/fuzzy/outline.h"

enum { BISECTIONS = 40 };

/* Two strengths, or two areas, that differ by this share differ only by rounding. */
#define ROUNDING 1e-12

typedef struct {
    double area, moment;
} mass;

static double height_of(const fuzzy_knot *knot) {
    return knot->height;
}

static double distance_of(const fuzzy_knot *knot) {
    return knot->along;
}

/* The first place at which the measure reaches `wanted`, or else the high end. */
static inline fuzzy_knot reach(const fuzzy_slope *slope, double (*measure)(const fuzzy_knot *),
                               double wanted) {
    const fuzzy_knot *below = slope->knots, *above = below + slope->knot_count - 1;
    if (wanted <= measure(below))
        return *below;
    if (wanted > measure(above))
        return *above;
    while (above - below > 1) {
        const fuzzy_knot *middle = below + (above - below) / 2;
        *(measure(middle) < wanted ? &below : &above) = middle;
    }
    double share = (wanted - measure(below)) / (measure(above) - measure(below));
    return fuzzy_knot_after(below, below->along + (above->along - below->along) * share,
                            below->height + (above->height - below->height) * share);
}

/* What lies under the slope, between two heights and within `extent` of its low end. */
static mass layer(const fuzzy_slope *slope, double bottom, double top, double extent) {
    fuzzy_knot foot = reach(slope, height_of, bottom);
    if (foot.along >= extent)
        return (mass){0};
    fuzzy_knot brow = reach(slope, height_of, top);
    if (brow.along > extent)
        brow = reach(slope, distance_of, extent);
    double beneath = bottom * (brow.along - foot.along);
    double plateau = (top - bottom) * (extent - brow.along);
    return (mass){brow.area - foot.area - beneath + plateau,
                  brow.moment - foot.moment - beneath * (foot.along + brow.along) / 2 +
                      plateau * (brow.along + extent) / 2};
}

/* Of the union within `extent` of the span's left end, about that end. */
static mass weigh(const fuzzy_span *span, const double *strengths, double extent) {
    mass sum = {0};
    double covered = 0;
    for (const fuzzy_slope *each = span->slopes; each < span->slopes + span->slope_count; each++) {
        double strength = strengths[each->conclusion];
        if (strength <= covered)
            continue;
        mass part = layer(each, covered, strength, each->rises ? extent : span->width);
        if (!each->rises && extent < span->width) {
            mass beyond = layer(each, covered, strength, span->width - extent);
            part = (mass){part.area - beyond.area, part.moment - beyond.moment};
        }
        sum.area += part.area;
        sum.moment += each->rises ? part.moment : part.area * span->width - part.moment;
        covered = strength;
    }
    return sum;
}

static mass weigh_all(const fuzzy_outline *self, const double *strengths) {
    mass sum = {0};
    for (const fuzzy_span *span = self->spans; span < self->spans + self->span_count; span++) {
        mass part = weigh(span, strengths, span->width);
        sum.area += part.area;
        sum.moment += part.moment + part.area * span->left;
    }
    return sum;
}

static double centroid(const fuzzy_outline *self, const double *strengths) {
    mass all = weigh_all(self, strengths);
    return all.area > 0 ? all.moment / all.area : NAN;
}

static double place_in_span(const fuzzy_span *span, const double *strengths, double area) {
    double low = 0, high = span->width;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (low + high) / 2;
        *(weigh(span, strengths, middle).area < area ? &low : &high) = middle;
    }
    return span->left + (low + high) / 2;
}

/* Where two equal humps have a gap between them, all of it bisects: its middle is taken. */
static double bisector(const fuzzy_outline *self, const double *strengths) {
    double half = weigh_all(self, strengths).area / 2, passed = 0, gap_start = NAN;
    for (const fuzzy_span *span = self->spans; span < self->spans + self->span_count; span++) {
        double area = weigh(span, strengths, span->width).area;
        if (area <= half * ROUNDING)
            continue;
        if (!isnan(gap_start))
            return (gap_start + span->left) / 2;
        if (passed + area > half * (1 + ROUNDING))
            return place_in_span(span, strengths, half - passed);
        passed += area;
        if (passed >= half * (1 - ROUNDING))
            gap_start = span->left + span->width;
    }
    return gap_start;
}

static double greatest_height(const fuzzy_outline *self, const double *strengths) {
    double greatest = 0;
    for (uint32_t i = 0; i < self->conclusion_count; i++)
        greatest = fmax(greatest, fmin(strengths[i], self->peaks[i]));
    return greatest;
}

/* Where in the span the union is that high; false if nowhere. */
static bool summit_in(const fuzzy_span *span, const double *strengths, double height,
                      fuzzy_range *summit) {
    const fuzzy_slope *slope = span->slopes, *end = slope + span->slope_count;
    while (slope < end && strengths[slope->conclusion] < height * (1 - ROUNDING))
        slope++;
    if (slope == end || slope->knots[slope->knot_count - 1].height < height * (1 - ROUNDING))
        return false;
    double climb = reach(slope, height_of, height).along, right = span->left + span->width;
    *summit = slope->rises ? (fuzzy_range){span->left + climb, right}
                           : (fuzzy_range){span->left, right - climb};
    return true;
}

/* The mean is that of the plateaus, by their widths, or with none that of the sharp peaks. */
static double of_maximum(const fuzzy_outline *self, const double *strengths,
                         fuzzy_defuzzifier way) {
    double height = greatest_height(self, strengths), last = -INFINITY;
    double speck = (self->range.high - self->range.low) * ROUNDING;
    mass plateaus = {0}, peaks = {0};
    fuzzy_range summit;
    if (height == 0)
        return NAN;
    for (const fuzzy_span *span = self->spans; span < self->spans + self->span_count; span++) {
        if (!summit_in(span, strengths, height, &summit))
            continue;
        if (way == FUZZY_SMALLEST_OF_MAXIMUM)
            return summit.low;
        double width = summit.high - summit.low, middle = (summit.low + summit.high) / 2;
        if (width > speck)
            plateaus = (mass){plateaus.area + width, plateaus.moment + width * middle};
        else if (middle > last + speck)
            peaks = (mass){peaks.area + 1, peaks.moment + middle};
        last = summit.high;
    }
    mass all = plateaus.area > 0 ? plateaus : peaks;
    return way == FUZZY_LARGEST_OF_MAXIMUM ? last : all.moment / all.area;
}

double fuzzy_defuzzify(const fuzzy_outline *self, const double *strengths, fuzzy_defuzzifier way) {
    return fuzzy_clamp(self->range, way == FUZZY_CENTROID   ? centroid(self, strengths)
                                    : way == FUZZY_BISECTOR ? bisector(self, strengths)
                                                            : of_maximum(self, strengths, way));
}
