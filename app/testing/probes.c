/* A test's actions and conditions become rules and goals of its NPC. So they mean what they do in a
 * rule file, and their mistakes are reported in the same words, at their own lines. */
#include "app/testing/script.h"

typedef struct {
    arena *store;
    VEC(form *) constructs;
    variable_names carried; /* into any of them */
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

/* A value travels in a multislot, since it may be a multifield. */
static void write_inputs(const variable_names *inputs, text *slots, text *bindings) {
    vec_each (name, inputs) {
        text_format(slots, " (" PROBE_PREFIX "%s $?" PROBE_PREFIX "%s)", *name, *name);
        text_format(bindings,
                    " (bind ?%s (if (= (length$ ?" PROBE_PREFIX "%s) 1) then (nth$ 1 ?" PROBE_PREFIX
                    "%s) else ?" PROBE_PREFIX "%s))",
                    *name, *name, *name, *name);
    }
}

static void add_probe(probing *self, const test_script *script, uint32_t number) {
    const test_step *step = &script->steps.items[number];
    form *source = (form *)step->source;
    variable_names inputs = {0}, outputs = {0};
    text slots = {0}, bindings = {0}, parameters = {0};
    script_inputs(script, number, &inputs);
    script_inputs(script, number, &self->carried);
    script_outputs(script, number, &outputs);
    write_inputs(&inputs, &slots, &bindings);
    vec_each (name, &outputs)
        text_format(&parameters, " ?%s", *name);
    if (step->verb == TEST_ACT)
        add(self, source->place,
            arena_format(self->store,
                         "(defrule " PROBE_STEP "-%u (" PROBE_STEP " (n %u)%s) =>%s HERE)", number,
                         number, text_string(&slots), text_string(&bindings)),
            &source, 1);
    else
        add(self, source->place,
            arena_format(self->store,
                         "(defgoal " PROBE_GOAL "%u (%s) (when (" PROBE_WATCH
                         " (n %u)%s)%s HERE) (key) (background))",
                         number, text_string(&parameters), number, text_string(&slots),
                         text_string(&bindings)),
            source->items[1]->items + 1, source->items[1]->count - 1);
    vec_free(&inputs);
    vec_free(&outputs);
    text_free(&slots);
    text_free(&bindings);
    text_free(&parameters);
}

static void declare_prompts(probing *self, source_place place) {
    text slots = {0};
    vec_each (name, &self->carried)
        text_format(&slots, " (multislot " PROBE_PREFIX "%s)", *name);
    add(self, place,
        arena_format(self->store, "(defevent " PROBE_STEP " (slot n)%s)", text_string(&slots)),
        NULL, 0);
    add(self, place,
        arena_format(self->store, "(defbelief " PROBE_WATCH " (slot n)%s)", text_string(&slots)),
        NULL, 0);
    text_free(&slots);
}

const form *script_probes(const test_script *self, arena *store) {
    probing made = {.store = store};
    for (uint32_t at = 0; at < self->steps.count; at++) {
        const test_step *step = &self->steps.items[at];
        if (step->verb == TEST_ACT || (step->watched && step->watched->event == EVENT_RULE_FIRED))
            add_probe(&made, self, at);
        else if (step->watched)
            add_name_check(&made, step, at);
    }
    if (made.constructs.count)
        declare_prompts(&made, self->place);
    const form *all = list_of(store, self->place, made.constructs.items, made.constructs.count);
    vec_free(&made.constructs);
    vec_free(&made.carried);
    return all;
}
