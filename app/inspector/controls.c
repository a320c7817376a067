#include "app/inspector/controls.h"

#include <string.h>

#define STEP (GAME_SECOND / 10)
#define SLOWEST 0.01
#define FASTEST 1000.0

enum { MOST_BREAKPOINTS = 100 };

static bool is_led_by_engine(const controls *self) {
    return node_pace(self->home).horizon != GAME_NEVER;
}

static void hold(controls *self, bool is_held) {
    if (self->is_holding != is_held)
        node_hold(self->home, is_held);
    self->is_holding = is_held;
}

static void set_speed(controls *self, double speed) {
    if (!is_led_by_engine(self))
        node_set_pace(self->home, (pace){speed, GAME_NEVER});
}

static void note_speed(void *context) {
    controls *self = context;
    if (node_pace(self->home).speed > 0)
        self->speed = node_pace(self->home).speed;
    /* An engine may take over the clock of a run that began paused. */
    if (self->has_paused && is_led_by_engine(self))
        hold(self, true);
}

void controls_open(controls *self, node *home) {
    *self = (controls){home, .speed = 1};
    note_speed(self);
    node_hook(home, NODE_PACE_SET, note_speed, self);
}

static void follow(controls *self, const char *npc) {
    free(self->followed);
    self->followed = npc ? memory_copy_string(npc) : NULL;
}

static void breakpoint_free(breakpoint *freed) {
    free(freed->name);
    free(freed->npc);
}

void controls_close(controls *self) {
    node_unhook(self->home, self);
    hold(self, false);
    follow(self, NULL);
    vec_each (point, &self->breakpoints)
        breakpoint_free(point);
    vec_free(&self->breakpoints);
    text_free(&self->stopper);
    text_free(&self->stop_cause);
}

/* An engine sets the pace with each frame, so only holding the rounds stops its run. Otherwise the
 * hold lasts just long enough to stop a clock that lags where it stands. */
void controls_pause(controls *self) {
    self->has_paused = true;
    hold(self, true);
    set_speed(self, 0);
    hold(self, is_led_by_engine(self));
}

static bool is_paused(const controls *self) {
    return self->is_holding || node_pace(self->home).speed == 0;
}

bool controls_are_armed(const controls *self) {
    return is_paused(self) || self->breakpoints.count || self->followed;
}

event_mask controls_events(const controls *self) {
    bool may_stop = self->breakpoints.count || self->followed;
    return may_stop ? EVENT_BIT(EVENT_GOAL_ADOPTED) | EVENT_BIT(EVENT_PLAN_CHOSEN) : 0;
}

static bool hits(const breakpoint *point, const event *happened) {
    bool is_goal = happened->kind == EVENT_GOAL_ADOPTED;
    const char *name = happened->what + is_goal;
    size_t length = is_goal ? strcspn(name, " )") : strlen(name);
    return strlen(point->name) == length && memcmp(point->name, name, length) == 0 &&
           (!*point->npc || strcmp(point->npc, happened->who) == 0);
}

void controls_notice(controls *self, const event *happened) {
    bool is_choice = happened->kind == EVENT_PLAN_CHOSEN;
    if (self->is_holding || (!is_choice && happened->kind != EVENT_GOAL_ADOPTED))
        return;
    bool stops = is_choice && self->followed && strcmp(self->followed, happened->who) == 0;
    vec_each (point, &self->breakpoints)
        stops |= hits(point, happened);
    if (!stops)
        return;
    follow(self, NULL);
    text_add(&self->stopper, happened->who);
    text_format(&self->stop_cause, "%s %s", is_choice ? "chose plan" : "adopted goal",
                happened->what);
    hold(self, true);
    set_speed(self, 0);
}

static void release(controls *self) {
    self->has_paused = false;
    hold(self, false);
    follow(self, NULL);
    text_cut(&self->stopper, 0);
    text_cut(&self->stop_cause, 0);
}

static void pause_again(void *context) {
    controls_pause(context);
}

static void step(controls *self) {
    if (is_led_by_engine(self)) {
        node_when_quiet(self->home, pause_again, self);
        return;
    }
    if (!is_paused(self))
        controls_pause(self);
    node_keep_up_with(self->home, node_due(self->home) + STEP);
    set_speed(self, 0); /* which tells the other nodes how far to go */
}

static void change_speed(controls *self, const term *question, record_writer *out) {
    double speed = question_number(question, "value", 0);
    if (strcmp(question_text(question, "value"), "fast") == 0)
        speed = PACE_FAST;
    if (is_led_by_engine(self))
        answer_refuse(out, "the engine owns the clock; change the speed there");
    else if (speed < SLOWEST || (speed > FASTEST && speed != PACE_FAST))
        answer_refuse(out, "a speed is a number from %g to %g, or fast", SLOWEST, FASTEST);
    else if (is_paused(self))
        self->speed = speed;
    else
        set_speed(self, speed);
}

static void change_breakpoint(controls *self, const term *question, record_writer *out) {
    const char *name = question_text(question, "name"), *npc = question_text(question, "npc");
    vec_each (point, &self->breakpoints) {
        if (strcmp(point->name, name) != 0 || strcmp(point->npc, npc) != 0)
            continue;
        breakpoint_free(point);
        *point = vec_pop(&self->breakpoints);
        break;
    }
    if (term_is(question, "unbreak"))
        return;
    if (self->breakpoints.count == MOST_BREAKPOINTS)
        answer_refuse(out, "there are %d breakpoints already; remove one", MOST_BREAKPOINTS);
    else
        vec_push(&self->breakpoints,
                 (breakpoint){memory_copy_string(name), memory_copy_string(npc)});
}

void controls_answer(controls *self, const term *question, bool leads, record_writer *out) {
    bool is_next = term_is(question, "next"), goes_on = is_next || term_is(question, "resume");
    /* The clocks of the others stand still until they hear that this node has let go. */
    bool steps = leads || self->is_holding || is_led_by_engine(self);
    if (goes_on || term_is(question, "step"))
        release(self);
    if (is_next && node_find(self->home, question_text(question, "npc")).generation)
        follow(self, question_text(question, "npc"));
    if (term_is(question, "break") || term_is(question, "unbreak"))
        change_breakpoint(self, question, out);
    else if (term_is(question, "pause") && (leads || is_led_by_engine(self)))
        controls_pause(self);
    else if (term_is(question, "step") && steps)
        step(self);
    else if (term_is(question, "speed") && leads)
        change_speed(self, question, out);
    else if (goes_on && leads)
        set_speed(self, self->speed);
}

void controls_describe(const controls *self, record_writer *out) {
    record_put_flag(out, "paused", is_paused(self));
    record_put_flag(out, "engine", is_led_by_engine(self));
    record_put_flag(out, "fast", self->speed == PACE_FAST);
    record_put_real(out, "speed", self->speed == PACE_FAST ? 0 : self->speed);
    answer_text(out, "stopper", self->stopper.length ? self->stopper.chars : NULL);
    answer_text(out, "stop-cause", self->stopper.length ? self->stop_cause.chars : NULL);
    record_open_list(out, "breakpoints");
    vec_each (point, &self->breakpoints) {
        record_open(out, NULL, "breakpoint");
        answer_text(out, "name", point->name);
        answer_text(out, "npc", point->npc);
        record_close(out);
    }
    record_close(out);
}
