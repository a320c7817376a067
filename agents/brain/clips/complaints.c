#include "agents/brain/clips/complaints.h"

#include <ctype.h>
#include <stdlib.h>

#include "agents/brain/clips/evaluate.h"
#include "agents/brain/clips/stock.h"
#include "runtime/base/utf8.h"

enum { LONGEST_VALUE = 100, DECIMAL = 10 };

/* What follows `prefix` in `chars`; NULL if it does not begin so, or is NULL. */
static const char *after(const char *chars, const char *prefix) {
    size_t length = strlen(prefix);
    return chars && strncmp(chars, prefix, length) == 0 ? chars + length : NULL;
}

/* What follows "expected " in a message with that code about that function, or NULL. */
static const char *expectation(const engine *self, const char *code, const char *function) {
    const char *message = text_string(&self->halt_message);
    message += strspn(message, "\n");
    return after(after(after(after(message, code), " Function "), function), " expected ");
}

static uint32_t number_at(const char *digits) {
    return (uint32_t)strtoul(digits, NULL, DECIMAL);
}

void complaint_write_count(text *out, const char *name, const char *bound, uint32_t wanted,
                           uint32_t given) {
    if (wanted)
        text_format(out, "%s takes %s%u argument%s", name, bound, wanted, plural(wanted));
    else
        text_format(out, "%s takes no arguments", name);
    text_format(out, ", not %u", given);
}

static void amend_count(engine *self, const char *function, uint32_t given) {
    static const struct {
        const char *theirs, *ours;
    } bounds[] = {{"exactly ", ""}, {"at least ", "at least "}, {"no more than ", "at most "}};
    const char *expected = expectation(self, "[ARGACCES4]", function);
    for (size_t i = 0; i < count_of(bounds); i++) {
        const char *digits = after(expected, bounds[i].theirs);
        if (!digits)
            continue;
        uint32_t wanted = number_at(digits);
        text_cut(&self->halt_message, 0);
        complaint_write_count(&self->halt_message, function, bounds[i].ours, wanted, given);
        text_add(&self->halt_message, "\n");
        return;
    }
}

/* The position, from 1, of the argument that has the wrong type; otherwise 0. */
static uint32_t mistyped_argument(const engine *self, const char *function) {
    const char *digits = after(expectation(self, "[ARGACCES5]", function), "argument #");
    return digits ? number_at(digits) : 0;
}

static void amend_type(engine *self, const char *given) {
    text *message = &self->halt_message;
    size_t start = strspn(message->chars, "\n"),
           length = utf8_fit(given, strlen(given), LONGEST_VALUE);
    text_cut(message, start + strcspn(message->chars + start, "\n"));
    text_format(message, ", not %.*s%s\n", (int)length, given, given[length] ? "[...]" : "");
}

static bool reads_variable(const expr *source) {
    static const unsigned short types[] = {
        EXPR_LOCAL,   PROC_PARAM,   PROC_WILD_PARAM, PROC_GET_BIND, DEFGLOBAL_PTR, FACT_PN_VAR1,
        FACT_PN_VAR2, FACT_PN_VAR3, FACT_JN_VAR1,    FACT_JN_VAR2,  FACT_JN_VAR3};
    for (size_t i = 0; i < count_of(types); i++)
        if (source->type == types[i])
            return true;
    /* Those of loops and of fact queries. */
    return after(call_name(source), "(get-") || after(call_name(source), "(query-");
}

static bool is_repeatable(const expr *source) {
    if (source->type <= STRING || reads_variable(source))
        return true;
    if (source->type != FCALL || stock_classify(call_name(source)) != STOCK_PURE)
        return false;
    for (const expr *argument = source->argList; argument; argument = argument->nextArg)
        if (!is_repeatable(argument))
            return false;
    return true;
}

/* CLIPS has dropped the value, so it is shown only if it can be had again with no effect. */
void complaint_amend_for_call(engine *self, const expr *call) {
    const expr *argument = call->argList;
    uint32_t position = mistyped_argument(self, call_name(call));
    amend_count(self, call_name(call), (uint32_t)CountArguments(call->argList));
    for (uint32_t at = 1; argument && at < position; at++)
        argument = argument->nextArg;
    if (!position || !argument || self->evaluation->EvaluationError || !is_repeatable(argument))
        return;
    text given = {0};
    datum_write(evaluate(self, argument), &given);
    if (given.length)
        amend_type(self, given.chars);
    text_free(&given);
}

void complaint_amend_for_form(engine *self, const form *call) {
    uint32_t position = mistyped_argument(self, form_head(call));
    amend_count(self, form_head(call), call->count - 1);
    if (!position || position >= call->count || call->items[position]->type == FORM_LIST)
        return;
    text given = {0};
    form_write(call->items[position], &given);
    amend_type(self, text_string(&given));
    text_free(&given);
}

/* The length of a code such as "[ARGACCES5] " at the start of `chars`, or 0. */
static size_t code_length(const char *chars) {
    if (chars[0] != '[')
        return 0;
    size_t letters = strspn(chars + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    size_t digits = strspn(chars + 1 + letters, "0123456789");
    size_t length = 1 + letters + digits;
    return letters && digits && strncmp(chars + length, "] ", 2) == 0 ? length + 2 : 0;
}

void complaint_write(const char *message, text *out) {
    const char *at = message + strspn(message, "\n ");
    size_t start = out->length, code = code_length(at);
    const char *misshapen = after(at + code, "Syntax Error: Check appropriate syntax for ");
    if (misshapen)
        text_add(out, "this is not well formed; check the syntax of ");
    at = misshapen ? misshapen : at + code;
    while (*at && !code_length(at) && !after(at, "\nERROR:")) {
        size_t word = strcspn(at, "\n ["), gap = strspn(at, "\n ");
        text_add_bytes(out, gap ? " " : at, gap || !word ? 1 : word);
        at += gap ? gap : word + !word;
    }
    while (out->length > start && strchr(" .", out->chars[out->length - 1]))
        text_cut(out, out->length - 1);
    if (out->length == start)
        text_add(out, "the expression could not be evaluated");
    else if (code)
        out->chars[start] = (char)tolower((unsigned char)out->chars[start]);
}
