/* Names and calls. Every call is expanded in place, so each has a state of its own. */
#include "runtime/proto/compiler.h"

enum { MOST_DEPTH = 1000, MOST_NAMES = 1000, MOST_EXPANSIONS = 200000, MOST_INSTRUCTIONS = 200000 };

const binding *binding_keep(compiler *self, binding made) {
    made.count = made.outer ? made.outer->count + 1 : 1;
    return arena_copy(&self->scratch, &made, sizeof made);
}

const binding *bind_name(compiler *self, const char *name, const value *known,
                         const binding *outer) {
    return binding_keep(self, (binding){name, known, .outer = outer});
}

const primitive *primitive_named(suggestion *nearest) {
    static const primitive *const tables[] = {proto_arithmetic, proto_control, proto_hoods,
                                              proto_senses};
    for (size_t i = 0; i < count_of(tables); i++)
        for (const primitive *each = tables[i]; each->name; each++)
            if (strcmp(each->name, nearest->wanted) == 0)
                return each;
    for (size_t i = 0; i < count_of(tables); i++)
        for (const primitive *each = tables[i]; each->name; each++)
            suggestion_offer(nearest, each->name);
    return NULL;
}

static bool has_arity(compiler *self, const char *name, uint32_t count, uint32_t fewest,
                      uint32_t most) {
    if (count >= fewest && count <= most)
        return true;
    uint32_t bound = count < fewest ? fewest : most;
    return compiler_fail(self, "'%s' takes %s%u argument%s, and has %u; %s", name,
                         fewest == most   ? ""
                         : count < fewest ? "at least "
                                          : "at most ",
                         bound, plural(bound), count,
                         count < fewest ? "add what is missing" : "remove the rest");
}

static uint32_t argument_count(const form *call) {
    return call->count ? call->count - 1 : 0;
}

/* `coming` is about how many instructions are to be added at once. */
static bool is_within_limits(compiler *self, const binding *names, size_t coming) {
    if (self->depth > MOST_DEPTH)
        compiler_fail(self,
                      "calls nest over %d deep here; a script cannot call itself, so carry "
                      "state with rep",
                      MOST_DEPTH);
    else if (names && names->count > MOST_NAMES)
        compiler_fail(self, "over %d names are in use here; move some into a def of their own",
                      MOST_NAMES);
    else if (self->expansions > MOST_EXPANSIONS || self->made.count + coming > MOST_INSTRUCTIONS)
        compiler_fail(self,
                      "with its calls written out, this script has over %d parts; name what "
                      "it repeats with let",
                      MOST_EXPANSIONS);
    else
        return !self->has_given_up;
    self->has_given_up = true;
    return false;
}

static const value *call_primitive(compiler *self, const primitive *called, const form *call,
                                   const binding *names) {
    uint32_t count = argument_count(call);
    if (!has_arity(self, called->name, count, called->fewest, called->most))
        return NULL;
    if (called->special)
        return called->special(self, called, call, names);
    const value **given = arena_new(&self->scratch, const value *, count);
    bool knows_all = true;
    size_t widest = 0;
    for (uint32_t at = 0; at < count; at++) {
        knows_all &= (given[at] = expand(self, call->items[at + 1], names)) != NULL;
        if (given[at] && given[at]->numbers > widest)
            widest = given[at]->numbers;
    }
    return knows_all && is_within_limits(self, names, widest * count)
               ? called->function(self, called, given, count)
               : NULL;
}

static const value *call_definition(compiler *self, const proto_definition *called,
                                    const form *call, const binding *names) {
    const form *parameters = called->source->items[DEFINITION_PARAMETERS];
    bool is_macro = form_has_head(called->source, "macro");
    const binding *inner = NULL;
    if (!has_arity(self, called->name, argument_count(call), called->required, parameters->count))
        return NULL;
    for (uint32_t at = 0; at < parameters->count; at++) {
        bool is_given = at < argument_count(call);
        binding made = {parameter_name(parameters->items[at]), .is_text = is_macro,
                        .text = is_given ? call->items[at + 1] : parameters->items[at]->items[1],
                        .text_names = is_given ? names : NULL, .outer = inner};
        if (!is_macro) {
            made.known = expand(self, made.text, made.text_names);
            made.text = NULL;
        }
        inner = binding_keep(self, made);
    }
    const char *stock = self->library->stock_file;
    if (called->source->place.file == stock && call->place.file != stock)
        self->stock_call = called->name;
    return expand_body(self, called->source, DEFINITION_BODY, inner);
}

static const value *fail_unknown(compiler *self, suggestion *nearest, const binding *names) {
    for (; names; names = names->outer)
        suggestion_offer(nearest, names->name);
    library_offer_names(self->library, nearest);
    return compiler_fail(self, "'%s' is not defined; %s", nearest->wanted,
                         suggestion_advice(nearest, "define it with def or let"));
}

/* A name alone calls what takes no arguments, as `ongoing` does. */
static const value *expand_call(compiler *self, const form *name, const form *call,
                                const binding *names) {
    const proto_definition *defined = library_find(self->library, name);
    if (defined)
        return call_definition(self, defined, call, names);
    suggestion nearest = {.wanted = name->text};
    const primitive *built_in = primitive_named(&nearest);
    return built_in ? call_primitive(self, built_in, call, names)
                    : fail_unknown(self, &nearest, names);
}

static const value *expand_name(compiler *self, const form *name, const binding *names) {
    const binding *found = names;
    while (found && strcmp(found->name, name->text) != 0)
        found = found->outer;
    if (!found)
        return expand_call(self, name, name, names);
    if (found->text)
        return expand(self, found->text, found->text_names);
    const uint32_t *columns = found->known ? value_columns(self, found->known) : NULL;
    for (uint32_t at = 0; columns && at < found->known->numbers; at++) {
        uint32_t home = self->made.items[columns[at]].out;
        if (home && (!self->in_hood || self->in_hood->number != home))
            return compiler_fail(self,
                                 "'%s' has a value for each neighbour of another hood; work "
                                 "it out again here",
                                 name->text);
    }
    return found->known;
}

static const value *expand_form(compiler *self, const form *source, const binding *names) {
    if (form_is_number(source))
        return value_of_number(self, form_number(source));
    if (source->type == FORM_SYMBOL)
        return expand_name(self, source, names);
    if (*form_head(source))
        return expand_call(self, source->items[0], source, names);
    if (source->type == FORM_VARIABLE)
        return compiler_fail(self, "a name in a script has no ?; write '%s'", source->text);
    return compiler_fail(self, "this is no value; write a number, a name or (NAME argument...)");
}

const value *expand(compiler *self, const form *source, const binding *names) {
    source_place blame = self->blame;
    const char *stock_call = self->stock_call;
    if (source->place.file != self->library->stock_file) {
        self->blame = source->place;
        self->stock_call = NULL;
    }
    self->depth++;
    self->expansions++;
    const value *result =
        is_within_limits(self, names, 0) ? expand_form(self, source, names) : NULL;
    self->depth--;
    self->blame = blame;
    self->stock_call = stock_call;
    return result;
}

const value *expand_body(compiler *self, const form *source, uint32_t from, const binding *names) {
    const value *last = NULL;
    form_each_from (each, source, from)
        last = expand(self, each, names);
    return last;
}
