/* A mind's goals, and the stack of plans under each. */
#include "agents/brain/mind/voice.h"
#include "agents/brain/planning/course.h"
#include "agents/brain/talk/errands.h"
#include "agents/brain/view/mind_view.h"
#include "agents/brain/view/why.h"

enum { MOST_GOALS = 50, MOST_STRANDS = 24 };

static const char *const wait_names[] = {
    [WAITS_FOR_NOTHING] = "turn",
    [WAITS_FOR_TIME] = "time",
    [WAITS_FOR_CONDITIONS] = "conditions",
    [WAITS_FOR_SUBGOAL] = "subgoal",
    [WAITS_FOR_BRANCHES] = "branches",
    [WAITS_FOR_REPLY] = "reply",
    [WAITS_FOR_MOVE] = "move",
    [WAITS_FOR_END] = "end",
};

/* A strand that has forked already points past its branches. */
static source_place place_of(const strand *one) {
    const strand *branch =
        one->waits == WAITS_FOR_BRANCHES ? list_item(one->branches.first, strand, in_parent) : NULL;
    source_place place = (branch ? branch->fork : one->at)->place;
    return place.file ? place : one->frame->plan->place;
}

static void put_position(mind *self, const strand *one, record_writer *out) {
    const frame *owner = one->frame;
    answer_text(out, "goal",
                describe_term(self, owner->type->name, owner->arguments, owner->type->arity));
    answer_text(out, "plan", owner->plan->name);
    answer_place(out, place_of(one));
}

static bool is_time_limit(const strand *one) {
    return one->waits == WAITS_FOR_TIME && one->at->is_limit;
}

static void put_innermost(mind *self, const goal *held, record_writer *out) {
    strands_walk(self, &held->frame->main, true);
    strand **innermost = &vec_last(&self->shop->walk);
    while (is_time_limit(*innermost))
        innermost--;
    record_open(out, NULL, "intention");
    answer_text(out, "intention",
                describe_term(self, held->type->name, held->variables, held->type->arity));
    put_position(self, *innermost, out);
    record_close(out);
}

static bool is_intended(const goal *held) {
    return held->intention == held && held->frame && held->state == GOAL_ACTIVE;
}

void view_doing(mind *self, record_writer *out) {
    uint32_t room = MOST_GOALS;
    record_open_list(out, "intentions");
    list_each (held, &self->focused, goal, in_state) {
        if (room && is_intended(held)) {
            put_innermost(self, held, out);
            room--;
        }
    }
    list_each (held, &self->goals, goal, held) {
        if (room && is_intended(held) && !held->has_focus) {
            put_innermost(self, held, out);
            room--;
        }
    }
    record_close(out);
}

static void put_wait(const mind *self, const strand *one, record_writer *out) {
    answer_text(out, "waits", is_time_limit(one) ? "limit" : wait_names[one->waits]);
    if (one->waits == WAITS_FOR_TIME && one->timer.entry.position)
        answer_seconds(out, "left", one->timer.entry.key - self->now);
    if (one->waits != WAITS_FOR_REPLY || !one->errand)
        return;
    const errand *open = one->errand;
    answer_text(out, "ontology", acl_ontology_name(open->ontology));
    if (open->party_count == 1 && open->parties->name.value && datum_is_text(open->parties->name))
        answer_text(out, "party", datum_text(open->parties->name));
}

static void put_strand(mind *self, strand *one, record_writer *out) {
    frame *owner = one->frame;
    record_open(out, NULL, "strand");
    put_position(self, one, out);
    put_wait(self, one, out);
    course_describe(self, one, out);
    record_put_integer(out, "depth", owner->depth);
    record_put_flag(out, "branch", one->parent != NULL);
    record_put_flag(out, "finally", owner->is_finishing);
    if (!one->parent) {
        why_bindings(owner->plan->variable_names, owner->variables, owner->plan->variable_count,
                     out);
        why_plans(self, owner->type, owner->arguments, owner, out);
    }
    record_close(out);
}

typedef VEC(strand *) strand_vec;

/* Each is followed by all that it waits for. */
static void list_as_outline(strand *first, strand_vec *listed) {
    strand_vec pending = {0};
    vec_push(&pending, first);
    while (pending.count) {
        strand *next = vec_pop(&pending);
        vec_push(listed, next);
        if (next->waits == WAITS_FOR_SUBGOAL)
            vec_push(&pending, &next->subgoal->main);
        if (next->waits == WAITS_FOR_BRANCHES)
            for (list_link *at = next->branches.last; at; at = at->previous)
                vec_push(&pending, list_item(at, strand, in_parent));
    }
    vec_free(&pending);
}

/* Of a deep stack, the outermost plan and the innermost few. */
static void put_stack(mind *self, frame *top, record_writer *out) {
    strand_vec listed = {0};
    list_as_outline(&top->main, &listed);
    uint32_t count = listed.count;
    uint32_t skipped = count > MOST_STRANDS ? count - MOST_STRANDS : 0;
    record_put_integer(out, "skipped", skipped);
    record_open_list(out, "stack");
    for (uint32_t i = 0; i < count; i += i ? 1 : 1 + skipped)
        put_strand(self, listed.items[i], out);
    record_close(out);
    vec_free(&listed);
}

static void put_goal(mind *self, const goal *held, record_writer *out) {
    record_open(out, NULL, "goal");
    why_goal(self, held, out);
    answer_text(out, "state",
                held->frame && held->state == GOAL_QUEUED ? "suspended"
                                                          : goal_state_names[held->state]);
    answer_place(out, held->type->place);
    if (held->timer.entry.position)
        answer_seconds(out, "left", held->timer.entry.key - self->now);
    if (held->requester.value && datum_is_text(held->requester))
        answer_text(out, "requester", datum_text(held->requester));
    if (held->frame)
        put_stack(self, held->frame, out);
    else if (held->state == GOAL_BLOCKED || held->state == GOAL_QUEUED)
        why_plans(self, held->type, held->variables, NULL, out);
    record_close(out);
}

static uint32_t order_of(const goal *held) {
    if (held->state == GOAL_ACTIVE)
        return held->has_focus ? 0 : 1;
    return held->state == GOAL_QUEUED ? 2 : held->state == GOAL_BLOCKED ? 3 : 4;
}

void view_goals(mind *self, record_writer *out) {
    uint32_t count = 0;
    record_open_list(out, "goals");
    for (uint32_t order = 0; order <= 4; order++)
        list_each (held, &self->goals, goal, held)
            if (held->intention == held && order_of(held) == order && count++ < MOST_GOALS)
                put_goal(self, held, out);
    record_close(out);
    record_put_integer(out, "goal-count", count);
}
