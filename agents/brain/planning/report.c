/* What a plan-for or an improvise tells the trace and the inspector. */
#include "agents/brain/mind/voice.h"
#include "agents/brain/planning/course.h"
#include "agents/brain/planning/progress.h"
#include "runtime/question.h"

enum { MOST_DONE = 8, MOST_TO_COME = 24, MOST_FAILED = 8 };

static datum input_named(const progress *self, const char *name) {
    for (const expr *input = self->steps->arguments; input; input = input->nextArg) {
        const local_variable *variable = input->value;
        if (strcmp(variable->name, name) == 0)
            return self->variables[variable->slot];
    }
    return DATUM_UNBOUND;
}

static void write_with_values(const progress *self, const form *source, text *out) {
    datum value = form_is_variable(source) ? input_named(self, source->text) : DATUM_UNBOUND;
    if (value.value) {
        datum_write(value, out);
    } else if (!source->count) {
        form_write(source, out);
    } else {
        form_each (item, source) {
            text_add(out, item_at ? " " : "(");
            write_with_values(self, item, out);
        }
        text_add(out, ")");
    }
}

static void write_goal(const progress *self, text *out) {
    for (uint32_t at = 1; at < self->site->goal_end; at++) {
        text_add(out, at > 1 ? " " : "");
        write_with_values(self, self->site->source->items[at], out);
    }
}

/* Frees both texts. */
static void emit_event(const progress *self, event_kind kind, text *what, text *why,
                       double amount) {
    agent_emit(&self->mind->agent, &(event){.kind = kind,
                                            .what = text_string(what),
                                            .why = text_string(why),
                                            .amount = amount,
                                            .place = self->steps->place});
    text_free(what);
    text_free(why);
}

void report_plan(const progress *self, double cost) {
    text what = {0}, why = {0};
    if (!agent_count(&self->mind->agent, EVENT_PLANNED))
        return;
    deeds_each (each, self->site->domain, self->kept[KEPT_PLAN])
        text_format(&what, "%s%s", each.start ? " " : "", describe_deed(self->mind, &each));
    write_goal(self, &why);
    emit_event(self, EVENT_PLANNED, &what, &why, cost);
}

void report_surprise(const progress *self, const deed *owner, const pddl_literal *unmet,
                     const char *when) {
    text what = {0}, why = {0};
    if (!agent_count(&self->mind->agent, EVENT_SURPRISED))
        return;
    text_add(&what, describe_literal(self->mind, owner, unmet));
    text_format(&why, "false %s %s", when, describe_deed(self->mind, owner));
    emit_event(self, EVENT_SURPRISED, &what, &why, 0);
}

void report_goal_unmet(const progress *self) {
    text what = {0}, why = {0};
    if (!agent_count(&self->mind->agent, EVENT_SURPRISED))
        return;
    write_goal(self, &what);
    text_add(&why, "false after the last action");
    emit_event(self, EVENT_SURPRISED, &what, &why, 0);
}

/* Of a long plan, the part around the current action. */
static void put_actions(const progress *self, record_writer *out) {
    uint32_t done = 0, count = 0;
    deeds_each (each, self->site->domain, self->kept[KEPT_PLAN]) {
        done += each.start < kept_count(self, KEPT_NEXT);
        count++;
    }
    uint32_t first = done > MOST_DONE ? done - MOST_DONE : 0, at = 0;
    record_put_integer(out, "count", count);
    record_put_integer(out, "done", done);
    record_put_integer(out, "first", first);
    record_open_list(out, "actions");
    deeds_each (each, self->site->domain, self->kept[KEPT_PLAN]) {
        if (at >= first && at <= done + MOST_TO_COME)
            answer_text(out, NULL, describe_deed(self->mind, &each));
        at++;
    }
    record_close(out);
}

/* The failures of one deed stand together. */
static void put_failures(const progress *self, record_writer *out) {
    deed previous = {0};
    uint32_t room = MOST_FAILED;
    record_open_list(out, "failed");
    deeds_each (each, self->site->domain, self->kept[KEPT_FAILURES]) {
        if (room && !deeds_are_equal(&each, &previous)) {
            answer_text(out, NULL, describe_deed(self->mind, &each));
            room--;
        }
        previous = each;
    }
    record_close(out);
}

void course_describe(mind *self, const strand *one, record_writer *out) {
    const step *stage = stage_around(one);
    if (!stage)
        return;
    const progress so_far = progress_of(self, one->frame, stage);
    text goal = {0};
    write_goal(&so_far, &goal);
    record_open(out, "planned", "planned");
    answer_text(out, "for", goal.chars);
    record_put_flag(out, "searching", !so_far.kept[KEPT_PLAN].value);
    put_actions(&so_far, out);
    put_failures(&so_far, out);
    record_close(out);
    text_free(&goal);
}
