/* The forms that name values, keep state and restrict who runs what. */
#include "runtime/proto/compiler.h"

typedef struct {
    domain outer;
    hood *outer_hood;
    uint32_t branch;
} restriction;

static uint32_t load(compiler *self, uint32_t slot) {
    return emit_instruction(self, STEP(.op = OP_LOAD, .slot = slot));
}

static void store(compiler *self, uint32_t slot, uint32_t column) {
    emit_with(self, STEP(.op = OP_STORE, .slot = slot), column, NO_COLUMN);
}

/* What follows is run only where `test` holds, and sees only the neighbours that ran it too. */
static restriction restrict_to(compiler *self, uint32_t test) {
    restriction made = {self->where, self->in_hood, 0};
    domain *inner = &self->where;
    self->in_hood = NULL;
    inner->mask = emit_and(self, test, inner->mask);
    inner->presence = emit_slots(self, 1);
    made.branch =
        emit_with(self, STEP(.op = OP_BRANCH, .slot = inner->presence), inner->mask, NO_COLUMN);
    store(self, inner->presence, inner->mask);
    inner->was_here = emit_and(self, load(self, inner->presence), inner->was_here);
    return made;
}

static void lift_restriction(compiler *self, const restriction *made) {
    self->made.items[made->branch].extent = self->program->code->slot_count - self->where.presence;
    emit_instruction(self, STEP(.op = OP_JOIN));
    self->where = made->outer;
    self->in_hood = made->outer_hood;
}

static const value *expand_where(compiler *self, uint32_t test, const form *source,
                                 const binding *names) {
    restriction made = restrict_to(self, test);
    const value *result = expand(self, source, names);
    lift_restriction(self, &made);
    return result;
}

/* With one branch, the others get zeroes. */
static const value *choose(compiler *self, const primitive *called, const form *call,
                           const binding *names) {
    const value *test = expand(self, call->items[1], names);
    bool is_sound = value_is_number(self, "the test of if", test) &&
                    value_is_local(self, "the test of if", test);
    uint32_t holds = is_sound ? test->column : self->where.mask;
    const value *yes = expand_where(self, holds, call->items[2], names);
    const value *no =
        call->count > 3 ? expand_where(self, emit_not(self, holds), call->items[3], names) : yes;
    if (yes && call->count == 3) {
        uint32_t *zeroes = value_columns(self, yes);
        for (uint32_t at = 0; at < yes->numbers; at++)
            zeroes[at] = emit_number(self, 0);
        no = value_from_columns(self, yes, zeroes);
    }
    return value_select(self, called->name, holds, yes, no);
}

/* The flag is for `or`. Each later test is run only where the answer is still open. */
static const value *connect(compiler *self, const primitive *called, const form *call,
                            const binding *names) {
    uint32_t is_open = emit_number(self, 1);
    bool is_sound = true;
    for (uint32_t at = 1; at < call->count; at++) {
        const value *test = at == 1 ? expand(self, call->items[at], names)
                                    : expand_where(self, is_open, call->items[at], names);
        if (!value_is_number(self, called->name, test) ||
            (column_is_field(self, test->column) &&
             !compiler_fail(self, "%s cannot differ by neighbour; write mux%s", called->name,
                            called->name))) {
            is_sound = false;
            continue;
        }
        uint32_t fails = emit_not(self, test->column);
        is_open = emit_and(self, is_open, called->flag ? fails : emit_not(self, fails));
    }
    return is_sound ? value_of_column(self, called->flag ? emit_not(self, is_open) : is_open)
                    : NULL;
}

static bool has_bindings(compiler *self, const form *list, uint32_t parts, const char *shape) {
    bool is_sound = list->type == FORM_LIST;
    form_each (each, list)
        is_sound &= each->count == parts && *form_head(each);
    return is_sound || compiler_fail(self, "these are no bindings; write (%s...)", shape);
}

/* The flag is for let*, in which each sees those before it. */
static const value *let(compiler *self, const primitive *called, const form *call,
                        const binding *names) {
    const binding *inner = names;
    if (!has_bindings(self, call->items[1], 2, "(NAME VALUE)"))
        return NULL;
    form_each (each, call->items[1])
        inner = bind_name(self, form_head(each),
                          expand(self, each->items[1], called->flag ? inner : names), inner);
    return expand_body(self, call, 2, inner);
}

typedef struct {
    const form *const *parts; /* its name, its first value and its step */
    const value *first, *next;
    uint32_t slot;
} fed_back;

static const value *settle(compiler *self, const char *user, const fed_back *each) {
    if (!each->first)
        return NULL;
    const value *now = value_select(self, user, self->where.was_here, each->next, each->first);
    if (now && now->numbers != each->first->numbers)
        return compiler_fail(self,
                             "'%s' begins with %u numbers and goes on with %u; begin with as "
                             "many",
                             each->parts[0]->text, each->first->numbers, now->numbers);
    if (now)
        value_store(self, now, each->slot);
    return now;
}

/* Gives the names with each variable's value in this round. */
static const binding *feed_back(compiler *self, const char *user, fed_back *all, uint32_t count,
                                const binding *names) {
    const binding *before = names, *after = names;
    uint32_t was_here = self->where.was_here;
    for (fed_back *each = all; each < all + count; each++) {
        each->first = expand(self, each->parts[1], names);
        const value *last = NULL;
        if (value_is_local(self, user, each->first)) {
            each->slot = emit_slots(self, each->first->numbers);
            last = value_from_slots(self, each->first, STEP(.op = OP_LOAD, .slot = each->slot));
        } else {
            each->first = NULL;
        }
        before = bind_name(self, each->parts[0]->text, last, before);
    }
    restriction made = restrict_to(self, was_here);
    for (fed_back *each = all; each < all + count; each++)
        each->next = expand(self, each->parts[2], before);
    lift_restriction(self, &made);
    for (fed_back *each = all; each < all + count; each++)
        after = bind_name(self, each->parts[0]->text, settle(self, user, each), after);
    return after;
}

static const value *rep(compiler *self, const primitive *called, const form *call,
                        const binding *names) {
    if (call->items[1]->type != FORM_SYMBOL)
        return compiler_fail(self, "rep begins with a name; write (rep NAME FIRST STEP)");
    fed_back only = {.parts = (const form *const *)call->items + 1};
    return feed_back(self, called->name, &only, 1, names)->known;
}

static const value *letfed(compiler *self, const primitive *called, const form *call,
                           const binding *names) {
    const form *list = call->items[1];
    if (!has_bindings(self, list, 3, "(NAME FIRST STEP)"))
        return NULL;
    fed_back *all = arena_new(&self->scratch, fed_back, list->count);
    for (uint32_t at = 0; at < list->count; at++)
        all[at].parts = (const form *const *)list->items[at]->items;
    return expand_body(self, call, 2, feed_back(self, called->name, all, list->count, names));
}

static const value *all_of(compiler *self, const primitive *called, const form *call,
                           const binding *names) {
    (void)called;
    return expand_body(self, call, 1, names);
}

/* After a (restart), all the state inside begins anew. */
static const value *restartable(compiler *self, const primitive *called, const form *call,
                                const binding *names) {
    domain outer = self->where;
    uint32_t slot = emit_slots(self, 2), has_restarted = load(self, slot);
    uint32_t laps = emit_arithmetic(self, OP_ADD, load(self, slot + 1), has_restarted, NO_COLUMN);
    (void)called;
    self->where.restart = slot;
    self->where.lap = emit_and(self, outer.was_here, laps);
    self->where.was_here = emit_and(self, outer.was_here, emit_not(self, has_restarted));
    store(self, slot, emit_number(self, 0));
    store(self, slot + 1, self->where.lap);
    const value *result = expand_body(self, call, 1, names);
    self->where = outer;
    return result;
}

/* The flag is for (restart), and otherwise it is (lap [NUMBER]). */
static const value *within_restartable(compiler *self, const primitive *called, const value **given,
                                       uint32_t count) {
    if (self->where.restart == NO_COLUMN)
        return compiler_fail(self, "there is nothing to %s; put it in a sequence",
                             called->flag ? "restart" : "count the laps of");
    if (called->flag)
        emit_with(self, STEP(.op = OP_STORE_IF, .slot = self->where.restart), emit_number(self, 1),
                  self->where.mask);
    if (count &&
        (!value_is_number(self, "lap", given[0]) || !value_is_local(self, "lap", given[0])))
        return NULL;
    if (count)
        emit_with(self, STEP(.op = OP_STORE_IF, .slot = self->where.restart + 1), given[0]->column,
                  self->where.mask);
    return value_of_column(self, self->where.lap);
}

const primitive proto_control[] = {
    {"if", 2, 3, .special = choose},
    {"and", 1, ANY_NUMBER, .special = connect},
    {"or", 1, ANY_NUMBER, .special = connect, .flag = true},
    {"let", 2, ANY_NUMBER, .special = let},
    {"let*", 2, ANY_NUMBER, .special = let, .flag = true},
    {"rep", 3, 3, .special = rep},
    {"letfed", 2, ANY_NUMBER, .special = letfed},
    {"all", 1, ANY_NUMBER, .special = all_of},
    {"restartable", 1, ANY_NUMBER, .special = restartable},
    {"restart", 0, 0, within_restartable, .flag = true},
    {"lap", 0, 1, .function = within_restartable},
    {0},
};
