#include "agents/brain/mind/steps.h"

#include "agents/brain/clips/garbage.h"
#include "agents/brain/clips/guards.h"
#include "agents/brain/language/options.h"
#include "agents/brain/mind/frames.h"
#include "agents/brain/mind/inquiries.h"
#include "agents/brain/mind/settle.h"
#include "agents/brain/mind/timers.h"
#include "agents/brain/mind/voice.h"
#include "agents/brain/mind/watches.h"
#include "agents/brain/planning/course.h"
#include "agents/brain/talk/remote.h"
#include "agents/brain/view/meter.h"

/* Each step returns the strand to run next: its own, another, or NULL if it waits. */

bool step_has_failed(mind *self, strand *running) {
    if (!engine_halted(self->engine))
        return false;
    strand_fail(self, running, voice_take_halt(self, running->at->place));
    return true;
}

static strand *jump(mind *self, strand *running, const step *target) {
    if (target->depth < running->depth)
        return strand_end(self, running, OUTCOME_SUCCEEDED, running->at);
    running->at = target;
    return running;
}

static void set_return_value(mind *self, frame *owner, datum value) {
    if (!owner->is_finishing && value.type != RVOID)
        datum_store(self->engine, &owner->value, value);
}

/* A return deep inside an expression takes the jump that follows the plan's end. */
static strand *run_evaluate(mind *self, strand *running) {
    engine *host = self->engine;
    const step *at = running->at;
    datum value = evaluate(host, at->arguments);
    guards_allow_memory(host);
    if (step_has_failed(self, running))
        return running;
    struct procedureFunctionData *flags = ProcedureFunctionData(host->env);
    if (flags->ReturnFlag) {
        flags->ReturnFlag = FALSE;
        set_return_value(self, running->frame, value);
        running->at = at->target + 1;
    } else {
        strand_succeed(self, running, value);
    }
    return running;
}

static strand *run_test(mind *self, strand *running) {
    bool is_false = datum_is_false(self->engine, evaluate(self->engine, running->at->arguments));
    ProcedureFunctionData(self->engine->env)->ReturnFlag = FALSE;
    if (!step_has_failed(self, running))
        running->at = is_false ? running->at->target : running->at + 1;
    return running;
}

static strand *run_return(mind *self, strand *running) {
    datum value = evaluate(self->engine, running->at->arguments);
    ProcedureFunctionData(self->engine->env)->ReturnFlag = FALSE;
    if (step_has_failed(self, running))
        return running;
    set_return_value(self, running->frame, value);
    running->at++;
    return running;
}

static datum *loop_variables(const strand *running) {
    return &running->frame->variables[running->at->variable];
}

static int64_t set_counter(mind *self, datum *counter, int64_t value) {
    datum_store(self->engine, counter, datum_integer(self->engine, value));
    return value;
}

/* Only a damaged save leaves anything else in a counter. */
static int64_t count_in(const datum *counter) {
    return counter->type == INTEGER ? ValueToLong(counter->value) : 0;
}

static int64_t add_one(mind *self, datum *counter) {
    return set_counter(self, counter, (int64_t)((uint64_t)count_in(counter) + 1));
}

static strand *run_count_start(mind *self, strand *running) {
    const step *at = running->at;
    int64_t first, last = 0;
    if (evaluate_integer(self->engine, at->arguments, "loop-for-count", &first))
        evaluate_integer(self->engine, at->arguments->nextArg, "loop-for-count", &last);
    if (step_has_failed(self, running))
        return running;
    set_counter(self, loop_variables(running), first);
    set_counter(self, loop_variables(running) + 1, last);
    running->at = first > last ? at->target : at + 1;
    return running;
}

static strand *run_count_next(mind *self, strand *running) {
    datum *count = loop_variables(running);
    bool is_done = count_in(&count[0]) >= count_in(&count[1]);
    if (!is_done)
        add_one(self, count);
    running->at = is_done ? running->at + 1 : running->at->target;
    return running;
}

static strand *run_each_start(mind *self, strand *running) {
    datum items = evaluate(self->engine, running->at->arguments);
    if (items.type != MULTIFIELD)
        wrong_type(self->engine, "foreach", "a multifield", items);
    if (step_has_failed(self, running))
        return running;
    set_counter(self, loop_variables(running) + 1, 0);
    datum_store(self->engine, loop_variables(running) + 2, items);
    running->at++;
    return running;
}

static strand *run_each_next(mind *self, strand *running) {
    datum *variables = loop_variables(running);
    size_t count;
    const datum *items = datum_items(&variables[2], &count);
    bool is_done = (size_t)count_in(&variables[1]) >= count;
    if (!is_done)
        datum_store(self->engine, variables, items[add_one(self, &variables[1]) - 1]);
    running->at = is_done ? running->at->target : running->at + 1;
    return running;
}

static strand *run_guard_start(mind *self, strand *running) {
    set_counter(self, loop_variables(running), 0);
    if (running->at->is_outermost)
        running->passes = 0;
    running->at++;
    return running;
}

static strand *run_guard_pass(mind *self, strand *running) {
    if (guards_allow_pass(self->engine, (uint64_t)add_one(self, loop_variables(running))))
        guards_allow_pass(self->engine, ++running->passes / WORK_PER_LOOP_LIMIT);
    if (!step_has_failed(self, running))
        running->at++;
    return running;
}

static strand *run_fail(mind *self, strand *running) {
    datum reason = evaluate(self->engine, running->at->arguments);
    if (!step_has_failed(self, running)) {
        self->failed_at = running->at->place;
        strand_fail(self, running, reason);
    }
    return running;
}

void step_end_wait(mind *self, timer *due) {
    strand *waiting = container_of(due, strand, timer);
    strand_succeed(self, waiting, self->engine->yes);
    strand_ready(self, waiting);
}

static strand *run_wait(mind *self, strand *running) {
    bool is_limit = running->at->is_limit;
    double seconds;
    evaluate_number(self->engine, running->at->arguments, is_limit ? "within" : "wait", &seconds);
    if (step_has_failed(self, running))
        return running;
    running->waits = WAITS_FOR_TIME;
    running->timer = (timer){0};
    (is_limit ? timer_set_limit : timer_set)(self, &running->timer,
                                             game_time_after(self->now, seconds), step_end_wait);
    return NULL;
}

/* Whether the step is over, one way or the other. */
static bool try_conditions(mind *self, strand *waiting) {
    engine *host = self->engine;
    const inquiry *asked = waiting->at->inquiry;
    datum *outer = host->locals, *variables = waiting->frame->variables;
    host->locals = variables;
    bool holds = inquire(self, asked, waiting->at->arguments);
    host->locals = outer;
    if (!holds)
        return step_has_failed(self, waiting);
    inquiry_store_outputs(self, asked, variables);
    strand_succeed(self, waiting, host->yes);
    return true;
}

static void review_conditions(mind *self, watch *stirred, change_mask changed) {
    strand *waiting = container_of(stirred, strand, watch);
    (void)changed;
    if (try_conditions(self, waiting))
        strand_ready(self, waiting);
}

static void describe_conditions(watch *described, cue_sheet *sheet) {
    const strand *waiting = container_of(described, strand, watch);
    datum given[MOST_PARAMETERS];
    uint32_t count = 0;
    for (const expr *input = waiting->at->arguments; input && count < MOST_PARAMETERS;
         input = input->nextArg)
        given[count++] = waiting->frame->variables[((const local_variable *)input->value)->slot];
    cue_conditions(sheet, &waiting->at->inquiry->conditions, NULL, given, count);
}

const watch_type wait_until_watch = {review_conditions, describe_conditions};

/* Another branch can change the variables that the conditions use. */
static strand *run_wait_until(mind *self, strand *running) {
    const inquiry *asked = running->at->inquiry;
    if (try_conditions(self, running))
        return running;
    running->waits = WAITS_FOR_CONDITIONS;
    running->watch = (watch){.type = &wait_until_watch};
    watch_set(self, &running->watch,
              asked->conditions.reads |
                  (running->depth && asked->input_count ? CHANGE_ANYTHING : 0));
    return NULL;
}

static strand *handle_failure(mind *self, strand *failed) {
    if (!failed->at->handler)
        return strand_end(self, failed, OUTCOME_FAILED, NULL);
    datum_store(self->engine, &failed->caught, failed->failure);
    datum_store(self->engine, &failed->failure, DATUM_UNBOUND);
    failed->at = failed->at->handler;
    return failed;
}

static strand *run_step(mind *self, strand *running) {
    if (running->is_cancelled)
        return strand_end(self, running, OUTCOME_CANCELLED, NULL);
    if (running->failure.value)
        return handle_failure(self, running);
    self->strand = running;
    self->engine->locals = running->frame->variables;
    switch (running->at->op) {
    case STEP_EVALUATE:
        return run_evaluate(self, running);
    case STEP_JUMP:
        return jump(self, running, running->at->target);
    case STEP_JUMP_UNLESS:
        return run_test(self, running);
    case STEP_COUNT_START:
        return run_count_start(self, running);
    case STEP_COUNT_NEXT:
        return run_count_next(self, running);
    case STEP_EACH_START:
        return run_each_start(self, running);
    case STEP_EACH_NEXT:
        return run_each_next(self, running);
    case STEP_GUARD_START:
        return run_guard_start(self, running);
    case STEP_GUARD_PASS:
        return run_guard_pass(self, running);
    case STEP_FORK:
        strand_fork(self, running);
        return NULL;
    case STEP_RETURN:
        return run_return(self, running);
    case STEP_BRANCH_END:
    case STEP_END:
        return strand_end(self, running, OUTCOME_SUCCEEDED, NULL);
    case STEP_FAIL:
        return run_fail(self, running);
    case STEP_ACHIEVE:
        return frame_achieve(self, running);
    case STEP_WAIT:
        return run_wait(self, running);
    case STEP_WAIT_UNTIL:
        return run_wait_until(self, running);
    case STEP_PLANNING:
        return course_run(self, running);
    case STEP_REMOTE:
        return remote_run(self, running);
    }
    return NULL;
}

static strand *take_ready(goal *intention) {
    strand *first = intention ? list_item(intention->ready.first, strand, in_ready) : NULL;
    if (first) {
        list_remove(&intention->ready, &first->in_ready);
        first->is_ready = false;
    }
    return first;
}

uint32_t run_next_intention(mind *self) {
    heap_entry *first = heap_first(&self->runnable);
    uint32_t steps = 0;
    if (first->key >= self->pass) {
        self->pass = first->key;
        self->last_run = first->tie;
    }
    heap_remove(&self->runnable, first);
    self->running = container_of(first, goal, in_runnable);
    if (self->running->is_unstarted && !intention_start(self, self->running))
        return 1;
    strand *running = take_ready(self->running);
    meter *timed = self->engine->meter;
    while (running && steps < STEPS_BEFORE_YIELDING && !self->must_yield && !mind_must_end(self)) {
        /* A plan does not yield between taking a tuple and its next step. */
        steps += running->waits != WAITS_FOR_REPLY;
        if (timed)
            meter_enter(timed, METER_STEP, running->frame->plan->name, running->frame->plan->place);
        running = run_step(self, running);
        if (timed)
            meter_leave(timed);
        self->strand = NULL;
        if (mind_is_unsettled(self))
            mind_settle(self);
        garbage_collect_now_and_then(self->engine);
        if (!running)
            running = take_ready(self->running);
    }
    self->running = NULL;
    if (running)
        strand_ready(self, running);
    return steps;
}
