#include "agents/brain/mind/goals.h"

#include "agents/brain/mind/causes.h"
#include "agents/brain/mind/choice.h"
#include "agents/brain/mind/goal_lookup.h"
#include "agents/brain/mind/holdings.h"
#include "agents/brain/mind/solver.h"
#include "agents/brain/mind/strands.h"
#include "agents/brain/mind/timers.h"
#include "agents/brain/mind/voice.h"
#include "agents/brain/mind/watches.h"
#include "agents/brain/talk/duties.h"

enum { MOST_INSTANT_REPEATS = 10000 };

const char *const goal_state_names[] = {
    [GOAL_NEW] = "new",       [GOAL_QUEUED] = "queued",   [GOAL_BLOCKED] = "blocked",
    [GOAL_ACTIVE] = "active", [GOAL_DORMANT] = "dormant", [GOAL_RESTING] = "resting",
};

#define MAINTAIN_RETRY_SECONDS 1.0

void report_goal(mind *self, event_kind kind, const goal_type *type, const datum *arguments,
                 datum why) {
    voice_emit(self, kind, describe_term(self, type->name, arguments, type->arity), why,
               type->place);
}

static void withdraw_verdict(mind *self, goal *held) {
    if (held->is_judged)
        list_remove(&self->verdicts, &held->judged);
    held->is_judged = false;
    held->verdict = OUTCOME_OPEN;
    datums_release(self->engine, &held->reason, 1);
}

/* Takes it out of every queue and list that its state has put it in. */
static inline void set_aside(mind *self, goal *held) {
    if (held->state == GOAL_NEW)
        list_remove(&self->newcomers, &held->in_state);
    choice_withdraw(self, held);
    withdraw_verdict(self, held);
    held->state = GOAL_RESTING;
}

static size_t size_of_goal(const goal_type *type) {
    return sizeof(goal) + type->variable_count * sizeof(datum);
}

void goal_forget(mind *self, goal *freed) {
    set_aside(self, freed);
    timer_clear(self, &freed->timer);
    if (freed->watch.reads)
        watch_set(self, &freed->watch, 0);
    if (freed->is_filed || freed->holds_key)
        goal_unfile(self, freed);
    if (freed->later_matches.items)
        causes_forget_later(self, freed);
    if (freed->cause)
        match_release(self, freed->cause);
    datum_release(self->engine, freed->requester);
    datums_release(self->engine, freed->variables, freed->type->variable_count);
    list_remove(&self->goals, &freed->held);
    self->goal_count--;
    spares_return(&self->shop->blocks, freed, size_of_goal(freed->type));
}

void goal_judge(mind *self, goal *judged, outcome verdict, const char *reason) {
    if (verdict == OUTCOME_DROPPED)
        judged->will_return = false;
    if (judged->verdict > OUTCOME_INTERRUPTED || judged->state == GOAL_RESTING)
        return;
    judged->verdict = verdict;
    datum_store(self->engine, &judged->reason,
                reason ? datum_symbol(self->engine, reason) : DATUM_UNBOUND);
    if (!judged->is_judged)
        list_append(&self->verdicts, &judged->judged);
    judged->is_judged = true;
}

static bool has_failed(mind *self, goal *held) {
    if (!engine_halted(self->engine))
        return false;
    held->will_return = false;
    goal_judge(self, held, OUTCOME_FAILED, datum_text(voice_take_halt(self, held->type->place)));
    return true;
}

static bool holds(mind *self, goal *held, const conditions *wanted) {
    search asked = {self, wanted, held->type->variable_count, .found = NULL};
    bool is_met = wanted && solve(&asked, held->variables, held->type->arity);
    return !has_failed(self, held) && is_met;
}

bool goal_is_achieved(mind *self, goal *checked) {
    return holds(self, checked, checked->type->achieved);
}

static double seconds_of(mind *self, goal *held, const expr *span, const char *what) {
    engine *host = self->engine;
    datum *outer = host->locals;
    double seconds = 0;
    host->locals = held->variables;
    if (span)
        evaluate_number(host, span, what, &seconds);
    host->locals = outer;
    return has_failed(self, held) ? 0 : seconds;
}

void goal_miss_deadline(mind *self, timer *due) {
    goal_judge(self, container_of(due, goal, timer), OUTCOME_FAILED, "deadline");
}

static OUT_OF_LINE void set_deadline(mind *self, goal *held) {
    held->due =
        game_time_after(self->now, seconds_of(self, held, held->type->deadline, "deadline"));
    timer_set(self, &held->timer, held->due, goal_miss_deadline);
}

void goal_start_deadline(mind *self, goal *held) {
    held->adopted = held->waiting_since = self->now;
    held->due = GAME_NEVER;
    if (held->type->deadline)
        set_deadline(self, held);
}

void goal_watch_over(mind *self, goal *held) {
    const goal_type *type = held->type;
    change_mask reads = held->state == GOAL_BLOCKED ? type->plans_read : 0;
    reads |= type->achieved ? type->achieved->reads : 0;
    reads |= type->drop ? type->drop->reads : 0;
    reads |= held->cause ? match_trigger(held->cause)->conditions.reads & ~CHANGE_ANYTHING : 0;
    watch_set(self, &held->watch, reads);
}

static void become_new(mind *self, goal *held) {
    held->state = GOAL_NEW;
    held->order = held->adoption_order = ++self->sequence;
    held->layer = held->type->layer;
    held->was_interrupted = false;
    list_append(&self->newcomers, &held->in_state);
}

void goal_renew(mind *self, goal *held) {
    set_aside(self, held);
    timer_clear(self, &held->timer);
    watch_set(self, &held->watch, 0);
    become_new(self, held);
}

static void adopt_again_or_free(mind *self, goal *ended) {
    const goal_type *type = ended->type;
    timer_clear(self, &ended->timer);
    ended->has_returned = ended->will_return && (type->is_maintained || cause_stands(ended));
    if (self->is_dying || (!ended->has_returned && !causes_take_later(self, ended))) {
        goal_forget(self, ended);
        return;
    }
    ended->will_return = type->repeats || type->is_maintained;
    watch_set(self, &ended->watch, 0);
    become_new(self, ended);
}

void goal_end_rest(mind *self, timer *due) {
    adopt_again_or_free(self, container_of(due, goal, timer));
}

void goal_keep_match(mind *self, goal *held, match *later) {
    causes_add_later(self, held, later);
    if (held->state == GOAL_RESTING && self->now >= held->cool_at &&
        !(held->will_return && cause_stands(held)))
        adopt_again_or_free(self, held);
}

/* A match that is replaced by another with the same arguments, as when a keyed belief changes,
 * has not gone. */
static bool has_lost_cause(mind *self, goal *held) {
    bool needs_cause = held->cause && (match_trigger(held->cause)->is_during ||
                                       (held->state == GOAL_DORMANT && !held->type->is_maintained));
    if (!needs_cause || match_stands(held->cause))
        return false;
    if (!causes_take_later(self, held))
        return true;
    choice_reweigh(self, held);
    goal_watch_over(self, held);
    return false;
}

static bool reads_any(const conditions *read, change_mask changed) {
    return read && (read->reads & changed || changed == CHANGE_ALL);
}

static void review(mind *self, watch *stirred, change_mask changed) {
    goal *held = container_of(stirred, goal, watch);
    const goal_type *type = held->type;
    if (held->verdict > OUTCOME_INTERRUPTED)
        return;
    bool is_dormant = held->state == GOAL_DORMANT;
    bool may_differ = held->state != GOAL_RESTING && reads_any(type->achieved, changed);
    bool is_achieved = may_differ && goal_is_achieved(self, held);
    if (is_achieved && !is_dormant) {
        goal_judge(self, held, OUTCOME_SUCCEEDED, NULL);
    } else if (reads_any(type->drop, changed) && holds(self, held, type->drop)) {
        goal_judge(self, held, OUTCOME_DROPPED, "dropped");
    } else if (held->state != GOAL_RESTING && has_lost_cause(self, held)) {
        goal_judge(self, held, OUTCOME_DROPPED, "abandoned");
    } else if (is_dormant && may_differ && !is_achieved) {
        become_new(self, held);
    } else if (held->state == GOAL_BLOCKED && (type->plans_read & changed)) {
        choice_enqueue(self, held);
        goal_watch_over(self, held);
    }
}

void goal_block(mind *self, goal *stuck) {
    stuck->state = GOAL_BLOCKED;
    goal_watch_over(self, stuck);
}

static inline void begin(mind *self, goal *held) {
    note_goal(self, EVENT_GOAL_ADOPTED, held->type, held->variables, DATUM_UNBOUND);
    goal_start_deadline(self, held);
    if (!held->type->achieved && !held->type->drop && !held->cause)
        return;
    goal_watch_over(self, held);
    review(self, &held->watch, CHANGE_ALL);
}

/* Rather than succeed over and over at one instant, a goal that returns at once sleeps. */
static bool should_sleep(mind *self, goal *held) {
    const goal_type *type = held->type;
    bool returns_at_once = held->has_returned && !type->repeat_after && !type->cooldown;
    return (type->is_maintained || returns_at_once) && goal_is_achieved(self, held);
}

void goals_welcome(mind *self) {
    while (self->newcomers.first) {
        goal *held = list_item(self->newcomers.first, goal, in_state);
        list_remove(&self->newcomers, &held->in_state);
        held->state = GOAL_DORMANT;
        if (should_sleep(self, held)) {
            if (held->duty)
                duty_conclude(self, held, OUTCOME_SUCCEEDED, DATUM_UNBOUND);
            goal_watch_over(self, held);
            review(self, &held->watch, held->type->drop ? held->type->drop->reads : 0);
            continue;
        }
        held->state = GOAL_ACTIVE;
        begin(self, held);
        if (held->verdict == OUTCOME_OPEN)
            choice_admit(self, held);
    }
}

static void describe(watch *described, cue_sheet *sheet) {
    const goal *held = container_of(described, goal, watch);
    const goal_type *type = held->type;
    cue_conditions(sheet, type->achieved, NULL, held->variables, type->arity);
    cue_conditions(sheet, type->drop, NULL, held->variables, type->arity);
    if (held->cause)
        match_describe(held->cause, sheet);
    if (held->state == GOAL_BLOCKED)
        vec_each (each, &type->plans)
            cue_conditions(sheet, &(*each)->conditions, (*each)->parameters, held->variables,
                           type->arity);
}

static const watch_type goal_watch = {review, describe};

goal *goal_create(mind *self, const goal_type *type, const datum *values, uint32_t count,
                  goal *intention) {
    size_t size = size_of_goal(type);
    goal *made = memset(holdings_take(self, &self->shop->blocks, size), 0, size);
    made->type = type;
    made->intention = intention ? intention : made;
    made->takes_no_focus = type->is_background;
    made->watch.type = &goal_watch;
    datums_hold(self->engine, made->variables, values, count);
    list_append(&self->goals, &made->held);
    self->goal_count++;
    return made;
}

static bool is_cooling(mind *self, const goal_type *type, const datum *arguments) {
    return type->cooldown && goal_is_cooling(self, type, arguments);
}

goal *goal_adopt(mind *self, const goal_type *type, const datum *values, uint32_t count,
                 match *cause) {
    if (self->goal_count >= self->quotas->goals)
        engine_fail(self->engine, "overloaded");
    if (engine_unwinding(self->engine) || self->is_dying || is_cooling(self, type, values)) {
        match_release(self, cause);
        return NULL;
    }
    goal *made = goal_create(self, type, values, count, NULL);
    goal_file(self, made);
    made->cause = cause;
    made->will_return = type->repeats || type->is_maintained;
    become_new(self, made);
    return made;
}

goal *goal_adopt_subgoal(mind *self, const goal_type *type, const datum *arguments, strand *caller,
                         const char **refusal) {
    if (self->goal_count >= self->quotas->goals || is_cooling(self, type, arguments)) {
        *refusal = self->goal_count >= self->quotas->goals ? "overloaded" : "cooldown";
        return NULL;
    }
    goal *made = goal_create(self, type, arguments, type->arity, caller->frame->intention);
    goal_file(self, made);
    made->state = GOAL_ACTIVE;
    made->intention->resuming_subgoals += type->resumes;
    made->has_raised_layer = type->layer > made->intention->layer;
    if (made->has_raised_layer)
        made->intention->layer = type->layer;
    begin(self, made);
    return made;
}

void goals_carry_out_verdicts(mind *self) {
    while (self->verdicts.first) {
        goal *judged = list_item(self->verdicts.first, goal, judged);
        list_remove(&self->verdicts, &judged->judged);
        judged->is_judged = false;
        if (!judged->frame) {
            goal_conclude(self, judged, judged->verdict, judged->reason);
            continue;
        }
        if (judged->state == GOAL_QUEUED)
            choice_release_suspended(self, judged);
        frame_cancel(self, judged->frame);
    }
}

static OUT_OF_LINE void leave_intention(mind *self, goal *ended) {
    goal *intention = ended->intention;
    ended->intention = ended;
    intention->resuming_subgoals -= ended->type->resumes;
    if (!ended->has_raised_layer)
        return;
    intention->layer = intention->type->layer;
    list_each (other, &self->goals, goal, held) {
        if (other->intention != intention || other->type->layer <= intention->layer)
            continue;
        intention->layer = other->type->layer;
        other->has_raised_layer = true;
    }
}

static RARELY_CALLED void announce_failure(mind *self, const goal *ended, datum reason) {
    const goal_type *type = ended->type;
    text why = {0};
    if (reason.type == STRING)
        text_add(&why, datum_text(reason));
    else
        datum_write(reason, &why);
    if (strcmp(text_string(&why), "no-body") == 0)
        text_add(&why, "; add world: {} to a scenario, or connect an engine");
    voice_notice(self, ended->verdict == OUTCOME_FAILED ? type->place : self->failed_at,
                 "goal %s failed: %s",
                 describe_term(self, type->name, ended->variables, type->arity), text_string(&why));
    text_free(&why);
}

static OUT_OF_LINE void requeue(mind *self, goal *interrupted) {
    set_aside(self, interrupted);
    choice_enqueue(self, interrupted);
}

/* The millisecond that --fast puts in after a long run of rounds does not count as a wait. */
static void count_repeat(mind *self, goal *ended) {
    const goal_type *type = ended->type;
    if (self->now - ended->adopted > GAME_SECOND / 1000)
        ended->instant_repeats = 0;
    else if (self->now == ended->adopted && ++ended->instant_repeats == MOST_INSTANT_REPEATS)
        voice_notice(self, type->place,
                     "goal %s has repeated %d times without taking game time, which holds the "
                     "clock back; write (repeat SECONDS), or wait in its plan",
                     describe_term(self, type->name, ended->variables, type->arity),
                     MOST_INSTANT_REPEATS);
}

static OUT_OF_LINE void lay_to_rest(mind *self, goal *ended, outcome result) {
    const goal_type *type = ended->type;
    set_aside(self, ended);
    ended->takes_no_focus = type->is_background;
    watch_set(self, &ended->watch, ended->will_return && type->drop ? type->drop->reads : 0);
    causes_lighten(ended);
    ended->cool_at =
        game_time_after(self->now, seconds_of(self, ended, type->cooldown, "cooldown"));
    double pause = type->is_maintained && result == OUTCOME_FAILED
                       ? MAINTAIN_RETRY_SECONDS
                       : seconds_of(self, ended, type->repeat_after, "repeat");
    game_time wake = ended->will_return && (type->is_maintained || cause_stands(ended))
                         ? game_time_after(self->now, pause)
                         : self->now;
    if (ended->cool_at > wake)
        wake = ended->cool_at;
    if (wake > self->now) {
        ended->instant_repeats = 0;
        timer_set(self, &ended->timer, wake, goal_end_rest);
        return;
    }
    if (ended->will_return && type->repeats)
        count_repeat(self, ended);
    adopt_again_or_free(self, ended);
}

void goal_conclude(mind *self, goal *ended, outcome result, datum reason) {
    const goal_type *type = ended->type;
    if (result == OUTCOME_INTERRUPTED) {
        requeue(self, ended);
        return;
    }
    note_goal(self, event_of(result), type, ended->variables,
              result == OUTCOME_SUCCEEDED ? DATUM_UNBOUND : reason);
    if (result == OUTCOME_FAILED && ended->intention == ended)
        announce_failure(self, ended, reason);
    if (ended->duty)
        duty_conclude(self, ended, result, reason);
    if (ended->intention != ended)
        leave_intention(self, ended);
    if (ended->will_return || type->cooldown || ended->later_matches.count)
        lay_to_rest(self, ended, result);
    else
        goal_forget(self, ended);
}

void goals_discard(mind *self) {
    list_each (held, &self->goals, goal, held)
        goal_forget(self, held);
    goal_lookup_free(self);
}
