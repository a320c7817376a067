#include "agents/brain/mind/frames.h"

#include "agents/brain/mind/choice.h"
#include "agents/brain/mind/holdings.h"
#include "agents/brain/mind/merit.h"
#include "agents/brain/mind/plan_choice.h"
#include "agents/brain/mind/settle.h"
#include "agents/brain/mind/voice.h"
#include "agents/brain/talk/errands.h"

static uint32_t tried_words(const goal_type *type) {
    return type->plans.count / 64 + 1;
}

static size_t size_of_frame(const goal_type *type) {
    return sizeof(frame) + (type->frame_variables + type->arity) * sizeof(datum) +
           tried_words(type) * sizeof(uint64_t);
}

static inline void forget_tries(frame *owner) {
    owner->tried[0] = 0;
    for (uint32_t i = 1; i < tried_words(owner->type); i++)
        owner->tried[i] = 0;
}

/* A spare frame's values are unbound and its strand is clear, which spares it a slow memset. One of
 * another type had its values where this has its `tried`. */
frame *frame_new(mind *self, const goal_type *type) {
    frame *made = holdings_take(self, &self->shop->frames, size_of_frame(type));
    self->strand_count++;
    if (made->type == type)
        return made;
    made->type = type;
    made->arguments = made->variables + type->frame_variables;
    made->tried = (uint64_t *)(made->arguments + type->arity);
    made->main.frame = made;
    forget_tries(made);
    return made;
}

static void drop_plan(mind *self, frame *owner) {
    while (owner->errands.last)
        errand_close(self, list_item(owner->errands.last, errand, in_frame));
    if (owner->plan)
        datums_release(self->engine, owner->variables, owner->plan->variable_count);
    owner->plan = NULL;
    owner->is_finishing = owner->is_outdated = false;
}

void frame_free(mind *self, frame *freed) {
    const goal_type *type = freed->type;
    drop_plan(self, freed);
    datums_release(self->engine, freed->arguments, type->arity);
    datums_release(self->engine, &freed->value, 1);
    datums_release(self->engine, &freed->reason, 1);
    datums_release(self->engine, &freed->main.caught, 1);
    forget_tries(freed);
    if (freed->goal)
        freed->goal->frame = NULL;
    self->strand_count--;
    freed->goal = NULL;
    freed->hides_value = false;
    spares_return(&self->shop->frames, freed, size_of_frame(type));
}

/* The values stay valid after the frame has let go of them, until garbage is next collected. */
static strand *conclude(mind *self, frame *ended, outcome result, datum reason) {
    strand *caller = ended->caller;
    goal *held = ended->goal;
    datum value = ended->value.value && !ended->hides_value ? ended->value : self->engine->yes;
    if (!held)
        note_goal(self, event_of(result), ended->type, ended->arguments, reason);
    if (caller && (caller->is_cancelled || result == OUTCOME_CANCELLED))
        caller->waits = WAITS_FOR_NOTHING;
    else if (caller && result == OUTCOME_SUCCEEDED)
        strand_succeed(self, caller, value);
    else if (caller)
        strand_fail(self, caller, reason);
    frame_free(self, ended);
    if (held)
        goal_conclude(self, held, result, result == OUTCOME_SUCCEEDED ? value : reason);
    return caller;
}

static strand *pursue(mind *self, frame *owner) {
    if (choose_plan(self, owner))
        return &owner->main;
    if (!owner->reason.value && owner->caller)
        self->failed_at = owner->caller->at->place;
    return conclude(self, owner, OUTCOME_FAILED,
                    owner->reason.value ? owner->reason : datum_symbol(self->engine, "no-plan"));
}

/* A plan that has run to its end outweighs a verdict that came too late to stop it. */
static outcome judge_plan(mind *self, frame *owner) {
    goal *held = owner->goal;
    if (owner->plan_outcome != OUTCOME_SUCCEEDED || !held || !held->type->achieved)
        return held && held->verdict == OUTCOME_SUCCEEDED ? OUTCOME_SUCCEEDED : owner->plan_outcome;
    if (held->verdict == OUTCOME_SUCCEEDED || goal_is_achieved(self, held))
        return OUTCOME_SUCCEEDED;
    self->failed_at = owner->plan->place;
    datum_store(self->engine, &owner->reason, datum_symbol(self->engine, "not-achieved"));
    return OUTCOME_FAILED;
}

static datum reason_for_finally(mind *self, const frame *owner) {
    if (owner->plan_outcome != OUTCOME_CANCELLED)
        return owner->plan_outcome == OUTCOME_FAILED ? owner->reason : DATUM_UNBOUND;
    const goal *held = owner->goal && owner->goal->verdict ? owner->goal : owner->intention;
    if (held->verdict == OUTCOME_SUCCEEDED && held == owner->goal)
        return DATUM_UNBOUND;
    if (held->reason.value)
        return held->reason;
    return datum_symbol(self->engine,
                        held->verdict == OUTCOME_INTERRUPTED ? "interrupted" : "cancelled");
}

strand *frame_end_plan(mind *self, frame *owner, outcome result) {
    const plan *ended = owner->plan;
    if (!owner->is_finishing)
        owner->plan_outcome = result;
    if (ended->finally && !owner->is_finishing) {
        owner->is_finishing = true;
        datum_store(self->engine, &owner->main.caught, reason_for_finally(self, owner));
        owner->main.at = ended->finally;
        return &owner->main;
    }
    result = judge_plan(self, owner);
    bool was_too_slow = owner->goal && owner->goal->verdict == OUTCOME_FAILED;
    if (self->dna[TRAIT_LEARNING] > 0 && !owner->is_outdated &&
        (result != OUTCOME_CANCELLED || was_too_slow))
        plan_learn(self, ended, result == OUTCOME_SUCCEEDED);
    if (result == OUTCOME_SUCCEEDED)
        return conclude(self, owner, result, DATUM_UNBOUND);
    if (result == OUTCOME_FAILED && agent_count(&self->agent, EVENT_PLAN_FAILED))
        voice_emit(self, EVENT_PLAN_FAILED, ended->name, owner->reason, self->failed_at);
    if (owner->goal && owner->goal->verdict != OUTCOME_OPEN)
        return conclude(self, owner, owner->goal->verdict, owner->goal->reason);
    if ((result == OUTCOME_CANCELLED && !owner->is_outdated) ||
        (owner->caller && owner->caller->is_cancelled))
        return conclude(self, owner, OUTCOME_CANCELLED, DATUM_UNBOUND);
    drop_plan(self, owner);
    datums_release(self->engine, &owner->value, 1);
    datum_store(self->engine, &owner->main.caught, owner->reason);
    return pursue(self, owner);
}

bool intention_begin(mind *self, goal *chosen) {
    frame *made = frame_new(self, chosen->type);
    made->intention = chosen;
    made->caller = NULL;
    made->depth = 0;
    datums_hold(self->engine, made->arguments, chosen->variables, chosen->type->arity);
    if (choose_plan(self, made)) {
        made->goal = chosen;
        chosen->frame = made;
        chosen->is_unstarted = true;
        chosen->chosen_after = self->change_count;
        list_append(&chosen->ready, &made->main.in_ready);
        made->main.is_ready = true;
        return true;
    }
    if (made->reason.value) {
        chosen->will_return &= chosen->type->is_maintained;
        goal_judge(self, chosen, OUTCOME_FAILED, datum_text(made->reason));
    } else if (chosen->duty) {
        goal_judge(self, chosen, OUTCOME_FAILED, "no-plan");
    } else {
        goal_block(self, chosen);
    }
    frame_free(self, made);
    return false;
}

bool intention_start(mind *self, goal *chosen) {
    frame *first = chosen->frame;
    chosen->is_unstarted = false;
    /* A plan that never began has nothing to clean up. */
    first->is_finishing = first->main.is_cancelled;
    first->plan_outcome = OUTCOME_CANCELLED;
    if (first->is_finishing || chosen->chosen_after == self->change_count ||
        !chosen->type->plans_read)
        return true;
    frame_destroy(self, first);
    if (!intention_begin(self, chosen))
        choice_withdraw(self, chosen);
    chosen->is_unstarted = false;
    return chosen->frame != NULL;
}

static bool needs_record(const goal_type *type) {
    return goal_type_is_supervised(type) || type->is_keyed || type->triggers.count ||
           type->is_abandoned || type->layer || type->resumes;
}

/* Whether a plan that ends with this subgoal has nothing left to do once that ends. */
static bool is_dispensable(mind *self, const strand *caller, const goal_type *callee) {
    const frame *owner = caller->frame;
    if (!caller->at->is_last || !owner->caller || owner->errands.first ||
        self->dna[TRAIT_LEARNING] > 0)
        return false;
    if (owner->goal &&
        (owner->type != callee || goal_type_is_supervised(callee) || callee->resumes ||
         callee->layer || owner->goal->verdict != OUTCOME_OPEN || owner->goal->later_matches.count))
        return false;
    return !has_plan_left(owner);
}

static strand *stand_in_for_caller(mind *self, frame *made, strand *caller) {
    frame *dispensed = caller->frame;
    goal *held = dispensed->goal;
    caller = dispensed->caller;
    made->hides_value = true;
    made->depth = dispensed->depth;
    frame_free(self, dispensed);
    if (held)
        goal_forget(self, held);
    return caller;
}

static strand *refuse(mind *self, frame *made, strand *caller, datum reason) {
    frame_free(self, made);
    strand_fail(self, caller, reason);
    return caller;
}

strand *frame_achieve(mind *self, strand *caller) {
    engine *host = self->engine;
    const step *at = caller->at;
    frame *made = frame_new(self, at->goal);
    datum *argument = made->arguments;
    for (const expr *each = at->arguments; each; each = each->nextArg)
        *argument++ = datum_hold(host, evaluate(host, each));
    if (engine_halted(host))
        return refuse(self, made, caller, voice_take_halt(self, at->place));
    if (mind_is_unsettled(self))
        mind_settle(self);
    made->intention = caller->frame->intention;
    made->depth = caller->frame->depth + 1;
    if (is_dispensable(self, caller, at->goal))
        caller = stand_in_for_caller(self, made, caller);
    const char *refusal = made->depth > self->quotas->subgoal_depth || has_too_many_strands(self)
                              ? "overloaded"
                              : NULL;
    if (!refusal && needs_record(at->goal))
        made->goal = goal_adopt_subgoal(self, at->goal, made->arguments, caller, &refusal);
    if (refusal) {
        self->failed_at = at->place;
        return refuse(self, made, caller, datum_symbol(host, refusal));
    }
    made->caller = caller;
    caller->waits = WAITS_FOR_SUBGOAL;
    caller->subgoal = made;
    if (!made->goal) {
        note_goal(self, EVENT_GOAL_ADOPTED, at->goal, made->arguments, DATUM_UNBOUND);
        return pursue(self, made);
    }
    made->goal->frame = made;
    if (made->goal->verdict != OUTCOME_OPEN)
        return conclude(self, made, made->goal->verdict, made->goal->reason);
    return pursue(self, made);
}
