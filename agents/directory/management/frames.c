#include "agents/directory/management/frames.h"

#include "agents/directory/management/leases.h"
#include "agents/directory/management/matching.h"

typedef enum { A_WORD, AN_AGENT, A_STATE, A_WHOLE, A_LEASE, A_FRAME, ANYTHING } value_type;
enum { IS_SET = 1, ENTRY_NEEDS = 2, TEMPLATE_NEEDS = 4, MOST_SLOTS = 7 };

typedef struct {
    const char *name;
    value_type type;
    unsigned flags;
    const struct frame_rule *frame;
} slot_rule;

typedef struct frame_rule {
    const char *name;
    slot_rule slots[MOST_SLOTS + 1];
} frame_rule;

static const frame_rule property = {
    "property",
    {{"name", A_WORD, .flags = ENTRY_NEEDS | TEMPLATE_NEEDS},
     {"value", ANYTHING, .flags = ENTRY_NEEDS}},
};

static const frame_rule service_description = {
    "service-description",
    {{"name", A_WORD, .flags = ENTRY_NEEDS},
     {"type", A_WORD, .flags = ENTRY_NEEDS},
     {"protocols", A_WORD, .flags = IS_SET},
     {"ontologies", A_WORD, .flags = IS_SET},
     {"languages", A_WORD, .flags = IS_SET},
     {"ownership", .type = A_WORD},
     {"properties", A_FRAME, IS_SET, &property}},
};

static const frame_rule df_description = {
    "df-agent-description",
    {{"name", AN_AGENT, .flags = ENTRY_NEEDS},
     {"services", A_FRAME, IS_SET, &service_description},
     {"protocols", A_WORD, .flags = IS_SET},
     {"ontologies", A_WORD, .flags = IS_SET},
     {"languages", A_WORD, .flags = IS_SET},
     {"lease-time", .type = A_LEASE}},
};

static const frame_rule ams_description = {
    "ams-agent-description",
    {{"name", AN_AGENT, .flags = ENTRY_NEEDS},
     {"ownership", .type = A_WORD},
     {"state", .type = A_STATE}},
};

static const frame_rule search_constraints = {
    "search-constraints",
    {{"max-depth", .type = A_WHOLE},
     {"max-results", .type = A_WHOLE},
     {"search-id", .type = A_WORD}},
};

static const struct {
    slot_rule rule;
    bool is_template;
} arguments[] = {
    [ARGUMENT_AMS_ENTRY] = {{"description", A_FRAME, 0, &ams_description}, false},
    [ARGUMENT_AMS_TEMPLATE] = {{"description", A_FRAME, 0, &ams_description}, true},
    [ARGUMENT_DF_ENTRY] = {{"description", A_FRAME, 0, &df_description}, false},
    [ARGUMENT_DF_TEMPLATE] = {{"description", A_FRAME, 0, &df_description}, true},
    [ARGUMENT_SERVICE] = {{"service", A_FRAME, 0, &service_description}, false},
    [ARGUMENT_SERVICE_TEMPLATE] = {{"service", A_FRAME, 0, &service_description}, true},
    [ARGUMENT_SERVICE_NAME] = {{"name", .type = A_WORD}, false},
    [ARGUMENT_CONSTRAINTS] = {{"constraints", A_FRAME, 0, &search_constraints}, false},
    [ARGUMENT_LEASE] = {{"lease-time", .type = A_LEASE}, false},
};

typedef struct {
    term_builder *out;
    bool is_template;
} reading;

static bool read_value(const reading *self, const slot_rule *rule, const term *given);

const term *exception_build(term_builder *out, const char *name, const char *first,
                            const char *second) {
    term_begin(out);
    if (!first) {
        term_add_symbol(out, name);
        return term_built(out);
    }
    term_open(out, name);
    term_add_symbol(out, first);
    if (second)
        term_add_symbol(out, second);
    term_close(out);
    return term_built(out);
}

static bool refuse_parameter(const reading *self, const char *exception, const frame_rule *frame,
                             const char *slot) {
    exception_build(self->out, exception, frame->name, slot);
    return false;
}

static bool refuse_value(const reading *self, const char *name, const term *given) {
    term_begin(self->out);
    term_open(self->out, "unrecognised-parameter-value");
    term_add_symbol(self->out, name);
    term_add(self->out, given->type == TERM_SLOT ? term_children(given) : given);
    term_close(self->out);
    return false;
}

static bool is_slot_named(const term *part, const char *name) {
    return part->type == TERM_SLOT && same_word(term_text(part), name);
}

/* A template keeps only the name, which alone tells agents apart. */
static bool read_agent(const reading *self, const term *given) {
    const term *name = term_is_text(given) ? given : NULL;
    if (is_call_of(given, "agent-identifier"))
        term_each (part, given)
            if (is_slot_named(part, "name"))
                name = term_children(part);
    if (!term_is_text(name))
        return false;
    term_open(self->out, "agent-identifier");
    term_key(self->out, "name");
    term_add(self->out, name);
    term_each (part, given)
        if (!self->is_template && part->type == TERM_SLOT && !is_slot_named(part, "name"))
            term_add(self->out, part);
    term_close(self->out);
    return true;
}

static bool is_state(const term *given) {
    static const char *const states[] = {"initiated", "active", "suspended", "waiting", "transit"};
    for (size_t i = 0; i < count_of(states); i++)
        if (term_is_text(given) && same_word(term_text(given), states[i]))
            return true;
    return false;
}

static bool read_lease(const reading *self, const term *given) {
    double seconds;
    if (!lease_read(given, &seconds))
        return false;
    term_add_float(self->out, seconds);
    return true;
}

static bool read_plain(const reading *self, value_type type, const term *given) {
    if (type == AN_AGENT)
        return read_agent(self, given);
    if (type == A_LEASE)
        return read_lease(self, given);
    bool fits = type == A_WORD    ? term_is_text(given) || term_is_number(given)
                : type == A_STATE ? is_state(given)
                : type == A_WHOLE ? given->type == TERM_INTEGER
                                  : given->type != TERM_VARIABLE && given->type != TERM_SLOT;
    if (fits)
        term_add(self->out, given);
    return fits;
}

static bool read_set(const reading *self, const slot_rule *rule, const term *given) {
    if (!is_collection(given))
        return refuse_value(self, rule->name, given);
    term_open(self->out, "set");
    term_each (element, given)
        if (!read_value(self, rule, element))
            return false;
    term_close(self->out);
    return true;
}

static bool sort_slots(const reading *self, const frame_rule *frame, const term *given,
                       const term **values) {
    term_each (part, given) {
        size_t at = 0;
        if (part->type != TERM_SLOT)
            return refuse_value(self, frame->name, part);
        while (frame->slots[at].name && !is_slot_named(part, frame->slots[at].name))
            at++;
        if (!frame->slots[at].name || values[at])
            return refuse_parameter(self, "unexpected-parameter", frame, term_text(part));
        values[at] = term_children(part);
    }
    return true;
}

static bool read_slot(const reading *self, const frame_rule *frame, const slot_rule *slot,
                      const term *value) {
    if (!value || (self->is_template && (value->type == TERM_VARIABLE || slot->type == A_LEASE)))
        return !(slot->flags & (self->is_template ? TEMPLATE_NEEDS : ENTRY_NEEDS)) ||
               refuse_parameter(self, "missing-parameter", frame, slot->name);
    if ((slot->flags & IS_SET) && is_collection(value) && !value->count)
        return true;
    term_key(self->out, slot->name);
    return (slot->flags & IS_SET ? read_set : read_value)(self, slot, value);
}

static bool read_frame(const reading *self, const frame_rule *frame, const term *given) {
    const term *values[MOST_SLOTS + 1] = {0};
    if (!sort_slots(self, frame, given, values))
        return false;
    term_open(self->out, frame->name);
    for (size_t at = 0; frame->slots[at].name; at++)
        if (!read_slot(self, frame, &frame->slots[at], values[at]))
            return false;
    term_close(self->out);
    return true;
}

static bool read_value(const reading *self, const slot_rule *rule, const term *given) {
    if (rule->type != A_FRAME)
        return read_plain(self, rule->type, given) || refuse_value(self, rule->name, given);
    return is_call_of(given, rule->frame->name) ? read_frame(self, rule->frame, given)
                                                : refuse_value(self, rule->name, given);
}

const char *argument_name(argument_kind kind) {
    return arguments[kind].rule.name;
}

bool argument_read(argument_kind kind, const term *given, term_builder *out) {
    reading self = {out, arguments[kind].is_template};
    term_begin(out);
    if (kind != ARGUMENT_SERVICE_TEMPLATE)
        return read_value(&self, &arguments[kind].rule, given);
    term_open(out, df_description.name);
    term_key(out, "services");
    term_open(out, "set");
    if (!read_value(&self, &arguments[kind].rule, given))
        return false;
    term_close(out);
    term_close(out);
    return true;
}

void description_open(term_builder *out, const char *frame, const char *agent_name) {
    term_open(out, frame);
    term_key(out, "name");
    term_open(out, "agent-identifier");
    term_key(out, "name");
    term_add_symbol(out, agent_name);
    term_close(out);
}

const char *description_agent(const term *description) {
    const term *identifier = term_slot(description, "name");
    return identifier ? term_text(term_slot(identifier, "name")) : NULL;
}
