#include "agents/brain/language/tremors.h"

/* Queries that call queries can be written out to any length. */
enum { MOST_CLAUSES = 256 };

typedef enum { UNSEEN, BOUND_OUTSIDE, UNUSABLE } standing;

typedef struct {
    standing standing;
    int32_t origin; /* the trigger's variable that has the same value, if any does */
} usage;

/* Of the trigger's own conditions, or of a clause as one call reaches it. */
typedef struct {
    program *loaded;
    trigger *examined;
    uint32_t *clauses_seen;
    usage *variables;
    uint32_t variable_count;
    bool is_clause;
} examination;

static bool examine(examination *self, const condition *first, bool is_grouped);

static void see(examination *self, int32_t variable, standing first_use) {
    if (variable != NO_VARIABLE && self->variables[variable].standing == UNSEEN)
        self->variables[variable].standing = first_use;
}

static void see_all(examination *self, const condition *each, bool is_grouped) {
    see(self, each->variable, UNUSABLE);
    for (const probe *at = each->probes; at && at->op != PROBE_END; at++)
        see(self, at->variable, is_grouped || at->op == PROBE_SPAN ? UNUSABLE : BOUND_OUTSIDE);
}

static int32_t origin_of(const examination *self, const probe *at) {
    bool is_bound = probe_is_fixed(at) && at->variable != NO_VARIABLE &&
                    self->variables[at->variable].standing == BOUND_OUTSIDE;
    return is_bound ? self->variables[at->variable].origin : NO_VARIABLE;
}

static void add_tremor(examination *self, const condition *pattern) {
    relation *read = self->loaded->relations.items[pattern->relation->number];
    const probe *at = pattern->probes;
    while (at->op != PROBE_END && origin_of(self, at) == NO_VARIABLE)
        at++;
    if (at->op == PROBE_END)
        self->examined->searched_for |= read->bit;
    else
        vec_push(&read->tremors, (tremor){self->examined, at, origin_of(self, at)});
}

/* To give a variable that comes after a pattern with many facts saves no going through them. */
static void forget_later_origins(examination *self, const relation *read) {
    for (uint32_t i = 0; i < self->variable_count && !(read->is_keyed && !read->key_count); i++)
        if (self->variables[i].standing == UNSEEN)
            self->variables[i].origin = NO_VARIABLE;
}

static usage argument_of(const examination *self, const probe *at, bool is_grouped) {
    if (at->variable == NO_VARIABLE)
        return (usage){at->input || at->constant.value ? BOUND_OUTSIDE : UNSEEN, NO_VARIABLE};
    usage given = self->variables[at->variable];
    return given.standing == UNSEEN && is_grouped ? (usage){UNSEEN, NO_VARIABLE} : given;
}

/* Giving an open argument must only narrow the answers, so a pattern must be the first to use it.
 */
static bool examine_clause(const examination *caller, const condition *call,
                           const query_clause *clause, bool is_grouped) {
    examination self = *caller;
    self.is_clause = true;
    self.variable_count = clause->variable_count;
    self.variables = memory_alloc((self.variable_count + 1) * sizeof(usage));
    for (uint32_t i = 0; i < self.variable_count; i++)
        self.variables[i] = (usage){UNSEEN, NO_VARIABLE};
    for (const probe *at = call->probes; at->op != PROBE_END; at++) {
        int32_t variable = clause->parameters[at->slot].variable;
        if (variable != NO_VARIABLE && self.variables[variable].standing == UNSEEN)
            self.variables[variable] = argument_of(caller, at, is_grouped);
    }
    bool is_followed =
        ++*self.clauses_seen <= MOST_CLAUSES && examine(&self, clause->conditions.first, false);
    for (const probe *at = call->probes; at->op != PROBE_END && !is_grouped; at++) {
        const parameter *head = &clause->parameters[at->slot];
        if (at->variable != NO_VARIABLE && caller->variables[at->variable].standing == UNSEEN)
            is_followed &= head->variable == NO_VARIABLE
                               ? head->constant.value != NULL
                               : self.variables[head->variable].standing == BOUND_OUTSIDE;
    }
    free(self.variables);
    return is_followed;
}

static bool examine_call(examination *self, const condition *call, bool is_grouped) {
    bool is_followed = !call->is_recursive && !(self->examined->conditions.reads & CHANGE_ANYTHING);
    self->examined->has_query = true;
    for (const query_clause *each = call->query->clauses; each && is_followed; each = each->next)
        is_followed = examine_clause(self, call, each, is_grouped);
    return is_followed;
}

/* False if the conditions have an or or a recursion, whose variables are not followed here. */
static bool examine(examination *self, const condition *first, bool is_grouped) {
    for (const condition *each = first; each; each = each->next) {
        if (each->kind == CONDITION_OR || (each->inner && !examine(self, each->inner, true)) ||
            (each->kind == CONDITION_QUERY && !examine_call(self, each, is_grouped)))
            return false;
        see_all(self, each, is_grouped);
        if (each->kind == CONDITION_PATTERN && (is_grouped || self->is_clause))
            add_tremor(self, each);
        if (each->kind == CONDITION_PATTERN && !is_grouped && self->is_clause)
            forget_later_origins(self, each->relation);
    }
    return true;
}

void tremors_find(program *loaded) {
    vec_each (each, &loaded->tracked) {
        uint32_t clauses_seen = 0, count = (*each)->goal->variable_count;
        examination self = {loaded, (trigger *)*each, &clauses_seen,
                            memory_alloc((count + 1) * sizeof(usage)), .variable_count = count};
        for (uint32_t i = 0; i < count; i++)
            self.variables[i] = (usage){UNSEEN, (int32_t)i};
        if (!examine(&self, self.examined->conditions.first, false))
            self.examined->searched_for = self.examined->conditions.reads_in_groups;
        free(self.variables);
    }
}
