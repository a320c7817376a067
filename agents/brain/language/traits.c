#include "agents/brain/language/traits.h"

#include <math.h>

static const trait steering[STEERING_TRAIT_COUNT] = {
    [TRAIT_RATIONALITY] = {"rationality", -1, 1, 1, 1, true},
    [TRAIT_FOCUS] = {"focus", 1, INFINITY, 1, 1, true},
    [TRAIT_LEARNING] = {"learning", 0, 1, 0, 0, true},
};

void traits_start(trait_table *traits) {
    for (size_t i = 0; i < count_of(steering); i++)
        vec_push(traits, steering[i]);
}

int32_t traits_find(const trait_table *traits, const char *name) {
    vec_each (each, traits)
        if (strcmp(each->name, name) == 0)
            return (int32_t)(each - traits->items);
    return -1;
}

const char *traits_advise(const trait_table *traits, suggestion *nearest) {
    vec_each (each, traits)
        suggestion_offer(nearest, each->name);
    return suggestion_advice(nearest,
                             "declare it with deftrait, or give it under dna: in the scenario");
}

static trait *find_or_add(trait_table *traits, const char *name) {
    int32_t index = traits_find(traits, name);
    if (index >= 0)
        return &traits->items[index];
    vec_push(traits, (trait){.name = name, .least = -INFINITY, .most = INFINITY});
    return &vec_last(traits);
}

static double clamped(const trait *limits, double value) {
    return fmin(fmax(value, limits->least), limits->most);
}

static bool read_numbers(const form *option, uint32_t count, double *numbers) {
    if (option->count != count + 1)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const form *item = option->items[i + 1];
        if (!form_is_number(item))
            return false;
        numbers[i] = form_number(item);
    }
    return true;
}

static void refuse_option(const form *option, mistakes *found) {
    suggestion nearest = {.wanted = form_head(option)};
    const char *usage = "write (default NUMBER) or (range LOW HIGH)";
    suggestion_offer(&nearest, "default");
    suggestion_offer(&nearest, "range");
    if (form_has_head(option, "default"))
        mistake_at(found, option->place, "a trait's default is a number; write (default NUMBER)");
    else if (form_has_head(option, "range"))
        mistake_at(found, option->place, "a range is two numbers; write (range LOW HIGH)");
    else if (*nearest.wanted)
        mistake_at(found, option->place, "deftrait has no option '%s'; %s", nearest.wanted,
                   suggestion_advice(&nearest, usage));
    else
        mistake_at(found, option->place, "this is no option of a trait; %s", usage);
}

void traits_declare(trait_table *traits, const form *source, uint32_t body, mistakes *found) {
    trait *declared = find_or_add(traits, source->items[1]->text);
    bool is_steering = declared - traits->items < STEERING_TRAIT_COUNT;
    double usual = is_steering ? declared->low : NAN, range[2];
    form_each_from (option, source, body) {
        if (form_has_head(option, "default") && read_numbers(option, 1, &usual))
            continue;
        if (!form_has_head(option, "range") || !read_numbers(option, 2, range)) {
            refuse_option(option, found);
        } else if (range[0] > range[1]) {
            mistake_at(found, option->place, "this range is empty; put the lower number first");
        } else {
            declared->least = is_steering ? clamped(declared, range[0]) : range[0];
            declared->most = is_steering ? clamped(declared, range[1]) : range[1];
        }
    }
    if (isnan(usual))
        usual = isfinite(declared->most) ? (declared->least + declared->most) / 2 : 0;
    if (usual != clamped(declared, usual))
        mistake_at(found, source->place, "the default of '%s' is %g; keep it from %g to %g",
                   declared->name, usual, declared->least, declared->most);
    declared->low = declared->high = usual;
    declared->is_declared = true;
}

void traits_apply_scenario(trait_table *traits, const kind_def *kind, mistakes *found) {
    for (const trait_def *given = kind->dna; given < kind->dna + kind->dna_count; given++) {
        trait *set = find_or_add(traits, given->name.text);
        if (given->low < set->least || given->high > set->most)
            mistake_at(found, given->name.place, "trait '%s' cannot be %g; keep it from %g to %g",
                       set->name, given->low < set->least ? given->low : given->high, set->least,
                       set->most);
        set->low = given->low;
        set->high = given->high;
    }
}

void dna_draw(const trait_table *traits, random_stream *luck, double *dna) {
    vec_each (each, traits)
        *dna++ = each->low == each->high ? each->low
                                         : each->low + random_unit(luck) * (each->high - each->low);
}

void dna_cross(const trait_table *traits, const parent_dna *parents, size_t parent_count,
               random_stream *luck, double *dna) {
    vec_each (each, traits) {
        uint64_t donors = 0;
        for (const parent_dna *parent = parents; parent < parents + parent_count; parent++) {
            int32_t index = traits_find(parent->traits, each->name);
            if (index >= 0 && random_below(luck, ++donors) == 0)
                *dna = clamped(each, parent->dna[index]);
        }
        dna++;
    }
}

static double spread(const trait *limits, double value) {
    if (isfinite(limits->most - limits->least))
        return limits->most - limits->least;
    return limits->high > limits->low ? limits->high - limits->low : fabs(value);
}

void dna_mutate(const trait_table *traits, double rate, random_stream *luck, double *dna) {
    vec_each (each, traits) {
        *dna = clamped(each, *dna + (2 * random_unit(luck) - 1) * rate * spread(each, *dna));
        dna++;
    }
}
