/* Compiles a deffuzzy, and reads the phrases that name its sets. */
#include <math.h>

#include "agents/brain/language/fuzzy.h"
#include "agents/brain/language/options.h"
#include "agents/brain/language/unknown_names.h"

enum { MOST_SETS = 64, MOST_POINTS = 256, MOST_SHAPE_NUMBERS = 4 };

#define LARGEST_NUMBER 1e15

typedef struct {
    const char *name;
    fuzzy_curve curve;
    uint32_t count;      /* of its numbers; 0 for a list of points */
    const char *heights; /* at each number, where those are places */
    const char *usage;
} shape;

static const shape shapes[] = {
    {"triangle", FUZZY_LINES, 3, "010", "(triangle FROM PEAK TO)"},
    {"trapezoid", FUZZY_LINES, 4, "0110", "(trapezoid FROM TOP-FROM TOP-TO TO)"},
    {"rising", FUZZY_LINES, 2, "01", "(rising FROM TO)"},
    {"falling", FUZZY_LINES, 2, "10", "(falling FROM TO)"},
    {"s", FUZZY_SPLINES, 2, "01", "(s FROM TO)"},
    {"z", FUZZY_SPLINES, 2, "10", "(z FROM TO)"},
    {"pi", FUZZY_SPLINES, 4, "0110", "(pi FROM TOP-FROM TOP-TO TO)"},
    {"gaussian", FUZZY_GAUSSIAN, 2, NULL, "(gaussian CENTRE WIDTH)"},
    {"bell", FUZZY_BELL, 3, NULL, "(bell CENTRE WIDTH SLOPE)"},
    {"sigmoid", FUZZY_SIGMOID, 2, NULL, "(sigmoid CENTRE SLOPE)"},
    {"points", FUZZY_LINES, 0, NULL, "(points (X DEGREE) (X DEGREE)...)"},
};

static const char *const hedges[] = {
    [FUZZY_NOT] = "not",           [FUZZY_VERY] = "very",         [FUZZY_EXTREMELY] = "extremely",
    [FUZZY_SOMEWHAT] = "somewhat", [FUZZY_SLIGHTLY] = "slightly", [FUZZY_INDEED] = "indeed",
};

typedef struct {
    fuzzy_variable *made;
    arena *store;
} draft;

bool fuzzy_number_read(scope *names, const form *source, double *number) {
    bool fits = form_is_number(source) && fabs(form_number(source)) <= LARGEST_NUMBER;
    *number = fits ? form_number(source) : 0;
    if (!form_is_number(source))
        scope_error(names, source, "%s is not a number; write one, as in 5 or 0.5",
                    form_text(scope_scratch(names), source));
    else if (!fits)
        scope_error(names, source, "this number is too large; keep it within %g", LARGEST_NUMBER);
    return fits;
}

static bool read_numbers(scope *names, const form *source, uint32_t from, double *numbers) {
    bool are_good = true;
    form_each_from (item, source, from)
        are_good &= fuzzy_number_read(names, item, &numbers[item_at - from]);
    return are_good;
}

static void read_range(scope *names, const form *option, void *target) {
    double ends[2] = {0};
    if (read_numbers(names, option, 1, ends) && ends[0] >= ends[1])
        scope_error(names, option, "this range is empty; put the lower number first");
    ((draft *)target)->made->range = (fuzzy_range){ends[0], ends[1]};
}

static bool read_point(scope *names, const form *source, fuzzy_point *point) {
    double pair[2] = {0};
    if (source->count != 2) {
        scope_error(names, source, "a point is two numbers in parentheses; write (X DEGREE)");
        return false;
    }
    bool is_good = read_numbers(names, source, 0, pair);
    if (pair[1] < 0 || pair[1] > 1)
        scope_error(names, source->items[1], "a degree cannot be %g; keep it from 0 to 1", pair[1]);
    *point = (fuzzy_point){pair[0], pair[1]};
    return is_good;
}

static void read_outline(scope *names, const form *source, const shape *type, fuzzy_point *points) {
    double reached = -INFINITY;
    form_each_from (item, source, 1) {
        fuzzy_point *point = &points[item_at - 1];
        if (type->heights)
            point->y = type->heights[item_at - 1] == '1';
        if (!(type->heights ? fuzzy_number_read(names, item, &point->x)
                            : read_point(names, item, point)))
            continue;
        if (point->x < reached)
            scope_error(names, item, "%g comes after %g; go from left to right, as in %s", point->x,
                        reached, type->usage);
        reached = point->x;
    }
}

static void read_curve(scope *names, const form *source, fuzzy_set *set, fuzzy_point *centre) {
    double numbers[MOST_SHAPE_NUMBERS] = {0};
    if (!read_numbers(names, source, 1, numbers))
        return;
    centre->x = numbers[0];
    set->point_count = 1;
    set->width = numbers[1];
    set->slope = numbers[source->count - 2];
    form_each_from (item, source, 2)
        if (set->curve != FUZZY_SIGMOID && form_number(item) <= 0)
            scope_error(names, item, "a %s cannot be %s; make it more than 0",
                        item_at == 2 ? "width" : "slope", item->text);
}

static const shape *shape_of(scope *names, const form *source) {
    suggestion nearest = {.wanted = form_head(source)};
    const char *all = "the shapes are";
    for (const shape *each = shapes; each < shapes + count_of(shapes); each++)
        if (form_has_head(source, each->name))
            return each;
    for (const shape *each = shapes; each < shapes + count_of(shapes); each++) {
        suggestion_offer(&nearest, each->name);
        all = arena_format(scope_scratch(names), "%s%s %s", all, each == shapes ? "" : ",",
                           each->name);
    }
    if (*nearest.wanted)
        scope_error(names, source, "there is no shape '%s'; %s", nearest.wanted,
                    suggestion_advice(&nearest, all));
    else
        scope_error(names, source, "this must be a shape, as in (triangle 0 5 10); %s", all);
    return NULL;
}

static void read_shape(scope *names, const form *source, fuzzy_set *set, arena *store) {
    const shape *type = shape_of(names, source);
    if (!type || !has_arguments(names, source, type->count ? type->count : 1,
                                type->count ? type->count : MOST_POINTS, type->usage))
        return;
    fuzzy_point *points = arena_new(store, fuzzy_point, source->count - 1);
    set->curve = type->curve;
    set->points = points;
    set->point_count = source->count - 1;
    if (type->curve == FUZZY_LINES || type->curve == FUZZY_SPLINES)
        read_outline(names, source, type, points);
    else
        read_curve(names, source, set, points);
}

static const fuzzy_set *set_named(const fuzzy_variable *of, const form *name) {
    for (const fuzzy_set *each = of->sets; each < of->sets + of->set_count; each++)
        if (form_is_symbol(name, each->name))
            return each;
    return NULL;
}

static void read_set(scope *names, const form *option, void *target) {
    draft *self = target;
    const form *name = option->items[1];
    if (name->type != FORM_SYMBOL) {
        scope_error(names, name, "this set has no name; write (set NAME SHAPE)");
    } else if (set_named(self->made, name)) {
        scope_error(names, name, "there are two sets '%s'; rename one", name->text);
    } else if (self->made->set_count == MOST_SETS) {
        scope_error(names, option, "a variable has at most %d sets; merge some", MOST_SETS);
    } else {
        fuzzy_set *set = &self->made->sets[self->made->set_count++];
        set->name = name->text;
        if (option->count == 3)
            read_shape(names, option->items[2], set, self->store);
        else
            scope_error(names, option, "a set has one shape; write (set %s (triangle 0 5 10))",
                        name->text);
    }
}

static const option_type options[] = {
    {"range", 2, 2, "(range LOW HIGH)", read_range, false},
    {"set", 1, ANY_NUMBER, "(set NAME SHAPE)", read_set, true},
    {0},
};

fuzzy_variable *fuzzy_variable_compile(scope *names, const construct *item, arena *store) {
    uint32_t errors = names->load->found->errors;
    fuzzy_variable *made = arena_new(store, fuzzy_variable, 1);
    *made = (fuzzy_variable){item->name, item->source,
                             .sets = arena_new(store, fuzzy_set, item->source->count)};
    options_apply(names, item, item->body, options, &(draft){made, store});
    if (errors == names->load->found->errors && made->range.low == made->range.high)
        scope_error(names, item->source, "'%s' has no range; add (range LOW HIGH)", item->name);
    if (errors == names->load->found->errors && !made->set_count)
        scope_error(names, item->source, "'%s' has no sets; add (set NAME SHAPE)", item->name);
    made->is_faulty = errors != names->load->found->errors;
    return made;
}

const fuzzy_variable *fuzzy_variable_named(scope *names, const form *where, const char *name) {
    const fuzzy_library *library = names->load->book->fuzzy;
    const fuzzy_variable *found =
        library ? map_find_named(&library->variables_by_name, name) : NULL;
    if (!found)
        refuse_unknown_name(names, where, "fuzzy variable", name,
                            library ? &library->variables_by_name : &(map){0}, "(deffuzzy");
    return found;
}

static fuzzy_hedge read_hedge(scope *names, const form *word) {
    suggestion nearest = {.wanted = word->text};
    for (fuzzy_hedge each = FUZZY_NOT; each < count_of(hedges); each++)
        if (form_is_symbol(word, hedges[each]))
            return each;
    const char *all = "the hedges are";
    for (fuzzy_hedge each = FUZZY_NOT; each < count_of(hedges); each++) {
        suggestion_offer(&nearest, hedges[each]);
        all = arena_format(scope_scratch(names), "%s%s %s", all, each == FUZZY_NOT ? "" : ",",
                           hedges[each]);
    }
    scope_error(names, word, "there is no hedge '%s'; %s", form_text(scope_scratch(names), word),
                form_is_symbol(word, "is") ? "leave it out" : suggestion_advice(&nearest, all));
    return FUZZY_NOT;
}

static void refuse_set(scope *names, const fuzzy_variable *of, const form *word) {
    suggestion nearest = {.wanted = word->text};
    const char *all = "its sets are";
    for (uint32_t i = 0; i < of->set_count; i++) {
        suggestion_offer(&nearest, of->sets[i].name);
        all = arena_format(scope_scratch(names), "%s%s %s", all, i ? "," : "", of->sets[i].name);
    }
    /* The set may be what the variable's own mistake is in. */
    if (of->is_faulty && !nearest.best)
        names->load->found->errors++;
    else
        scope_error(names, word, "'%s' has no set '%s'; %s", of->name,
                    form_text(scope_scratch(names), word), suggestion_advice(&nearest, all));
}

fuzzy_phrase fuzzy_phrase_read(scope *names, const fuzzy_variable *of, const form *source,
                               uint32_t from, uint32_t to) {
    fuzzy_phrase phrase = {0};
    uint32_t errors = names->load->found->errors;
    if (from >= to) {
        scope_error(names, source, "this names no set of '%s'; add one, after any hedges",
                    of->name);
        return phrase;
    }
    if (to - from - 1 > FUZZY_MOST_HEDGES)
        scope_error(names, source, "there are over %d hedges here; define a set of that shape",
                    FUZZY_MOST_HEDGES);
    else
        for (uint32_t at = from; at + 1 < to; at++)
            phrase.hedges = fuzzy_hedges_add(phrase.hedges, read_hedge(names, source->items[at]));
    const fuzzy_set *set = set_named(of, source->items[to - 1]);
    if (!set)
        refuse_set(names, of, source->items[to - 1]);
    phrase.set = errors == names->load->found->errors ? set : NULL;
    return phrase;
}
