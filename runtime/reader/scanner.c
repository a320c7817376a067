#include "runtime/reader/scanner.h"

#include <errno.h>
#include <stdlib.h>

#include "runtime/base/utf8.h"

/* CLIPS reads one again in a time that grows with the square of its length. */
enum { LONGEST_ATOM = 256 << 10 };

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static bool is_blank(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\n' || letter == '\r' || letter == '\f';
}

static bool is_connective(char letter) {
    return letter == '&' || letter == '|' || letter == '~';
}

static bool is_delimiter(char letter) {
    return is_blank(letter) || is_connective(letter) || letter == '(' || letter == ')' ||
           letter == '"' || letter == ';' || letter == '<';
}

/* NUL past the end; the source itself has none. */
static char peek(const scanner *in, size_t ahead) {
    if ((size_t)(in->end - in->at) > ahead)
        return in->at[ahead];
    return '\0';
}

void scanner_move_to(scanner *in, const char *position) {
    for (; in->at < position; in->at++) {
        if (*in->at == '\n' || (*in->at == '\r' && peek(in, 1) != '\n')) {
            in->place.line += in->place.line != 0;
            in->place.column = in->place.column != 0;
        } else if (in->place.column && !utf8_continues(*in->at)) {
            in->place.column++;
        }
    }
}

static void note_flaw(scanner *in, flaw fault) {
    flaws_note(&in->seen, fault, in->place);
    in->met_mistake = true;
}

bool scanner_find_token(scanner *in) {
    while (in->at < in->end) {
        character next = character_at(in->at, in->end);
        const char *after = in->at + next.size;
        if (*in->at == ';') {
            while (after < in->end && *after != '\n' && *after != '\r')
                after++;
        } else if (next.fault) {
            note_flaw(in, next.fault);
        } else if (!is_blank(*in->at)) {
            return true;
        }
        scanner_move_to(in, after);
    }
    return false;
}

static void scan_string(scanner *in, form *atom) {
    text_cut(&in->string, 0);
    scanner_move_to(in, in->at + 1);
    while (in->at < in->end && *in->at != '"') {
        if (*in->at == '\\' && peek(in, 1))
            scanner_move_to(in, in->at + 1);
        if (*in->at == '\r' && peek(in, 1) == '\n')
            scanner_move_to(in, in->at + 1);
        character next = character_at(in->at, in->end);
        if (next.fault == FLAW_NOT_UTF8)
            note_flaw(in, next.fault);
        text_add_bytes(&in->string, *in->at == '\r' ? "\n" : in->at, next.size);
        scanner_move_to(in, in->at + next.size);
    }
    if (in->at < in->end)
        scanner_move_to(in, in->at + 1);
    else
        in->ended_in_string = true;
    atom->type = FORM_STRING;
    atom->text = arena_string(in->store, in->string.chars, in->string.length);
}

/* Takes the next character, whatever it is, and all up to a delimiter or a flawed character. */
static char *scan_word(scanner *in) {
    const char *start = in->at;
    const char *at = start + character_at(start, in->end).size;
    while (at < in->end && !is_delimiter(*at)) {
        character next = character_at(at, in->end);
        if (next.fault)
            break;
        at += next.size;
    }
    scanner_move_to(in, at);
    return arena_string(in->store, start, (size_t)(at - start));
}

/* If the word has `open` and `close` round at least `least` bytes, makes those the atom's text. */
static bool unwrap(form *atom, char *word, char open, char close, size_t least) {
    size_t length = strlen(word);
    if (length < least + 2 || word[0] != open || word[length - 1] != close)
        return false;
    word[length - 1] = '\0';
    atom->text = word + 1;
    return true;
}

static bool at_variable_name(const scanner *in) {
    char letter = peek(in, 0);
    if ((unsigned char)letter >= 0x80)
        return !character_at(in->at, in->end).fault;
    return letter == '*' || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

static void scan_variable(scanner *in, form *atom) {
    bool multi = *in->at == '$';
    scanner_move_to(in, in->at + (multi ? 2 : 1));
    if (!at_variable_name(in)) {
        atom->type = multi ? FORM_MULTI_WILDCARD : FORM_WILDCARD;
        return;
    }
    char *word = scan_word(in);
    atom->text = word;
    if (unwrap(atom, word, '*', '*', 0))
        atom->type = multi ? FORM_MULTI_GLOBAL : FORM_GLOBAL;
    else
        atom->type = multi ? FORM_MULTI_VARIABLE : FORM_VARIABLE;
}

static bool skip_digits(const char **at) {
    const char *start = *at;
    while (is_digit(**at))
        (*at)++;
    return *at > start;
}

/* FORM_INTEGER, FORM_FLOAT or FORM_SYMBOL. */
static form_type classify(const char *at) {
    form_type type = FORM_INTEGER;
    at += *at == '+' || *at == '-';
    bool is_number = skip_digits(&at);
    if (*at == '.') {
        type = FORM_FLOAT;
        at++;
        is_number |= skip_digits(&at);
    }
    if (*at == 'e' || *at == 'E') {
        type = FORM_FLOAT;
        at++;
        at += *at == '+' || *at == '-';
        is_number &= skip_digits(&at);
    }
    return is_number && !*at ? type : FORM_SYMBOL;
}

static void convert_integer(scanner *in, form *atom) {
    errno = 0;
    atom->integer = strtoll(atom->text, NULL, 10);
    if (errno != ERANGE)
        return;
    mistake_at(in->found, atom->place,
               "this integer is too large for 64 bits; add '.0' to make it a float");
    in->met_mistake = true;
}

static void scan_constant(scanner *in, form *atom) {
    char *word = scan_word(in);
    atom->text = word;
    atom->type = unwrap(atom, word, '[', ']', 1) ? FORM_INSTANCE_NAME : classify(word);
    if (atom->type == FORM_INTEGER)
        convert_integer(in, atom);
    else if (atom->type == FORM_FLOAT)
        atom->real = strtod(word, NULL);
}

form *scanner_atom(scanner *in) {
    form *atom = arena_new(in->store, form, 1);
    atom->place = in->place;
    atom->text = "";
    const char *start = in->at;
    char first = *in->at;
    if (first == '"') {
        scan_string(in, atom);
    } else if (first == '?' || (first == '$' && peek(in, 1) == '?')) {
        scan_variable(in, atom);
    } else if (is_connective(first)) {
        atom->type = FORM_CONNECTIVE;
        atom->text = arena_string(in->store, in->at, 1);
        scanner_move_to(in, in->at + 1);
    } else {
        scan_constant(in, atom);
    }
    if (in->at - start > LONGEST_ATOM && !in->ended_in_string) {
        mistake_at(in->found, atom->place, "this %s is longer than %d KiB; split it",
                   first == '"' ? "string" : "word", LONGEST_ATOM >> 10);
        in->met_mistake = true;
    }
    return atom;
}

void scanner_finish(scanner *in) {
    flaws_report(&in->seen, in->found);
    text_free(&in->string);
}
