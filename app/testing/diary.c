#include "app/testing/diary.h"

#include "app/testing/script.h"
#include "runtime/b2b.h"
#include "runtime/linda.h"

enum { MOST_NEAR_MISSES = 5, MOST_DECISIONS = 10 };

static bool begins_with(const char *string, const char *start) {
    return strncmp(string, start, strlen(start)) == 0;
}

static bool is_housekeeping(const diary *self, const event *happened) {
    if (happened->kind != EVENT_MESSAGE)
        return begins_with(happened->what, "(" PROBE_PREFIX);
    const char *to = happened->what + strcspn(happened->what, " ") + 1;
    if (begins_with(to, self->npc) && begins_with(to + strlen(self->npc), B2B_BODY_SUFFIX))
        return true;
    return begins_with(happened->what, "inform ams (born ");
}

static const char *kept(const diary *self, const char *string) {
    return string ? arena_copy_string(self->phrases->store, string) : NULL;
}

/* The receiver first, and a tuple without the keyword that it travels under. */
static const char *as_tests_write(const diary *self, const char *message) {
    static const char subject[] = " :" LINDA_SUBJECT " ";
    int act = (int)strcspn(message, " "), to = (int)strcspn(message + act + 1, " ");
    const char *rest = message + act + 1 + to;
    text out = {0};
    text_format(&out, "%.*s %.*s", to, message + act + 1, act, message);
    bool is_order = strcmp(out.chars, "space request") == 0;
    for (const char *keyword; is_order && (keyword = strstr(rest, subject));
         rest = keyword + strlen(subject) - 1)
        text_add_bytes(&out, rest, (size_t)(keyword - rest));
    text_add(&out, rest);
    return arena_take_text(self->phrases->store, &out);
}

bool diary_add(diary *self, const event *happened) {
    bool has_held =
        happened->kind == EVENT_GOAL_ADOPTED && begins_with(happened->what, "(" PROBE_GOAL);
    if (strcmp(happened->who, self->npc) != 0 || (!has_held && is_housekeeping(self, happened)))
        return false;
    event copy = *happened;
    copy.kind = has_held ? EVENT_RULE_FIRED : happened->kind;
    copy.who = self->npc;
    copy.what = happened->kind == EVENT_MESSAGE ? as_tests_write(self, happened->what)
                                                : kept(self, happened->what);
    copy.why = kept(self, happened->why);
    copy.place.file = kept(self, happened->place.file);
    vec_push(&self->entries, (diary_entry){copy, NULL});
    return true;
}

bool diary_matches(diary *self, uint32_t at, const term *pattern) {
    diary_entry *entry = &self->entries.items[at];
    const observation_kind *kind = observation_of(entry->happened.kind);
    if (!kind || !term_is(pattern, kind->name))
        return false;
    if (!entry->observation)
        entry->observation = phrase_event(self->phrases, &entry->happened);
    return observation_matches(pattern, entry->observation, &self->bound);
}

static void write_event(const event *happened, text *out) {
    text_format(out, "%g s: %s %s", game_time_seconds(happened->time),
                event_kind_name(happened->kind), happened->what);
    if (happened->kind == EVENT_SCORE)
        text_format(out, " %g", happened->amount);
    if (*happened->why)
        text_format(out, happened->kind == EVENT_PLAN_CHOSEN ? " for %s" : ", %s", happened->why);
    if (happened->place.file)
        text_format(out, " at %s:%u", happened->place.file, happened->place.line);
    text_add(out, "\n");
}

void diary_write_actual(const diary *self, uint32_t at, text *out) {
    const event *happened = &self->entries.items[at].happened;
    text_add(out, "  actual:   ");
    if (happened->kind == EVENT_RULE_FIRED)
        text_format(out, "%g s: it held\n", game_time_seconds(happened->time));
    else
        write_event(happened, out);
}

/* Whether a list in `source`, at any depth, has the name of the fact that is written out. */
static bool mentions(const form *source, const char *fact) {
    size_t length = strcspn(fact + 1, " )");
    const char *head = form_head(source);
    bool is_named = strlen(head) == length && strncmp(head, fact + 1, length) == 0;
    form_each (item, source)
        is_named = is_named || (item->count && mentions(item, fact));
    return is_named;
}

static bool is_of(event_mask kinds, const event *happened) {
    return kinds & EVENT_BIT(happened->kind);
}

static bool resembles(const form *observation, const event *happened) {
    const event_mask beliefs = EVENT_BIT(EVENT_BELIEF_ADDED) | EVENT_BIT(EVENT_BELIEF_REMOVED);
    const event_mask ends = EVENT_BIT(EVENT_GOAL_SUCCEEDED) | EVENT_BIT(EVENT_GOAL_FAILED) |
                            EVENT_BIT(EVENT_GOAL_DROPPED);
    event_kind wanted = observation_named(form_head(observation))->event;
    if (wanted == EVENT_RULE_FIRED || wanted == EVENT_BELIEF_ADDED)
        return is_of(beliefs, happened) && mentions(observation, happened->what);
    return ends & EVENT_BIT(wanted) ? is_of(ends, happened) : happened->kind == wanted;
}

void diary_write_near_misses(const diary *self, uint32_t from, const form *observation, text *out) {
    uint32_t first = self->entries.count, count = 0;
    while (first > from && count < MOST_NEAR_MISSES)
        count += resembles(observation, &self->entries.items[--first].happened);
    if (!count)
        text_add(out, "  actual:   nothing of the sort\n");
    for (uint32_t at = first; at < self->entries.count; at++)
        if (resembles(observation, &self->entries.items[at].happened))
            diary_write_actual(self, at, out);
}

static bool is_decision(const event *happened) {
    return happened->kind >= EVENT_GOAL_ADOPTED || happened->kind == EVENT_NOTICE ||
           happened->kind == EVENT_ENDED;
}

void diary_write_decisions(const diary *self, text *out) {
    uint32_t first = self->entries.count, count = 0;
    while (first && count < MOST_DECISIONS)
        count += is_decision(&self->entries.items[--first].happened);
    text_format(out, count ? "  the last decisions of %s:\n" : "  %s has decided nothing\n",
                self->npc);
    for (uint32_t at = first; at < self->entries.count; at++) {
        if (!is_decision(&self->entries.items[at].happened))
            continue;
        text_add(out, "    ");
        write_event(&self->entries.items[at].happened, out);
    }
}

void diary_free(diary *self) {
    vec_free(&self->entries);
    vec_free(&self->bound);
}
