/* A mind as it was, worked out from its events. */
#include <string.h>

#include "app/inspector/recall.h"
#include "runtime/base/map.h"

enum { MOST_GOALS = 50, MOST_PLANS = 24 };

/* A belief or a goal, known by its text. */
typedef struct subject {
    const char *name;
    uint32_t held;       /* how many equal ones */
    const event *begun;  /* NULL if that was before the history */
    const term *present; /* a belief that nothing has touched since */
    struct subject *top; /* the goal in whose stack this one last stood */
    uint32_t depth;
    VEC(const event *) stack; /* the plans chosen, outermost first */
} subject;

typedef struct {
    map by_text;
    VEC(subject *) all;
    const char *npc;
    uint32_t npc_hash;
} recollection;

static recollection recollection_of(const term *question) {
    const char *npc = question_text(question, "npc");
    return (recollection){.npc = npc, .npc_hash = history_hash(npc)};
}

static subject *subject_named(recollection *self, const char *name) {
    subject *known = map_find_named(&self->by_text, name);
    if (known)
        return known;
    known = memory_new(subject);
    known->name = name;
    map_add_named(&self->by_text, known);
    vec_push(&self->all, known);
    return known;
}

static void recollection_free(recollection *self) {
    vec_each (each, &self->all) {
        vec_free(&(*each)->stack);
        free(*each);
    }
    vec_free(&self->all);
    map_free(&self->by_text);
}

/* NULL unless it is the NPC's, and of a kind from `first` to `last`. */
static const event *own_event(const recollection *self, const memory *one, event_kind first,
                              event_kind last) {
    bool fits = one->who_hash == self->npc_hash && one->sort >= first && one->sort <= last;
    return fits && strcmp(one->happened->who, self->npc) == 0 ? one->happened : NULL;
}

static void take_choice(recollection *self, const event *chosen) {
    const char *under = chosen->detail ? question_text(chosen->detail, "under") : "";
    subject *purpose = subject_named(self, chosen->why);
    subject *top = *under ? subject_named(self, under) : purpose;
    uint32_t depth = *under ? (uint32_t)fmin(fmax(question_number(chosen->detail, "depth", 1), 1),
                                             top->stack.count)
                            : 0;
    /* Only now is it known that the goal just adopted was a subgoal. */
    if (*under && purpose->begun && purpose->begun->time == chosen->time && purpose->held) {
        purpose->held--;
        purpose->begun = NULL;
    }
    purpose->top = *under ? top : NULL;
    purpose->depth = depth;
    top->held += !top->held;
    top->stack.count = depth;
    vec_push(&top->stack, chosen);
}

static void take_end(subject *ended) {
    subject *top = ended->top;
    if (top && ended->depth < top->stack.count &&
        strcmp(top->stack.items[ended->depth]->why, ended->name) == 0) {
        top->stack.count = ended->depth;
        return;
    }
    ended->held -= ended->held > 0;
    ended->stack.count = 0;
}

static void take_goal_event(recollection *self, const event *happened) {
    if (happened->kind == EVENT_PLAN_CHOSEN) {
        take_choice(self, happened);
        return;
    }
    subject *about = subject_named(self, happened->what);
    if (happened->kind == EVENT_GOAL_ADOPTED) {
        about->held++;
        about->begun = happened;
    } else if (happened->kind == EVENT_GOAL_INTERRUPTED) {
        about->stack.count = 0;
    } else {
        take_end(about);
    }
}

static void put_goal(const subject *held, record_writer *out) {
    uint32_t count = held->stack.count, skipped = count > MOST_PLANS ? count - MOST_PLANS : 0;
    record_open(out, NULL, "goal");
    answer_text(out, "goal", held->name);
    if (held->begun)
        answer_place(out, held->begun->place);
    record_put_integer(out, "skipped", skipped);
    record_open_list(out, "choices");
    for (uint32_t i = 0; i < count; i += i ? 1 : 1 + skipped) {
        record_open(out, NULL, "event");
        recall_put_event(held->stack.items[i], out);
        record_close(out);
    }
    record_close(out);
    record_close(out);
}

static void put_goals(const recollection *self, record_writer *out) {
    uint32_t count = 0;
    record_open_list(out, "held");
    for (int is_idle = 0; is_idle <= 1; is_idle++)
        vec_each (each, &self->all)
            if ((*each)->held && ((*each)->stack.count == 0) == is_idle && count++ < MOST_GOALS)
                put_goal(*each, out);
    record_close(out);
    record_put_integer(out, "held-count", count);
}

void recall_decisions(const history *past, const term *question, record_writer *out) {
    recollection self = recollection_of(question);
    const event *action = NULL;
    uint32_t end = history_end(past, recall_time(question));
    for (uint32_t at = past->first; at < end; at++) {
        const event *happened =
            own_event(&self, &past->all.items[at], EVENT_GOAL_ADOPTED, EVENT_ACTION_CANCELLED);
        if (happened && happened->kind <= EVENT_PLAN_CHOSEN)
            take_goal_event(&self, happened);
        else if (happened && happened->kind >= EVENT_ACTION_STARTED)
            action = happened;
    }
    if (self.all.count)
        put_goals(&self, out);
    if (action && action->kind == EVENT_ACTION_STARTED) {
        record_open(out, "action", "event");
        recall_put_event(action, out);
        record_close(out);
    }
    recollection_free(&self);
}

static void put_belief(const subject *held, game_time time, game_time now, record_writer *out) {
    record_open(out, NULL, "belief");
    answer_text(out, "text", held->name);
    if (held->begun) {
        answer_text(out, "source", *held->begun->why ? held->begun->why : "self");
        answer_seconds(out, "age", time - held->begun->time);
    } else if (held->present) {
        double age = question_number(held->present, "age", 0) - game_time_seconds(now - time);
        answer_text(out, "source", question_text(held->present, "source"));
        record_put_real(out, "age", fmax(age, 0));
    }
    record_close(out);
}

/* Going back from the present undoes what came later. Going on from the start then finds the
 * rest, and when each came. */
static void gather_beliefs(recollection *self, const history *past, const term *present,
                           uint32_t end) {
    if (present) {
        term_each (belief, present) {
            subject *known = subject_named(self, question_text(belief, "text"));
            known->held = 1;
            known->present = belief;
        }
    }
    for (uint32_t at = present ? past->all.count : end; at-- > end;) {
        const event *later =
            own_event(self, &past->all.items[at], EVENT_BELIEF_ADDED, EVENT_BELIEF_REMOVED);
        subject *known = later ? subject_named(self, later->what) : NULL;
        if (known)
            *known = (subject){known->name, .held = later->kind == EVENT_BELIEF_REMOVED};
    }
    for (uint32_t at = past->first; at < end; at++) {
        const event *earlier =
            own_event(self, &past->all.items[at], EVENT_BELIEF_ADDED, EVENT_BELIEF_REMOVED);
        subject *known = earlier ? subject_named(self, earlier->what) : NULL;
        if (known)
            *known = (subject){known->name, earlier->kind == EVENT_BELIEF_ADDED, .begun = earlier};
    }
}

void recall_beliefs(const history *past, const term *question, const term *present, game_time now,
                    record_writer *out) {
    recollection self = recollection_of(question);
    game_time time = game_time_earlier(recall_time(question), now);
    const char *words = question_text(question, "match");
    uint32_t count = 0, most = question_most(question);
    gather_beliefs(&self, past, present, history_end(past, time));
    record_open_list(out, "beliefs");
    vec_each (each, &self.all)
        if ((*each)->held && strstr((*each)->name, words) &&
            strcmp((*each)->name, "(initial-fact)") != 0 && count++ < most)
            put_belief(*each, time, now, out);
    record_close(out);
    record_put_integer(out, "belief-count", count);
    recollection_free(&self);
}
