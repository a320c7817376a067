/* Intentions: a list of strands, each after the one that waits for it. A plan's main strand brings
 * its frame with it. */
#include "agents/brain/keeping/packing.h"

#include "agents/brain/language/forms.h"
#include "agents/brain/mind/frames.h"
#include "agents/brain/mind/plan_choice.h"
#include "agents/brain/mind/steps.h"
#include "agents/brain/planning/course.h"
#include "agents/brain/planning/survey.h"

static const plain_field frame_fields[] = {
    FIELD(frame, depth, "depth"),
    FIELD(frame, is_finishing, "is-finishing"),
    FIELD(frame, is_outdated, "is-outdated"),
    FIELD(frame, hides_value, "hides-value"),
    FIELD(frame, value, "value"),
    FIELD(frame, reason, "reason"),
    {0},
};

static const plain_field strand_fields[] = {
    FIELD(strand, is_cancelled, "is-cancelled"),
    FIELD(strand, is_decided, "is-decided"),
    FIELD(strand, failure, "failure"),
    FIELD(strand, caught, "caught"),
    FIELD(strand, passes, "passes"),
    {0},
};

static const plain_field snapshot_fields[] = {
    FIELD(belief_snapshot, passed, "passed"),
    FIELD(belief_snapshot, source, "source"),
    FIELD(belief_snapshot, next_index, "next-index"),
    {0},
};

/* It stands in for one that the rules no longer have, while what runs under that unwinds. */
static const step lost_step = {STEP_END, .result = NO_VARIABLE};
static const plan lost_plan = {"", .steps = &lost_step};

static void pack_frame(packer *self, const frame *running) {
    record_writer *out = self->out;
    const goal_type *type = running->type;
    record_open(out, "frame", "frame");
    record_put_text(out, "name", type->name);
    pack_values(self, "arguments", running->arguments, type->arity);
    pack_reference(self, "goal", &self->goals, running->goal);
    pack_reference(self, "caller", &self->strands, running->caller);
    record_put_text(out, "plan", running->plan->name);
    pack_values(self, "variables", running->variables, running->plan->variable_count);
    if (running->is_finishing)
        record_put_text(out, "outcome", outcome_names[running->plan_outcome]);
    pack_fields(self, frame_fields, running);
    record_open_list(out, "tried");
    for (uint32_t i = 0; i < type->plans.count; i++)
        if (frame_has_tried(running, i))
            record_put_text(out, NULL, type->plans.items[i]->name);
    record_close(out);
    record_close(out);
}

static void pack_snapshot(packer *self, const belief_snapshot *copy) {
    record_open(self->out, "snapshot", "snapshot");
    pack_values(self, "items", copy->items.items, copy->items.count);
    pack_fields(self, snapshot_fields, copy);
    record_close(self->out);
}

static void pack_strand(packer *self, const strand *running) {
    const step *first = running->frame->plan->steps;
    number_of(self, &self->strands, running);
    record_open(self->out, NULL, "strand");
    if (running->parent) {
        pack_reference(self, "parent", &self->strands, running->parent);
        record_put_integer(self->out, "fork", running->fork - first);
    } else {
        pack_frame(self, running->frame);
    }
    record_put_integer(self->out, "step", running->at - first);
    pack_fields(self, strand_fields, running);
    record_put_term(self->out, "reissue", running->reissue);
    if (running->survey)
        pack_snapshot(self, survey_snapshot(running->survey));
    if (running->waits == WAITS_FOR_TIME)
        pack_timer(self, "timer", &running->timer);
    record_put_flag(self->out, "is-watching", running->waits == WAITS_FOR_CONDITIONS);
    if (running->waits == WAITS_FOR_CONDITIONS)
        pack_watch(self, &running->watch);
    record_close(self->out);
}

void pack_intentions(packer *self) {
    mind *owner = self->mind;
    record_open_list(self->out, "strands");
    list_each (held, &owner->goals, goal, held) {
        if (held->intention != held || !held->frame)
            continue;
        strands_walk(owner, &held->frame->main, true);
        vec_each (each, &owner->shop->walk)
            pack_strand(self, *each);
    }
    record_close(self->out);
    record_open_list(self->out, "ready");
    list_each (held, &owner->goals, goal, held)
        list_each (each, &held->ready, strand, in_ready)
            pack_reference(self, NULL, &self->strands, each);
    record_close(self->out);
}

static int32_t position_among(const term *names, const char *name) {
    int32_t position = 0;
    term_each (each, names) {
        if (term_is(each, name))
            return position;
        position++;
    }
    return -1;
}

/* A rewritten plan's finally runs for the old one, if that had every variable that it reads. */
static bool carry_over(unpacker *self, const term *saved, frame *made, const listed_plan *entry) {
    const plan *rewritten = entry->plan;
    const term *earlier =
        revision_earlier(self->changes, "defplan", rewritten->name, made->type->name);
    const term *names = record_optional_term(earlier, "finally-sees");
    const form *source = entry->source->source;
    if (!names || !rewritten->finally || made->is_finishing)
        return false;
    const form *finally = source->items[source->count - 1];
    for (uint32_t i = 0; i < rewritten->variable_count; i++) {
        const char *name = rewritten->variable_names[i];
        uint32_t uses = *name ? form_count_variable(finally, name) : 0;
        if (uses && uses < form_count_variable(source, name) && position_among(names, name) < 0)
            return false;
    }
    const term *values = record_list(self->in, saved, "variables");
    for (uint32_t i = 0; i < rewritten->variable_count; i++) {
        int32_t position = position_among(names, rewritten->variable_names[i]);
        if (*rewritten->variable_names[i] && position >= 0)
            datum_store(self->mind->engine, &made->variables[i],
                        unpack_value(self, term_child(values, (uint32_t)position), NULL));
    }
    return true;
}

static void unpack_plan(unpacker *self, const term *saved, frame *made) {
    const listed_plan *entry =
        catalogue_plan(self->names, made->type, record_text(self->in, saved, "plan"));
    if (revision_keeps_plan(self->changes, entry)) {
        made->plan = entry->plan;
        unpack_values(self, saved, "variables", made->variables, entry->plan->variable_count);
        return;
    }
    made->plan = entry && carry_over(self, saved, made, entry) ? entry->plan : &lost_plan;
    made->is_outdated = true;
    vec_push(&self->outdated, made);
    map_add(&self->outdated_set, hash_mix(0, (uintptr_t)made), made);
}

static void unpack_tried(unpacker *self, const term *saved, frame *made) {
    const term *names = record_list(self->in, saved, "tried");
    for (uint32_t i = 0; i < made->type->plans.count; i++) {
        const plan *each = made->type->plans.items[i];
        if (position_among(names, each->name) >= 0 &&
            revision_keeps_plan(self->changes, &self->names->plans[each->number]))
            frame_mark_tried(made, i);
    }
}

/* NULL if its goal, or anything above it, has gone from the rules. */
static strand *unpack_frame(unpacker *self, const term *saved) {
    record_reader *in = self->in;
    const goal_type *type = unpack_goal_type(self, saved);
    goal *held = unpack_reference(self, saved, "goal", &self->goals);
    strand *caller = unpack_reference(self, saved, "caller", &self->strands);
    if (!type || (record_optional_term(saved, "caller") ? !caller : !held))
        return NULL;
    goal *intention = caller ? caller->frame->intention : held;
    if ((caller && caller->waits != WAITS_FOR_NOTHING) ||
        (held && (held->type != type || held->frame || held->intention != intention))) {
        record_fault(in, "a plan for '%s' has no place in its intention", type->name);
        return NULL;
    }
    frame *made = frame_new(self->mind, type);
    made->goal = held;
    made->intention = intention;
    made->caller = caller;
    made->main = (strand){.frame = made};
    if (held)
        held->frame = made;
    if (caller) {
        caller->waits = WAITS_FOR_SUBGOAL;
        caller->subgoal = made;
    }
    unpack_values(self, saved, "arguments", made->arguments, type->arity);
    unpack_fields(self, saved, frame_fields, made);
    if (made->is_finishing)
        made->plan_outcome =
            record_choice(in, saved, "outcome", outcome_names, count_of(outcome_names));
    unpack_plan(self, saved, made);
    unpack_tried(self, saved, made);
    return &made->main;
}

static strand *unpack_branch(unpacker *self, const term *saved) {
    strand *parent = unpack_reference(self, saved, "parent", &self->strands);
    if (parent && parent->waits == WAITS_FOR_NOTHING) {
        parent->waits = WAITS_FOR_BRANCHES;
        parent->branches = (list){0};
    }
    if (!parent || parent->waits != WAITS_FOR_BRANCHES)
        return NULL;
    strand *branch = memory_new(strand);
    *branch = (strand){.frame = parent->frame, .parent = parent, .depth = parent->depth + 1};
    list_append(&parent->branches, &branch->in_parent);
    self->mind->strand_count++;
    return branch;
}

bool is_outdated(const unpacker *self, const frame *running) {
    return running->is_outdated &&
           map_probe_next(&(map_probe){&self->outdated_set, hash_mix(0, (uintptr_t)running), 0});
}

static const step *unpack_step(unpacker *self, const term *saved, const char *key,
                               const frame *running) {
    const plan *followed = running->plan;
    if (is_outdated(self, running))
        return followed->steps;
    return followed->steps + record_integer(self->in, saved, key, 0,
                                            self->names->plans[followed->number].step_count - 1);
}

static void unpack_wait(unpacker *self, const term *saved, strand *made) {
    const term *reissue = record_optional_term(saved, "reissue");
    made->reissue = reissue ? term_copy(reissue) : NULL;
    if (unpack_timer(self, saved, "timer", &made->timer, step_end_wait)) {
        made->waits = WAITS_FOR_TIME;
    } else if (made->at->op == STEP_WAIT_UNTIL && record_flag(self->in, saved, "is-watching")) {
        made->waits = WAITS_FOR_CONDITIONS;
        made->watch = (watch){.type = &wait_until_watch};
        unpack_watch(self, saved, &made->watch, made->at->inquiry->conditions.reads);
    }
}

static void unpack_snapshot(unpacker *self, const term *saved, strand *made) {
    belief_snapshot *copy = saved ? course_restore_search(self->mind, made) : NULL;
    if (!copy)
        return;
    datum items = unpack_value(self, saved, "items");
    size_t count;
    for (const datum *item = datum_items(&items, &count); items.value && count--; item++)
        vec_push(&copy->items, datum_hold(self->mind->engine, *item));
    unpack_fields(self, saved, snapshot_fields, copy);
}

static strand *unpack_strand(unpacker *self, const term *saved) {
    const term *frame_term = record_optional_term(saved, "frame");
    strand *made = frame_term ? unpack_frame(self, frame_term) : unpack_branch(self, saved);
    if (!made)
        return NULL;
    made->at = unpack_step(self, saved, "step", made->frame);
    made->fork = made->parent ? unpack_step(self, saved, "fork", made->frame) : NULL;
    unpack_fields(self, saved, strand_fields, made);
    if (is_outdated(self, made->frame))
        return made;
    unpack_wait(self, saved, made);
    unpack_snapshot(self, record_optional_term(saved, "snapshot"), made);
    return made;
}

static void check_pursuits(unpacker *self) {
    list_each (held, &self->mind->goals, goal, held) {
        bool is_pursued = (held->state == GOAL_ACTIVE && !held->is_judged) || held->has_focus ||
                          held->in_runnable.position;
        if (is_pursued && held->intention == held && !held->frame)
            record_fault(self->in, "an intention for '%s' has no plan", held->type->name);
    }
}

void unpack_intentions(unpacker *self, const term *saved) {
    term_each (each, record_list(self->in, saved, "strands")) {
        strand *made = unpack_strand(self, each);
        vec_push(&self->strands, made);
    }
    check_pursuits(self);
    term_each (each, record_list(self->in, saved, "ready")) {
        strand *ready = unpack_reference(self, each, NULL, &self->strands);
        if (ready && !ready->is_ready)
            list_append(&ready->frame->intention->ready, &ready->in_ready);
        if (ready)
            ready->is_ready = true;
    }
}

/* A finally that has begun is cut short too, since its steps have gone. */
static void cancel_outdated(mind *self, frame *outdated) {
    bool was_finishing = outdated->is_finishing;
    if (!outdated->caller) {
        goal_judge(self, outdated->goal, OUTCOME_INTERRUPTED, "cancelled");
        outdated->goal->was_interrupted = true;
    }
    if (outdated->main.is_cancelled && !was_finishing && outdated->main.waits != WAITS_FOR_NOTHING)
        return;
    outdated->is_finishing = false;
    frame_cancel(self, outdated);
    outdated->is_finishing = was_finishing;
}

/* A strand whose subgoal has gone takes its step again. */
void resume_intentions(unpacker *self) {
    mind *owner = self->mind;
    vec_each (each, &self->outdated)
        cancel_outdated(owner, *each);
    vec_each (each, &self->strands) {
        strand *made = *each;
        if (made && made->waits == WAITS_FOR_NOTHING && !made->is_ready)
            strand_ready(owner, made);
    }
}
