#include "agents/brain/language/tremors.h"

/* Queries that call queries can be written out to any length. */
enum { MOST_CLAUSES = 256 };

typedef enum { UNSEEN, BOUND_OUTSIDE, UNUSABLE } standing;

typedef struct {
    standing standing;
    int32_t origin;   /* the trigger's variable that has the same value, if any does */
    const hop *route; /* or to which this leads from it */
} usage;

#define UNTRACED ((usage){UNSEEN, .origin = NO_VARIABLE})

/* A tremor gives the variable a value beforehand, which is sound unless only some branches bind it.
 */
enum { IS_GIVEN = 1, IS_UNEVEN = 2 };

/* Of the trigger's own conditions, or of a clause as one call reaches it. */
typedef struct {
    program *loaded;
    trigger *examined;
    uint32_t *clauses_seen;
    uint8_t *marks; /* by the trigger's variables */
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

/* The pattern's first field whose value leads to one of the trigger's variables, or NULL. */
static const probe *telling_field(const examination *self, const condition *pattern) {
    for (const probe *at = pattern->probes; at->op != PROBE_END; at++) {
        const usage *used = at->variable == NO_VARIABLE ? NULL : &self->variables[at->variable];
        if (used && probe_is_fixed(at) && used->standing == BOUND_OUTSIDE &&
            used->origin != NO_VARIABLE)
            return at;
    }
    return NULL;
}

static void add_tremor(examination *self, const condition *pattern) {
    relation *read = self->loaded->relations.items[pattern->relation->number];
    const probe *at = telling_field(self, pattern);
    if (!at) {
        self->examined->searched_for |= read->bit;
        return;
    }
    const usage *used = &self->variables[at->variable];
    self->marks[used->origin] |= IS_GIVEN;
    vec_push(&read->tremors, (tremor){self->examined, at, used->origin, used->route});
}

/* To give a variable that comes after a pattern with many facts saves no going through them. So
 * the clause's other variables are traced back through that pattern instead. */
static void lay_routes(examination *self, const condition *pattern) {
    const relation *read = pattern->relation;
    const probe *known = telling_field(self, pattern);
    for (uint32_t i = 0; i < self->variable_count && !(read->is_keyed && !read->key_count); i++)
        if (self->variables[i].standing == UNSEEN)
            self->variables[i] = UNTRACED;
    for (const probe *at = pattern->probes; known && at->op != PROBE_END; at++) {
        usage *used = at->variable == NO_VARIABLE ? NULL : &self->variables[at->variable];
        if (!used || !probe_is_fixed(at) || used->origin != NO_VARIABLE)
            continue;
        hop *back = arena_new(&self->loaded->store, hop, 1);
        *back = (hop){read, at, known, self->variables[known->variable].route};
        *used = (usage){used->standing, self->variables[known->variable].origin, back};
    }
}

static usage argument_of(const examination *self, const probe *at, bool is_grouped) {
    if (at->variable == NO_VARIABLE)
        return (usage){at->input || at->constant.value ? BOUND_OUTSIDE : UNSEEN,
                       .origin = NO_VARIABLE};
    usage given = self->variables[at->variable];
    return given.standing == UNSEEN && is_grouped ? UNTRACED : given;
}

/* Giving an open argument must only narrow the answers, so a pattern must be the first to use it.
 */
static bool examine_clause(const examination *caller, const condition *call,
                           const query_clause *clause, bool is_grouped) {
    examination self = *caller;
    self.is_clause = true;
    self.variable_count = clause->variable_count;
    self.variables = memory_zeroed(self.variable_count + 1, sizeof(usage));
    for (uint32_t i = 0; i < self.variable_count; i++)
        self.variables[i] = UNTRACED;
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

static void merge(examination *self, usage *into, usage other) {
    if (into->standing != other.standing) {
        if (into->origin != NO_VARIABLE && !into->route)
            self->marks[into->origin] |= IS_UNEVEN;
        if (other.origin != NO_VARIABLE && !other.route)
            self->marks[other.origin] |= IS_UNEVEN;
        *into = (usage){UNUSABLE, .origin = NO_VARIABLE};
    } else if (into->origin != other.origin || into->route != other.route) {
        *into = (usage){into->standing, .origin = NO_VARIABLE};
    }
}

static bool examine_choice(examination *self, const condition *choice, bool is_grouped) {
    size_t size = (self->variable_count + 1) * sizeof(usage);
    examination branch = *self;
    usage *before = memcpy(memory_alloc(size), self->variables, size);
    bool is_followed = examine(self, choice->inner, is_grouped);
    branch.variables = memory_alloc(size);
    while (is_followed && (choice = choice->alternative)) {
        memcpy(branch.variables, before, size);
        is_followed = examine(&branch, choice->inner, is_grouped);
        for (uint32_t i = 0; i < self->variable_count; i++)
            merge(self, &self->variables[i], branch.variables[i]);
    }
    free(branch.variables);
    free(before);
    return is_followed;
}

/* As far as the end of its branch. False if its variables cannot be followed, as in a recursion. */
static bool examine(examination *self, const condition *first, bool is_grouped) {
    for (const condition *each = first; each && each->kind != CONDITION_JOIN;
         each = condition_after(each)) {
        if ((each->kind == CONDITION_OR ? !examine_choice(self, each, is_grouped)
                                        : each->inner && !examine(self, each->inner, true)) ||
            (each->kind == CONDITION_QUERY && !examine_call(self, each, is_grouped)))
            return false;
        see_all(self, each, is_grouped);
        if (each->kind == CONDITION_PATTERN && (is_grouped || self->is_clause))
            add_tremor(self, each);
        if (each->kind == CONDITION_PATTERN && !is_grouped && self->is_clause)
            lay_routes(self, each);
    }
    return true;
}

static void examine_trigger(program *loaded, trigger *examined) {
    uint32_t clauses_seen = 0, count = examined->goal->variable_count;
    examination self = {loaded,
                        examined,
                        &clauses_seen,
                        memory_zeroed(count + 1, sizeof(uint8_t)),
                        memory_zeroed(count + 1, sizeof(usage)),
                        .variable_count = count};
    for (uint32_t i = 0; i < count; i++)
        self.variables[i].origin = (int32_t)i;
    if (!examine(&self, examined->conditions.first, false) ||
        memchr(self.marks, IS_GIVEN | IS_UNEVEN, count))
        examined->searched_for = examined->conditions.reads_in_groups;
    free(self.marks);
    free(self.variables);
}

void tremors_find(program *loaded) {
    vec_each (each, &loaded->tracked) {
        examine_trigger(loaded, (trigger *)*each);
        loaded->tracked_reads |= (*each)->conditions.reads_in_groups;
    }
}
