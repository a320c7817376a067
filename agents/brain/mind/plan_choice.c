#include "agents/brain/mind/plan_choice.h"

#include "agents/brain/language/warnings.h"
#include "agents/brain/mind/merit.h"
#include "agents/brain/mind/shortlist.h"
#include "agents/brain/mind/solver.h"
#include "agents/brain/mind/voice.h"
#include "agents/brain/view/meter.h"
#include "agents/brain/view/why.h"

enum { MOST_PLANS_PROOFREAD = 64 };

typedef struct {
    search search;
    frame *owner;
    const plan *candidate, *best;
    uint32_t candidate_index, best_index;
    double satisfaction, best_merit, best_score;
} contest;

static inline bool is_untried(const frame *owner, uint32_t index) {
    return !frame_has_tried(owner, index) &&
           parameters_allow(owner->type->plans.items[index]->parameters, owner->arguments,
                            owner->type->arity);
}

static inline uint32_t first_plan(const frame *owner, mind *believer) {
    if (owner->type->plan_index)
        shortlist_plans(owner, believer);
    return shortlist_next(owner->type->plan_index, 0);
}

static inline uint32_t plan_after(const goal_type *type, uint32_t index) {
    return shortlist_next(type->plan_index, index + 1);
}

bool has_plan_left(const frame *owner) {
    const goal_type *type = owner->type;
    for (uint32_t i = first_plan(owner, NULL); i < type->plans.count; i = plan_after(type, i))
        if (is_untried(owner, i))
            return true;
    return false;
}

/* The inverse of satisfaction over cost, which also orders costs of zero and below. */
static double price_of(double cost, double satisfaction) {
    return cost > 0 ? cost / satisfaction : cost * satisfaction;
}

static inline double merit_at(mind *self, double price) {
    return is_rational(self) ? -price : merit_of(self, -log_amount(price));
}

static bool consider(search *solved) {
    contest *held = container_of(solved, contest, search);
    mind *self = solved->mind;
    const plan *candidate = held->candidate;
    double cost = candidate->fixed_cost;
    if (candidate->cost && !evaluate_number(self->engine, candidate->cost, "cost", &cost))
        return true;
    double merit = merit_at(self, price_of(cost, held->satisfaction));
    if (!held->best || merit > held->best_merit) {
        held->best = candidate;
        held->best_index = held->candidate_index;
        held->best_merit = merit;
        held->best_score = cost > 0 ? held->satisfaction / cost : 0;
        for (uint32_t i = 0; i < candidate->matched_count; i++)
            held->owner->variables[i] = solved->variables[i];
    }
    return !candidate->cost && is_decisive(self);
}

static bool cannot_win(mind *self, const contest *held) {
    const plan *candidate = held->candidate;
    return held->best && !candidate->cost && is_decisive(self) &&
           merit_at(self, price_of(candidate->fixed_cost, held->satisfaction)) <= held->best_merit;
}

/* Experience can only make a plan worse. */
static bool is_unbeatable(const mind *self, const contest *held) {
    const constant_index *index = held->owner->type->plan_index;
    return index && is_rational(self) && index->least_cost >= 0 &&
           held->best_merit >= -index->least_cost;
}

/* False if a plan had to be ruled out, which may have spoiled the result. */
static bool hold_contest(mind *self, contest *held) {
    frame *owner = held->owner;
    const goal_type *type = owner->type;
    for (uint32_t i = first_plan(owner, self); i < type->plans.count; i = plan_after(type, i)) {
        if (!is_untried(owner, i))
            continue;
        const plan *candidate = held->candidate = type->plans.items[i];
        held->candidate_index = i;
        held->satisfaction = self->learned ? plan_satisfaction(self, candidate) : 1;
        if (cannot_win(self, held)) {
            if (is_unbeatable(self, held))
                break;
            continue;
        }
        held->search.conditions = &candidate->conditions;
        held->search.variable_count = candidate->matched_count;
        meter *timed = self->engine->meter;
        if (timed)
            meter_enter(timed, METER_CONDITIONS, candidate->name, candidate->place);
        solve_for(&held->search, candidate->parameters, owner->arguments, type->arity);
        if (timed)
            meter_leave(timed);
        if (engine_halted(self->engine)) {
            datum_store(self->engine, &owner->reason, voice_take_halt(self, candidate->place));
            frame_mark_tried(owner, i);
            return false;
        }
    }
    return true;
}

static RARELY_CALLED void report_choice(mind *self, const contest *held) {
    frame *owner = held->owner;
    record_writer rivals = {0};
    const term *detail = why_chosen(self, owner, &rivals);
    const char *purpose =
        describe_term(self, owner->type->name, owner->arguments, owner->type->arity);
    agent_emit(&self->agent,
               &(event){EVENT_PLAN_CHOSEN, .what = held->best->name, .why = purpose,
                        .amount = held->best_score, .place = held->best->place, .detail = detail});
    record_writer_free(&rivals);
}

/* A goal may be meant to have no plan, but hardly with an argument one slip from a plan's. */
static RARELY_CALLED void note_misspelling(mind *self, const frame *owner) {
    const goal_type *type = owner->type;
    if (type->plans.count > MOST_PLANS_PROOFREAD || has_plan_left(owner))
        return;
    for (uint32_t at = 0; at < type->arity; at++) {
        if (owner->arguments[at].type != SYMBOL)
            continue;
        suggestion nearest = {.wanted = datum_text(owner->arguments[at])};
        bool is_known = false;
        vec_each (each, &type->plans) {
            datum constant = (*each)->parameters[at].constant;
            is_known |= constant.value && datum_equal(constant, owner->arguments[at]);
            if (constant.value && constant.type == SYMBOL)
                suggestion_offer(&nearest, datum_text(constant));
        }
        if (!is_known && is_likely_slip(&nearest))
            voice_notice(self, (source_place){0}, "no plan is for %s; %s",
                         describe_term(self, type->name, owner->arguments, type->arity),
                         suggestion_advice(&nearest, ""));
    }
}

bool choose_plan(mind *self, frame *owner) {
    contest held;
    held.search = (search){self, .found = consider};
    held.owner = owner;
    self->strand = &owner->main;
    do
        held.best = NULL;
    while (!hold_contest(self, &held) && !mind_must_end(self));
    self->strand = NULL;
    uint32_t kept = held.best && !mind_must_end(self) ? held.best->matched_count : 0;
    datums_hold(self->engine, owner->variables, owner->variables, kept);
    for (uint32_t i = kept; i < owner->type->frame_variables; i++)
        owner->variables[i] = DATUM_UNBOUND;
    if (!held.best && !owner->reason.value)
        note_misspelling(self, owner);
    if (!held.best || mind_must_end(self))
        return false;
    frame_mark_tried(owner, held.best_index);
    owner->plan = held.best;
    owner->main.at = held.best->steps;
    if (agent_count(&self->agent, EVENT_PLAN_CHOSEN))
        report_choice(self, &held);
    return true;
}
