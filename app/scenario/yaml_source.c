#include "app/scenario/yaml_source.h"

#include <string.h>

#include "runtime/base/utf8.h"

typedef VEC(setting_run) run_list;

static size_t character_bytes(const char *at) {
    size_t bytes = *at ? 1 : 0;
    while (bytes && utf8_continues(at[bytes]))
        bytes++;
    return bytes;
}

/* 0 where there is no line break. */
static size_t break_bytes(const char *at) {
    static const char *const breaks[] = {"\r\n",     "\r",           "\n",
                                         "\xc2\x85", "\xe2\x80\xa8", "\xe2\x80\xa9"};
    if (*at >= ' ' && *at <= '~')
        return 0;
    for (size_t i = 0; i < count_of(breaks); i++)
        if (strncmp(at, breaks[i], strlen(breaks[i])) == 0)
            return strlen(breaks[i]);
    return 0;
}

static bool is_space(const char *at) {
    return *at == ' ' || *at == '\t' || break_bytes(at);
}

static size_t line_bytes(const char *at) {
    size_t bytes = 0;
    while (at[bytes] && !break_bytes(at + bytes))
        bytes++;
    return bytes;
}

void yaml_cursor_step(yaml_cursor *cursor) {
    size_t line_break = break_bytes(cursor->at);
    if (line_break) {
        cursor->at += line_break;
        cursor->place.line++;
        cursor->place.column = 1;
    } else if (*cursor->at) {
        cursor->at += character_bytes(cursor->at);
        cursor->place.column++;
    }
}

void yaml_cursor_seek(yaml_cursor *cursor, uint32_t line, uint32_t column) {
    while (*cursor->at && (cursor->place.line < line ||
                           (cursor->place.line == line && cursor->place.column < column)))
        yaml_cursor_step(cursor);
}

static void step_by(yaml_cursor *cursor, size_t characters) {
    while (characters--)
        yaml_cursor_step(cursor);
}

static void next_line(yaml_cursor *cursor) {
    yaml_cursor_seek(cursor, cursor->place.line + 1, 1);
}

static void skip_anchor_and_tag(yaml_cursor *cursor) {
    while (*cursor->at == '&' || *cursor->at == '!') {
        while (*cursor->at && !is_space(cursor->at))
            yaml_cursor_step(cursor);
        while (is_space(cursor->at) || *cursor->at == '#')
            (*cursor->at == '#' ? next_line : yaml_cursor_step)(cursor);
    }
}

/* Each line of a literal block is the end of a line of the file. */
static void follow_literal(const char *value, yaml_cursor cursor, run_list *runs) {
    for (const char *line = value; *line; next_line(&cursor)) {
        size_t kept = line_bytes(line), written = line_bytes(cursor.at);
        uint32_t indent = written > kept ? (uint32_t)(written - kept) : 0;
        vec_push(runs, (setting_run){(uint32_t)(line - value), cursor.place.line, indent + 1});
        line += kept + break_bytes(line + kept);
    }
}

/* How many characters of the file make the next character of the value. */
static size_t spelling_length(const char *at, char quote) {
    if (quote == '\'' && *at == '\'')
        return 2;
    if (quote != '"' || *at != '\\')
        return 1;
    return at[1] == 'x' ? 4 : at[1] == 'u' ? 6 : at[1] == 'U' ? 10 : 2;
}

/* Folding drops spaces and line breaks, and may put one space in their stead. */
static void skip_folded(yaml_cursor *cursor, char wanted, char quote) {
    for (;;) {
        if (quote == '"' && *cursor->at == '\\' && break_bytes(cursor->at + 1)) {
            next_line(cursor);
            step_by(cursor, strspn(cursor->at, " \t"));
        } else if (is_space(cursor->at) && *cursor->at != wanted) {
            yaml_cursor_step(cursor);
        } else {
            return;
        }
    }
}

static void follow_folded(const char *value, yaml_cursor cursor, char quote, run_list *runs) {
    source_place expected = {0};
    for (const char *at = value; *at; at += character_bytes(at)) {
        skip_folded(&cursor, *at, quote);
        source_place here = cursor.place;
        if (here.line != expected.line || here.column != expected.column)
            vec_push(runs, (setting_run){(uint32_t)(at - value), here.line, here.column});
        expected = here;
        expected.column++;
        size_t spelling = spelling_length(cursor.at, quote);
        if (!is_space(at) || is_space(cursor.at) || (quote == '"' && spelling > 1))
            step_by(&cursor, spelling);
    }
}

void yaml_locate_scalar(setting *scalar, yaml_cursor start, arena *store) {
    scalar->place = start.place;
    if (!*scalar->text)
        return;
    skip_anchor_and_tag(&start);
    char style = *start.at;
    if (style == '"' || style == '\'')
        yaml_cursor_step(&start);
    else if (style == '|' || style == '>')
        next_line(&start);

    run_list runs = {0};
    if (style == '|')
        follow_literal(scalar->text, start, &runs);
    else
        follow_folded(scalar->text, start, style, &runs);
    if (runs.count > 0)
        scalar->place = (source_place){start.place.file, runs.items->line, runs.items->column};
    if (runs.count > 1) {
        scalar->runs = arena_copy(store, runs.items, runs.count * sizeof *runs.items);
        scalar->run_count = runs.count;
    }
    vec_free(&runs);
}
