#include "runtime/mistakes.h"

#include <inttypes.h>

static const char *copy_of(mistakes *found, const char *string) {
    return string ? arena_copy_string(&found->strings, string) : NULL;
}

/* A mistake is known by the line that it prints as. */
static bool note_if_new(mistakes *found, const mistake *one) {
    text line = {0};
    mistake_write(one, &line);
    bool is_new = map_add_name(&found->seen, line.chars, &found->strings);
    text_free(&line);
    return is_new;
}

void mistakes_add(mistakes *found, mistake_level level, source_place place, const char *format,
                  ...) {
    text message = {0};
    va_list args;
    va_start(args, format);
    text_format_list(&message, format, args);
    va_end(args);

    mistake one = {place, level, text_string(&message)};
    found->errors += level == MISTAKE_ERROR;
    if (note_if_new(found, &one)) {
        one.place.file = copy_of(found, place.file);
        one.message = copy_of(found, one.message);
        vec_push(&found->all, one);
    }
    text_free(&message);
}

typedef struct {
    const char *name; /* of its file */
    uint32_t file_rank, arrival;
    mistake one;
} ranked_mistake;

static int compare_ranked(const void *left_item, const void *right_item) {
    const ranked_mistake *left = left_item;
    const ranked_mistake *right = right_item;
    int order = COMPARE(left->file_rank, right->file_rank);
    if (!order)
        order = COMPARE(left->one.place.line, right->one.place.line);
    if (!order)
        order = COMPARE(left->one.place.column, right->one.place.column);
    return order ? order : COMPARE(left->arrival, right->arrival);
}

void mistakes_sort(mistakes *found) {
    uint32_t count = found->all.count;
    ranked_mistake *ranked = memory_zeroed(count, sizeof *ranked);
    map first_in_file = {0};
    for (uint32_t at = 0; at < count; at++) {
        mistake one = found->all.items[at];
        ranked[at] = (ranked_mistake){one.place.file ? one.place.file : "", at, at, one};
        const ranked_mistake *first = map_find_named(&first_in_file, ranked[at].name);
        if (first)
            ranked[at].file_rank = first->file_rank;
        else
            map_add_named(&first_in_file, &ranked[at]);
    }
    map_free(&first_in_file);
    qsort(ranked, count, sizeof *ranked, compare_ranked);
    for (uint32_t at = 0; at < count; at++)
        found->all.items[at] = ranked[at].one;
    free(ranked);
}

void mistake_write(const mistake *one, text *out) {
    static const char *const labels[] = {
        [MISTAKE_ERROR] = "", [MISTAKE_WARNING] = "warning: ", [MISTAKE_NOTE] = "note: "};
    source_place place = one->place;
    if (place.file)
        text_format(out, "%s:", place.file);
    if (place.line)
        text_format(out, "%" PRIu32 ":", place.line);
    if (place.line && place.column)
        text_format(out, "%" PRIu32 ":", place.column);
    text_format(out, "%s%s%s", place.file || place.line ? " " : "", labels[one->level],
                one->message);
}

void mistakes_free(mistakes *found) {
    vec_free(&found->all);
    map_free(&found->seen);
    arena_free(&found->strings);
    found->errors = 0;
}
