#include "agents/brain/language/options.h"

#include "agents/brain/clips/complaints.h"
#include "agents/brain/clips/parse.h"
#include "agents/brain/language/expressions.h"

enum { SHORTEST_STEM = 4 };

/* Words that other languages use for our options. */
static const struct {
    const char *theirs, *ours;
} synonyms[] = {
    {"priority", "desirability"},
    {"salience", "desirability"},
    {"utility", "desirability"},
    {"timeout", "deadline"},
    {"deadline", "timeout"},
    {"until", "achieved"},
    {"if", "when"},
    {"while", "during"},
    {"ttl", "forget-after"},
    {"lifetime", "forget-after"},
    {"expires", "forget-after"},
    {"unique", "key"},
};

const option_type *option_named(const option_type *table, const char *name) {
    while (table->name && strcmp(table->name, name) != 0)
        table++;
    return table->name ? table : NULL;
}

const option_type *option_meant(const option_type *table, const char *name) {
    suggestion nearest = {.wanted = name};
    const option_type *meant = option_named(table, name);
    for (size_t i = 0; !meant && i < count_of(synonyms); i++)
        if (strcmp(name, synonyms[i].theirs) == 0)
            meant = option_named(table, synonyms[i].ours);
    for (const option_type *type = table; !meant && type->name; type++) {
        suggestion_offer(&nearest, type->name);
        if (strlen(name) >= SHORTEST_STEM && strncmp(name, type->name, strlen(name)) == 0)
            meant = type;
    }
    return meant || !nearest.best ? meant : option_named(table, nearest.best);
}

static const char *list_options(scope *names, const option_type *table) {
    const char *all = "its options are";
    for (const option_type *type = table; type->name; type++)
        if (*type->usage)
            all = arena_format(scope_scratch(names), "%s%s %s", all, type == table ? "" : ",",
                               type->name);
    return all;
}

static const char *advise_option(scope *names, const form *option, const char *name,
                                 const option_type *table) {
    arena *store = scope_scratch(names);
    const option_type *meant = option_meant(table, name);
    if (meant && strcmp(name, "priority") == 0)
        return "did you mean 'desirability' or 'layer'?";
    if (meant)
        return arena_format(store, "did you mean '%s'?", meant->name);
    if (option->count <= 1 && option_named(table, "slot"))
        return arena_format(store, "for a slot, write (slot %s)", name);
    return list_options(names, table);
}

static void check_known(scope *names, const construct *item, const form *option,
                        const option_type *table) {
    const char *name = option->type == FORM_SYMBOL ? option->text : form_head(option);
    const option_type *type = option_named(table, name);
    if (!*name)
        scope_error(names, option, "an option is a list, as in (name ...); %s",
                    list_options(names, table));
    else if (!type)
        scope_error(names, option, "%s has no option '%s'; %s", form_head(item->source), name,
                    advise_option(names, option, name, table));
    else if (option->type == FORM_SYMBOL)
        scope_error(names, option, "%s needs parentheses; write %s", name,
                    *type->usage ? type->usage : "(slot NAME)");
}

bool has_arguments(scope *names, const form *source, uint32_t fewest, uint32_t most,
                   const char *usage) {
    uint32_t given = source->count - 1;
    if (given >= fewest && (given <= most || most == ANY_NUMBER))
        return true;
    text problem = {0};
    const char *bound = given < fewest ? "at least " : "at most ";
    complaint_write_count(&problem, form_head(source), fewest == most ? "" : bound,
                          given < fewest ? fewest : most, given);
    scope_error(names, source, "%s; write %s", problem.chars, usage);
    text_free(&problem);
    return false;
}

void options_apply(scope *names, const construct *item, uint32_t from, const option_type *table,
                   void *target) {
    form_each_from (option, item->source, from)
        check_known(names, item, option, table);
    for (const option_type *type = table; type->name; type++) {
        uint32_t seen = 0;
        form_each_from (option, item->source, from) {
            if (!form_has_head(option, type->name))
                continue;
            if (seen++ && !type->may_repeat)
                scope_error(names, option, "%s is given twice; keep one", type->name);
            else if (has_arguments(names, option, type->fewest, type->most, type->usage) &&
                     type->apply)
                type->apply(names, option, target);
        }
    }
}

/* Names that lack their ? pass too, unless they read as an option: parameters_bind reports them. */
static bool is_parameter_list(const form *source, const option_type *options) {
    if (!options || !*form_head(source))
        return source->type == FORM_LIST;
    form_each (item, source)
        if (item->type != FORM_SYMBOL && !form_is_variable(item))
            return false;
    return !option_meant(options, form_head(source));
}

const form *parameters_of(loader *load, const construct *item, const option_type *options) {
    const form *source = item->source;
    const form *found = item->body < source->count ? source->items[item->body] : source;
    if (found != source && found->type == FORM_LIST && found->count > MOST_PARAMETERS)
        load_error(load, found, "there are over %d parameters here; pass a multifield",
                   MOST_PARAMETERS);
    else if (found != source && is_parameter_list(found, options))
        return found;
    else
        load_error(load, found,
                   "the parameters must follow the name; write (%s %s (?a ?b) ...), or () for none",
                   form_head(source), item->name);
    return NULL;
}

const parameter *parameters_compile(scope *names, const form *source, uint32_t from) {
    parameter *all = arena_new(&names->load->program->store, parameter, source->count);
    form_each_from (item, source, from) {
        parameter *made = &all[item_at - from];
        made->variable =
            form_is_variable(item) ? (int32_t)scope_bind(names, item->text) : NO_VARIABLE;
        if (form_is_constant(item))
            made->constant = parse_constant(names->load->engine, item);
        else if (!form_is_variable(item) && item->type != FORM_WILDCARD)
            scope_error(names, item,
                        "only variables and constants can stand here; use a variable, and test it "
                        "in a condition");
    }
    return all;
}

void parameters_bind(scope *names, const form *source) {
    form_each (item, source) {
        if (!form_is_variable(item))
            scope_error(names, item, "a parameter begins with ?; write ?%s",
                        item->type == FORM_SYMBOL ? item->text : "name");
        else if (scope_is_bound(names, item->text))
            scope_error(names, item, "there are two parameters ?%s; rename one", item->text);
        scope_add(names, item->text);
    }
}

uint8_t read_detail_level(scope *names, const form *option) {
    const form *level = option->items[1];
    if (level->type == FORM_INTEGER && level->integer >= 0 && level->integer <= FULL_DETAIL)
        return (uint8_t)level->integer;
    scope_error(names, level, "this is no level of detail; write 0 (far), 1 or 2 (near)");
    return 0;
}

const expr *compile_seconds(scope *names, const form *source) {
    if (form_is_constant(source) && !form_is_number(source))
        scope_error(names, source, "%s is not a number; write the seconds alone, as in 5 or 0.5",
                    form_text(scope_scratch(names), source));
    else if (form_is_number(source) && form_number(source) < 0)
        scope_error(names, source, "a time cannot be negative; write 0 or more seconds");
    return compile_expression(names, source);
}
