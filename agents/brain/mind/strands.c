#include "agents/brain/mind/strands.h"

#include "agents/brain/mind/frames.h"
#include "agents/brain/mind/timers.h"
#include "agents/brain/mind/watches.h"
#include "agents/brain/planning/course.h"
#include "agents/brain/talk/errands.h"

static void schedule_in_pass(mind *self, goal *intention, int64_t pass) {
    bool is_placed = intention->in_runnable.position && intention->in_runnable.key <= pass;
    if (intention->state == GOAL_ACTIVE && intention->ready.first && intention != self->running &&
        !is_placed)
        heap_set(&self->runnable, &intention->in_runnable, pass, intention->order);
}

/* One that has had its turn in this pass waits for the next, so that none is starved. */
void intention_schedule(mind *self, goal *intention) {
    schedule_in_pass(self, intention, self->pass + (intention->order <= self->last_run));
}

void strand_ready(mind *self, strand *woken) {
    goal *intention = woken->frame->intention;
    if (!woken->is_ready)
        list_append(&intention->ready, &woken->in_ready);
    woken->is_ready = true;
    intention_schedule(self, intention);
}

static void stop_waiting(mind *self, strand *waiting) {
    if (waiting->waits == WAITS_FOR_TIME)
        timer_clear(self, &waiting->timer);
    else if (waiting->waits == WAITS_FOR_CONDITIONS)
        watch_set(self, &waiting->watch, 0);
    else if (waiting->waits == WAITS_FOR_REPLY)
        errand_close(self, waiting->errand);
    waiting->waits = WAITS_FOR_NOTHING;
}

void strand_succeed(mind *self, strand *done, datum value) {
    stop_waiting(self, done);
    if (done->at->result != NO_VARIABLE)
        datum_store(self->engine, &done->frame->variables[done->at->result], value);
    done->at++;
}

void strand_fail(mind *self, strand *failed, datum reason) {
    stop_waiting(self, failed);
    datum_store(self->engine, &failed->failure, reason);
}

static bool is_in_finally(const strand *each) {
    return !each->parent && each->frame->is_finishing;
}

static void walk(mind *self, strand *first, bool enters_finally, bool enters_cancelled) {
    workshop *shop = self->shop;
    shop->walk.count = 0;
    if (enters_finally || !is_in_finally(first))
        vec_push(&shop->walk, first);
    for (uint32_t i = 0; i < shop->walk.count; i++) {
        strand *each = shop->walk.items[i];
        if (each->is_cancelled && !enters_cancelled)
            continue;
        if (each->waits == WAITS_FOR_SUBGOAL && (enters_finally || !each->subgoal->is_finishing))
            vec_push(&shop->walk, &each->subgoal->main);
        if (each->waits == WAITS_FOR_BRANCHES)
            list_each (branch, &each->branches, strand, in_parent)
                vec_push(&shop->walk, branch);
    }
}

void strands_walk(mind *self, strand *first, bool enters_finally) {
    walk(self, first, enters_finally, true);
}

static bool waits_for_others(const strand *each) {
    return each->waits == WAITS_FOR_SUBGOAL || each->waits == WAITS_FOR_BRANCHES;
}

/* All that is under a cancelled strand is cancelled already, or in a finally. */
static void cancel_from(mind *self, strand *first) {
    walk(self, first, self->is_dying, self->is_dying);
    vec_each (each, &self->shop->walk) {
        (*each)->is_cancelled = true;
        if (waits_for_others(*each))
            continue;
        stop_waiting(self, *each);
        strand_ready(self, *each);
    }
}

/* What is ending goes before what takes its place. */
void frame_cancel(mind *self, frame *cancelled) {
    cancel_from(self, &cancelled->main);
    schedule_in_pass(self, cancelled->intention, self->pass - 1);
}

void frame_suspend(mind *self, frame *suspended) {
    strands_walk(self, &suspended->main, true);
    vec_each (each, &self->shop->walk) {
        if ((*each)->waits != WAITS_FOR_REPLY || !(*each)->errand->type->restarts)
            continue;
        stop_waiting(self, *each);
        course_suspend(*each);
        strand_ready(self, *each);
    }
}

static void strand_clear(mind *self, strand *cleared) {
    if (cleared->is_ready)
        list_remove(&cleared->frame->intention->ready, &cleared->in_ready);
    if (cleared->failure.value)
        datum_store(self->engine, &cleared->failure, DATUM_UNBOUND);
    datums_release(self->engine, &cleared->caught, 1);
    if (cleared->reissue)
        free(cleared->reissue);
    if (cleared->survey)
        course_drop_search(self, cleared);
    cleared->reissue = NULL;
    cleared->is_ready = cleared->is_cancelled = false;
}

void frame_destroy(mind *self, frame *destroyed) {
    strands_walk(self, &destroyed->main, true);
    while (self->shop->walk.count) {
        strand *each = vec_pop(&self->shop->walk);
        stop_waiting(self, each);
        strand_clear(self, each);
        self->strand_count -= each->parent != NULL;
        if (each->parent)
            free(each);
        else
            frame_free(self, each->frame);
    }
}

void strand_fork(mind *self, strand *parent) {
    const step *fork = parent->at;
    list *ready = &parent->frame->intention->ready;
    list_link *last_queued = NULL;
    parent->waits = WAITS_FOR_BRANCHES;
    parent->branches = (list){0};
    parent->is_decided = false;
    parent->at = fork->target;
    self->strand_count += fork->branch_count;
    for (uint32_t i = 1; i <= fork->branch_count; i++) {
        strand *branch = memory_new(strand);
        *branch = (strand){fork[i].target,    parent->frame,    parent,
                           parent->depth + 1, .is_ready = true, .fork = fork};
        list_append(&parent->branches, &branch->in_parent);
        list_insert(ready, last_queued, &branch->in_ready);
        last_queued = &branch->in_ready;
    }
}

static strand *branch_end(mind *self, strand *ended, outcome result, const step *leaving) {
    strand *parent = ended->parent;
    bool decides = !parent->is_decided && result != OUTCOME_CANCELLED &&
                   (result == OUTCOME_FAILED || leaving || ended->fork->is_race);
    if (decides && result == OUTCOME_FAILED)
        datum_store(self->engine, &parent->failure, ended->failure);
    if (decides)
        parent->at = result == OUTCOME_FAILED ? ended->fork : leaving ? leaving : parent->at;
    list_remove(&parent->branches, &ended->in_parent);
    strand_clear(self, ended);
    free(ended);
    self->strand_count--;
    parent->is_decided |= decides;
    if (decides)
        list_each (other, &parent->branches, strand, in_parent)
            cancel_from(self, other);
    if (parent->branches.first)
        return NULL;
    parent->waits = WAITS_FOR_NOTHING;
    return parent;
}

strand *strand_end(mind *self, strand *ended, outcome result, const step *leaving) {
    if (ended->parent)
        return branch_end(self, ended, result, leaving);
    frame *owner = ended->frame;
    if (result == OUTCOME_FAILED && !owner->is_finishing)
        datum_store(self->engine, &owner->reason, ended->failure);
    strand_clear(self, ended);
    return frame_end_plan(self, owner, result);
}
