#include "bridge/conform/conform.h"

#include "bridge/conform/points.h"

static const struct {
    const char *name, *advice;
} lasting_rules[RULE_COUNT] = {
    [RULE_FRAMES] = {"frames", "Send one JSON object a message, in the shapes of the protocol. "
                               "Leave out an empty list, or write it as []."},
    [RULE_CLOCK] = {"clock", "Add up the game's steps in a double, and send the sum, in seconds, "
                             "as \"time\" in every frame."},
    [RULE_ONE_RESULT] = {"one-result",
                         "Keep the running actions by id. Report an outcome only for one of "
                         "them, and remove it as you do."},
};

static void announce(const conform_def *def, const char *name, const char *advice,
                     const text *fault, bool is_checked) {
    point_verdict verdict = fault->length ? POINT_FAILS
                            : is_checked  ? POINT_HOLDS
                                          : POINT_UNCHECKED;
    def->judged(def->context, &(point_report){name, verdict, text_string(fault), advice});
}

static void try_point(session *talk, const point *asked, text *why) {
    for (size_t i = 0; i < count_of(asked->steps) && asked->steps[i].wanted; i++)
        if (!step_take(talk, &asked->steps[i], why))
            return;
    if (asked->trial)
        asked->trial(talk, why);
}

static void judge(session *talk) {
    bool can_go_on = true;
    for (const point *asked = conform_points; asked->name; asked++) {
        text fault = {0};
        if (can_go_on)
            try_point(talk, asked, &fault);
        announce(talk->def, asked->name, asked->advice, &fault, can_go_on);
        can_go_on &= !fault.length || (talk->is_welcomed && !session_trouble(talk));
        text_free(&fault);
    }
    if (can_go_on && !talk->has_time_advanced && !talk->breaches[RULE_CLOCK].length)
        text_add(&talk->breaches[RULE_CLOCK], "\"time\" never advanced");
    for (size_t rule = 0; rule < RULE_COUNT; rule++)
        announce(talk->def, lasting_rules[rule].name, lasting_rules[rule].advice,
                 &talk->breaches[rule], can_go_on);
}

bool conform_run(const conform_def *def, text *why) {
    session talk;
    bool is_open = session_open(&talk, def, why);
    if (is_open)
        judge(&talk);
    session_close(&talk);
    return is_open;
}
