#include "agents/brain/language/warnings.h"

#include <ctype.h>

#include "agents/brain/language/lookalikes.h"
#include "agents/brain/language/relations.h"
#include "agents/brain/language/unknown_names.h"

enum { LETTERS_FOR_TWO_SLIPS = 10 };

bool is_likely_slip(const suggestion *nearest) {
    const char *wanted = nearest->wanted, *best = nearest->best;
    if (!best || tolower((unsigned char)*wanted) != tolower((unsigned char)*best) ||
        nearest->distance > (strlen(wanted) < LETTERS_FOR_TWO_SLIPS ? 1U : 2U))
        return false;
    size_t same = 0;
    while (wanted[same] == best[same])
        same++;
    bool is_lettered = same && wanted[same - 1] == '-' && strlen(wanted) == same + 1;
    return !is_lettered && !isdigit((unsigned char)wanted[same]) &&
           !isdigit((unsigned char)best[same]);
}

bool is_only_perceived(const loader *load, const relation *belief) {
    return !belief->is_public && !load->reads_text && !load->program->is_plain &&
           !map_find_named(&load->relations_asserted, belief->name);
}

/* After a mistake, not every assert and adopt has been seen. */
static bool is_sound(const loader *load) {
    return !load->found->errors && !load->book->has_errors;
}

static void check_never_asserted(loader *load, const ordered_pattern *pattern) {
    suggestion nearest = {.wanted = form_head(pattern->source)};
    if (map_find_named(&load->relations_asserted, nearest.wanted) ||
        (load->reads_text && isalpha((unsigned char)*nearest.wanted)))
        return;
    if (pattern->if_misplaced) {
        warn_at(load, pattern->source->place, "%s", pattern->if_misplaced);
    } else if (is_sound(load)) {
        offer_each(load, &nearest, &load->relations_asserted);
        offer_relations(load, &nearest);
        if (is_likely_slip(&nearest))
            warn_at(load, pattern->source->place, "nothing asserts a fact '%s'; %s", nearest.wanted,
                    suggestion_advice(&nearest, ""));
    }
}

/* A scenario may add traits freely, so only one that is never read and nearly another is refused.
 */
static void check_trait(loader *load, const placed_text *name) {
    const trait_table *traits = &load->book->traits;
    suggestion nearest = {.wanted = name->text};
    if (traits->items[traits_find(traits, name->text)].is_declared ||
        map_find_named(&load->traits_read, name->text))
        return;
    vec_each (each, traits)
        if (each->is_declared)
            suggestion_offer(&nearest, each->name);
    if (nearest.best)
        mistake_at(load->found, name->place, "no rule file declares or reads a trait '%s'; %s",
                   name->text, suggestion_advice(&nearest, ""));
}

static bool starts_itself(const goal_type *type) {
    return type->is_at_start || type->triggers.count;
}

static bool is_used(const loader *load, const goal_type *type) {
    return starts_itself(type) || type->is_public || map_find_named(&load->goals_used, type->name);
}

/* A plan's `for` declares a goal, so a slip there leaves the real goal without that plan. Adds the
 * real goal's name to `meant`. */
static void check_purpose(loader *load, const goal_type *type, map *meant) {
    suggestion nearest = {.wanted = type->name};
    if (type->is_declared || is_used(load, type) || load->reads_text)
        return;
    offer_each(load, &nearest, &load->program->goals_by_name);
    if (!is_likely_slip(&nearest))
        return;
    const goal_type *other = map_find_named(&load->program->goals_by_name, nearest.best);
    if (other->arity != type->arity || !is_used(load, other))
        return;
    warn_at(load, type->place, "nothing adopts goal '%s'; %s", type->name,
            suggestion_advice(&nearest, ""));
    loader_remember(load, meant, other->name);
}

static void check_has_plan(loader *load, const goal_type *type, const map *meant) {
    if (!type->plans.count && !type->achieved && starts_itself(type) &&
        !map_find_named(meant, type->name))
        warn_at(load, type->place, "no plan is for goal '%s'; write a defplan for it", type->name);
}

static bool adopts_nothing(const loader *load) {
    vec_each (type, &load->program->goals)
        if (starts_itself(*type) || (*type)->is_public)
            return false;
    return !load->adopts && !load->reads_text;
}

/* The first goal that has a plan of the author's and that no step pursues, or NULL. */
static const goal_type *first_idle_goal(const loader *load) {
    vec_each (item, &load->book->constructs) {
        if ((*item)->kind != CONSTRUCT_PLAN || (*item)->is_builtin)
            continue;
        const form *purpose = (*item)->source->items[(*item)->body]->items[1];
        const goal_type *type = map_find_named(&load->program->goals_by_name, form_head(purpose));
        if (!is_used(load, type))
            return type;
    }
    return NULL;
}

/* Kinds often share a file whose plans only some of them use, so this is for a lone kind.
 * Nor is it for a kind under test, whose goals the other tests may adopt. */
static void check_something_starts(loader *load) {
    if (load->book->cast->kind_count > 1 || load->book->cast->kinds->more_constructs ||
        !adopts_nothing(load))
        return;
    const goal_type *root = first_idle_goal(load);
    if (!root)
        return;
    const char *advice = "give its defgoal a when, or list it under goals: in a scenario";
    if (!root->arity)
        advice = root->is_declared
                     ? "add (at-start) or a when to its defgoal"
                     : arena_format(&load->scratch, "add (defgoal %s () (at-start))", root->name);
    warn_at(load, root->place, "nothing adopts goal '%s', so no plan will run; %s", root->name,
            advice);
}

static void check_goals(loader *load) {
    map meant = {0};
    vec_each (type, &load->program->goals)
        check_purpose(load, *type, &meant);
    vec_each (type, &load->program->goals)
        check_has_plan(load, *type, &meant);
    map_free(&meant);
    check_something_starts(load);
}

static bool is_in_builtin(const file_source *files, source_place place) {
    for (size_t i = 0; place.file && i < files->builtin_count; i++)
        if (strcmp(place.file, files->builtins[i].path) == 0)
            return true;
    return false;
}

static void blame_replacement(loader *load, const map *definitions, const char *message) {
    const file_source *files = &load->book->cast->files;
    const definition *each;
    map_each (each, definitions) {
        if (each->first->is_builtin || !strstr(message, each->name))
            continue;
        for (size_t i = 0; i < files->builtin_count; i++)
            if (text_defines(files->builtins[i].source, "(def", each->name))
                warn_at(load, each->first->source->place,
                        "this replaces the '%s' of %s, and does not fit its uses; rename it",
                        each->name, files->builtins[i].name);
    }
}

/* An author who has taken a name of a stereotype's would otherwise see only that file's lines. */
static void explain_replacements(loader *load) {
    for (uint32_t at = 0, count = load->found->all.count; at < count; at++) {
        mistake one = load->found->all.items[at];
        if (!is_in_builtin(&load->book->cast->files, one.place))
            continue;
        blame_replacement(load, &load->book->templates, one.message);
        blame_replacement(load, &load->book->functions, one.message);
    }
}

void warn_of_likely_slips(loader *load) {
    const kind_def *kind = load->book->kind;
    for (uint32_t i = 0; i < kind->dna_count; i++)
        check_trait(load, &kind->dna[i].name);
    if (load->program->is_plain)
        return;
    vec_each (pattern, &load->ordered_patterns)
        check_never_asserted(load, pattern);
    if (!is_sound(load)) {
        explain_replacements(load);
        return;
    }
    check_goals(load);
    warn_of_lookalikes(load);
}
