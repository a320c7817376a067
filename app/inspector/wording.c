#include "app/inspector/wording.h"

#include <string.h>

#include "runtime/question.h"

/* Declares `item` as each member of every list of that name, of which each node may give one. */
#define each_listed(item, answer, key)                  \
    term_each (item##_slot, answer)                     \
        if (strcmp(term_text(item##_slot), (key)) == 0) \
            term_each (item, term_children(item##_slot))

static bool has(const term *answer, const char *key) {
    return term_slot(answer, key) != NULL;
}

static double number(const term *answer, const char *key) {
    return question_number(answer, key, 0);
}

static void word_rest(const term *answer, const char *total_key, const char *list_key, text *out) {
    const term *shown = term_slot(answer, list_key);
    if (shown && number(answer, total_key) > shown->count)
        text_format(out, "and %.0f more\n", number(answer, total_key) - shown->count);
}

void word_roster(const term *answer, text *out) {
    each_listed(kind, answer, "kinds") {
        each_listed(member, kind, "npcs") {
            text_add(out, question_text(member, "npc"));
            each_listed(intention, member, "intentions")
                text_format(out, "  %s", question_text(intention, "goal"));
            text_add(out, "\n");
        }
        word_rest(kind, "count", "npcs", out);
    }
}

void word_beliefs(const term *answer, text *out) {
    each_listed(belief, answer, "beliefs")
        text_format(out, "%s  from %s, %.1f s old\n", question_text(belief, "text"),
                    question_text(belief, "source"), number(belief, "age"));
    word_rest(answer, "belief-count", "beliefs", out);
}

void word_solutions(const term *answer, text *out) {
    each_listed(solution, answer, "solutions")
        text_format(out, "%s\n", has(solution, "with") ? question_text(solution, "with") : "yes");
    if (!has(answer, "solution-count"))
        text_add(out, "no\n");
    word_rest(answer, "solution-count", "solutions", out);
}

void word_dna(const term *answer, text *out) {
    each_listed(trait, answer, "dna")
        text_format(out, "%s %g\n", question_text(trait, "trait"), number(trait, "value"));
}

void word_value(const term *answer, text *out) {
    const char *printed = question_text(answer, "printed");
    text_add(out, printed);
    if (*printed && printed[strlen(printed) - 1] != '\n')
        text_add(out, "\n");
    if (has(answer, "value"))
        text_format(out, "%s\n", question_text(answer, "value"));
}

void word_status(const term *answer, text *out) {
    text_format(out, "%s at %.1f s", has(answer, "paused") ? "paused" : "running",
                number(answer, "time"));
    if (has(answer, "stopper"))
        text_format(out, ": %s %s", question_text(answer, "stopper"),
                    question_text(answer, "stop-cause"));
    text_add(out, "\n");
}

void word_events(const term *answer, text *out) {
    each_listed(each, answer, "events") {
        const char *why = question_text(each, "why");
        text_format(out, "%.1f %s %s%s%s\n", number(each, "time"), question_text(each, "event"),
                    question_text(each, "what"), *why ? ": " : "", why);
    }
}

static void word_plan(const term *plan, text *out) {
    const char *verdict = question_text(plan, "verdict");
    text_format(out, "    %s: ", question_text(plan, "plan"));
    if (has(plan, "chosen") || has(plan, "failed"))
        text_add(out, has(plan, "chosen") ? "chosen" : "has failed already");
    else if (strcmp(verdict, "applies") == 0)
        text_format(out, "applies, score %g", number(plan, "score"));
    else if (strcmp(verdict, "unmet") == 0)
        text_format(out, "line %.0f fails: %s%s%s", number(plan, "condition-line"),
                    question_text(plan, "condition"), has(plan, "with") ? " with " : "",
                    question_text(plan, "with"));
    else if (has(plan, "effect"))
        text_format(out, "not tried again, since it calls %s", question_text(plan, "effect"));
    else
        text_add(out, has(plan, "reason") ? question_text(plan, "reason") : "for other arguments");
    text_add(out, "\n");
}

static void word_planned(const term *planned, text *out) {
    double at = number(planned, "first"), done = number(planned, "done");
    text_format(out, "    %s%s%s\n", has(planned, "for") ? "" : "improvises",
                !has(planned, "for")        ? ""
                : has(planned, "searching") ? "searches for "
                                            : "planned for ",
                question_text(planned, "for"));
    if (at > 0)
        text_format(out, "      %.0f earlier\n", at);
    each_listed(action, planned, "actions") {
        text_format(out, "      %-4s %s\n",
                    at < done    ? "done"
                    : at == done ? "now"
                                 : "then",
                    term_text(action));
        at++;
    }
    if (at < number(planned, "count"))
        text_format(out, "      and %.0f more\n", number(planned, "count") - at);
    each_listed(action, planned, "failed")
        text_format(out, "    has failed: %s\n", term_text(action));
}

static void word_goal(const term *goal, bool has_plans, text *out) {
    text_format(out, "%s  %s", question_text(goal, "goal"), question_text(goal, "state"));
    if (has(goal, "layer"))
        text_format(out, ", layer %.0f", number(goal, "layer"));
    if (has(goal, "score") || has(goal, "desirability"))
        text_format(out, ", score %.3g",
                    question_number(goal, "score", number(goal, "desirability")));
    text_add(out, "\n");
    each_listed(strand, goal, "stack") {
        text_format(out, "  %s %s  %s:%.0f\n", has(strand, "branch") ? "branch of" : "plan",
                    question_text(strand, "plan"), question_text(strand, "file"),
                    number(strand, "line"));
        if (has(strand, "planned"))
            word_planned(term_slot(strand, "planned"), out);
        each_listed(plan, strand, "plans") if (has_plans) word_plan(plan, out);
    }
    each_listed(plan, goal, "plans") if (has_plans) word_plan(plan, out);
}

static void word_mind(const term *answer, bool has_plans, text *out) {
    each_listed(goal, answer, "goals") word_goal(goal, has_plans, out);
    word_rest(answer, "goal-count", "goals", out);
}

void word_goals(const term *answer, text *out) {
    word_mind(answer, false, out);
}

void word_why(const term *answer, text *out) {
    word_mind(answer, true, out);
}
