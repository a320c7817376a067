#include "tests/fuzz/libfuzzer/mutator.h"

#include "runtime/base/vec.h"
#include "tests/fuzz/targets.h"

typedef VEC(slice) part_list;

static const char *const extremes[] = {
    "0",
    "1",
    "2",
    "3",
    "7",
    "-1",
    "64",
    "1000",
    "0.5",
    "-0.0",
    "1e308",
    "-1e308",
    "1e-320",
    "2147483647",
    "\"\"",
    "nil",
    "1e999",
    "100000",
    "4294967295",
    "4294967296",
    "9223372036854775807",
    "-9223372036854775808",
};

static bool is_among(char byte, const char *choices) {
    return byte && strchr(choices, byte);
}

static const char *end_of_atom(const char *at, const char *end) {
    bool is_quoted = *at == '"';
    for (at++; at < end && (is_quoted ? *at != '"' : !is_among(*at, " \n()[]{},")); at++)
        at += is_quoted && *at == '\\' && at + 1 < end;
    return at + (is_quoted && at < end);
}

/* Each atom, and each list with all that it holds. */
static void add_parts(slice line, part_list *parts, part_list *open) {
    for (const char *at = line.chars, *end = at + line.length, *next; at < end; at = next) {
        next = at + 1;
        if (is_among(*at, "([{")) {
            vec_push(open, (slice){at, 1});
        } else if (is_among(*at, ")]}") && open->count) {
            const char *start = vec_pop(open).chars;
            vec_push(parts, (slice){start, (size_t)(next - start)});
        } else if (!is_among(*at, " ,:)]}") || (*at == ':' && next < end && *next != ' ')) {
            next = end_of_atom(at, end);
            vec_push(parts, (slice){at, (size_t)(next - at)});
        }
    }
}

static part_list parts_of(slice input) {
    part_list parts = {0}, open = {0};
    while (input.length) {
        slice line = take_line(&input);
        if (!slice_begins(line, "-- ") && !slice_begins(line, ";"))
            add_parts(line, &parts, &open);
    }
    vec_free(&open);
    return parts;
}

static slice any_of(const part_list *parts, random_stream *random) {
    return parts->items[random_below(random, parts->count)];
}

static char sort_of(slice part) {
    if (fipa_is_digit(*part.chars) || *part.chars == '-')
        return '0';
    return *(is_among(*part.chars, "([{\"?:") ? part.chars : "a");
}

/* Mostly one of the same sort, which is likelier to make sense in its place. */
static slice any_like(slice model, const part_list *parts, random_stream *random) {
    slice found = any_of(parts, random);
    for (uint64_t tries = random_below(random, 30); tries && sort_of(found) != sort_of(model);
         tries--)
        found = any_of(parts, random);
    return found;
}

static void add(text *out, slice part) {
    text_add_bytes(out, part.chars, part.length);
}

static void add_in_place_of(slice chosen, bool starts_line, const part_list *offered,
                            random_stream *random, text *out) {
    uint64_t choice = random_below(random, sort_of(chosen) == '0' ? 20 : 9);
    if (choice >= 8) {
        text_add(out, extremes[random_below(random, count_of(extremes))]);
    } else if (choice >= 4) {
        add(out, any_like(chosen, offered, random));
    } else if (choice >= 2) {
        add(out, chosen);
        text_add(out, starts_line ? "\n" : " ");
        add(out, choice == 2 ? chosen : any_like(chosen, offered, random));
    }
}

void mutate_part(slice input, size_t from, slice donor, random_stream *random, text *out) {
    part_list own = parts_of(slice_from(input, from)), offered = parts_of(donor);
    if (own.count && offered.count) {
        slice chosen = any_of(&own, random);
        size_t start = (size_t)(chosen.chars - input.chars);
        bool starts_line = !start || input.chars[start - 1] == '\n';
        add(out, (slice){input.chars, start});
        add_in_place_of(chosen, starts_line, &offered, random, out);
        input = slice_from(input, start + chosen.length);
    }
    add(out, input);
    vec_free(&own);
    vec_free(&offered);
}
