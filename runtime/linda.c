#include "runtime/linda.h"

#include <string.h>

#include "runtime/spatial.h"
#include "runtime/unify.h"

#define HAS(option) LINDA_BIT(LINDA_##option)
#define WHERE (HAS(SPACE) | HAS(TAG) | HAS(AT) | HAS(WITHIN))
#define SOME_TEMPLATES(more) \
    1, LINDA_MOST_TEMPLATES, LINDA_IS_TEMPLATE, LINDA_IS_TEMPLATE, WHERE | HAS(RANDOM) | (more)
#define ONE(type, allowed) 1, 1, LINDA_IS_##type, .options = (allowed)

const linda_action_def linda_action_defs[LINDA_ACTION_COUNT] = {
    [LINDA_OUT] = {"out", ONE(TUPLE, WHERE | HAS(FOR) | HAS(ONCE))},
    [LINDA_IN] = {"in", SOME_TEMPLATES(HAS(HOLD)), .takes = true, .waits = true},
    [LINDA_RD] = {"rd", SOME_TEMPLATES(0), .waits = true},
    [LINDA_INP] = {"inp", SOME_TEMPLATES(HAS(HOLD)), .takes = true},
    [LINDA_RDP] = {"rdp", SOME_TEMPLATES(0), .takes = false},
    [LINDA_IN_ALL] = {"in-all", ONE(TEMPLATE, WHERE | HAS(HOLD)), .takes = true},
    [LINDA_RD_ALL] = {"rd-all", ONE(TEMPLATE, WHERE)},
    [LINDA_RD_COUNT] = {"rd-count", ONE(TEMPLATE, WHERE)},
    [LINDA_REGION] = {"region", ONE(NAME, HAS(AT) | HAS(RADIUS) | HAS(BOX) | HAS(TAG))},
    [LINDA_BAG] = {"bag", ONE(NAME, HAS(ON) | HAS(AT) | HAS(COPY) | HAS(TAG))},
    [LINDA_REMOVE_SPACE] = {"remove-space", ONE(NAME, 0)},
    [LINDA_POSITION] = {"position", 0, 1, .first = LINDA_IS_NAME},
    [LINDA_NEARBY] = {"nearby", 1, 2, LINDA_IS_RANGE, LINDA_IS_NAME, .options = HAS(AT)},
};

const linda_option_def linda_option_defs[LINDA_OPTION_COUNT] = {
    [LINDA_SPACE] = {"space", LINDA_IS_NAME},   [LINDA_TAG] = {"tag", LINDA_IS_TAG},
    [LINDA_AT] = {"at", LINDA_IS_PLACE},        [LINDA_WITHIN] = {"within", LINDA_IS_RANGE},
    [LINDA_FOR] = {"for", LINDA_IS_AMOUNT},     [LINDA_ONCE] = {"once", LINDA_IS_FLAG},
    [LINDA_RANDOM] = {"random", LINDA_IS_FLAG}, [LINDA_RADIUS] = {"radius", LINDA_IS_AMOUNT},
    [LINDA_BOX] = {"box", LINDA_IS_SIZES},      [LINDA_ON] = {"on", LINDA_IS_NAME},
    [LINDA_COPY] = {"copy", LINDA_IS_NAME},     [LINDA_HOLD] = {"hold", LINDA_IS_FLAG},
};

static const char *const type_names[] = {
    [LINDA_IS_TUPLE] = "a tuple with no variable, as (NAME value...)",
    [LINDA_IS_TEMPLATE] = "a template, as (NAME value...)",
    [LINDA_IS_NAME] = "a name",
    [LINDA_IS_TAG] = "a name",
    [LINDA_IS_PLACE] = "a name, or two or three numbers",
    [LINDA_IS_RANGE] = "a number from 0 up, or a region's name",
    [LINDA_IS_AMOUNT] = "a number from 0 up",
    [LINDA_IS_SIZES] = "three numbers from 0 up",
    [LINDA_IS_FLAG] = "true or false",
};

linda_action linda_action_named(const char *name) {
    linda_action found = 0;
    while (found < LINDA_ACTION_COUNT && strcmp(linda_action_defs[found].name, name) != 0)
        found++;
    return found;
}

linda_option linda_option_named(const char *name) {
    linda_option found = 0;
    while (found < LINDA_OPTION_COUNT && strcmp(linda_option_defs[found].name, name) != 0)
        found++;
    return found;
}

const char *linda_conflict(linda_action action, linda_options given) {
    bool is_out = action == LINDA_OUT;
    if (action == LINDA_REGION)
        return !(given & HAS(RADIUS)) == !(given & HAS(BOX))
                   ? "a region has one shape; give it either :radius or :box"
                   : NULL;
    if (action == LINDA_BAG)
        return (given & HAS(ON)) && (given & HAS(AT))
                   ? "a bag is carried or lies somewhere; give it either :on or :at"
                   : NULL;
    if (action == LINDA_NEARBY)
        return NULL;
    if ((given & HAS(SPACE)) && (given & HAS(TAG)))
        return ":space names one space and :tag many; leave one of them out";
    if (is_out && (given & HAS(WITHIN)) && !(given & HAS(TAG)))
        return ":within needs to know who gets the tuple; add :tag KIND, or :tag ? for all";
    if ((given & HAS(AT)) && !(given & HAS(WITHIN)) && (!is_out || (given & HAS(TAG))))
        return ":at is the centre of a range here; add :within RADIUS";
    return NULL;
}

static bool is_from(const term *value, double least) {
    return term_is_number(value) && term_number(value) >= least &&
           term_number(value) <= SPATIAL_LIMIT;
}

static bool is_vector(const term *value, double least) {
    if (value->type != TERM_LIST || value->count < 2 || value->count > 3)
        return false;
    term_each (part, value)
        if (!is_from(part, least))
            return false;
    return true;
}

static bool has_type(const term *value, linda_type type) {
    switch (type) {
    case LINDA_IS_TUPLE:
        return value->type == TERM_COMPOUND && !unify_variable_count(value);
    case LINDA_IS_TEMPLATE:
        return value->type == TERM_COMPOUND || value->type == TERM_VARIABLE;
    case LINDA_IS_NAME:
        return linda_is_name(value);
    case LINDA_IS_TAG:
        return linda_is_name(value) || value->type == TERM_VARIABLE;
    case LINDA_IS_PLACE:
        return linda_is_name(value) || is_vector(value, -SPATIAL_LIMIT);
    case LINDA_IS_RANGE:
        return linda_is_name(value) || is_from(value, 0);
    case LINDA_IS_AMOUNT:
        return is_from(value, 0);
    case LINDA_IS_SIZES:
        return is_vector(value, 0) && value->count == 3;
    case LINDA_IS_FLAG:
        return term_is(value, "true") || term_is(value, "false");
    }
    return false;
}

static bool check_type(const term *value, linda_type type, const char *prefix, const char *name,
                       text *cause) {
    if (has_type(value, type))
        return true;
    text_format(cause, "%s%s needs %s, not ", prefix, name, type_names[type]);
    term_write(value, cause);
    return false;
}

static bool read_subject(const term *value, linda_order *out, text *cause) {
    const linda_action_def *action = &linda_action_defs[out->action];
    if (out->subject_count == action->most) {
        text_format(cause, "%s takes at most %u before its options", action->name, action->most);
        return false;
    }
    linda_type type = out->subject_count ? action->others : action->first;
    out->subjects[out->subject_count++] = value;
    return check_type(value, type, "", action->name, cause);
}

static bool read_option(const term *slot, linda_order *out, linda_options *given, text *cause) {
    const linda_action_def *action = &linda_action_defs[out->action];
    linda_option option = linda_option_named(term_text(slot));
    const term *value = term_children(slot);
    if (!(action->options & LINDA_BIT(option))) {
        text_format(cause, "%s has no option :%s", action->name, term_text(slot));
        return false;
    }
    linda_type type = linda_option_defs[option].type;
    if (type == LINDA_IS_TAG && out->action >= LINDA_REGION)
        type = LINDA_IS_NAME;
    *given |= LINDA_BIT(option);
    out->options[option] = type == LINDA_IS_FLAG && term_is(value, "false") ? NULL : value;
    return check_type(value, type, ":", term_text(slot), cause);
}

static bool read_argument(const term *argument, linda_order *out, linda_options *given,
                          text *cause) {
    if (argument->type != TERM_SLOT)
        return read_subject(argument, out, cause);
    if (strcmp(term_text(argument), LINDA_SUBJECT) == 0)
        return read_subject(term_children(argument), out, cause);
    return read_option(argument, out, given, cause);
}

static const char *fault_of_whole(const term *content, const linda_order *read,
                                  linda_options given) {
    if (read->subject_count < linda_action_defs[read->action].fewest)
        return "the action lacks its first argument";
    if (content->size > LINDA_MOST_VARIABLES * sizeof(term) &&
        unify_variable_count(content) > LINDA_MOST_VARIABLES)
        return "the templates hold too many variables";
    return linda_conflict(read->action, given);
}

bool linda_read(const term *content, linda_order *out, text *cause) {
    linda_options given = 0;
    bool is_action = content && (content->type == TERM_COMPOUND || content->type == TERM_SYMBOL);
    out->action = is_action ? linda_action_named(term_text(content)) : LINDA_ACTION_COUNT;
    out->subject_count = 0;
    memset(out->options, 0, sizeof out->options);
    if (out->action == LINDA_ACTION_COUNT) {
        text_add(cause, "the content is no action of the linda ontology");
        return false;
    }
    term_each (argument, content)
        if (!read_argument(argument, out, &given, cause))
            return false;
    const char *fault = fault_of_whole(content, out, given);
    if (fault)
        text_add(cause, fault);
    return !fault;
}
