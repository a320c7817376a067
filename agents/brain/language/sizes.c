#include "agents/brain/language/sizes.h"

#include "agents/brain/language/conditions.h"
#include "agents/brain/language/rule_shapes.h"

enum {
    MOST_PARTS = 50000,
    MOST_SLOTS = 1000,
    MOST_CONNECTIVES = 1000,
    MOST_CONDITIONS_WRITTEN_OUT = 20000
};

static uint64_t count_parts(const form *source) {
    uint64_t count = 1;
    form_each (part, source)
        count += count_parts(part);
    return count;
}

static bool check_parts(const form *source, mistakes *found) {
    if (count_parts(source) <= MOST_PARTS)
        return true;
    mistake_at(found, source->place, "this has over %d words and lists; split it", MOST_PARTS);
    return false;
}

static bool check_connectives(const form *source, mistakes *found) {
    uint32_t count = 0;
    form_each (part, source) {
        count += part->type == FORM_CONNECTIVE && *part->text != '~';
        if (!check_connectives(part, found))
            return false;
    }
    if (count > MOST_CONNECTIVES)
        mistake_at(found, source->place, "this has over %d of | and &; test with member$ instead",
                   MOST_CONNECTIVES);
    return count <= MOST_CONNECTIVES;
}

/* CLIPS makes a rule of each way to choose one branch from every or. */
typedef struct {
    double branches, conditions; /* in all of those rules */
    uint32_t written;
} expansion;

static expansion expand(const form *source);

static expansion expand_all(const form *parent, uint32_t to) {
    bool is_choice = form_has_head(parent, "or");
    expansion whole = {.branches = !is_choice};
    for (uint32_t at = 1; at < to && whole.conditions <= MOST_CONDITIONS_WRITTEN_OUT; at++) {
        if (parent->items[at]->type != FORM_LIST || form_has_head(parent->items[at], "declare"))
            continue;
        expansion part = expand(parent->items[at]);
        whole.written += part.written;
        whole.conditions =
            is_choice ? whole.conditions + part.conditions
                      : whole.conditions * part.branches + part.conditions * whole.branches;
        whole.branches =
            is_choice ? whole.branches + part.branches : whole.branches * part.branches;
    }
    return whole;
}

/* The branches within a group become so many groups, all in one rule. */
static expansion expand(const form *source) {
    if (condition_is_pattern(source) || form_has_head(source, "test") || source->count < 2)
        return (expansion){1, 1, 1};
    expansion whole = expand_all(source, source->count);
    whole.branches = condition_is_group(source) || !whole.branches ? 1 : whole.branches;
    whole.conditions = whole.conditions ? whole.conditions : 1;
    return whole;
}

static bool check_conditions(const form *rule, mistakes *found) {
    expansion whole = expand_all(rule, form_find_symbol(rule, 1, "=>"));
    if (whole.written > MOST_CONDITIONS)
        mistake_at(found, rule->place, "this rule has over %d conditions; split it",
                   MOST_CONDITIONS);
    else if (whole.conditions > MOST_CONDITIONS_WRITTEN_OUT)
        mistake_at(found, rule->place,
                   "written out for each choice among its ors, this rule has over %d conditions; "
                   "let a rule of its own assert a fact for each or",
                   MOST_CONDITIONS_WRITTEN_OUT);
    else
        return check_connectives(rule, found);
    return false;
}

static bool check_slots(const form *source, mistakes *found) {
    uint32_t count = 0;
    form_each (part, source)
        count += form_has_head(part, "slot") || form_has_head(part, "multislot");
    if (count > MOST_SLOTS)
        mistake_at(found, source->place, "this has over %d slots; split it", MOST_SLOTS);
    return count <= MOST_SLOTS;
}

bool size_check(const form *source, mistakes *found) {
    if (!form_has_head(source, "deffacts") && !form_has_head(source, "definstances"))
        return check_parts(source, found) && check_slots(source, found) &&
               (!form_has_head(source, "defrule") || check_conditions(source, found));
    form_each (item, source)
        if (!check_parts(item, found))
            return false;
    return true;
}
