#include "runtime/settings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/base/utf8.h"

enum { EXCERPT_BYTES = 60 };

/* How many bytes of a user's text a message shows: part of one line, and whole characters. */
static int excerpt(const char *string) {
    return (int)utf8_fit(string, strcspn(string, "\n"), EXCERPT_BYTES);
}

static bool mismatch(const setting *value, const char *name, const char *wanted, mistakes *found) {
    static const char *const nouns[] = {
        [SETTING_EMPTY] = "empty", [SETTING_LIST] = "a list", [SETTING_MAP] = "a map"};
    if (value->type == SETTING_SCALAR)
        mistake_at(found, value->place, "'%s' is %s'%.*s'; write %s", name,
                   value->quoted ? "the quoted text " : "", excerpt(value->text), value->text,
                   wanted);
    else
        mistake_at(found, value->place, "'%s' is %s; write %s", name, nouns[value->type], wanted);
    return false;
}

const setting *setting_get(const setting *parent, const char *key) {
    for (uint32_t i = 0; parent && parent->type == SETTING_MAP && i < parent->count; i++)
        if (strcmp(parent->keys[i]->text, key) == 0)
            return parent->items[i];
    return NULL;
}

const setting *setting_require(const setting *parent, const char *key, const char *advice,
                               mistakes *found) {
    const setting *value = setting_get(parent, key);
    if (!value && parent && (parent->type == SETTING_MAP || parent->type == SETTING_EMPTY))
        mistake_at(found, parent->place, "'%s' is missing; %s", key, advice);
    return value;
}

source_place setting_place_at(const setting *scalar, size_t offset) {
    uint32_t before = 0, after = scalar->run_count;
    while (before < after) {
        uint32_t middle = before + (after - before) / 2;
        if (scalar->runs[middle].offset <= offset)
            before = middle + 1;
        else
            after = middle;
    }
    setting_run run = before ? scalar->runs[before - 1]
                             : (setting_run){0, scalar->place.line, scalar->place.column};
    run.column += (uint32_t)utf8_count(scalar->text + run.offset, offset - run.offset);
    return (source_place){scalar->place.file, run.line, run.column};
}

bool setting_is_map(const setting *value, const char *name, mistakes *found) {
    return value && (value->type == SETTING_MAP || value->type == SETTING_EMPTY ||
                     mismatch(value, name, "a map, such as {key: value}", found));
}

bool setting_is_list(const setting *value, const char *name, mistakes *found) {
    return value && (value->type == SETTING_LIST || value->type == SETTING_EMPTY ||
                     mismatch(value, name, "a list, such as [first, second]", found));
}

const setting *setting_item(const setting *value, uint32_t index, const char *name,
                            mistakes *found) {
    if (value && value->type == SETTING_SCALAR)
        return index == 0 ? value : NULL;
    return setting_is_list(value, name, found) && index < value->count ? value->items[index] : NULL;
}

bool setting_is_record(const setting *value, const char *name, const char *const *known,
                       mistakes *found) {
    if (!setting_is_map(value, name, found))
        return false;
    uint32_t ignored;
    for (uint32_t i = 0; i < value->count; i++)
        setting_choice(value->keys[i], "key", known, &ignored, found);
    return true;
}

void setting_check_duplicates(const setting *parent, mistakes *found) {
    map seen = {0};
    for (uint32_t i = 0; i < parent->count; i++) {
        const setting *key = parent->keys[i], *earlier;
        uint64_t hash = hash_string(key->text);
        map_each_match (earlier, &seen, hash)
            if (strcmp(earlier->text, key->text) == 0)
                break;
        if (earlier)
            mistake_at(found, key->place, "'%.*s' is already given on line %u; remove one of them",
                       excerpt(key->text), key->text, earlier->place.line);
        else
            map_add(&seen, hash, (void *)key);
    }
    map_free(&seen);
}

bool setting_text(const setting *value, const char *name, const char **out, mistakes *found) {
    if (!value)
        return false;
    if (value->type != SETTING_SCALAR)
        return mismatch(value, name, "one word, or text in quotes", found);
    *out = value->text;
    return true;
}

bool setting_flag(const setting *value, const char *name, bool *out, mistakes *found) {
    static const char *const spellings[] = {"true", "false", "True", "False", "TRUE", "FALSE"};
    if (!value)
        return false;
    for (size_t i = 0; i < count_of(spellings); i++)
        if (!value->quoted && strcmp(value->text, spellings[i]) == 0) {
            *out = i % 2 == 0;
            return true;
        }
    return mismatch(value, name, "true or false", found);
}

bool setting_reads_as_number(const setting *value, double *out) {
    /* strtod alone would also take hexadecimal, "inf" and "nan". */
    if (!value || value->quoted || value->text[strspn(value->text, "0123456789+-.eE")])
        return false;
    char *end;
    double number = strtod(value->text, &end);
    if (end == value->text || *end || !isfinite(number))
        return false;
    *out = number;
    return true;
}

static bool not_in_range(const setting *value, const char *name, const char *noun, double low,
                         double high, mistakes *found) {
    text wanted = {0};
    text_add(&wanted, noun);
    if (isfinite(low) && isfinite(high))
        text_format(&wanted, " from %.15g to %.15g", low, high);
    else if (isfinite(low))
        text_format(&wanted, " of at least %.15g", low);
    else if (isfinite(high))
        text_format(&wanted, " of at most %.15g", high);
    if (value->quoted)
        text_add(&wanted, ", without quotes");
    mismatch(value, name, text_string(&wanted), found);
    text_free(&wanted);
    return false;
}

bool setting_number(const setting *value, const char *name, double low, double high, double *out,
                    mistakes *found) {
    double number;
    if (!value)
        return false;
    if (!setting_reads_as_number(value, &number) || number < low || number > high)
        return not_in_range(value, name, "a number", low, high, found);
    *out = number;
    return true;
}

bool setting_whole(const setting *value, const char *name, uint32_t low, uint32_t high,
                   uint32_t *out, mistakes *found) {
    double number;
    if (!value)
        return false;
    /* With a point, 10.000 could mean ten or ten thousand. */
    if (!setting_reads_as_number(value, &number) || number < low || number > high ||
        number != floor(number) || strchr(value->text, '.'))
        return not_in_range(value, name, "a whole number", low, high, found);
    *out = (uint32_t)number;
    return true;
}

bool setting_choice(const setting *value, const char *noun, const char *const *choices,
                    uint32_t *out, mistakes *found) {
    const char *given = "";
    if (!setting_text(value, noun, &given, found))
        return false;
    for (uint32_t i = 0; choices[i]; i++)
        if (strcmp(given, choices[i]) == 0) {
            *out = i;
            return true;
        }
    suggestion nearest = {.wanted = given};
    text listing = {0};
    for (uint32_t i = 0; choices[i]; i++) {
        suggestion_offer(&nearest, choices[i]);
        text_add(&listing, i == 0 ? "use " : choices[i + 1] ? ", " : " or ");
        text_add(&listing, choices[i]);
    }
    mistake_at(found, value->place, "unknown %s '%.*s'; %s", noun, excerpt(given), given,
               suggestion_advice(&nearest, listing.length ? listing.chars : "remove it"));
    text_free(&listing);
    return false;
}
