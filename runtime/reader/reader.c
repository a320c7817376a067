#include "runtime/reader.h"

#include <inttypes.h>

#include "runtime/reader/outline.h"
#include "runtime/reader/scanner.h"

enum { CONTROL_Z = 0x1a };

typedef struct {
    scanner in;
    outline shape;
    VEC(form *) items; /* of the lists being read, outermost first */
    /* The latest construct, which a stray ')' would belong to. */
    uint32_t construct_index, construct_line;
    bool has_construct;
} reader;

/* Makes a list of the items from `first` on. */
static form *gather_list(reader *self, uint32_t first, source_place place) {
    form *made = arena_new(self->in.store, form, 1);
    *made =
        (form){.type = FORM_LIST, .count = self->items.count - first, .text = "", .place = place};
    if (made->count)
        made->items = (form **)arena_copy(self->in.store, (const void *)&self->items.items[first],
                                          made->count * sizeof(form *));
    self->items.count = first;
    return made;
}

static void refuse_depth(scanner *in) {
    mistake_at(in->found, in->place,
               "lists are nested more than %d deep here; move the inner part into a function",
               READER_MAX_DEPTH);
    in->met_mistake = true;
    scanner_move_to(in, in->end);
}

static form *read_list(reader *self, uint32_t depth) {
    scanner *in = &self->in;
    source_place place = in->place;
    uint32_t first = self->items.count;
    if (depth > READER_MAX_DEPTH)
        refuse_depth(in);
    else
        scanner_move_to(in, in->at + 1);
    while (scanner_find_token(in)) {
        if (*in->at == ')') {
            scanner_move_to(in, in->at + 1);
            break;
        }
        form *item = *in->at == '(' ? read_list(self, depth + 1) : scanner_atom(in);
        vec_push(&self->items, item);
    }
    return gather_list(self, first, place);
}

/* A missing quote turns the strings after it inside out, so the one that reaches the end is seldom
 * the one to mend. That one usually runs over a line that ends as code does. */
static bool swallows_code(const form *string) {
    size_t length = strcspn(string->text, "\r\n");
    if (!string->text[length])
        return false;
    while (length && (string->text[length - 1] == ' ' || string->text[length - 1] == '\t'))
        length--;
    return length && string->text[length - 1] == ')';
}

static void report_unclosed_string(scanner *in, const form *string) {
    const char *curly = strstr(string->text, "\xe2\x80\x9d");
    if (curly && curly < string->text + strcspn(string->text, "\r\n"))
        mistake_at(
            in->found, string->place,
            "this string is never closed; it ends with a curly quote, so type a straight one");
    else
        mistake_at(in->found, string->place, "this string is never closed; add a '\"' at its end");
}

typedef struct {
    const form *head, *suspect_string, *last_atom;
    uint32_t open_lists;
} unclosed_survey;

static unclosed_survey survey_unclosed(scanner *in) {
    unclosed_survey survey = {0};
    flaws before_suspect = in->seen;
    while (scanner_find_token(in)) {
        if (*in->at == '(' || *in->at == ')') {
            survey.open_lists = *in->at == '(' ? survey.open_lists + 1 : survey.open_lists - 1;
            scanner_move_to(in, in->at + 1);
            continue;
        }
        const form *atom = scanner_atom(in);
        if (!survey.last_atom && survey.open_lists == 1 && atom->type == FORM_SYMBOL)
            survey.head = atom;
        if (!survey.suspect_string && atom->type == FORM_STRING && swallows_code(atom)) {
            survey.suspect_string = atom;
            before_suspect = in->seen;
        }
        survey.last_atom = atom;
    }
    /* What followed the missing quote was read inside out, and its flaws may be none. */
    if (in->ended_in_string && survey.suspect_string)
        in->seen = before_suspect;
    return survey;
}

/* Reads to the scanner's end, and tells why the list that begins here is still open. */
static void report_unclosed(scanner *in) {
    source_place opening = in->place;
    uint32_t curly_lines = in->seen.kinds[FLAW_CURLY_QUOTE].lines;
    unclosed_survey survey = survey_unclosed(in);
    /* A curly quote explains it: what was meant as a string has been read as code. */
    if (in->seen.kinds[FLAW_CURLY_QUOTE].lines > curly_lines)
        return;
    if (in->ended_in_string && survey.last_atom)
        report_unclosed_string(in,
                               survey.suspect_string ? survey.suspect_string : survey.last_atom);
    else if (survey.open_lists == 1)
        mistake_at(in->found, opening, "this '(%.40s' is never closed; add the missing ')'",
                   survey.head ? survey.head->text : "");
    else
        mistake_at(in->found, opening,
                   "this '(%.40s' is never closed; add the %" PRIu32 " missing ')'",
                   survey.head ? survey.head->text : "", survey.open_lists);
}

/* The construct before it closed too soon, so it goes, with all up to the next landmark. */
static void report_stray(reader *self) {
    scanner *in = &self->in;
    if (self->has_construct)
        self->items.count = self->construct_index;
    if (self->has_construct && self->construct_line != in->place.line)
        mistake_at(in->found, in->place,
                   "this ')' closes nothing; remove it, or an earlier one in the construct that "
                   "begins on line %" PRIu32,
                   self->construct_line);
    else
        mistake_at(in->found, in->place, "this ')' closes nothing; remove it");
    scanner_move_to(in, in->end);
}

static void note_construct(reader *self, const form *item) {
    if (item->place.column != 1 && strncmp(form_head(item), "def", 3) != 0)
        return;
    self->has_construct = true;
    self->construct_index = self->items.count;
    self->construct_line = item->place.line;
}

static form *read_top_list(reader *self) {
    const char *end = outline_list_end(&self->shape, self->in.at);
    if (!end) {
        report_unclosed(&self->in);
        return NULL;
    }
    self->in.end = end;
    form *item = read_list(self, 1);
    note_construct(self, item);
    return item;
}

static void read_top_form(reader *self) {
    scanner *in = &self->in;
    in->met_mistake = in->ended_in_string = false;
    in->end = outline_next_landmark(&self->shape, in->at);
    form *item = NULL;
    if (*in->at == '(')
        item = read_top_list(self);
    else if (*in->at == ')')
        report_stray(self);
    else
        item = scanner_atom(in);
    if (item && in->ended_in_string)
        report_unclosed_string(in, item);
    else if (item && !in->met_mistake)
        vec_push(&self->items, item);
    in->end = self->shape.end;
}

static bool begins_with(const scanner *in, const char *prefix) {
    size_t length = strlen(prefix);
    return (size_t)(in->end - in->at) >= length && memcmp(in->at, prefix, length) == 0;
}

static bool check_is_text(scanner *in) {
    size_t length = (size_t)(in->end - in->at);
    if (length > READER_MAX_BYTES) {
        mistake_at(in->found, in->place, "this file is larger than %d MiB; split it",
                   READER_MAX_BYTES >> 20);
        return false;
    }
    if (characters_refuse_utf16(in->at, length, in->place, in->found))
        return false;
    const char *nul = memchr(in->at, '\0', length);
    if (nul) {
        scanner_move_to(in, nul);
        mistake_at(in->found, in->place,
                   "there is a NUL byte here, so this is not a text file; save it as UTF-8 text");
    }
    return !nul;
}

/* Drops what editors put round the text: a byte order mark, and DOS's end-of-file mark. */
static void trim_marks(scanner *in) {
    if (begins_with(in, "\xef\xbb\xbf"))
        in->at += 3;
    const char *last = in->end;
    while (last > in->at && (last[-1] == '\n' || last[-1] == '\r' || last[-1] == CONTROL_Z))
        if (*--last == CONTROL_Z)
            in->end = last;
}

form *reader_read(const char *source, size_t length, source_place start, arena *store,
                  mistakes *found) {
    if (!length)
        source = "";
    reader self = {
        .in =
            {.at = source, .end = source + length, .place = start, .store = store, .found = found},
    };
    trim_marks(&self.in);
    if (check_is_text(&self.in)) {
        self.shape = outline_make(self.in.at, self.in.end);
        while (scanner_find_token(&self.in))
            read_top_form(&self);
    }
    form *all = gather_list(&self, 0, start);
    scanner_finish(&self.in);
    outline_free(&self.shape);
    vec_free(&self.items);
    return all;
}
