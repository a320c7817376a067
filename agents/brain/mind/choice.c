#include "agents/brain/mind/choice.h"

#include <math.h>

#include "agents/brain/mind/frames.h"
#include "agents/brain/mind/merit.h"
#include "agents/brain/mind/solver.h"
#include "agents/brain/mind/urgency.h"
#include "agents/brain/mind/voice.h"
#include "agents/brain/talk/duties.h"

#define DOUBLING_SECONDS 60.0

enum { MERIT_BITS = 54, LAYER_OFFSET = 128, MOST_REDRAWN = 200, FEW_RESTLESS = 24 };

static heap *queue_of(mind *self, const goal *waiting) {
    return waiting->takes_no_focus ? &self->background : &self->foreground;
}

int64_t choice_rank(const goal *waiting, double merit) {
    uint64_t bits;
    merit += 0.0;
    memcpy(&bits, &merit, sizeof bits);
    bits = bits >> 63 ? ~bits : bits | (uint64_t)1 << 63;
    uint64_t standing = (uint64_t)(waiting->layer + LAYER_OFFSET) * 2 + waiting->was_interrupted;
    return -(int64_t)(standing << MERIT_BITS | bits >> (64 - MERIT_BITS));
}

double choice_merit(const goal *waiting) {
    uint64_t bits = (uint64_t)-waiting->in_queue.key << (64 - MERIT_BITS);
    double merit;
    bits =
        bits >> 63 ? bits & ~((uint64_t)1 << 63) : ~bits >> (64 - MERIT_BITS) << (64 - MERIT_BITS);
    memcpy(&merit, &bits, sizeof merit);
    return merit;
}

void choice_place(mind *self, goal *waiting, double merit) {
    heap_set(queue_of(self, waiting), &waiting->in_queue, choice_rank(waiting, merit),
             waiting->adoption_order);
}

typedef struct {
    search search;
    goal *adopted;
} cause_search;

static bool keep_variables(search *solved) {
    goal *adopted = container_of(solved, cause_search, search)->adopted;
    for (uint32_t i = adopted->type->arity; i < solved->variable_count; i++)
        datum_store(solved->mind->engine, &adopted->variables[i], solved->variables[i]);
    return true;
}

/* A goal that a step adopts has no match, so one is sought that gives it the same arguments. */
static bool has_match(mind *self, goal *adopted) {
    const goal_type *type = adopted->type;
    for (uint32_t i = type->arity; i < type->variable_count; i++)
        if (adopted->variables[i].value)
            return true;
    vec_each (each, &type->triggers) {
        cause_search asked = {
            {self, &(*each)->conditions, type->variable_count, .found = keep_variables}, adopted};
        if (solve(&asked.search, adopted->variables, type->arity))
            return true;
    }
    return false;
}

static OUT_OF_LINE void weigh(mind *self, goal *weighed) {
    const goal_type *type = weighed->type;
    engine *host = self->engine;
    datum *outer = host->locals;
    double desirability = 1;
    if (type->desirability && (!type->desirability_needs_match || has_match(self, weighed))) {
        host->locals = weighed->variables;
        host->matching++;
        evaluate_number(host, type->desirability, "desirability", &desirability);
        host->matching--;
        host->locals = outer;
    }
    if (engine_halted(host)) {
        weighed->will_return = false;
        goal_judge(self, weighed, OUTCOME_FAILED, datum_text(voice_take_halt(self, type->place)));
    } else {
        weighed->appeal = desirability == 1 ? 0 : log_amount(desirability);
    }
}

/* With its wait counted up to `time`. */
static inline double log_score_at(const mind *self, const goal *waiting, game_time time) {
    double log_score = waiting->appeal - (double)(waiting->waiting_since - time) *
                                             (1 / (DOUBLING_SECONDS * GAME_SECOND));
    if (waiting->due != GAME_NEVER)
        log_score += log2((double)(waiting->due - waiting->adopted + 1) /
                          fmax((double)(waiting->due - self->now + 1), 1));
    return log_score;
}

double choice_score(const mind *self, const goal *waiting) {
    return amount_of_log(log_score_at(self, waiting, self->now));
}

double choice_log_score(const mind *self, const goal *waiting) {
    return log_score_at(self, waiting, self->birth);
}

static inline void place_in_queue(mind *self, goal *waiting) {
    choice_place(self, waiting, merit_of(self, choice_log_score(self, waiting)));
}

void choice_enqueue(mind *self, goal *waiting) {
    waiting->state = GOAL_QUEUED;
    /* Among very many, a goal keeps its first draw: one more loser hardly tilts the odds. */
    bool is_redrawn = !is_decisive(self) && queue_of(self, waiting)->count < MOST_REDRAWN;
    waiting->is_restless =
        is_redrawn || waiting->due != GAME_NEVER || !waiting->type->has_steady_desirability;
    if (!waiting->is_restless) {
        place_in_queue(self, waiting);
        return;
    }
    list_append(&self->restless, &waiting->in_state);
    choice_place(self, waiting, 0);
}

void choice_admit(mind *self, goal *adopted) {
    if (adopted->type->desirability && adopted->type->has_steady_desirability)
        weigh(self, adopted);
    choice_enqueue(self, adopted);
}

static inline void dequeue(mind *self, goal *taken) {
    if (taken->in_queue.position)
        heap_remove(queue_of(self, taken), &taken->in_queue);
    if (taken->is_restless)
        list_remove(&self->restless, &taken->in_state);
    taken->is_restless = false;
    if (taken->seat)
        urgency_leave(self, taken);
}

static void unseat(mind *self, goal *waiting) {
    urgency_leave(self, waiting);
    waiting->is_restless = true;
    list_append(&self->restless, &waiting->in_state);
}

void choice_list_restless(mind *self) {
    while (self->urgency)
        unseat(self, urgency_last(self));
}

void choice_reweigh(mind *self, goal *changed) {
    if (changed->state != GOAL_QUEUED && changed->state != GOAL_BLOCKED)
        return;
    if (changed->seat)
        unseat(self, changed);
    weigh(self, changed);
    if (changed->state == GOAL_QUEUED && !changed->is_restless)
        place_in_queue(self, changed);
}

static void unfocus(mind *self, goal *released) {
    if (!released->has_focus)
        return;
    list_remove(&self->focused, &released->in_state);
    self->focused_count--;
    released->has_focus = false;
}

void choice_withdraw(mind *self, goal *withdrawn) {
    dequeue(self, withdrawn);
    unfocus(self, withdrawn);
    if (withdrawn->in_runnable.position)
        heap_remove(&self->runnable, &withdrawn->in_runnable);
    if (self->running == withdrawn)
        self->running = NULL;
}

void choice_free_of_focus(mind *self, goal *waiting) {
    bool is_queued = waiting->state == GOAL_QUEUED;
    dequeue(self, waiting);
    waiting->takes_no_focus = true;
    if (is_queued)
        choice_enqueue(self, waiting);
}

void choice_release_suspended(mind *self, goal *suspended) {
    dequeue(self, suspended);
    suspended->state = GOAL_ACTIVE;
    intention_schedule(self, suspended);
}

static OUT_OF_LINE void interrupt(mind *self, goal *victim, const goal *rival) {
    unfocus(self, victim);
    if (victim->verdict > OUTCOME_INTERRUPTED)
        return;
    note_goal(self, EVENT_GOAL_INTERRUPTED, victim->type, victim->variables,
              datum_symbol(self->engine, rival->type->name));
    victim->was_interrupted = true;
    victim->waiting_since = self->now;
    choice_withdraw(self, victim);
    choice_enqueue(self, victim);
    if (victim->verdict == OUTCOME_OPEN && (victim->type->resumes || victim->resuming_subgoals)) {
        frame_suspend(self, victim->frame);
        return;
    }
    /* It keeps its place in the queue while its plan ends. */
    victim->state = GOAL_ACTIVE;
    victim->verdict = OUTCOME_INTERRUPTED;
    frame_cancel(self, victim->frame);
}

/* The newest of the lowest layer. */
static goal *lowest_focused(mind *self) {
    goal *lowest = NULL;
    list_each (each, &self->focused, goal, in_state)
        if (!lowest || each->layer <= lowest->layer)
            lowest = each;
    return lowest;
}

static goal *first_in(const heap *queue) {
    heap_entry *first = heap_first(queue);
    return first ? container_of(first, goal, in_queue) : NULL;
}

static goal *earlier(goal *left, goal *right) {
    if (!left || !right)
        return left ? left : right;
    const heap_entry *a = &left->in_queue, *b = &right->in_queue;
    return a->key < b->key || (a->key == b->key && a->tie < b->tie) ? left : right;
}

static OUT_OF_LINE void reconsider_restless(mind *self) {
    if (!is_rational(self))
        choice_list_restless(self);
    bool are_many = is_rational(self) && self->foreground.count > FEW_RESTLESS;
    list_each (waiting, &self->restless, goal, in_state) {
        if (!waiting->type->has_steady_desirability && waiting->verdict == OUTCOME_OPEN)
            weigh(self, waiting);
        place_in_queue(self, waiting);
        if (are_many && waiting->type->has_steady_desirability && !waiting->takes_no_focus) {
            list_remove(&self->restless, &waiting->in_state);
            waiting->is_restless = false;
            urgency_enter(self, waiting);
        }
    }
}

/* The others keep the places that they had, which are no better than those that they deserve. */
static OUT_OF_LINE void place_most_urgent(mind *self) {
    if (is_rational(self))
        place_in_queue(self, urgency_winner(self));
}

static void start(mind *self, goal *chosen, goal *victim) {
    dequeue(self, chosen);
    chosen->state = GOAL_ACTIVE;
    if (chosen->verdict > OUTCOME_INTERRUPTED || (!chosen->frame && !intention_begin(self, chosen)))
        return;
    chosen->order = ++self->sequence;
    chosen->was_interrupted = chosen->verdict == OUTCOME_INTERRUPTED;
    intention_schedule(self, chosen);
    if (chosen->duty)
        duty_note_start(self, chosen);
    if (chosen->takes_no_focus)
        return;
    if (victim)
        interrupt(self, victim, chosen);
    chosen->has_focus = true;
    list_append(&self->focused, &chosen->in_state);
    self->focused_count++;
}

void choose_goals(mind *self) {
    bool is_current = !self->restless.first && (!self->urgency || is_rational(self));
    while (!mind_must_end(self)) {
        if (self->urgency)
            place_most_urgent(self);
        goal *foreground = first_in(&self->foreground), *victim = NULL;
        if (foreground && self->focused_count + 0.5 >= self->dna[TRAIT_FOCUS]) {
            victim = foreground->layer > self->shop->lowest_layer ? lowest_focused(self) : NULL;
            foreground = victim && victim->layer < foreground->layer ? foreground : NULL;
        }
        goal *chosen = earlier(foreground, first_in(&self->background));
        if (!chosen)
            return;
        if (is_current)
            start(self, chosen, victim);
        else
            reconsider_restless(self);
        is_current = true;
    }
}
