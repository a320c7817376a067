/* Stock format overruns its buffer and sets the process's locale, and put-char writes straight to
 * the process's standard output. */
#include <string.h>

#include "agents/brain/clips/guard_calls.h"
#include "agents/brain/clips/guards.h"

enum { LONGEST_FLAGS = 74, WIDEST_FIELD = 1 << 20 };

/* What follows a % sign. */
typedef struct {
    const char *flags;
    size_t flag_count;
    char letter; /* 0 where CLIPS prints the sign and the flags as they are */
} directive;

static directive read_directive(const char **at) {
    size_t count = strspn(*at, "0123456789.-");
    directive found = {*at, count < LONGEST_FLAGS ? count : LONGEST_FLAGS, 0};
    *at += found.flag_count;
    if (**at && count < LONGEST_FLAGS && (**at != '%' || !count))
        found.letter = *(*at)++;
    return found;
}

/* The character that the directive stands for, or 0. */
static char escaped(directive read) {
    static const char letters[] = "nrtv%", characters[] = "\n\r\t\v%";
    const char *found = read.letter && !read.flag_count ? strchr(letters, read.letter) : NULL;
    return *(found ? &characters[found - letters] : "");
}

static bool is_too_wide(directive read) {
    for (size_t i = 0; i < read.flag_count; i++)
        if (strtoll(read.flags + i, NULL, 10) > WIDEST_FIELD)
            return true;
    return false;
}

static bool check_directives(engine *self, const char *control, int value_count) {
    int wanted = 0;
    for (const char *at = control; (at = strchr(at, '%')) && !engine_unwinding(self);) {
        at++;
        directive read = read_directive(&at);
        if (!read.letter || escaped(read))
            continue;
        wanted++;
        if (!strchr("doxucsefg", read.letter))
            engine_error(self, "format does not know \"%%%.*s%c\"; use one of d o x u c s e f g",
                         (int)read.flag_count, read.flags, read.letter);
        else if (is_too_wide(read))
            engine_error(self, "format cannot make a field over %d characters wide", WIDEST_FIELD);
    }
    if (wanted != value_count)
        engine_error(self, "the text given to format takes %d value%s, not %d", wanted,
                     plural(wanted), value_count);
    return !engine_unwinding(self);
}

/* As the processor gives it to stock CLIPS: the least integer for a float that is out of range. */
static long long whole_part(datum number) {
    if (number.type == INTEGER)
        return ValueToLong(number.value);
    double real = datum_number(number);
    return real > -0x1p63 && real < 0x1p63 ? (long long)real : INT64_MIN;
}

static void add_value(engine *self, text *out, directive read, datum value) {
    char conversion[LONGEST_FLAGS + sizeof "%lld"];
    bool is_whole = strchr("doxu", read.letter), is_real = strchr("efg", read.letter);
    bool is_text = datum_is_text(value) || (value.type == INSTANCE_NAME && read.letter == 's');
    (void)snprintf(conversion, sizeof conversion, "%%%.*s%s%c", (int)read.flag_count, read.flags,
                   is_whole ? "ll" : "", read.letter);
    if ((is_whole || is_real) && !datum_is_number(value))
        wrong_type(self, "format", "a number here", value);
    else if (is_whole)
        text_format(out, conversion, whole_part(value));
    else if (is_real)
        text_format(out, conversion, datum_number(value));
    else if (read.letter == 'c' && (is_text || value.type == INTEGER))
        text_format(out, conversion, is_text ? *datum_text(value) : (char)whole_part(value));
    else if (is_text)
        text_format(out, conversion, datum_text(value));
    else
        wrong_type(self, "format", "a symbol or a string here", value);
}

static void fill_in(engine *self, text *out, const char *at, const expr *next_value) {
    while (*at && !engine_unwinding(self) && guards_allow_more_memory(self, (double)out->length)) {
        size_t plain = strcspn(at, "%"), start = out->length;
        text_add_bytes(out, at, plain);
        at += plain;
        if (!*at)
            return;
        at++;
        directive read = read_directive(&at);
        if (!read.letter) {
            text_format(out, "%%%.*s", (int)read.flag_count, read.flags);
        } else if (escaped(read)) {
            text_format(out, "%c", escaped(read));
        } else {
            add_value(self, out, read, evaluate(self, next_value));
            next_value = next_value->nextArg;
            /* The character 0 ends its own field, and not the text. */
            text_cut(out, start + strlen(text_string(out) + start));
        }
    }
}

/* Held, since evaluating the later arguments may free it. Unbound if it cannot be printed to. */
static datum hold_destination(engine *self, const char *function, bool may_be_nil) {
    const char *name = GetLogicalName(self->env, 1, "stdout");
    if (name && ((may_be_nil && strcmp(name, "nil") == 0) || QueryRouters(self->env, name)))
        return datum_hold(self, datum_symbol(self, name));
    if (name)
        UnrecognizedRouterMessage(self->env, name);
    else
        engine_error(self, "%s needs a place to print first, such as t", function);
    return DATUM_UNBOUND;
}

static datum format(engine *self, const expr *call) {
    datum destination = hold_destination(self, "format", true);
    if (!destination.value)
        return (datum){STRING, datum_symbol(self, "").value};
    text made = {0};
    const expr *second = call->argList->nextArg;
    datum control = datum_hold(self, evaluate(self, second));
    if (control.type != STRING)
        wrong_type(self, "format", "a string after the place to print", control);
    else if (check_directives(self, datum_text(control), CountArguments(second->nextArg)))
        fill_in(self, &made, datum_text(control), second->nextArg);
    const char *result = engine_unwinding(self) ? "" : text_string(&made);
    if (strcmp(datum_text(destination), "nil") != 0)
        EnvPrintRouter(self->env, datum_text(destination), result);
    datum formatted = {STRING, datum_symbol(self, result).value};
    datum_release(self, control);
    datum_release(self, destination);
    text_free(&made);
    return formatted;
}

static datum put_character(engine *self, const expr *call) {
    const expr *second = call->argList->nextArg;
    datum destination = second ? hold_destination(self, "put-char", false)
                               : datum_hold(self, datum_symbol(self, "stdout"));
    if (!destination.value)
        return self->nothing;
    datum code = evaluate(self, second ? second : call->argList);
    /* What reaches werror is taken for one of CLIPS's own errors. */
    bool is_error = strcmp(datum_text(destination), WERROR) == 0;
    if (!datum_is_number(code))
        wrong_type(self, "put-char", "an integer", code);
    else if (!engine_unwinding(self))
        EnvPrintRouter(self->env, is_error ? WWARNING : datum_text(destination),
                       (const char[]){(char)whole_part(code), 0});
    datum_release(self, destination);
    return self->nothing;
}

const guard output_guards[] = {
    {"format", .replacement = format},
    {"put-char", .replacement = put_character},
    {0},
};
