#include "agents/brain/planning/course.h"

#include "agents/brain/mind/beliefs.h"
#include "agents/brain/mind/inquiries.h"
#include "agents/brain/mind/steps.h"
#include "agents/brain/planning/progress.h"
#include "agents/brain/planning/survey.h"

/* In seconds of game time, which goes on between slices so that nothing waits for a search. */
#define SLICE_PAUSE 0.01
#define RETRY_PAUSE 1.0
#define PERCEPT_PAUSE 0.25

enum { MOST_SETBACKS = 100 };

/* Asking again would get the same answer. */
static const char *const final_reasons[] = {"denied", "unsupported", "no-body", "overloaded"};

static void keep(const progress *self, kept_variable which, datum value) {
    datum_store(self->mind->engine, &self->kept[which], value);
}

static void keep_count(const progress *self, kept_variable which, uint64_t count) {
    keep(self, which, count ? datum_integer(self->mind->engine, (int64_t)count) : DATUM_UNBOUND);
}

static void keep_list(const progress *self, kept_variable which, datum_vec *list) {
    keep(self, which, datum_list(self->mind->engine, list->items, list->count));
    vec_free(list);
}

static void go_to(const progress *self, strand *running, uint32_t stage) {
    running->at = self->steps + stage;
}

static void pause_at(const progress *self, strand *running, uint32_t pause, double seconds) {
    keep(self, KEPT_PAUSE, datum_float(self->mind->engine, seconds));
    go_to(self, running, pause);
}

void course_drop_search(mind *self, strand *searching) {
    survey_close(searching->survey, self);
    searching->survey = NULL;
}

static void end_search(const progress *self, strand *running) {
    course_drop_search(self->mind, running);
    keep_count(self, KEPT_IS_CHECKING, false);
    keep_count(self, KEPT_SLICES, 0);
}

/* The values last until the step is over. */
static void wind_up(const progress *self, strand *running) {
    course_drop_search(self->mind, running);
    datum_store(self->mind->engine, &running->caught, self->kept[KEPT_CAUGHT]);
    datums_release(self->mind->engine, self->kept, KEPT_ARGUMENTS);
}

static void succeed(const progress *self, strand *running, datum value) {
    wind_up(self, running);
    strand_succeed(self->mind, running, value);
    running->at = self->steps->target;
}

static void fail(const progress *self, strand *running, datum reason) {
    wind_up(self, running);
    self->mind->failed_at = self->steps->place;
    strand_fail(self->mind, running, reason);
}

static datum symbol(const progress *self, const char *name) {
    return datum_symbol(self->mind->engine, name);
}

/* If the engine has halted, ends the whole step. */
static bool has_erred(const progress *self, strand *running) {
    if (!step_has_failed(self->mind, running))
        return false;
    wind_up(self, running);
    return true;
}

static void plan_again(const progress *self, strand *running) {
    uint64_t setbacks = kept_count(self, KEPT_SETBACKS) + 1;
    if (setbacks > MOST_SETBACKS) {
        fail(self, running, symbol(self, "no-progress"));
        return;
    }
    keep_count(self, KEPT_SETBACKS, setbacks);
    keep(self, KEPT_PLAN, DATUM_UNBOUND);
    keep_count(self, KEPT_IS_RETRYING, false);
    go_to(self, running, COURSE_CHOOSE);
}

static bool has_tries_left(const progress *self, const deed *failed) {
    return deeds_count(self->kept[KEPT_FAILURES], failed) < self->site->tries;
}

static bool may_retry(const progress *self) {
    deeds_each (each, self->site->domain, self->kept[KEPT_FAILURES])
        if (has_tries_left(self, &each))
            return true;
    return false;
}

static size_t most_bytes(const progress *self) {
    return (size_t)self->mind->quotas->search_memory << 20;
}

static survey *open_survey(const progress *self) {
    survey *opened = survey_open(self->site->domain, self->site->mode, most_bytes(self));
    deeds_each (each, self->site->domain, self->kept[KEPT_FAILURES])
        if (!kept_count(self, KEPT_IS_RETRYING) || !has_tries_left(self, &each))
            survey_forbid(opened, &each);
    return opened;
}

static void take_plan(const progress *self, strand *running) {
    pddl_plan found = survey_plan(running->survey);
    datum_vec list = {0};
    if (!self->site->goal) {
        found.steps += random_below(&self->mind->luck, found.count);
        found.count = 1;
    }
    for (uint32_t i = 0; i < found.count; i++)
        survey_add_deed(running->survey, self->mind->engine, &found.steps[i], &list);
    keep_list(self, KEPT_PLAN, &list);
    keep_count(self, KEPT_NEXT, 0);
    end_search(self, running);
    if (!self->site->goal)
        return;
    report_plan(self, found.cost);
    if (found.count < kept_count(self, KEPT_SHORTEST) - 1) {
        keep_count(self, KEPT_SHORTEST, (uint64_t)found.count + 1);
        keep_count(self, KEPT_SETBACKS, 0);
    }
    if (kept_count(self, KEPT_IS_RETRYING))
        pause_at(self, running, COURSE_CHOOSE_PAUSE, RETRY_PAUSE);
}

static void give_up(const progress *self, strand *running, pddl_status status) {
    datum reason = self->kept[KEPT_REASON];
    if (status != PDDL_UNSOLVABLE)
        fail(self, running, symbol(self, "too-hard"));
    else if (!self->site->goal)
        fail(self, running, symbol(self, "no-action"));
    else
        fail(self, running, reason.value ? reason : symbol(self, "no-plan"));
}

static void end_slice(const progress *self, strand *running) {
    self->mind->must_yield = true;
    pause_at(self, running, COURSE_CHOOSE_PAUSE, SLICE_PAUSE);
}

static void check_snapshot(const progress *self, strand *running) {
    snapshot_status status = belief_snapshot_check(survey_snapshot(running->survey), self->mind,
                                                   self->site, self->steps->arguments);
    if (has_erred(self, running))
        return;
    if (status == SNAPSHOT_UNDER_WAY) {
        end_slice(self, running);
    } else if (status == SNAPSHOT_WHOLE) {
        give_up(self, running, PDDL_UNSOLVABLE);
    } else {
        end_search(self, running);
        plan_again(self, running);
    }
}

static void do_without_plan(const progress *self, strand *running, pddl_status status,
                            bool has_paused) {
    if (!kept_count(self, KEPT_IS_RETRYING) && may_retry(self)) {
        end_search(self, running);
        keep_count(self, KEPT_IS_RETRYING, true);
    } else if (status == PDDL_UNSOLVABLE && has_paused) {
        belief_snapshot_rewind(survey_snapshot(running->survey));
        keep_count(self, KEPT_IS_CHECKING, true);
        end_slice(self, running);
    } else {
        give_up(self, running, status);
    }
}

static void search_on(const progress *self, strand *running, bool has_paused) {
    pddl_status status = survey_advance(running->survey);
    uint64_t slices = survey_slices(running->survey);
    if (status == PDDL_SEARCHING && slices >= self->mind->quotas->search_slices)
        status = survey_give_up(running->survey);
    self->mind->must_yield |= survey_was_laborious(running->survey);
    if (status == PDDL_SOLVED && !self->site->goal && !survey_plan(running->survey).count)
        status = PDDL_UNSOLVABLE;
    if (status == PDDL_SOLVED) {
        take_plan(self, running);
    } else if (status != PDDL_SEARCHING) {
        do_without_plan(self, running, status, has_paused);
    } else {
        keep_count(self, KEPT_SLICES, slices);
        end_slice(self, running);
    }
}

static void seek_plan(const progress *self, strand *running) {
    bool has_paused = running->survey;
    if (!has_paused) {
        end_search(self, running);
        running->survey = open_survey(self);
    }
    if (kept_count(self, KEPT_IS_CHECKING)) {
        check_snapshot(self, running);
        return;
    }
    belief_snapshot *copy = survey_snapshot(running->survey);
    snapshot_status status =
        belief_snapshot_take(copy, self->mind, self->site, self->steps->arguments);
    if (has_erred(self, running))
        return;
    if (copy->items.count * sizeof(datum) > most_bytes(self))
        give_up(self, running, PDDL_TOO_LARGE);
    else if (status == SNAPSHOT_WHOLE)
        search_on(self, running, has_paused);
    else
        end_slice(self, running);
}

static void start_deed(const progress *self, strand *running, const deed *next) {
    const domain_action *action = &next->domain->actions[next->number];
    for (uint32_t i = 0; i < action->argument_count; i++)
        keep(self, KEPT_ARGUMENTS + i, next->objects[action->arguments[i]]);
    keep_count(self, KEPT_FIRST_FACT, (uint64_t)self->mind->engine->facts->NextFactIndex);
    keep_count(self, KEPT_HAS_WAITED, false);
    go_to(self, running, COURSE_ACTIONS + 2 * next->number);
}

static void follow_plan(const progress *self, strand *running) {
    deed next = current_deed(self);
    const pddl_literal *unmet = next.action ? deed_unmet_precondition(self->mind, &next) : NULL;
    if (has_erred(self, running))
        return;
    if (next.action && !unmet) {
        start_deed(self, running, &next);
        return;
    }
    if (unmet)
        report_surprise(self, &next, unmet, "before");
    else
        report_goal_unmet(self);
    plan_again(self, running);
}

static void choose(const progress *self, strand *running) {
    const inquiry *goal = self->site->goal;
    if (goal && inquire(self->mind, goal, self->steps->arguments)) {
        inquiry_store_outputs(self->mind, goal, self->variables);
        succeed(self, running, self->mind->engine->yes);
    } else if (!has_erred(self, running)) {
        (self->kept[KEPT_PLAN].value ? follow_plan : seek_plan)(self, running);
    }
}

static void set_failures(const progress *self, const deed *about, uint32_t count) {
    datum_vec list = {0};
    deeds_each (each, about->domain, self->kept[KEPT_FAILURES])
        if (!deeds_are_equal(&each, about))
            deeds_add(&list, &each);
    while (count--)
        deeds_add(&list, about);
    keep_list(self, KEPT_FAILURES, &list);
}

static void recover(const progress *self, strand *running, datum reason) {
    deed failed = current_deed(self);
    if (!self->site->goal || !failed.action) {
        fail(self, running, reason);
        return;
    }
    bool is_final = reason.value && datum_is_text(reason) &&
                    name_is_among(datum_text(reason), final_reasons, count_of(final_reasons));
    set_failures(self, &failed,
                 is_final ? self->site->tries
                          : deeds_count(self->kept[KEPT_FAILURES], &failed) + 1);
    keep(self, KEPT_REASON, reason);
    plan_again(self, running);
}

static datum deed_as_value(const progress *self, const deed *done) {
    datum value = datum_list(self->mind->engine, done->objects - 1, done->action->arity + 1);
    fields_of(value.value)[0] = symbol(self, done->domain->actions[done->number].name);
    return value;
}

static void pass_deed(const progress *self, strand *running, const deed *done) {
    deed_assume_effects(self->mind, done);
    if (has_erred(self, running))
        return;
    if (!self->site->goal) {
        succeed(self, running, deed_as_value(self, done));
        return;
    }
    if (deeds_count(self->kept[KEPT_FAILURES], done))
        set_failures(self, done, 0);
    if (!deed_at(done->domain, self->kept[KEPT_FAILURES], 0).action)
        keep(self, KEPT_REASON, DATUM_UNBOUND);
    keep_count(self, KEPT_NEXT, done->end);
    go_to(self, running, COURSE_CHOOSE);
}

static void check(const progress *self, strand *running) {
    deed done = current_deed(self);
    if (!done.action) {
        plan_again(self, running);
        return;
    }
    const pddl_literal *unmet =
        deed_unmet_effect(self->mind, &done, (int64_t)kept_count(self, KEPT_FIRST_FACT));
    if (has_erred(self, running))
        return;
    if (!unmet) {
        pass_deed(self, running, &done);
    } else if (!kept_count(self, KEPT_HAS_WAITED)) {
        keep_count(self, KEPT_HAS_WAITED, true);
        pause_at(self, running, COURSE_CHECK_PAUSE, PERCEPT_PAUSE);
    } else {
        report_surprise(self, &done, unmet, "after");
        recover(self, running, symbol(self, "no-effect"));
    }
}

strand *course_run(mind *self, strand *running) {
    const progress so_far = progress_of(self, running->frame, running->at);
    if (running->at->stage == COURSE_BEGIN) {
        datums_release(self->engine, so_far.kept, KEPT_ARGUMENTS);
        keep(&so_far, KEPT_CAUGHT, running->caught);
        go_to(&so_far, running, COURSE_CHOOSE);
    } else if (running->at->stage == COURSE_CHOOSE) {
        choose(&so_far, running);
    } else if (running->at->stage == COURSE_CHECK) {
        check(&so_far, running);
    } else {
        recover(&so_far, running, running->caught.value ? running->caught : self->engine->nil);
    }
    return running;
}

belief_snapshot *course_restore_search(mind *self, strand *restored) {
    const step *stage = stage_around(restored);
    if (!stage)
        return NULL;
    const progress so_far = progress_of(self, restored->frame, stage);
    restored->survey = open_survey(&so_far);
    return survey_snapshot(restored->survey);
}

static void replay_search(mind *self, strand *restored) {
    const step *stage = stage_around(restored);
    if (!stage || !restored->survey)
        return;
    const progress so_far = progress_of(self, restored->frame, stage);
    uint64_t slices = kept_count(&so_far, KEPT_SLICES);
    if (kept_count(&so_far, KEPT_IS_CHECKING) || slices > self->quotas->search_slices)
        return;
    while (survey_slices(restored->survey) < slices)
        survey_advance(restored->survey);
}

void course_replay_searches(mind *self) {
    if (!self->program || !self->program->domains)
        return;
    list_each (held, &self->goals, goal, held) {
        if (held->intention != held || !held->frame)
            continue;
        strands_walk(self, &held->frame->main, true);
        vec_each (each, &self->shop->walk)
            replay_search(self, *each);
    }
}

/* NULL unless the strand is at an action of a plan-for or an improvise. */
static const step *recovery_of(const strand *acting) {
    const step *handler = acting->at->handler;
    return handler && handler->op == STEP_PLANNING && handler->stage == COURSE_RECOVER ? handler
                                                                                       : NULL;
}

bool course_awaits_report(mind *self, const strand *acting, const char *action,
                          const relation *type) {
    const frame *owner = acting->frame;
    const step *recovery = recovery_of(acting);
    if (!recovery && owner->caller && strcmp(owner->type->name, action) == 0)
        recovery = recovery_of(owner->caller);
    if (!recovery || !beliefs_are_reported(self, type))
        return false;
    const domain *within = recovery->planning->domain;
    for (uint32_t i = 0; i < within->pddl->predicate_count; i++)
        if (within->predicates[i].relation == type)
            return true;
    return false;
}

void course_suspend(strand *suspended) {
    const step *recovery = recovery_of(suspended);
    if (!recovery)
        return;
    free(suspended->reissue);
    suspended->reissue = NULL;
    suspended->at = recovery - COURSE_RECOVER + COURSE_CHOOSE;
}
