#include "runtime/fuzzy/outline.h"

#include <math.h>
#include <string.h>

#include "runtime/base/vec.h"

enum { MOST_CUTS = 20000, MOST_HALVINGS = 24 };

/* How far a straight piece may stray from a curve. A weak rule leaves only the tails, so those are
 * followed in proportion to their height. */
#define STRAY 2e-5
#define TAIL_STRAY_SHARE 0.01
#define FAINTEST 1e-12
#define SMALLEST_JUMP 1e-3

typedef VEC(double) numbers;

/* A stretch in which every conclusion is straight. */
typedef struct {
    double left, right;
    double from[FUZZY_MOST_CONCLUSIONS], to[FUZZY_MOST_CONCLUSIONS];
} piece;

/* Which conclusions are above 0, from the highest, and which way each goes. */
typedef struct {
    uint8_t count, order[FUZZY_MOST_CONCLUSIONS];
    bool rises[FUZZY_MOST_CONCLUSIONS];
} ranking;

typedef struct {
    const fuzzy_phrase *conclusions;
    uint32_t count;
    fuzzy_outline *made;
    arena *store;
    numbers cuts;
    VEC(fuzzy_span) spans;
    ranking open; /* the span that is being gathered */
    numbers rows; /* for each of its cuts: the place, then each conclusion's height */
} builder;

static int compare_numbers(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return COMPARE(a, b);
}

static void sort_distinct(numbers *all) {
    uint32_t kept = 0;
    qsort(all->items, all->count, sizeof *all->items, compare_numbers);
    for (uint32_t i = 0; i < all->count; i++)
        if (!kept || all->items[i] > all->items[kept - 1])
            all->items[kept++] = all->items[i];
    all->count = kept;
}

/* At an upright edge, the height on the side of `toward`. */
static double height_beside(fuzzy_phrase phrase, double x, double toward) {
    double here = fuzzy_degree(phrase, x), beside = fuzzy_degree(phrase, nextafter(x, toward));
    return fabs(here - beside) > SMALLEST_JUMP ? beside : here;
}

static bool is_straight(fuzzy_phrase phrase, double left, double right) {
    double from = height_beside(phrase, left, right), to = height_beside(phrase, right, left);
    for (int quarter = 1; quarter < 4; quarter++) {
        double real = fuzzy_degree(phrase, left + (right - left) * quarter / 4);
        double stray = fabs(from + (to - from) * quarter / 4 - real);
        if (stray > fmin(STRAY, TAIL_STRAY_SHARE * real + FAINTEST))
            return false;
    }
    return true;
}

static void cut_curves(builder *self, double left, double right, uint32_t halvings) {
    uint32_t straight = 0;
    while (straight < self->count && is_straight(self->conclusions[straight], left, right))
        straight++;
    if (straight == self->count || halvings == MOST_HALVINGS || self->cuts.count > MOST_CUTS)
        return;
    double middle = left + (right - left) / 2;
    vec_push(&self->cuts, middle);
    cut_curves(self, left, middle, halvings + 1);
    cut_curves(self, middle, right, halvings + 1);
}

static void cut_into_pieces(builder *self, fuzzy_range range) {
    vec_push(&self->cuts, range.low);
    vec_push(&self->cuts, range.high);
    for (uint32_t i = 0; i < self->count; i++)
        for (uint32_t at = 0; at < self->conclusions[i].set->point_count; at++)
            vec_push(&self->cuts, fuzzy_clamp(range, self->conclusions[i].set->points[at].x));
    sort_distinct(&self->cuts);
    for (uint32_t i = 1, corners = self->cuts.count; i < corners; i++)
        cut_curves(self, self->cuts.items[i - 1], self->cuts.items[i], 0);
    sort_distinct(&self->cuts);
}

static piece piece_before(const builder *self, uint32_t cut) {
    piece made = {.left = self->cuts.items[cut - 1], .right = self->cuts.items[cut]};
    for (uint32_t i = 0; i < self->count; i++) {
        made.from[i] = height_beside(self->conclusions[i], made.left, made.right);
        made.to[i] = height_beside(self->conclusions[i], made.right, made.left);
    }
    return made;
}

static void list_crossings(const builder *self, const piece *whole, numbers *shares) {
    shares->count = 0;
    vec_push(shares, 0);
    vec_push(shares, 1);
    for (uint32_t a = 0; a < self->count; a++)
        for (uint32_t b = 0; b < a; b++) {
            double before = whole->from[a] - whole->from[b], after = whole->to[a] - whole->to[b];
            if ((before < 0) != (after < 0) && fmin(fabs(before), fabs(after)) > FAINTEST)
                vec_push(shares, before / (before - after));
        }
    sort_distinct(shares);
}

/* Exact at both ends. */
static double blend(double from, double to, double share) {
    return share == 1 ? to : from + (to - from) * share;
}

static piece part_of(const builder *self, const piece *whole, double from, double to) {
    piece part = {.left = blend(whole->left, whole->right, from),
                  .right = blend(whole->left, whole->right, to)};
    for (uint32_t i = 0; i < self->count; i++) {
        part.from[i] = blend(whole->from[i], whole->to[i], from);
        part.to[i] = blend(whole->from[i], whole->to[i], to);
    }
    return part;
}

static ranking rank(const builder *self, const piece *part) {
    ranking made = {0};
    for (uint32_t i = 0; i < self->count; i++) {
        double height = part->from[i] + part->to[i];
        if (height <= 0)
            continue;
        uint32_t at = made.count++;
        for (; at && part->from[made.order[at - 1]] + part->to[made.order[at - 1]] < height; at--)
            made.order[at] = made.order[at - 1];
        made.order[at] = (uint8_t)i;
        made.rises[i] = part->to[i] > part->from[i];
    }
    return made;
}

static fuzzy_slope gather_slope(builder *self, uint32_t conclusion) {
    size_t stride = self->count + 1, count = self->rows.count / stride;
    bool rises = self->open.rises[conclusion];
    const double *low_end = self->rows.items + (rises ? 0 : (count - 1) * stride);
    fuzzy_knot *knots = arena_new(self->store, fuzzy_knot, count);
    knots[0].height = low_end[1 + conclusion];
    for (size_t i = 1; i < count; i++) {
        const double *row = rises ? low_end + i * stride : low_end - i * stride;
        knots[i] = fuzzy_knot_after(&knots[i - 1], fabs(row[0] - low_end[0]), row[1 + conclusion]);
    }
    self->made->peaks[conclusion] = fmax(self->made->peaks[conclusion], knots[count - 1].height);
    return (fuzzy_slope){conclusion, (uint32_t)count, rises, knots};
}

static void close_span(builder *self) {
    if (self->open.count) {
        fuzzy_slope *slopes = arena_new(self->store, fuzzy_slope, self->open.count);
        for (uint32_t i = 0; i < self->open.count; i++)
            slopes[i] = gather_slope(self, self->open.order[i]);
        double width = slopes->knots[slopes->knot_count - 1].along;
        vec_push(&self->spans, (fuzzy_span){self->rows.items[0], width, self->open.count, slopes});
    }
    self->rows.count = 0;
}

static void add_row(builder *self, double place, const double *heights) {
    vec_push(&self->rows, place);
    for (uint32_t i = 0; i < self->count; i++)
        vec_push(&self->rows, heights[i]);
}

static bool continues_span(const builder *self, const piece *part, const ranking *ranked) {
    if (!self->rows.count || memcmp(ranked, &self->open, sizeof *ranked) != 0)
        return false;
    const double *last = self->rows.items + self->rows.count - self->count;
    for (uint32_t i = 0; i < self->count; i++)
        if (last[i] != part->from[i])
            return false;
    return true;
}

static void add_part(builder *self, const piece *part) {
    if (part->right <= part->left)
        return;
    ranking ranked = rank(self, part);
    if (!continues_span(self, part, &ranked)) {
        close_span(self);
        self->open = ranked;
        add_row(self, part->left, part->from);
    }
    add_row(self, part->right, part->to);
}

static bool gather_spans(builder *self) {
    numbers shares = {0};
    uint32_t cuts = self->cuts.count;
    for (uint32_t cut = 1; cut < self->cuts.count && cuts <= MOST_CUTS; cut++) {
        piece whole = piece_before(self, cut);
        list_crossings(self, &whole, &shares);
        cuts += shares.count - 2;
        for (uint32_t i = 1; i < shares.count; i++) {
            piece part = part_of(self, &whole, shares.items[i - 1], shares.items[i]);
            add_part(self, &part);
        }
    }
    close_span(self);
    vec_free(&shares);
    return cuts <= MOST_CUTS;
}

const fuzzy_outline *fuzzy_outline_build(const fuzzy_phrase *conclusions, uint32_t count,
                                         fuzzy_range range, arena *store) {
    builder self = {conclusions, count, arena_new(store, fuzzy_outline, 1), .store = store};
    cut_into_pieces(&self, range);
    bool fits = gather_spans(&self);
    self.made->range = range;
    self.made->conclusion_count = count;
    self.made->span_count = self.spans.count;
    self.made->spans = arena_copy(store, self.spans.items, self.spans.count * sizeof(fuzzy_span));
    vec_free(&self.cuts);
    vec_free(&self.spans);
    vec_free(&self.rows);
    return fits ? self.made : NULL;
}

bool fuzzy_outline_shows(const fuzzy_outline *self, uint32_t conclusion) {
    return self->peaks[conclusion] > 0;
}
