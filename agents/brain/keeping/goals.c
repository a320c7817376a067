/* Goals, the matches that they were adopted for, and what their triggers remember. */
#include "agents/brain/keeping/packing.h"

#include "agents/brain/clips/garbage.h"
#include "agents/brain/mind/causes.h"
#include "agents/brain/mind/choice.h"
#include "agents/brain/mind/goal_lookup.h"

enum { FARTHEST_LAYER = 127 };

const char *const outcome_names[] = {
    [OUTCOME_OPEN] = "open",           [OUTCOME_INTERRUPTED] = "interrupted",
    [OUTCOME_SUCCEEDED] = "succeeded", [OUTCOME_FAILED] = "failed",
    [OUTCOME_DROPPED] = "dropped",     [OUTCOME_CANCELLED] = "cancelled",
};

static const plain_field goal_fields[] = {
    FIELD(goal, order, "order"),
    FIELD(goal, adoption_order, "adoption-order"),
    FIELD(goal, reason, "reason"),
    FIELD(goal, adopted, "adopted"),
    FIELD(goal, cool_at, "cool-at"),
    FIELD(goal, will_return, "will-return"),
    FIELD(goal, has_returned, "has-returned"),
    FIELD(goal, instant_repeats, "instant-repeats"),
    FIELD(goal, requester, "requester"),
    FIELD(goal, waiting_since, "waiting-since"),
    FIELD(goal, appeal, "appeal"),
    FIELD(goal, was_interrupted, "was-interrupted"),
    FIELD(goal, takes_no_focus, "takes-no-focus"),
    FIELD(goal, has_raised_layer, "has-raised-layer"),
    FIELD(goal, is_unstarted, "is-unstarted"),
    FIELD(goal, chosen_after, "chosen-after"),
    {0},
};

static void pack_trigger(packer *self, const trigger *named) {
    uint32_t number = 0;
    while (named->goal->triggers.items[number] != named)
        number++;
    record_put_text(self->out, "goal", named->goal->name);
    record_put_integer(self->out, "trigger", number);
}

/* NULL if the goal's triggers have changed. */
static const trigger *unpack_trigger(unpacker *self, const term *saved) {
    const char *name = record_text(self->in, saved, "goal");
    const goal_type *type = map_find_named(&self->mind->program->goals_by_name, name);
    uint32_t number = record_count(self->in, saved, "trigger");
    bool is_kept = type && number < type->triggers.count &&
                   revision_keeps(self->changes, PART_TRIGGERS, name, NULL);
    return is_kept ? type->triggers.items[number] : NULL;
}

static void pack_match(packer *self, const match *made) {
    record_open(self->out, NULL, "match");
    pack_trigger(self, made->trigger);
    pack_values(self, "values", made->values, made->trigger->goal->variable_count);
    record_open_list(self->out, "facts");
    for (uint32_t i = 0; i < made->trigger->conditions.pattern_count; i++)
        pack_value(self, NULL, datum_fact(made->facts[i]));
    record_close(self->out);
    record_put_flag(self->out, "is-gone", made->is_gone);
    record_close(self->out);
}

static match *unpack_match(unpacker *self, const term *saved) {
    const trigger *matched = unpack_trigger(self, saved);
    const term *facts = record_list(self->in, saved, "facts");
    if (!matched || facts->count != matched->conditions.pattern_count)
        return NULL;
    uint32_t count = matched->goal->variable_count, at = 0;
    search found = {self->mind, &matched->conditions, count,
                    .variables = memory_zeroed(count + 1, sizeof(datum)),
                    .matched = memory_zeroed(facts->count + 1, sizeof(fact *))};
    unpack_values(self, saved, "values", found.variables, count);
    term_each (each, facts) {
        datum address = unpack_value(self, each, NULL);
        found.matched[at++] = address.type == FACT_ADDRESS ? address.value : NULL;
    }
    match *made = match_create(matched, &found);
    made->signature = match_signature(&found);
    made->is_gone = record_flag(self->in, saved, "is-gone");
    datums_release(self->mind->engine, found.variables, count);
    free(found.variables);
    free((void *)found.matched);
    return made;
}

/* With a reference for the caller. */
static match *take_match(unpacker *self, const term *from, const char *key, const goal_type *type) {
    match *found = unpack_reference(self, from, key, &self->matches);
    if (!found || found->trigger->goal != type)
        return NULL;
    found->references++;
    return found;
}

static void pack_memory(packer *self, const trigger *tracked, const match_memory *memory) {
    const match *each;
    record_open(self->out, NULL, "memory");
    pack_trigger(self, tracked);
    record_put_integer(self->out, "sweep-at", memory->sweep_at);
    record_open_list(self->out, "matches");
    map_each (each, &memory->known)
        pack_reference(self, NULL, &self->matches, each);
    record_close(self->out);
    record_close(self->out);
}

/* After any change, a query may answer otherwise, so the trigger is searched afresh. */
static void unpack_memory(unpacker *self, const term *saved) {
    mind *owner = self->mind;
    const trigger *tracked = unpack_trigger(self, saved);
    if (!tracked || tracked->tracked < 0)
        return;
    if (!owner->tracked)
        owner->tracked = memory_zeroed(owner->program->tracked.count, sizeof *owner->tracked);
    match_memory *memory = &owner->tracked[tracked->tracked];
    memory->searches = self->changes->is_empty;
    memory->sweep_at = record_count(self->in, saved, "sweep-at");
    term_each (each, record_list(self->in, saved, "matches")) {
        match *known = take_match(self, each, NULL, tracked->goal);
        if (known)
            map_add(&memory->known, known->signature, known);
    }
}

static void pack_causes(packer *self, const goal *held) {
    pack_reference(self, "cause", &self->matches, held->cause);
    if (!held->later_matches.count)
        return;
    record_open_list(self->out, "later-matches");
    for (uint32_t i = held->later_taken; i < held->later_matches.count; i++)
        pack_reference(self, NULL, &self->matches, held->later_matches.items[i]);
    record_close(self->out);
}

static void unpack_causes(unpacker *self, const term *saved, goal *held) {
    held->cause = take_match(self, saved, "cause", held->type);
    if (!held->cause && record_optional_term(saved, "cause"))
        vec_push(&self->uncaused, held);
    term_each (each, record_list(self->in, saved, "later-matches")) {
        match *later = take_match(self, each, NULL, held->type);
        if (later)
            vec_push(&held->later_matches, later);
    }
}

static void pack_goal(packer *self, const goal *held) {
    record_writer *out = self->out;
    const goal_type *type = held->type;
    record_open(out, NULL, "goal");
    record_put_text(out, "name", type->name);
    pack_values(self, "arguments", held->variables, type->arity);
    pack_values(self, "variables", held->variables + type->arity,
                type->variable_count - type->arity);
    pack_reference(self, "serves", &self->goals, held->intention == held ? NULL : held->intention);
    record_put_text(out, "state", goal_state_names[held->state]);
    record_put_text(out, "verdict", outcome_names[held->verdict]);
    pack_fields(self, goal_fields, held);
    record_put_time(out, "due", held->due);
    record_put_integer(out, "layer", held->layer);
    record_put_flag(out, "holds-key", held->holds_key);
    record_put_flag(out, "is-replaced", type->is_keyed && !held->holds_key && !held->is_filed);
    pack_causes(self, held);
    pack_timer(self, "timer", &held->timer);
    pack_watch(self, &held->watch);
    if (held->in_queue.position) {
        record_put_flag(out, "is-queued", true);
        record_put_real(out, "merit", choice_merit(held));
    }
    if (held->in_runnable.position) {
        record_open(out, "runs-in", "pass");
        record_put_integer(out, "number", held->in_runnable.key);
        record_put_bits(out, "order", held->in_runnable.tie);
        record_close(out);
    }
    record_close(out);
}

static void file_goal(unpacker *self, const term *saved, goal *held) {
    if (!revision_keeps(self->changes, "defgoal", held->type->name, NULL)) {
        goal_file(self->mind, held);
        return;
    }
    if (held->type->is_keyed && record_flag(self->in, saved, "holds-key"))
        goal_take_key(self->mind, held);
    if (!record_flag(self->in, saved, "is-replaced"))
        goal_file_arguments(self->mind, held);
}

static void place_goal(unpacker *self, const term *saved, goal *held) {
    mind *owner = self->mind;
    record_reader *in = self->in;
    const term *pass = record_optional_term(saved, "runs-in");
    if (held->state == GOAL_NEW)
        vec_push(&self->newcomers, held);
    if (record_flag(in, saved, "is-queued"))
        choice_place(owner, held, record_real(in, saved, "merit"));
    if (pass)
        heap_set(&owner->runnable, &held->in_runnable,
                 record_integer(in, pass, "number", -1, INT64_MAX / 2),
                 record_bits(in, pass, "order"));
}

const goal_type *unpack_goal_type(unpacker *self, const term *saved) {
    const goal_type *type =
        map_find_named(&self->mind->program->goals_by_name, record_text(self->in, saved, "name"));
    return type && type->arity == record_list(self->in, saved, "arguments")->count ? type : NULL;
}

static goal *unpack_goal(unpacker *self, const term *saved) {
    mind *owner = self->mind;
    record_reader *in = self->in;
    const goal_type *type = unpack_goal_type(self, saved);
    goal *intention = unpack_reference(self, saved, "serves", &self->goals);
    bool is_own = !record_optional_term(saved, "serves");
    goal_state state =
        record_choice(in, saved, "state", goal_state_names, count_of(goal_state_names));
    if (!type && is_own && state != GOAL_RESTING)
        note_undeclared(self, "goal", record_text(in, saved, "name"), "dropped");
    if (!type || (!is_own && !intention))
        return NULL;
    goal *held = goal_create(owner, type, NULL, 0, intention);
    unpack_values(self, saved, "arguments", held->variables, type->arity);
    if (revision_keeps(self->changes, PART_TRIGGERS, type->name, NULL))
        unpack_values(self, saved, "variables", held->variables + type->arity,
                      type->variable_count - type->arity);
    held->state = state;
    held->verdict = record_choice(in, saved, "verdict", outcome_names, count_of(outcome_names));
    unpack_fields(self, saved, goal_fields, held);
    held->due = record_time(in, saved, "due");
    held->layer = (int32_t)record_integer(in, saved, "layer", -FARTHEST_LAYER, FARTHEST_LAYER);
    if (intention)
        intention->resuming_subgoals += type->resumes;
    unpack_causes(self, saved, held);
    unpack_timer(self, saved, "timer", &held->timer,
                 state == GOAL_RESTING ? goal_end_rest : goal_miss_deadline);
    unpack_watch(self, saved, &held->watch, 0);
    place_goal(self, saved, held);
    return held;
}

static void pack_list(packer *self, const char *key, const list *members, size_t link_offset) {
    if (!members->first)
        return;
    record_open_list(self->out, key);
    for (list_link *link = members->first; link; link = link->next)
        pack_reference(self, NULL, &self->goals, list_owner(link, link_offset));
    record_close(self->out);
}

static void enlist(unpacker *self, const term *saved, const char *key,
                   void (*add)(mind *, goal *)) {
    term_each (each, record_list(self->in, saved, key)) {
        goal *held = unpack_reference(self, each, NULL, &self->goals);
        if (held)
            add(self->mind, held);
    }
}

static bool is_listed_by_state(const goal *held) {
    return held->state == GOAL_NEW || held->is_restless || held->has_focus;
}

static void add_restless(mind *self, goal *held) {
    if (is_listed_by_state(held))
        return;
    held->is_restless = true;
    list_append(&self->restless, &held->in_state);
}

static void add_focused(mind *self, goal *held) {
    if (is_listed_by_state(held))
        return;
    held->has_focus = true;
    list_append(&self->focused, &held->in_state);
    self->focused_count++;
}

static void add_judged(mind *self, goal *held) {
    if (!held->is_judged)
        list_append(&self->verdicts, &held->judged);
    held->is_judged = true;
}

static int by_adoption(const void *left, const void *right) {
    uint64_t one = (*(goal *const *)left)->order, other = (*(goal *const *)right)->order;
    return COMPARE(one, other);
}

void pack_goals(packer *self) {
    const mind *owner = self->mind;
    list_each (held, &owner->goals, goal, held)
        number_of(self, &self->goals, held);
    record_open_list(self->out, "goals");
    vec_each (held, &self->goals.all)
        pack_goal(self, *held);
    record_close(self->out);
    choice_list_restless(self->mind);
    pack_list(self, "restless", &owner->restless, offsetof(goal, in_state));
    pack_list(self, "focused", &owner->focused, offsetof(goal, in_state));
    pack_list(self, "judged", &owner->verdicts, offsetof(goal, judged));
    record_open_list(self->out, "memories");
    for (uint32_t i = 0; owner->tracked && i < owner->program->tracked.count; i++)
        if (owner->tracked[i].searches)
            pack_memory(self, owner->program->tracked.items[i], &owner->tracked[i]);
    record_close(self->out);
    record_open_list(self->out, "matches");
    vec_each (made, &self->matches.all)
        pack_match(self, *made);
    record_close(self->out);
}

void unpack_goals(unpacker *self, const term *saved) {
    const term *goals = record_list(self->in, saved, "goals");
    uint32_t at = 0;
    term_each (each, record_list(self->in, saved, "matches")) {
        match *made = unpack_match(self, each);
        vec_push(&self->matches, made);
    }
    term_each (each, record_list(self->in, saved, "memories"))
        unpack_memory(self, each);
    term_each (each, goals) {
        goal *held = unpack_goal(self, each);
        vec_push(&self->goals, held);
    }
    vec_sort(&self->newcomers, by_adoption);
    vec_each (each, &self->newcomers)
        list_append(&self->mind->newcomers, &((goal *)*each)->in_state);
    enlist(self, saved, "restless", add_restless);
    enlist(self, saved, "focused", add_focused);
    enlist(self, saved, "judged", add_judged);
    term_each (each, goals)
        if (self->goals.items[at++])
            file_goal(self, each, self->goals.items[at - 1]);
}
