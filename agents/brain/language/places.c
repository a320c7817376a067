#include "agents/brain/language/places.h"

#include "agents/brain/clips/joins.h"
#include "agents/brain/language/forms.h"
#include "agents/brain/language/rule_shapes.h"

typedef struct {
    const void *thing;
    source_place place;
    const form *rule; /* its text, if it is one */
} placed;

/* One of the lists of a construct. */
typedef struct {
    const form *source;
    uint32_t index; /* in the order of the text */
    uint32_t end;   /* the index after the last list inside it */
} listed_form;
typedef VEC(listed_form) listed_forms;

typedef struct {
    uint32_t from, to, cursor;
    source_place place;
} stretch;

static uint64_t hash_of(const void *thing) {
    return hash_mix(0, (uintptr_t)thing);
}

static placed *find(const program *self, const void *thing) {
    placed *known;
    map_each_match (known, &self->places, hash_of(thing))
        if (known->thing == thing)
            break;
    return known;
}

void places_note(program *self, const void *thing, source_place place) {
    placed *known = find(self, thing);
    if (!known) {
        known = arena_new(&self->store, placed, 1);
        map_add(&self->places, hash_of(thing), known);
    }
    *known = (placed){thing, place, NULL};
}

void places_note_rule(program *self, const struct defrule *rule, const form *source) {
    places_note(self, rule, source->place);
    find(self, rule)->rule = source;
}

source_place places_find(const program *self, const void *thing, source_place otherwise) {
    const placed *known = find(self, thing);
    return known ? known->place : otherwise;
}

static void list_forms(const form *source, listed_forms *all) {
    if (source->type != FORM_LIST)
        return;
    uint32_t index = all->count;
    vec_push(all, (listed_form){source, index, 0});
    form_each (item, source)
        list_forms(item, all);
    all->items[index].end = all->count;
}

static int compare_to(const listed_form *one, const char *head, uint32_t index) {
    int order = strcmp(form_head(one->source), head);
    return order ? order : (one->index > index) - (one->index < index);
}

static int by_head(const void *left, const void *right) {
    const listed_form *other = right;
    return compare_to(left, form_head(other->source), other->index);
}

/* The first with that head whose index is at least `from`, and below `to`. */
static const listed_form *find_between(const listed_forms *sorted, const char *head, uint32_t from,
                                       uint32_t to) {
    uint32_t low = 0;
    for (uint32_t high = sorted->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (compare_to(&sorted->items[middle], head, from) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low < sorted->count && compare_to(&sorted->items[low], head, to) < 0
               ? &sorted->items[low]
               : NULL;
}

/* CLIPS keeps calls in the order of the text, except among a fact's slots: hence the wrap. */
static const listed_form *find_call(const listed_forms *all, const stretch *within,
                                    const char *name) {
    if (!*name || strcmp(name, "progn") == 0)
        return NULL;
    const listed_form *ahead = find_between(all, name, within->cursor, within->to);
    return ahead ? ahead : find_between(all, name, within->from, within->cursor);
}

static void pair_calls(program *self, const expr *first, const listed_forms *all, stretch *within) {
    for (const expr *node = first; node; node = node->nextArg) {
        if (node->type <= STRING && !node->argList)
            continue;
        const listed_form *call = find_call(all, within, call_name(node));
        if (!call) {
            places_note(self, node, within->place);
            pair_calls(self, node->argList, all, within);
            continue;
        }
        within->cursor = call->end;
        places_note(self, node, call->source->place);
        pair_calls(self, node->argList, all,
                   &(stretch){call->index + 1, call->end, call->index + 1, call->source->place});
    }
}

void places_note_calls(program *self, const expr *compiled, const form *source, uint32_t from) {
    listed_forms all = {0};
    if (from == 0)
        list_forms(source, &all);
    else
        form_each_from (item, source, from)
            list_forms(item, &all);
    vec_sort(&all, by_head);
    pair_calls(self, compiled, &all, &(stretch){0, all.count, 0, source->place});
    vec_free(&all);
}

typedef VEC(source_place) place_list;

static void list_calls(const form *parent, const char *name, bool is_pattern, place_list *all) {
    form_each_from (item, parent, 1) {
        const form *before = parent->items[item_at - 1];
        bool is_call = !is_pattern || form_is_symbol(before, ":") || form_is_symbol(before, "=");
        if (is_call && form_has_head(item, name))
            vec_push(all, item->place);
        list_calls(item, name, !is_call, all);
    }
}

/* CLIPS orders the tests of one pattern in its own way, so several share the pattern's place. */
static void list_calls_in_conditions(const form *parent, uint32_t to, const char *name,
                                     place_list *all) {
    for (uint32_t at = 1; at < to; at++) {
        const form *item = parent->items[at];
        uint32_t first = all->count;
        bool is_pattern = condition_is_pattern(item);
        if (is_pattern || form_has_head(item, "test"))
            list_calls(item, name, is_pattern, all);
        else
            list_calls_in_conditions(item, item->count, name, all);
        for (uint32_t i = first; is_pattern && all->count > first + 1 && i < all->count; i++)
            all->items[i] = item->place;
    }
}

/* Rules share their tests, so these have no places of their own, and are looked for when one fails.
 * Where the rule's text and its tests do not pair up, the place is the rule's. */
static source_place place_in_rule(const program *self, const placed *rule) {
    const expr *culprit = self->engine.culprit;
    if (!culprit || !*call_name(culprit) || !rule->rule)
        return rule->place;
    place_list calls = {0};
    call_rank rank = joins_rank_culprit(&self->engine, rule->thing);
    list_calls_in_conditions(rule->rule, form_find_symbol(rule->rule, 1, "=>"), call_name(culprit),
                             &calls);
    source_place place =
        rank.count && rank.count == calls.count ? calls.items[rank.index] : rule->place;
    vec_free(&calls);
    return place;
}

source_place places_of_halt(const program *self, source_place otherwise) {
    text name = {0};
    const placed *rule = engine_halted_in_rule(&self->engine, &name)
                             ? find(self, EnvFindDefrule(self->engine.env, text_string(&name)))
                             : NULL;
    text_free(&name);
    return rule ? place_in_rule(self, rule) : places_find(self, self->engine.culprit, otherwise);
}
