#include "agents/brain/language/conditions.h"

#include "agents/brain/language/expressions.h"
#include "agents/brain/language/fields.h"

typedef struct {
    scope *names;
    conditions made;
    VEC(const condition *) patterns;
    const condition **tail; /* where the next condition is linked in */
    uint32_t groups_open, count;
} compiler;

static void add_all(compiler *self, const form *parent, uint32_t from, uint32_t to);

static condition *add(compiler *self, condition_kind kind, const form *source) {
    condition *made = arena_new(&self->names->load->program->store, condition, 1);
    *made = (condition){kind, .variable = NO_VARIABLE, .ordinal = -1, .place = source->place};
    *self->tail = made;
    self->tail = &made->next;
    if (self->count++ == MOST_CONDITIONS)
        scope_error(self->names, source,
                    "there are over %d conditions here; move some into a defquery",
                    MOST_CONDITIONS);
    return made;
}

static void note_reading(compiler *self, change_mask reads, bool is_in_group) {
    self->made.reads |= reads;
    self->made.reads_in_groups |= is_in_group ? reads & ~CHANGE_ANYTHING : 0;
}

static void add_query(compiler *self, const query *asked, const form *source) {
    condition *made = add(self, CONDITION_QUERY, source);
    query *caller = self->names->query;
    made->query = asked;
    made->probes = query_arguments_compile(self->names, asked, source);
    note_reading(self, asked->reads, true);
    if (!caller)
        return;
    query_call *call = arena_new(&self->names->load->program->store, query_call, 1);
    *call = (query_call){made, self->groups_open > 0, caller->calls};
    caller->calls = call;
}

static void add_pattern(compiler *self, const form *source, const form *address) {
    scope *names = self->names;
    const query *asked = map_find_named(&names->load->program->queries, form_head(source));
    if (asked && address)
        scope_error(names, address,
                    "a query's answer is not a fact, so it has no address; leave out ?%s <-",
                    address->text);
    const relation *target = asked ? NULL : pattern_relation(names, source);
    if (asked) {
        add_query(self, asked, source);
    } else if (!target) {
        pattern_bind_loosely(names, source);
    } else {
        condition *made = add(self, CONDITION_PATTERN, source);
        made->relation = target;
        made->variable = address ? (int32_t)scope_bind(names, address->text) : NO_VARIABLE;
        made->probes = pattern_compile(names, target, source);
        note_reading(self, target->bit, self->groups_open > 0);
        if (!self->groups_open) {
            made->ordinal = (int32_t)self->patterns.count;
            vec_push(&self->patterns, made);
        }
    }
    if (address) {
        uint32_t slot = scope_bind(names, address->text);
        names->variables.items[slot].relation = target;
    }
}

typedef struct {
    const condition **after;
    bound_set outside;
} open_group;

static open_group group_open(compiler *self, condition_kind kind, const form *source) {
    condition *made = add(self, kind, source);
    open_group opened = {self->tail, scope_bound_now(self->names)};
    self->tail = &made->inner;
    self->groups_open++;
    return opened;
}

static void group_close(compiler *self, open_group opened, const form *source) {
    add(self, CONDITION_GROUP_END, source);
    self->groups_open--;
    self->tail = opened.after;
    scope_leave_group(self->names, opened.outside);
}

static void add_group(compiler *self, const form *source) {
    bool is_not = form_has_head(source, "not");
    if (is_not && source->count > 2 && !form_is_variable(source->items[1]))
        scope_error(self->names, source, "not takes one condition; write (not (and ...))");
    open_group opened = group_open(self, is_not ? CONDITION_NOT : CONDITION_EXISTS, source);
    add_all(self, source, 1, source->count);
    group_close(self, opened, source);
}

/* No match of the first condition fails the rest. */
static void add_forall(compiler *self, const form *source) {
    open_group outer = group_open(self, CONDITION_NOT, source);
    add_all(self, source, 1, 2);
    open_group inner = group_open(self, CONDITION_NOT, source);
    add_all(self, source, 2, source->count);
    group_close(self, inner, source);
    group_close(self, outer, source);
}

static void add_and(compiler *self, const form *source) {
    add_all(self, source, 1, source->count);
}

static uint32_t end_of_condition(const form *parent, uint32_t at) {
    return form_is_variable(parent->items[at]) && at + 3 <= parent->count ? at + 3 : at + 1;
}

static void add_or(compiler *self, const form *source) {
    scope *names = self->names;
    bound_set before = scope_bound_now(names), in_every_branch = {0};
    const condition **next_branch = self->tail, *unused;
    self->tail = &unused;
    condition *join = add(self, CONDITION_JOIN, source);
    self->made.has_choice |= !self->groups_open;
    for (uint32_t at = 1; at < source->count; at = end_of_condition(source, at)) {
        scope_restore(names, before);
        self->tail = next_branch;
        condition *branch = add(self, CONDITION_OR, source);
        next_branch = &branch->alternative;
        self->tail = &branch->inner;
        add_all(self, source, at, end_of_condition(source, at));
        *self->tail = join;
        if (at > 1)
            scope_intersect(names, in_every_branch, "bind it in every branch of the or");
        in_every_branch = scope_bound_now(names);
    }
    self->tail = &join->next;
}

static void add_test(compiler *self, const form *source) {
    if (source->count > 2)
        scope_error(self->names, source, "test takes one expression; write (test (and ...))");
    add(self, CONDITION_TEST, source)->expression =
        compile_expression(self->names, source->items[1]);
}

static void add_bind(compiler *self, const form *source) {
    if (source->count != 3 || !form_is_variable(source->items[1])) {
        scope_error(self->names, source,
                    "as a condition, bind takes one value; write (bind ?name VALUE)");
        return;
    }
    condition *made = add(self, CONDITION_BIND, source);
    made->expression = compile_expression(self->names, source->items[2]);
    made->variable = (int32_t)scope_bind(self->names, source->items[1]->text);
}

static void refuse_rule_only(compiler *self, const form *source) {
    scope_error(self->names, source, "%s belongs in a defrule; leave it out here",
                form_head(source));
    pattern_bind_loosely(self->names, source);
}

static const struct {
    const char *name;
    uint32_t fewest_parts;
    void (*add)(compiler *self, const form *source);
} elements[] = {
    {"not", 1, add_group},
    {"exists", 1, add_group},
    {"forall", 2, add_forall},
    {"and", 1, add_and},
    {"or", 1, add_or},
    {"test", 1, add_test},
    {"bind", 1, add_bind},
    {"logical", 0, refuse_rule_only},
    {"declare", 0, refuse_rule_only},
};

static void add_one(compiler *self, const form *source) {
    for (size_t i = 0; i < count_of(elements); i++) {
        if (!form_has_head(source, elements[i].name) ||
            relation_declared(self->names->load, elements[i].name))
            continue;
        if (source->count > elements[i].fewest_parts)
            elements[i].add(self, source);
        else
            scope_error(self->names, source, "this %s is missing a part; it needs at least %u",
                        elements[i].name, elements[i].fewest_parts);
        return;
    }
    add_pattern(self, source, NULL);
}

static void add_all(compiler *self, const form *parent, uint32_t from, uint32_t to) {
    for (uint32_t at = from; at < to; at++) {
        const form *item = parent->items[at];
        if (form_is_variable(item) && at + 2 < to && form_is_symbol(parent->items[at + 1], "<-"))
            add_pattern(self, parent->items[at += 2], item);
        else if (item->type == FORM_LIST)
            add_one(self, item);
        else if (form_is_symbol(item, "=>"))
            scope_error(self->names, item, "there are only conditions here; leave out the =>");
        else
            scope_error(self->names, item,
                        "this is not a condition; write (NAME ...), or ?f <- (NAME ...)");
    }
}

conditions conditions_compile(scope *names, const form *parent, uint32_t from, uint32_t to) {
    compiler self = {.names = names};
    self.tail = &self.made.first;
    names->is_volatile = false;
    add_all(&self, parent, from, to);
    self.made.reads |= names->is_volatile ? CHANGE_ANYTHING : 0;
    self.made.pattern_count = self.patterns.count;
    self.made.patterns = arena_copy(&names->load->program->store, (const void *)self.patterns.items,
                                    self.patterns.count * sizeof(condition *));
    vec_free(&self.patterns);
    return self.made;
}
