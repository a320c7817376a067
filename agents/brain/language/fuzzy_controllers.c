/* Compiles a defcontroller. */
#include <math.h>

#include "agents/brain/language/fuzzy.h"
#include "agents/brain/language/options.h"

typedef struct {
    const char *name;
    const fuzzy_variable *variable; /* NULL after a mistake */
} input;

typedef struct {
    const construct *item;
    fuzzy_controller *made;
    arena *store;
    input inputs[FUZZY_MOST_INPUTS];
    const fuzzy_variable *output;
    VEC(fuzzy_clause) clauses;
    VEC(fuzzy_rule) rules;
    fuzzy_phrase conclusions[FUZZY_MOST_CONCLUSIONS];
    const form *first_uses[FUZZY_MOST_CONCLUSIONS];
} draft;

static const char *const defuzzifiers[] = {
    [FUZZY_CENTROID] = "centroid",
    [FUZZY_BISECTOR] = "bisector",
    [FUZZY_MEAN_OF_MAXIMUM] = "mean-of-maximum",
    [FUZZY_SMALLEST_OF_MAXIMUM] = "smallest-of-maximum",
    [FUZZY_LARGEST_OF_MAXIMUM] = "largest-of-maximum",
};

static const char *const operators[] = {"min-max", "product"};

static const input *input_named(const draft *self, const char *name) {
    for (const input *each = self->inputs; each < self->inputs + self->made->input_count; each++)
        if (strcmp(each->name, name) == 0)
            return each;
    return NULL;
}

/* ?name, or (?name VARIABLE). */
static void read_input(scope *names, draft *self, const form *source) {
    const form *name = source->count ? source->items[0] : source;
    const form *measure = source->count ? source->items[source->count - 1] : source;
    bool is_good = name->type == FORM_VARIABLE &&
                   (source == name || (source->count == 2 && measure->type == FORM_SYMBOL));
    if (!is_good)
        scope_error(names, source, "an input is ?VARIABLE or (?name VARIABLE); write ?%s",
                    name->type == FORM_SYMBOL || form_is_variable(name) ? name->text : "name");
    else if (input_named(self, name->text))
        scope_error(names, name, "there are two inputs ?%s; rename one, as in (?other %s)",
                    name->text, measure->text);
    const fuzzy_variable *found =
        is_good ? fuzzy_variable_named(names, measure, measure->text) : NULL;
    if (found)
        self->made->inputs[self->made->input_count] = found->range;
    self->inputs[self->made->input_count++] = (input){name->text, found};
}

static void refuse_input(scope *names, const draft *self, const form *name) {
    suggestion nearest = {.wanted = name->text};
    for (uint32_t i = 0; i < self->made->input_count; i++)
        suggestion_offer(&nearest, self->inputs[i].name);
    scope_error(names, name, "'%s' has no input ?%s; %s", self->item->name, name->text,
                nearest.best
                    ? arena_format(scope_scratch(names), "did you mean '?%s'?", nearest.best)
                    : "add it to the list after the controller's name");
}

static bool is_same_phrase(fuzzy_phrase left, fuzzy_phrase right) {
    return left.set == right.set && left.hedges == right.hedges;
}

static uint32_t read_clause(scope *names, draft *self, const form *source) {
    const input *about = input_named(self, source->items[0]->text);
    if (!about)
        refuse_input(names, self, source->items[0]);
    if (!about || !about->variable)
        return 0;
    fuzzy_clause clause = {(uint32_t)(about - self->inputs),
                           fuzzy_phrase_read(names, about->variable, source, 1, source->count)};
    vec_each (known, &self->clauses)
        if (known->input == clause.input && is_same_phrase(known->phrase, clause.phrase))
            return (uint32_t)(known - self->clauses.items);
    if (self->clauses.count == FUZZY_MOST_CLAUSES)
        scope_error(names, self->item->source,
                    "'%s' tests over %d different things; split it into several controllers",
                    self->item->name, FUZZY_MOST_CLAUSES);
    else
        vec_push(&self->clauses, clause);
    return self->clauses.count - 1;
}

static fuzzy_condition read_condition(scope *names, draft *self, const form *source);

static fuzzy_condition read_group(scope *names, draft *self, const form *source, uint32_t end) {
    fuzzy_condition *parts = arena_new(self->store, fuzzy_condition, end - 1);
    for (uint32_t at = 1; at < end; at++)
        parts[at - 1] = read_condition(names, self, source->items[at]);
    return (fuzzy_condition){.kind = form_has_head(source, "or")    ? FUZZY_ANY
                                     : form_has_head(source, "not") ? FUZZY_NOT_ALL
                                                                    : FUZZY_ALL,
                             .part_count = end - 1,
                             .parts = parts};
}

static fuzzy_condition read_condition(scope *names, draft *self, const form *source) {
    bool is_not = form_has_head(source, "not");
    if (source->count && source->items[0]->type == FORM_VARIABLE)
        return (fuzzy_condition){FUZZY_CLAUSE, .clause = read_clause(names, self, source)};
    if (is_not || form_has_head(source, "and") || form_has_head(source, "or")) {
        has_arguments(names, source, 1, is_not ? 1 : ANY_NUMBER,
                      is_not ? "(not CONDITION)" : "conditions inside it");
        return read_group(names, self, source, source->count);
    }
    if (*form_head(source) && input_named(self, form_head(source)))
        scope_error(names, source, "an input begins with ?; write ?%s", form_head(source));
    else
        scope_error(names, source,
                    "this is no fuzzy condition; write (?input HEDGE... SET), or (and ...), "
                    "(or ...) or (not ...) around such");
    return (fuzzy_condition){0};
}

static uint32_t read_conclusion(scope *names, draft *self, const form *rule, uint32_t from,
                                uint32_t to) {
    uint32_t *count = &self->made->conclusion_count;
    if (from < to && rule->items[from]->type == FORM_LIST) {
        scope_error(names, rule->items[from],
                    "a rule ends in a set of '%s'; write its name alone, after any hedges",
                    self->output->name);
        return 0;
    }
    fuzzy_phrase phrase = fuzzy_phrase_read(names, self->output, rule, from, to);
    for (uint32_t i = 0; i < *count; i++)
        if (is_same_phrase(self->conclusions[i], phrase))
            return i;
    if (*count == FUZZY_MOST_CONCLUSIONS) {
        scope_error(names, self->item->source, "'%s' has over %d different conclusions; merge some",
                    self->item->name, FUZZY_MOST_CONCLUSIONS);
        return 0;
    }
    self->conclusions[*count] = phrase;
    self->first_uses[*count] = rule->items[to - 1];
    return (*count)++;
}

static double read_weight(scope *names, const form *rule, uint32_t at) {
    double weight = 1;
    if (at == rule->count)
        return weight;
    if (!form_is_symbol(rule->items[at], ":weight") || at + 2 != rule->count)
        scope_error(names, rule->items[at],
                    "only a weight can follow the set; write :weight and a number from 0 to 1");
    else if (fuzzy_number_read(names, rule->items[at + 1], &weight) && (weight < 0 || weight > 1))
        scope_error(names, rule->items[at + 1], "a weight cannot be %g; keep it from 0 to 1",
                    weight);
    return weight;
}

static void read_rule(scope *names, const form *rule, void *target) {
    draft *self = target;
    uint32_t arrow = form_find_symbol(rule, 1, "=>"), end = arrow + 1;
    if (arrow == rule->count) {
        scope_error(names, rule, "this rule has no =>; write (rule CONDITION... => SET)");
        return;
    }
    while (end < rule->count && rule->items[end]->text[0] != ':' &&
           (end == arrow + 1 || rule->items[end]->type == FORM_SYMBOL))
        end++;
    fuzzy_rule made = {read_group(names, self, rule, arrow), read_weight(names, rule, end),
                       self->output ? read_conclusion(names, self, rule, arrow + 1, end) : 0};
    vec_push(&self->rules, made);
}

static void read_output(scope *names, const form *option, void *target) {
    const form *name = option->items[1];
    ((draft *)target)->output =
        fuzzy_variable_named(names, name, form_text(scope_scratch(names), name));
}

static uint32_t read_choice(scope *names, const form *option, const char *const *choices,
                            uint32_t count) {
    const form *given = option->items[1];
    suggestion nearest = {.wanted = given->text};
    const char *all = "write one of";
    for (uint32_t i = 0; i < count; i++) {
        if (form_is_symbol(given, choices[i]))
            return i;
        suggestion_offer(&nearest, choices[i]);
        all = arena_format(scope_scratch(names), "%s%s %s", all, i ? "," : "", choices[i]);
    }
    scope_error(names, given, "%s cannot be '%s'; %s", form_head(option),
                form_text(scope_scratch(names), given), suggestion_advice(&nearest, all));
    return 0;
}

static void read_defuzzifier(scope *names, const form *option, void *target) {
    ((draft *)target)->made->defuzzifier =
        (fuzzy_defuzzifier)read_choice(names, option, defuzzifiers, count_of(defuzzifiers));
}

static void read_operators(scope *names, const form *option, void *target) {
    ((draft *)target)->made->multiplies =
        read_choice(names, option, operators, count_of(operators)) == 1;
}

static void read_default(scope *names, const form *option, void *target) {
    fuzzy_number_read(names, option->items[1], &((draft *)target)->made->otherwise);
}

/* The output comes before the rules, which name its sets. */
static const option_type options[] = {
    {"output", 1, 1, "(output VARIABLE)", read_output, false},
    {"rule", 0, ANY_NUMBER, "(rule CONDITION... => SET)", read_rule, true},
    {"default", 1, 1, "(default NUMBER)", read_default, false},
    {"defuzzify", 1, 1, "(defuzzify centroid)", read_defuzzifier, false},
    {"operators", 1, 1, "(operators product)", read_operators, false},
    {0},
};

static void assume_output(scope *names, draft *self) {
    const construct *item = self->item;
    form_each_from (option, item->source, item->body + 1) {
        const option_type *meant = option_meant(options, form_head(option));
        if (meant && meant->apply == read_output)
            return;
    }
    self->output = fuzzy_variable_named(names, item->source->items[1], item->name);
}

static void lay_out(scope *names, draft *self) {
    fuzzy_controller *made = self->made;
    fuzzy_range range = self->output->range;
    made->outline =
        fuzzy_outline_build(self->conclusions, made->conclusion_count, range, self->store);
    if (!made->outline)
        scope_error(names, self->item->source,
                    "the sets of '%s' bend and cross too often; use fewer or simpler ones",
                    self->output->name);
    for (uint32_t i = 0; made->outline && i < made->conclusion_count; i++)
        if (!fuzzy_outline_shows(made->outline, i))
            scope_error(names, self->first_uses[i],
                        "'%s' has no area from %g to %g, so this rule can have no effect; widen "
                        "the set or the range of '%s'",
                        self->first_uses[i]->text, range.low, range.high, self->output->name);
    if (isnan(made->otherwise))
        made->otherwise = (range.low + range.high) / 2;
    made->clause_count = self->clauses.count;
    made->clauses =
        arena_copy(self->store, self->clauses.items, self->clauses.count * sizeof(fuzzy_clause));
    made->rule_count = self->rules.count;
    made->rules =
        arena_copy(self->store, self->rules.items, self->rules.count * sizeof(fuzzy_rule));
}

static const form *list_sources(const draft *self) {
    list_form all = list_form_begin(self->store, self->item->source);
    list_form_add(&all, self->item->source);
    list_form_add(&all, self->output->source);
    for (uint32_t i = 0; i < self->made->input_count; i++)
        list_form_add(&all, self->inputs[i].variable->source);
    return all.made;
}

static bool has_sound_variables(const draft *self) {
    for (uint32_t i = 0; i < self->made->input_count; i++)
        if (!self->inputs[i].variable || self->inputs[i].variable->is_faulty)
            return false;
    return self->output && !self->output->is_faulty;
}

named_controller *fuzzy_controller_compile(scope *names, const construct *item, arena *store) {
    uint32_t errors = names->load->found->errors;
    named_controller *made = arena_new(store, named_controller, 1);
    made->function = (native){item->name, run_controller, "0*", false};
    const form *parameters = parameters_of(names->load, item, options);
    if (parameters && parameters->count > FUZZY_MOST_INPUTS)
        scope_error(names, parameters,
                    "there are over %d inputs here; feed one controller to another",
                    FUZZY_MOST_INPUTS);
    if (errors != names->load->found->errors || !parameters)
        return made;
    made->parameters = parameters;
    made->arithmetic = (fuzzy_controller){.otherwise = NAN};
    draft self = {item, &made->arithmetic, .store = store};
    form_each (each, parameters)
        read_input(names, &self, each);
    assume_output(names, &self);
    options_apply(names, item, item->body + 1, options, &self);
    if (errors == names->load->found->errors && !self.rules.count)
        scope_error(names, item->source, "'%s' has no rules; add (rule CONDITION... => SET)",
                    item->name);
    if (errors == names->load->found->errors && has_sound_variables(&self)) {
        lay_out(names, &self);
        made->sources = list_sources(&self);
    }
    vec_free(&self.clauses);
    vec_free(&self.rules);
    return made;
}
