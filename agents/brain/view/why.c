#include "agents/brain/view/why.h"

#include "agents/brain/mind/choice.h"
#include "agents/brain/mind/merit.h"
#include "agents/brain/mind/plan_choice.h"
#include "agents/brain/mind/solver.h"
#include "agents/brain/mind/voice.h"
#include "agents/brain/view/purity.h"

enum { MOST_PLANS = 200, MOST_RIVALS = 7, LONGEST_VALUE = 200, WORK_PER_PLAN = 200000 };

/* One plan's conditions, being solved for show. */
typedef struct {
    search search;
    const plan *tried;
    const datum *arguments;
    uint32_t arity;
    uint32_t matches;
    double cost;   /* of the match that the NPC would like best */
    text bindings; /* of that match */
} trial;

static void write_bindings(const char *const *names, const datum *values, uint32_t count,
                           text *out) {
    text_cut(out, 0);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = names[i];
        if (!values[i].value || !*name || values[i].type == FACT_ADDRESS)
            continue;
        text_format(out, "%s?%s = ", out->length ? ", " : "", name);
        size_t limit = out->length + LONGEST_VALUE;
        datum_write(values[i], out);
        if (out->length > limit) {
            text_cut(out, limit);
            text_add(out, "...");
        }
    }
}

static void put_bindings(const text *bindings, record_writer *out) {
    answer_text(out, "with", bindings->length ? bindings->chars : NULL);
}

void why_bindings(const char *const *names, const datum *values, uint32_t count,
                  record_writer *out) {
    text bindings = {0};
    write_bindings(names, values, count, &bindings);
    put_bindings(&bindings, out);
    text_free(&bindings);
}

static bool weigh_match(search *solved) {
    trial *self = container_of(solved, trial, search);
    double cost = self->tried->fixed_cost;
    if (self->tried->cost &&
        !evaluate_number(solved->mind->engine, self->tried->cost, "cost", &cost))
        return true;
    bool is_contrary = solved->mind->dna[TRAIT_RATIONALITY] < 0;
    if (!self->matches++ || (is_contrary ? cost > self->cost : cost < self->cost)) {
        self->cost = cost;
        write_bindings(self->tried->variable_names, solved->variables, solved->variable_count,
                       &self->bindings);
    }
    return false;
}

static bool note_match(search *solved) {
    trial *self = container_of(solved, trial, search);
    write_bindings(self->tried->variable_names, solved->variables, solved->variable_count,
                   &self->bindings);
    return true;
}

static bool try_conditions(trial *self, const conditions *wanted, bool (*found)(search *)) {
    self->search = (search){self->search.mind, wanted, self->tried->matched_count, .found = found};
    return solve_for(&self->search, self->tried->parameters, self->arguments, self->arity);
}

/* The condition whose `next` follows this one as it was written. */
static const condition *end_of(const condition *first) {
    if (first->kind != CONDITION_OR)
        return first;
    const condition *at = first->inner;
    while (at->kind != CONDITION_JOIN)
        at = end_of(at)->next;
    return at;
}

/* NULL if all hold, or all before the first that has a side effect. The chain is cut short for each
 * attempt, which is safe since no other thread uses this program. */
static const condition *first_unmet(trial *self, bool has_effect) {
    const conditions *all = &self->tried->conditions;
    const condition *at = all->first;
    while (at) {
        condition *end = (condition *)end_of(at);
        const condition *rest = end->next;
        end->next = NULL;
        bool is_safe = !has_effect || !side_effect_of(self->search.mind->program, all, NULL);
        bool holds = is_safe && try_conditions(self, all, note_match);
        end->next = rest;
        if (!is_safe)
            return NULL;
        if (!holds || engine_halted(self->search.mind->engine))
            break;
        at = rest;
    }
    return at;
}

static const form *form_at(const form *within, source_place place) {
    if (within->place.line == place.line && within->place.column == place.column)
        return within;
    const form *found = NULL;
    for (uint32_t i = 0; i < within->count && !found; i++)
        found = form_at(within->items[i], place);
    return found;
}

static void put_unmet(trial *self, const condition *unmet, record_writer *out) {
    const form *source = form_at(self->tried->source, unmet->place);
    text written = {0};
    if (source)
        form_write(source, &written);
    answer_text(out, "condition", text_string(&written));
    record_put_integer(out, "condition-line", unmet->place.line);
    put_bindings(&self->bindings, out);
    text_free(&written);
}

static void put_matches(trial *self, record_writer *out) {
    double satisfaction = plan_satisfaction(self->search.mind, self->tried);
    record_put_integer(out, "matches", self->matches);
    record_put_real(out, "cost", self->cost);
    record_put_real(out, "satisfaction", satisfaction);
    record_put_real(out, "score", self->cost > 0 ? satisfaction / self->cost : 0);
    put_bindings(&self->bindings, out);
}

static const char *put_halt(engine *host, record_writer *out) {
    text message = {0};
    if (host->halt == HALT_RUNAWAY)
        text_add(&message, "its conditions take too long to solve again");
    else
        engine_describe_halt(host, &message);
    answer_text(out, "reason", text_string(&message));
    text_free(&message);
    engine_recover(host);
    return "unknown";
}

/* Returns the verdict. */
static const char *run_trial(trial *self, record_writer *out) {
    engine *host = self->search.mind->engine;
    if (!parameters_allow(self->tried->parameters, self->arguments, self->arity) ||
        !try_conditions(self, &(conditions){0}, note_match))
        return engine_halted(host) ? put_halt(host, out) : "other-arguments";
    const conditions *all = &self->tried->conditions;
    const char *effect = side_effect_of(self->search.mind->program, all, self->tried->cost);
    if (!effect)
        try_conditions(self, all, weigh_match);
    const condition *unmet =
        self->matches || engine_halted(host) ? NULL : first_unmet(self, effect != NULL);
    if (engine_halted(host))
        return put_halt(host, out);
    if (unmet)
        put_unmet(self, unmet, out);
    else if (effect)
        answer_text(out, "effect", effect);
    else
        put_matches(self, out);
    return unmet ? "unmet" : effect ? "unknown" : "applies";
}

void why_stay_silent(mind *speaker, output_channel channel, const char *chars) {
    (void)speaker;
    (void)channel;
    (void)chars;
}

static void put_plan(mind *self, const plan *tried, const goal_type *type, const datum *arguments,
                     record_writer *out) {
    engine *host = self->engine;
    trial held = {{self, .found = NULL}, tried, arguments, .arity = type->arity};
    uint64_t work_left = host->guard.work_left;
    host->guard.work_left = WORK_PER_PLAN;
    host->print = why_stay_silent;
    answer_text(out, "plan", tried->name);
    answer_place(out, tried->place);
    answer_text(out, "verdict", run_trial(&held, out));
    host->print = voice_print;
    host->guard.work_left = work_left;
    text_free(&held.bindings);
}

void why_plans(mind *self, const goal_type *type, const datum *arguments, frame *pursuit,
               record_writer *out) {
    strand *outer = self->strand;
    self->strand = pursuit ? &pursuit->main : NULL;
    record_open_list(out, "plans");
    for (uint32_t i = 0; i < type->plans.count; i++) {
        const plan *each = type->plans.items[i];
        bool is_chosen = pursuit && pursuit->plan == each;
        if (i >= MOST_PLANS && !is_chosen)
            continue;
        record_open(out, NULL, "plan");
        put_plan(self, each, type, arguments, out);
        record_put_flag(out, "chosen", is_chosen);
        record_put_flag(out, "failed", pursuit && !is_chosen && frame_has_tried(pursuit, i));
        record_close(out);
    }
    record_close(out);
    record_put_integer(out, "plan-count", type->plans.count);
    self->strand = outer;
}

void why_goal(mind *self, const goal *held, record_writer *out) {
    const goal_type *type = held->type;
    answer_text(out, "goal", describe_term(self, type->name, held->variables, type->arity));
    record_put_integer(out, "layer", held->layer);
    record_put_flag(out, "background", held->takes_no_focus);
    record_put_flag(out, "interrupted", held->was_interrupted);
    if (held->state == GOAL_DORMANT || held->state == GOAL_RESTING || held->state == GOAL_NEW)
        return;
    record_put_real(out, "desirability", amount_of_log(held->appeal));
    if (held->frame && held->state != GOAL_QUEUED)
        return;
    answer_seconds(out, "waited", self->now - held->waiting_since);
    record_put_real(out, "score", choice_score(self, held));
}

/* The top of a heap holds its best few, which keeps this quick among very many goals. */
static void put_rivals(mind *self, const goal *chosen, const heap *queue, record_writer *out) {
    record_open_list(out, "goals");
    for (uint32_t i = 0; i <= queue->count && i <= MOST_RIVALS; i++) {
        record_open(out, NULL, "goal");
        why_goal(self, i ? container_of(queue->items[i - 1], goal, in_queue) : chosen, out);
        record_close(out);
    }
    record_close(out);
    record_put_integer(out, "goal-count", queue->count + 1);
}

const term *why_chosen(mind *self, frame *owner, record_writer *out) {
    bool begins_intention = !owner->caller && !owner->goal;
    bool has_rivals =
        begins_intention && !owner->intention->takes_no_focus && self->foreground.count;
    bool is_foregone =
        !has_rivals && owner->type->plans.count == 1 && !owner->plan->conditions.first;
    const goal *top = owner->intention;
    if (is_foregone && !owner->caller)
        return NULL;
    record_begin(out, "choice");
    record_put_integer(out, "depth", owner->depth);
    if (owner->caller)
        answer_text(out, "under",
                    describe_term(self, top->type->name, top->variables, top->type->arity));
    if (has_rivals)
        put_rivals(self, top, &self->foreground, out);
    if (!is_foregone) {
        record_put_real(out, "rationality", self->dna[TRAIT_RATIONALITY]);
        why_bindings(owner->plan->variable_names, owner->variables, owner->plan->matched_count,
                     out);
        why_plans(self, owner->type, owner->arguments, owner, out);
    }
    record_close(out);
    return term_built(&out->terms);
}
