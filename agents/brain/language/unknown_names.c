#include "agents/brain/language/unknown_names.h"

#include "agents/brain/language/emitter.h"
#include "agents/brain/language/fuzzy.h"

enum { MOST_OFFERS = 200000 };

void offer_each(loader *load, suggestion *nearest, const map *known) {
    const char *const *name;
    if (load->offers_made >= MOST_OFFERS)
        return;
    map_each (name, known) {
        suggestion_offer(nearest, *name);
        load->offers_made++;
    }
}

void offer_relations(loader *load, suggestion *nearest) {
    offer_each(load, nearest, &load->book->templates);
    offer_each(load, nearest, &load->program->queries);
}

/* NULL unless a file that ships with Wits defines the name after that `opening`. */
static const char *advise_use(scope *names, const char *opening, const char *name) {
    const file_source *files = &names->load->book->cast->files;
    for (size_t i = 0; i < files->builtin_count; i++)
        if (text_defines(files->builtins[i].source, opening, name))
            return arena_format(scope_scratch(names), "it comes with %s, so add (use %s)",
                                files->builtins[i].name, files->builtins[i].name);
    return NULL;
}

/* The construct still counts as faulty. */
static bool is_held_back(scope *names, const char *name) {
    bool is_held = gaps_may_hold(&names->load->book->gaps, name);
    names->load->found->errors += is_held;
    return is_held;
}

static void refuse_term(scope *names, const form *source, const char *what, const map *known,
                        const char *certain, const char *otherwise) {
    suggestion nearest = {.wanted = form_head(source)};
    offer_each(names->load, &nearest, known);
    if (source->type == FORM_SYMBOL)
        scope_error(names, source, "the %s needs its own parentheses; write (%s)", what,
                    source->text);
    else if (!*nearest.wanted)
        scope_error(names, source, "this must name the %s; write (NAME argument...)", what);
    else if (!is_held_back(names, nearest.wanted))
        scope_error(names, source, "there is no %s '%s'; %s", what, nearest.wanted,
                    certain ? certain : suggestion_advice(&nearest, otherwise));
}

void refuse_unknown_goal(scope *names, const form *source) {
    const program *loaded = names->load->program;
    const char *name = form_head(source);
    const char *otherwise = rulebook_find(&loaded->book->templates, name)
                                ? "it is a belief, so assert or tell it"
                                : "write a defplan for it, or declare it with defgoal";
    refuse_term(names, source, "goal", &loaded->goals_by_name,
                map_find_named(&loaded->actions, name) ? "it is an action, so use (do ...)"
                                                       : advise_use(names, "(defgoal", name),
                otherwise);
}

void refuse_unknown_action(scope *names, const form *source) {
    const program *loaded = names->load->program;
    const char *name = form_head(source);
    refuse_term(names, source, "action", &loaded->actions,
                map_find_named(&loaded->goals_by_name, name)
                    ? "it is a goal, so use (achieve ...)"
                    : advise_use(names, "(defaction", name),
                "declare it with defaction");
}

void refuse_unknown_belief(scope *names, const form *source) {
    suggestion nearest = {.wanted = form_head(source)};
    if (is_held_back(names, nearest.wanted))
        return;
    const char *certain = advise_use(names, "(defbelief", nearest.wanted);
    certain = certain ? certain : advise_use(names, "(defevent", nearest.wanted);
    offer_relations(names->load, &nearest);
    scope_suspect(names, source, "there is no belief, event or template '%s'; %s", nearest.wanted,
                  certain ? certain
                          : suggestion_advice(&nearest, "declare it and its slots with defbelief"));
}

void refuse_unknown_name(scope *names, const form *where, const char *what, const char *name,
                         const map *known, const char *opening) {
    suggestion nearest = {.wanted = name};
    if (is_held_back(names, name))
        return;
    const char *certain = advise_use(names, opening, name);
    const char *otherwise = arena_format(scope_scratch(names), "declare it with %s", opening + 1);
    offer_each(names->load, &nearest, known);
    scope_error(names, where, "there is no %s '%s'; %s", what, name,
                certain ? certain : suggestion_advice(&nearest, otherwise));
}

void refuse_unknown_trait(scope *names, const form *name) {
    suggestion nearest = {.wanted = name->text};
    if (!is_held_back(names, name->text))
        scope_error(names, name, "there is no trait '%s'; %s", name->text,
                    traits_advise(&names->load->book->traits, &nearest));
}

void refuse_unknown_global(scope *names, const form *use) {
    suggestion nearest = {.wanted = use->text};
    const char *advice = "define it with defglobal";
    if (is_held_back(names, use->text))
        return;
    offer_each(names->load, &nearest, &names->load->book->globals);
    if (nearest.best)
        advice = arena_format(scope_scratch(names), "did you mean '?*%s*'?", nearest.best);
    scope_suspect(names, use, "there is no global ?*%s*; %s", use->text, advice);
}

typedef struct {
    const char *name, *advice;
    meant_arguments arguments;
} habit;

/* From other languages, and from later versions of CLIPS. */
static const habit habits[] = {
    {"print", "write (printout t ...)", MEANT_EXPRESSIONS},
    {"println", "write (printout t ... crlf)", MEANT_EXPRESSIONS},
    {"sleep", "write (wait SECONDS)", MEANT_EXPRESSIONS},
    {"==", "write = for numbers, or eq for any values", MEANT_EXPRESSIONS},
    {"set", "write (bind ?name VALUE)", MEANT_PATTERNS},
    {"setq", "write (bind ?name VALUE)", MEANT_PATTERNS},
    {"let", "write (bind ?name VALUE)", MEANT_PATTERNS},
    {"test", "it belongs among conditions, so write its expression alone", MEANT_EXPRESSIONS},
    {"exists", "it belongs among conditions, so write (holds ...)", MEANT_PATTERNS},
    {"then", "it takes no parentheses, as in (if TEST then STEP...)", MEANT_STEPS},
    {"else", "it takes no parentheses, as in (if TEST then STEP... else STEP...)", MEANT_STEPS},
};

static const char *advise_term(const program *loaded, const char *name) {
    if (map_find_named(&loaded->goals_by_name, name))
        return "it is a goal, so put it inside (achieve ...) or (adopt ...)";
    return map_find_named(&loaded->actions, name) ? "it is an action, so put it inside (do ...)"
                                                  : NULL;
}

bool refuse_term_as_call(scope *names, const form *call) {
    const char *advice = advise_term(names->load->program, form_head(call));
    if (advice)
        scope_error(names, call, "there is no function '%s'; %s", form_head(call), advice);
    return advice != NULL;
}

/* What the name is, if it is not a function; the advice is NULL if it is nothing at all. */
static habit identify(scope *names, const char *name) {
    const program *loaded = names->load->program;
    if (advise_term(loaded, name))
        return (habit){name, advise_term(loaded, name), MEANT_EXPRESSIONS};
    if (map_find_named(&loaded->queries, name))
        return (habit){name, "it is a query, so put it inside (holds ...)", MEANT_PATTERNS};
    if (rulebook_find(&loaded->book->templates, name) ||
        map_find_named(&loaded->relations_by_name, name))
        return (habit){name, "it is a belief, so put it inside (assert ...) or (holds ...)",
                       MEANT_PATTERNS};
    for (size_t i = 0; i < count_of(habits); i++)
        if (strcmp(name, habits[i].name) == 0)
            return habits[i];
    return (habit){name, advise_use(names, "(deffunction", name), MEANT_EXPRESSIONS};
}

static void offer_functions(loader *load, suggestion *nearest) {
    for (struct FunctionDefinition *each = GetFunctionList(load->engine->env); each;
         each = each->next)
        if (ValueToString(each->callFunctionName)[0] != '%')
            suggestion_offer(nearest, ValueToString(each->callFunctionName));
    offer_each(load, nearest, &load->book->functions);
    offer_wits_names(nearest);
}

static meant_arguments arguments_of(scope *names, const char *name) {
    const struct FunctionDefinition *stock = FindFunction(names->load->engine->env, name);
    if (holds_steps(name))
        return MEANT_STEPS;
    bool is_special =
        (stock && stock->parser) || is_wits_step(names, name) || fuzzy_function_named(names, name);
    return is_special && strcmp(name, "wait") != 0 ? MEANT_PATTERNS : MEANT_EXPRESSIONS;
}

meant_arguments refuse_unknown_function(scope *names, const form *call) {
    suggestion nearest = {.wanted = form_head(call)};
    habit meant = identify(names, nearest.wanted);
    if (!meant.advice) {
        offer_functions(names->load, &nearest);
        meant.advice = suggestion_advice(&nearest, "define it with deffunction");
        meant.arguments = nearest.best ? arguments_of(names, nearest.best) : MEANT_EXPRESSIONS;
        if (is_held_back(names, nearest.wanted))
            return MEANT_PATTERNS;
    }
    scope_suspect(names, call, "there is no function '%s'; %s", nearest.wanted, meant.advice);
    return meant.arguments;
}
