/* The NPC runs only while a step waits or expects, and stops after the round that meets an
 * expectation. */
#include "app/testing/trial.h"

enum { MOST_ROUNDS = 1000000 };

typedef struct {
    uint32_t step;
    uint32_t next; /* the first entry of the diary that it has not seen */
} vigil;

typedef struct {
    staging set;
    node *home;
    diary seen;
    uint32_t step;   /* the one at hand */
    uint32_t cursor; /* an expectation looks at the diary from here */
    VEC(vigil) bans;
    event_mask awaited;
    unifier values; /* of the variables that have been bound */
    text *failure;
} trial;

static const test_step *step_at(const trial *self, uint32_t number) {
    return &self->set.def->script->steps.items[number];
}

static void begin_failure(trial *self, source_place place, const char *what) {
    text_format(self->failure, "%s:%u:%u: %s\n", place.file, place.line, place.column, what);
    node_stop(self->home);
}

static void fail_check(trial *self, uint32_t number, const char *what) {
    const test_step *step = step_at(self, number);
    begin_failure(self, step->source->place, what);
    text_add(self->failure, step->verb == TEST_FORBID ? "  expected: no " : "  expected: ");
    form_write(step->source->items[1], self->failure);
    if (step->seconds >= 0)
        text_format(self->failure, " %s %g s", step->verb == TEST_FORBID ? "for" : "within",
                    step->seconds);
    vec_each (binding, &self->values) {
        if (!form_has_variable(step->source, term_text(binding->variable)))
            continue;
        text_format(self->failure, ", with ?%s = ", term_text(binding->variable));
        term_write(binding->value, self->failure);
    }
    text_add(self->failure, "\n");
}

static void note_event(void *context, const event *happened) {
    trial *self = context;
    if (happened->kind == EVENT_PLAN_CHOSEN)
        coverage_reach(self->set.def->plans, happened->place);
    if (happened->kind == EVENT_ERROR && !self->failure->length) {
        begin_failure(self, happened->place.file ? happened->place : self->set.def->script->place,
                      "a run-time error");
        text_format(self->failure, "  actual:   %g s: %s: %s\n", game_time_seconds(happened->time),
                    happened->who, happened->what);
    }
    if (diary_add(&self->seen, happened) &&
        self->awaited & EVENT_BIT(vec_last(&self->seen.entries).happened.kind))
        node_stop(self->home);
}

static void limit_rounds(void *context) {
    trial *self = context;
    if (!self->failure->length && node_count(self->home).rounds > MOST_ROUNDS)
        begin_failure(self, step_at(self, self->step)->source->place,
                      "the test has run a million rounds; look for a loop that never waits");
}

/* Leaves `next` at the match. */
static bool sees(trial *self, vigil *watch) {
    for (; watch->next < self->seen.entries.count; watch->next++)
        if (diary_matches(&self->seen, watch->next, self->set.terms[watch->step].pattern))
            return true;
    return false;
}

static void enforce_bans(trial *self) {
    vec_each (ban, &self->bans) {
        if (self->failure->length || !sees(self, ban))
            continue;
        fail_check(self, ban->step, "what was forbidden happened");
        diary_write_actual(&self->seen, ban->next, self->failure);
    }
}

/* True if `expected`, which may be NULL, is met. */
static bool let_pass(trial *self, double seconds, vigil *expected) {
    game_time until = game_time_after(node_now(self->home), seconds);
    for (bool is_over = false;;) {
        enforce_bans(self);
        if (expected && sees(self, expected))
            return true;
        if (is_over || self->failure->length)
            return false;
        game_time due = doubles_respond(self->set.troupe);
        is_over =
            node_run(self->home, game_time_earlier(due, until)) == NODE_TIME_UP && due > until;
    }
}

static vigil begin_check(trial *self) {
    const term *watch = self->set.terms[self->step].content;
    self->awaited |= EVENT_BIT(step_at(self, self->step)->watched->event);
    if (watch)
        doubles_perceive(self->set.troupe, watch);
    return (vigil){self->step, self->cursor};
}

static void expect(trial *self, const test_step *step) {
    vigil wanted = begin_check(self);
    bool is_state = step->watched->event == EVENT_RULE_FIRED;
    if (let_pass(self, step->seconds, &wanted)) {
        self->cursor = is_state ? self->cursor : wanted.next + 1;
        vec_each (binding, &self->seen.bound)
            vec_push(&self->values, *binding);
    } else if (!self->failure->length) {
        fail_check(self, self->step, "what was expected did not happen");
        diary_write_near_misses(&self->seen, is_state ? 0 : self->cursor, step->source->items[1],
                                self->failure);
    }
}

static void forbid(trial *self, const test_step *step) {
    vigil ban = begin_check(self);
    vec_push(&self->bans, ban);
    if (step->seconds < 0)
        return;
    let_pass(self, step->seconds, NULL);
    self->bans.count--;
}

/* NULL stays NULL. */
static const term *with_values(trial *self, const term *written) {
    term_builder out = {0};
    if (!written || !self->values.count)
        return written;
    unify_substitute(written, &self->values, &out);
    return term_builder_finish(&out, &self->set.store);
}

static void take_step(trial *self) {
    const test_step *step = step_at(self, self->step);
    step_terms *terms = &self->set.terms[self->step];
    terms->pattern = with_values(self, terms->pattern);
    terms->content = with_values(self, terms->content);
    switch (step->verb) {
    case TEST_ACT:
    case TEST_PERCEIVE:
        self->cursor = self->seen.entries.count;
        doubles_perceive(self->set.troupe, terms->content);
        break;
    case TEST_RECEIVE:
        self->cursor = self->seen.entries.count;
        doubles_send(self->set.troupe, step->source->items[1]->text, terms->act, terms->content);
        break;
    case TEST_ON:
        doubles_script(self->set.troupe, terms->pattern, terms->content);
        break;
    case TEST_EXPECT:
        expect(self, step);
        break;
    case TEST_FORBID:
        forbid(self, step);
        break;
    case TEST_DETAIL:
        self->cursor = self->seen.entries.count;
        doubles_set_detail(self->set.troupe, (int)step->source->items[1]->integer);
        break;
    case TEST_APPROVE:
    case TEST_DENY:
        doubles_rule(self->set.troupe, terms->pattern, step->verb == TEST_APPROVE);
        break;
    case TEST_WAIT:
        let_pass(self, step->seconds, NULL);
        break;
    }
}

static void note_plan(void *context, const char *name, source_place place, bool is_builtin) {
    if (!is_builtin)
        coverage_add(context, name, place);
}

static void play(trial *self) {
    const trial_def *def = self->set.def;
    self->home = simulation_node(self->set.world);
    self->seen = (diary){.npc = self->set.npc, .phrases = &self->set.phrases};
    brains_each_plan(simulation_brains(self->set.world), self->set.kind->name.text, note_plan,
                     def->plans);
    node_keep_open(self->home, true);
    node_listen(self->home, EVENT_ALL, note_event, self);
    node_hook(self->home, NODE_SETTLED, limit_rounds, self);
    for (uint32_t at = 0; at < def->script->steps.count && !self->failure->length; at++) {
        self->step = at;
        take_step(self);
    }
    let_pass(self, 0, NULL);
    if (self->failure->length)
        diary_write_decisions(&self->seen, self->failure);
    diary_free(&self->seen);
    vec_free(&self->bans);
    vec_free(&self->values);
}

void trial_run(const trial_def *def, text *failure, mistakes *found) {
    trial self = {.set.def = def, .failure = failure};
    mistakes own = {0};
    if (staging_open(&self.set, &own))
        play(&self);
    vec_each (each, &own.all)
        if (each->level == MISTAKE_ERROR || !strstr(each->message, PROBE_PREFIX))
            mistakes_add(found, each->level, each->place, "%s", each->message);
    staging_close(&self.set);
    mistakes_free(&own);
}
