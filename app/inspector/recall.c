#include "app/inspector/recall.h"

#include <string.h>

enum { SLICES = 160 };

game_time recall_time(const term *question) {
    return game_time_after(0, question_number(question, "at", INFINITY));
}

void recall_put_event(const event *happened, record_writer *out) {
    answer_seconds(out, "time", happened->time);
    answer_text(out, "who", happened->who);
    answer_text(out, "event", event_kind_name(happened->kind));
    answer_text(out, "what", happened->what);
    answer_text(out, "why", happened->why);
    record_put_real(out, "amount", happened->amount);
    answer_place(out, happened->place);
    record_put_term(out, "detail", happened->detail);
}

#define EVENT_RANGE(first, last) (EVENT_BIT((last) + 1) - EVENT_BIT(first))

static const struct {
    const char *name;
    event_mask kinds;
} groups[] = {
    {"output", EVENT_RANGE(EVENT_PRINT, EVENT_ENDED)},
    {"thoughts", EVENT_RANGE(EVENT_BELIEF_ADDED, EVENT_RULE_FIRED)},
    {"decisions", EVENT_RANGE(EVENT_GOAL_ADOPTED, EVENT_ACTION_CANCELLED)},
};

static bool spells(const char *word, size_t length, const char *name) {
    return strlen(name) == length && strncmp(word, name, length) == 0;
}

/* Of kinds and of groups, parted by spaces. */
static event_mask kinds_named(const char *names) {
    event_mask named = 0;
    for (size_t length; *names; names += length + (names[length] != '\0')) {
        length = strcspn(names, " ");
        for (event_kind kind = 0; kind < EVENT_KIND_COUNT; kind++)
            named |= spells(names, length, event_kind_name(kind)) ? EVENT_BIT(kind) : 0;
        for (size_t i = 0; i < count_of(groups); i++)
            named |= spells(names, length, groups[i].name) ? groups[i].kinds : 0;
    }
    return named;
}

typedef struct {
    const char *npc; /* "": anyone */
    uint32_t npc_hash;
    event_mask kinds;
    bool has_bodies;
} filter;

static filter filter_of(const term *question, event_mask kinds) {
    const char *npc = question_text(question, "npc");
    return (filter){npc, history_hash(npc), kinds, question_number(question, "bodies", 0) != 0};
}

static bool is_received_by(const event *message, const char *npc) {
    size_t length;
    const char *receiver = message_receiver(message, &length);
    return strlen(npc) == length && memcmp(receiver, npc, length) == 0;
}

static bool passes(const filter *wanted, const memory *one) {
    if (one->sort >= MEMORY_OF_SCENE || !(wanted->kinds & EVENT_BIT(one->sort)) ||
        (one->is_bodily && !wanted->has_bodies))
        return false;
    return !*wanted->npc ||
           (one->who_hash == wanted->npc_hash && strcmp(one->happened->who, wanted->npc) == 0) ||
           (one->to_hash == wanted->npc_hash && is_received_by(one->happened, wanted->npc));
}

static bool mentions(const event *happened, const char *words) {
    return strstr(happened->what, words) || strstr(happened->who, words) ||
           strstr(happened->why, words);
}

static void recall_events(const history *past, const term *question, record_writer *out) {
    filter wanted = filter_of(question, kinds_named(question_text(question, "kinds")));
    const char *words = question_text(question, "match");
    uint32_t most = question_most(question);
    VEC(const event *) found = {0};
    for (uint32_t at = history_end(past, recall_time(question));
         at-- > past->first && found.count < most;) {
        const memory *one = &past->all.items[at];
        if (passes(&wanted, one) && mentions(one->happened, words))
            vec_push(&found, one->happened);
    }
    record_open_list(out, "events");
    while (found.count) {
        record_open(out, NULL, "event");
        recall_put_event(vec_pop(&found), out);
        record_close(out);
    }
    record_close(out);
    vec_free(&found);
}

static void recall_activity(const history *past, const term *question, record_writer *out) {
    const event_mask faults = EVENT_BIT(EVENT_ERROR) | EVENT_BIT(EVENT_GOAL_FAILED);
    filter wanted =
        filter_of(question, faults | EVENT_BIT(EVENT_PLAN_CHOSEN) | EVENT_BIT(EVENT_MESSAGE));
    double from = question_number(question, "from", 0);
    double span = question_number(question, "until", 0) - from;
    uint32_t counts[2][SLICES] = {0};
    for (uint32_t at = past->first; at < past->all.count && span > 0; at++) {
        const memory *one = &past->all.items[at];
        if (!passes(&wanted, one))
            continue;
        double slice = (game_time_seconds(one->time) - from) / span * SLICES;
        if (slice >= 0 && slice <= SLICES)
            counts[(faults & EVENT_BIT(one->sort)) != 0][(size_t)fmin(slice, SLICES - 1)]++;
    }
    for (size_t i = 0; i < 2; i++) {
        record_open_list(out, i ? "faults" : "doings");
        for (size_t slice = 0; slice < SLICES; slice++)
            record_put_integer(out, NULL, counts[i][slice]);
        record_close(out);
    }
}

void recall_scene(const history *past, const term *question, record_writer *out) {
    scene_part part = scene_part_named(question_text(question, "part"));
    if (part < SCENE_PART_COUNT)
        record_put_term(out, scene_part_name(part),
                        history_scene(past, part, recall_time(question)));
}

bool recall_answer(const history *past, const term *question, record_writer *out) {
    if (term_is(question, "events"))
        recall_events(past, question, out);
    else if (term_is(question, "activity"))
        recall_activity(past, question, out);
    else if (term_is(question, "decisions"))
        recall_decisions(past, question, out);
    else
        return false;
    return true;
}
