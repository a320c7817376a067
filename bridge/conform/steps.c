#include "bridge/conform/steps.h"

#include <string.h>

#include "bridge/conform/shapes.h"

/* What is wanted is given up only after both, so that a slow machine fails nothing. */
enum { PATIENCE_MS = 2000, PATIENCE_FRAMES = 50 };
/* For anything that should not come to do so. */
enum { SETTLING_FRAMES = 3 };

static bool is_in(const sighting *seen, const char *list) {
    return strcmp(seen->list, list) == 0;
}

static bool report(text *why, const term *wanted, const term *got) {
    if (!why)
        return false;
    text_add(why, "wanted ");
    size_t start = why->length;
    shape_write(wanted, why);
    size_t length = why->length - start;
    text_add(why, got ? "\ngot    " : "\nbut it did not come");
    if (got)
        shape_write(got, why);
    if (got && memcmp(why->chars + start, why->chars + why->length - length, length) == 0)
        text_add(why, "\nwhich differ further on");
    return false;
}

static bool check_percepts(const session *talk, const step *taken, const term *wanted, text *why) {
    const term *next = wanted ? term_children(wanted) : NULL;
    const term *end = wanted ? term_after(wanted) : NULL;
    vec_each (seen, &talk->seen) {
        if (!is_in(seen, "percepts"))
            continue;
        if (next != end && shape_matches(next, seen->item)) {
            next = term_after(next);
        } else if (!taken->allows_other_percepts && why) {
            if (next != end)
                return report(why, next, seen->item);
            text_add(why, "nothing called for the percept ");
            shape_write(seen->item, why);
            return false;
        }
    }
    return next == end || report(why, next, NULL);
}

static bool is_about_the_same(const term *wanted, const term *got) {
    const term *id = json_member(wanted, "id"), *other = json_member(got, "id");
    return !id || (other && term_equal(id, other));
}

static bool check_item(const session *talk, const char *list, const term *wanted, text *why) {
    const term *nearest = NULL;
    vec_each (seen, &talk->seen) {
        if (!is_in(seen, list) || !is_about_the_same(wanted, seen->item))
            continue;
        if (shape_matches(wanted, seen->item))
            return true;
        nearest = seen->item;
    }
    return report(why, wanted, nearest);
}

/* Without `why`, it only asks whether all that is wanted has come. */
static bool check(const session *talk, const step *taken, const term *wanted, text *why) {
    if (!check_percepts(talk, taken, json_member(wanted, "percepts"), why))
        return false;
    term_each (slot, wanted) {
        if (strcmp(term_text(slot), "percepts") == 0)
            continue;
        term_each (item, term_children(slot))
            if (!check_item(talk, term_text(slot), item, why))
                return false;
    }
    return true;
}

static void await_all(session *talk, const step *taken, const term *wanted) {
    uint64_t began = uv_now(&talk->loop), first_frame = talk->frames;
    for (uint32_t checked = UINT32_MAX; !session_trouble(talk); session_turn(talk)) {
        if (checked != talk->seen.count && check(talk, taken, wanted, NULL))
            return;
        checked = talk->seen.count;
        if (talk->garbled.length || (uv_now(&talk->loop) > began + PATIENCE_MS &&
                                     talk->frames > first_frame + PATIENCE_FRAMES))
            return;
    }
}

bool step_await(session *talk, const step *taken, text *why) {
    const term *wanted = session_read(talk, taken->wanted);
    await_all(talk, taken, wanted);
    for (uint64_t last = talk->frames + SETTLING_FRAMES;
         talk->frames < last && !session_trouble(talk);)
        session_turn(talk);
    const char *fault = talk->garbled.length ? talk->garbled.chars : session_trouble(talk);
    if (fault)
        text_add(why, fault);
    return !fault && check(talk, taken, wanted, why);
}

void step_send(session *talk, const char *answer) {
    session_answer(talk, answer);
    while (talk->next_answer.length && !session_trouble(talk))
        session_turn(talk);
}

bool step_take(session *talk, const step *next, text *why) {
    session_forget(talk);
    if (next->answer)
        step_send(talk, next->answer);
    return step_await(talk, next, why);
}
