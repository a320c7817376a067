/* A test's actions and conditions become rules of its NPC. So they mean what they do in a rule
 * file, and their mistakes are reported in the same words, at their own lines. */
#include "app/testing/script.h"

typedef struct {
    arena *store;
    VEC(form *) constructs;
} probing;

static form *list_of(arena *store, source_place place, form *const *items, uint32_t count) {
    form *made = arena_new(store, form, 1);
    *made = (form){.type = FORM_LIST, .count = count, .text = "", .place = place};
    made->items = arena_copy(store, (const void *)items, count * sizeof(form *));
    return made;
}

static form *read_one(arena *store, source_place place, const char *source) {
    mistakes none = {0};
    form *made = reader_read(source, strlen(source), place, store, &none)->items[0];
    mistakes_free(&none);
    return made;
}

/* Puts `count` forms in the place of the symbol HERE. */
static form *filled(arena *store, const form *blank, form *const *items, uint32_t count) {
    VEC(form *) all = {0};
    form_each (item, blank) {
        for (uint32_t at = 0; form_is_symbol(item, "HERE") && at < count; at++)
            vec_push(&all, items[at]);
        if (!form_is_symbol(item, "HERE"))
            vec_push(&all, item->count ? filled(store, item, items, count) : (form *)item);
    }
    form *made = list_of(store, blank->place, all.items, all.count);
    vec_free(&all);
    return made;
}

static void add(probing *self, source_place place, const char *source, form *const *items,
                uint32_t count) {
    form *made = filled(self->store, read_one(self->store, place, source), items, count);
    vec_push(&self->constructs, made);
}

/* With a wildcard for each argument. */
static form *any_such_goal(arena *store, const form *goal) {
    form *made = list_of(store, goal->place, goal->items, goal->count);
    for (uint32_t at = 1; at < goal->count; at++)
        made->items[at] = read_one(store, goal->items[at]->place, "?");
    return made;
}

/* A rule that never fires, so that a misspelt goal or belief cannot make a forbid pass. */
static void add_name_check(probing *self, const test_step *step, uint32_t number) {
    const form *watched = step->source->items[1];
    event_kind kind = step->watched->event;
    bool is_goal =
        kind == EVENT_GOAL_ADOPTED || kind == EVENT_GOAL_SUCCEEDED || kind == EVENT_GOAL_FAILED;
    if (watched->count < 2 || !watched->items[1]->count || (!is_goal && kind != EVENT_BELIEF_ADDED))
        return;
    form *named = is_goal ? any_such_goal(self->store, watched->items[1]) : watched->items[1];
    add(self, watched->place,
        arena_format(self->store,
                     "(defrule " PROBE_PREFIX "names-%u (" PROBE_STEP " (n never)) => (%s HERE))",
                     number, is_goal ? "abandon" : "holds"),
        &named, 1);
}

static void add_step(probing *self, const test_step *step, uint32_t number) {
    form *source = (form *)step->source;
    if (step->verb == TEST_ACT)
        add(self, source->place,
            arena_format(self->store, "(defrule " PROBE_STEP "-%u (" PROBE_STEP " (n %u)) => HERE)",
                         number, number),
            &source, 1);
    else if (step->watched && step->watched->event == EVENT_RULE_FIRED)
        add(self, source->place,
            arena_format(self->store,
                         "(defrule " PROBE_RULE " (declare (salience -10000)) (" PROBE_WATCH
                         " (n %u)) HERE =>)",
                         number, number),
            source->items[1]->items + 1, source->items[1]->count - 1);
    else if (step->watched)
        add_name_check(self, step, number);
}

const form *script_probes(const test_script *self, arena *store) {
    probing made = {.store = store};
    for (uint32_t at = 0; at < self->steps.count; at++)
        add_step(&made, &self->steps.items[at], at);
    if (made.constructs.count) {
        add(&made, self->place, "(defevent " PROBE_STEP " (slot n))", NULL, 0);
        add(&made, self->place, "(defbelief " PROBE_WATCH " (slot n))", NULL, 0);
    }
    const form *all = list_of(store, self->place, made.constructs.items, made.constructs.count);
    vec_free(&made.constructs);
    return all;
}
