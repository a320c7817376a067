#include "app/testing/script.h"

enum { USUAL_PATIENCE_SECONDS = 60 };

static const observation_kind observations[] = {
    {"action", EVENT_ACTION_STARTED, 1, "(action (NAME argument...))"},
    {"cancel", EVENT_ACTION_CANCELLED, 1, "(cancel ACTION-NAME)"},
    {"message", EVENT_MESSAGE, 3, "(message TO PERFORMATIVE CONTENT)"},
    {"belief", EVENT_BELIEF_ADDED, 1, "(belief (NAME (slot value)...))"},
    {"holds", EVENT_RULE_FIRED, UINT32_MAX, "(holds CONDITION...)"},
    {"goal", EVENT_GOAL_ADOPTED, 1, "(goal (NAME argument...))"},
    {"success", EVENT_GOAL_SUCCEEDED, 1, "(success (GOAL argument...))"},
    {"failure", EVENT_GOAL_FAILED, 2, "(failure (GOAL argument...) REASON)"},
    {"plan", EVENT_PLAN_CHOSEN, 1, "(plan NAME)"},
    {"print", EVENT_PRINT, 1, "(print \"TEXT\")"},
    {"score", EVENT_SCORE, 2, "(score NAME AMOUNT)"},
};

const observation_kind *observation_named(const char *name) {
    for (size_t at = 0; at < count_of(observations); at++)
        if (strcmp(observations[at].name, name) == 0)
            return &observations[at];
    return NULL;
}

const observation_kind *observation_of(event_kind kind) {
    for (size_t at = 0; at < count_of(observations); at++)
        if (observations[at].event == kind)
            return &observations[at];
    return NULL;
}

acl_performative script_performative(const form *name, mistakes *found) {
    suggestion nearest = {.wanted = name->text};
    for (acl_performative act = 0; act < ACL_PERFORMATIVE_COUNT; act++) {
        if (form_is_symbol(name, acl_performative_name(act)))
            return act;
        suggestion_offer(&nearest, acl_performative_name(act));
    }
    mistake_at(found, name->place, "'%s' is not a performative; %s", name->text,
               suggestion_advice(&nearest, "write inform, request or another of FIPA's"));
    return ACL_PERFORMATIVE_COUNT;
}

static bool misshapen(const form *source, const char *usage, mistakes *found) {
    mistake_at(found, source->place, "this %s is malformed; write %s", form_head(source), usage);
    return false;
}

static bool read_number(const form *source, double *out) {
    *out = form_number(source);
    return form_is_number(source);
}

static bool read_seconds(const form *source, double *out) {
    return read_number(source, out) && *out >= 0 && *out <= 1e9;
}

static bool is_open(const form *part) {
    return part->type == FORM_WILDCARD || part->type == FORM_VARIABLE;
}

static bool suits_as_first_part(const form *part, event_kind kind) {
    if (kind == EVENT_RULE_FIRED || is_open(part))
        return true;
    if (kind == EVENT_PRINT)
        return part->type == FORM_STRING;
    bool is_name = kind == EVENT_ACTION_CANCELLED || kind == EVENT_MESSAGE ||
                   kind == EVENT_PLAN_CHOSEN || kind == EVENT_SCORE;
    return is_name ? part->type == FORM_SYMBOL : *form_head(part) != '\0';
}

static const char *advise_observation(const form *source) {
    if (form_has_head(source, "not"))
        return "write (forbid WHAT), or (expect (holds (not PATTERN)))";
    return "put a fact inside (belief ...) or (holds ...) and an action inside (action ...), or "
           "write "
           "cancel, message, goal, success, failure, plan, print or score";
}

static const observation_kind *read_observation(const form *source, mistakes *found) {
    const observation_kind *kind = observation_named(form_head(source));
    if (!kind) {
        suggestion nearest = {.wanted = form_head(source)};
        for (size_t at = 0; at < count_of(observations); at++)
            suggestion_offer(&nearest, observations[at].name);
        mistake_at(found, source->place, "a test cannot watch for this; %s",
                   suggestion_advice(&nearest, advise_observation(source)));
        return NULL;
    }
    if (source->count - 1 > kind->most_parts ||
        (source->count > 1 ? !suits_as_first_part(source->items[1], kind->event)
                           : kind->event == EVENT_RULE_FIRED))
        misshapen(source, kind->usage, found);
    else if (kind->event == EVENT_MESSAGE && source->count > 2 && !is_open(source->items[2]))
        script_performative(source->items[2], found);
    return kind;
}

/* (VERB OBSERVATION [KEYWORD SECONDS]) */
static void read_check(test_step *step, const char *keyword, const char *usage, mistakes *found) {
    const form *source = step->source;
    if (source->count > 1)
        step->watched = read_observation(source->items[1], found);
    if (source->count != 2 && (source->count != 4 || !form_is_symbol(source->items[2], keyword) ||
                               !read_seconds(source->items[3], &step->seconds)))
        misshapen(source, usage, found);
}

static void read_expect(test_step *step, mistakes *found) {
    step->seconds = USUAL_PATIENCE_SECONDS;
    read_check(step, ":within", "(expect WHAT [:within SECONDS])", found);
}

static void read_forbid(test_step *step, mistakes *found) {
    step->seconds = -1;
    read_check(step, ":for", "(forbid WHAT [:for SECONDS])", found);
}

static void read_wait(test_step *step, mistakes *found) {
    if (step->source->count != 2 || !read_seconds(step->source->items[1], &step->seconds))
        misshapen(step->source, "(wait SECONDS), with a number", found);
}

static void read_detail(test_step *step, mistakes *found) {
    const form *level = step->source->count == 2 ? step->source->items[1] : step->source;
    if (level->type != FORM_INTEGER || level->integer < 0 || level->integer > FULL_DETAIL)
        misshapen(step->source, "(detail LEVEL), with 0, 1 or 2", found);
}

static void read_verdict(test_step *step, mistakes *found) {
    const form *source = step->source;
    if (source->count != 2 || !suits_as_first_part(source->items[1], EVENT_ACTION_STARTED))
        misshapen(source, "the action after it, as (NAME argument...), or ? for any", found);
}

static void read_perceive(test_step *step, mistakes *found) {
    bool is_fine = step->source->count > 1;
    form_each_from (fact, step->source, 1)
        is_fine &= form_has_head(fact, "not") ? fact->count == 2 && *form_head(fact->items[1])
                                              : *form_head(fact) != '\0';
    if (!is_fine)
        misshapen(step->source, "(perceive FACT...), with (not FACT) for one that has gone", found);
}

static void read_receive(test_step *step, mistakes *found) {
    const form *source = step->source;
    if (source->count < 3 || source->count > 4 || source->items[1]->type != FORM_SYMBOL)
        misshapen(source, "(receive FROM PERFORMATIVE [CONTENT])", found);
    else
        script_performative(source->items[2], found);
}

static void read_reaction(const form *source, bool is_to_action, mistakes *found) {
    test_step part = {.source = source};
    bool is_result = form_has_head(source, "fail") || form_has_head(source, "return");
    if (form_has_head(source, "wait"))
        read_wait(&part, found);
    else if (form_has_head(source, "perceive"))
        read_perceive(&part, found);
    else if (!is_to_action && form_has_head(source, "reply") && source->count >= 2 &&
             source->count <= 3)
        script_performative(source->items[1], found);
    else if (!is_to_action || !is_result || source->count != 2 ||
             (form_has_head(source, "fail") && source->items[1]->type != FORM_SYMBOL))
        mistake_at(found, source->place,
                   "this is no response; write (wait SECONDS), (perceive FACT...), %s",
                   is_to_action ? "(return VALUE) or (fail REASON)"
                                : "or (reply PERFORMATIVE [CONTENT])");
}

static void read_on(test_step *step, mistakes *found) {
    const form *source = step->source, *cue = source->count > 1 ? source->items[1] : source;
    bool is_action = form_has_head(cue, "action");
    if (!is_action &&
        (!form_has_head(cue, "message") || cue->count < 2 || cue->items[1]->type != FORM_SYMBOL)) {
        misshapen(source, "(on (action ...) RESPONSE...) or (on (message NAME ...) RESPONSE...)",
                  found);
        return;
    }
    step->watched = read_observation(cue, found);
    form_each_from (reaction, source, 2)
        read_reaction(reaction, is_action, found);
}

static void read_step(test_script *self, const form *source, mistakes *found) {
    static const struct {
        const char *name;
        void (*read)(test_step *step, mistakes *found);
    } verbs[] = {
        [TEST_PERCEIVE] = {"perceive", read_perceive},
        [TEST_RECEIVE] = {"receive", read_receive},
        [TEST_ON] = {"on", read_on},
        [TEST_EXPECT] = {"expect", read_expect},
        [TEST_FORBID] = {"forbid", read_forbid},
        [TEST_WAIT] = {"wait", read_wait},
        [TEST_DETAIL] = {"detail", read_detail},
        [TEST_APPROVE] = {"approve", read_verdict},
        [TEST_DENY] = {"deny", read_verdict},
    };
    test_step step = {TEST_ACT, source, NULL, 0};
    suggestion nearest = {.wanted = form_head(source)};
    for (size_t verb = TEST_PERCEIVE; verb < count_of(verbs); verb++) {
        suggestion_offer(&nearest, verbs[verb].name);
        if (form_has_head(source, verbs[verb].name)) {
            step.verb = (test_verb)verb;
            verbs[verb].read(&step, found);
        }
    }
    bool is_slip = source->count > 1 && observation_named(form_head(source->items[1]));
    if (step.verb == TEST_ACT && (!*form_head(source) || (nearest.best && is_slip)))
        mistake_at(found, source->place, "this is no step of a test; %s",
                   suggestion_advice(&nearest, "write one such as (expect ...) or (assert ...)"));
    vec_push(&self->steps, step);
}

static bool read_option(test_script *self, const form *source, mistakes *found) {
    double value;
    if (form_has_head(source, "dna")) {
        if (source->count == 3 && source->items[1]->type == FORM_SYMBOL &&
            read_number(source->items[2], &value))
            vec_push(&self->dna,
                     (trait_def){{source->items[1]->text, source->items[1]->place}, value, value});
        else
            misshapen(source, "(dna TRAIT NUMBER)", found);
    } else if (form_has_head(source, "kind")) {
        if (source->count == 2 && source->items[1]->type == FORM_SYMBOL)
            self->kind = source->items[1];
        else
            misshapen(source, "(kind NAME)", found);
    } else if (form_has_head(source, "scenario")) {
        self->has_whole_scenario = source->count == 1 || misshapen(source, "(scenario)", found);
    } else {
        return false;
    }
    if (self->steps.count)
        mistake_at(found, source->place, "this is set at birth; move it before the test's steps");
    return true;
}

void script_read(test_script *self, const form *source, mistakes *found) {
    uint32_t errors = found->errors;
    *self = (test_script){.name = "", .place = source->place};
    if (source->count < 2 || source->items[1]->type != FORM_SYMBOL) {
        mistake_at(found, source->place, "this deftest has no name; write (deftest NAME ...)");
        return;
    }
    self->name = source->items[1]->text;
    bool has_comment = source->count > 2 && source->items[2]->type == FORM_STRING;
    form_each_from (item, source, has_comment ? 3 : 2)
        if (!read_option(self, item, found))
            read_step(self, item, found);
    bool has_check = false;
    vec_each (step, &self->steps)
        has_check |= step->verb == TEST_EXPECT || step->verb == TEST_FORBID;
    if (!has_check && errors == found->errors)
        mistake_at(found, source->place, "'%s' checks nothing; add an expect or a forbid",
                   self->name);
}

void script_free(test_script *self) {
    vec_free(&self->dna);
    vec_free(&self->steps);
}
