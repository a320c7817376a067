#include "agents/brain/talk/describing.h"

#include <math.h>

#include "agents/brain/clips/facts.h"
#include "agents/brain/language/actions.h"
#include "agents/brain/language/options.h"
#include "agents/brain/mind/beliefs.h"
#include "agents/brain/mind/hearsay.h"
#include "agents/brain/mind/solver.h"
#include "agents/brain/planning/course.h"
#include "runtime/b2b.h"

typedef struct {
    search search;
    const strand *acting;
    const action_type *type;
    term_builder out;
    term_builder undoing; /* an open list, if the action rolls back */
    VEC(datum) values;
} description;

static const term *write_literal(mind *self, const relation *type, const datum *slots,
                                 bool is_negated, term_builder *out) {
    uint32_t start = out->used;
    if (is_negated)
        term_open(out, B2B_REMOVE);
    if (!hearsay_write(self, type, slots, out))
        return NULL;
    if (is_negated)
        term_close(out);
    return (const term *)(out->bytes + start);
}

static bool is_in_key(const relation *type, uint32_t slot) {
    for (uint32_t i = 0; i < type->key_count; i++)
        if (type->key[i] == slot)
            return true;
    return false;
}

/* What would put back the facts that the effect concerns: those that it removes, or the one with
 * its key. */
static void add_undoing(description *self, const action_literal *effect) {
    mind *owner = self->search.mind;
    const relation *type = effect->relation;
    term_builder written = {0};
    fact_list present = {0};
    for (uint32_t i = 0; !effect->is_negated && i < type->slot_count; i++)
        if (!is_in_key(type, i))
            self->values.items[i] = DATUM_UNBOUND;
    const term *concerned = write_literal(owner, type, self->values.items, false, &written);
    hearsay_pattern *pattern = hearsay_pattern_read(owner, type, concerned, HEARSAY_LENIENT);
    if (pattern)
        hearsay_pattern_find(owner, pattern, UINT32_MAX, &present);
    if (!present.count && !effect->is_negated)
        write_literal(owner, type, self->values.items, true, &self->undoing);
    vec_each (held, &present)
        if (hearsay_can_travel(type, *held))
            hearsay_write(owner, type, fact_slots(*held), &self->undoing);
    hearsay_pattern_free(owner, pattern);
    vec_free(&present);
    term_builder_free(&written);
}

static bool add_literal(description *self, const action_literal *literal, bool is_undone) {
    mind *owner = self->search.mind;
    const relation *type = literal->relation;
    vec_reserve(&self->values, type->slot_count + 1);
    for (uint32_t i = 0; i < type->slot_count; i++)
        self->values.items[i] =
            literal->slots[i] ? evaluate(owner->engine, literal->slots[i]) : DATUM_UNBOUND;
    if (engine_halted(owner->engine) ||
        !write_literal(owner, type, self->values.items, literal->is_negated, &self->out))
        return false;
    if (is_undone && !type->is_event)
        add_undoing(self, literal);
    return true;
}

/* Removals go first, so that an action may remove and add the same fact. */
static bool add_literals(description *self, const char *key, const action_literal *first,
                         bool are_undone) {
    if (!first)
        return true;
    term_key(&self->out, key);
    term_open_list(&self->out);
    for (int negated = 1; negated >= 0; negated--)
        for (const action_literal *each = first; each; each = each->next)
            if (each->is_negated == negated && !add_literal(self, each, are_undone))
                return false;
    term_close(&self->out);
    return true;
}

static bool add_values(description *self, const char *key, const expr *first) {
    engine *host = self->search.mind->engine;
    if (!first)
        return true;
    term_key(&self->out, key);
    term_open_list(&self->out);
    for (; first; first = first->nextArg)
        if (!datum_to_term(host, evaluate(host, first), &self->out))
            return false;
    term_close(&self->out);
    return true;
}

static bool add_duration(description *self, const expr *duration) {
    engine *host = self->search.mind->engine;
    double seconds;
    if (!duration)
        return true;
    if (!evaluate_number(host, duration, "duration", &seconds))
        return false;
    if (!(seconds >= 0 && isfinite(seconds))) {
        engine_error(host, "the duration of '%s' is %g; make it 0 or more seconds",
                     self->type->declared.name, seconds);
        return false;
    }
    term_key(&self->out, B2B_DURATION);
    term_add_float(&self->out, seconds);
    return true;
}

/* The names of the beliefs on which only the engine's word will do. */
static void add_awaited(description *self) {
    const action_model *model = self->type->model;
    uint32_t count = 0;
    for (const action_literal *each = model->effects; each && !model->is_assumed;
         each = each->next) {
        if (!course_awaits_report(self->search.mind, self->acting, self->type->declared.name,
                                  each->relation))
            continue;
        if (!count++) {
            term_key(&self->out, B2B_AWAITED);
            term_open_list(&self->out);
        }
        term_add_symbol(&self->out, each->relation->name);
    }
    if (count)
        term_close(&self->out);
}

static bool write_particulars(search *solved) {
    description *self = container_of(solved, description, search);
    const action_model *model = self->type->model;
    bool is_undone = self->type->declared.rolls_back && model->effects;
    if (is_undone)
        term_open_list(&self->undoing);
    if (!add_duration(self, model->duration) || !add_values(self, B2B_MOVES, model->moves) ||
        !add_values(self, B2B_CLAIMS, model->claims) ||
        !add_literals(self, B2B_NEEDS, model->checks, false) ||
        !add_literals(self, B2B_EFFECTS, model->effects, is_undone))
        return true;
    add_awaited(self);
    if (is_undone) {
        term_close(&self->undoing);
        term_key(&self->out, B2B_UNDO);
        term_add(&self->out, term_built(&self->undoing));
    }
    term_close(&self->out);
    return true;
}

term *describe_action(mind *self, const strand *acting, const action_type *type,
                      const term *action) {
    const action_model *model = type->model;
    description state = {{self, &model->needs, model->variable_count, .found = write_particulars},
                         .acting = acting,
                         .type = type};
    datum arguments[MOST_PARAMETERS];
    uint32_t count = 0;
    term_each (slot, action)
        if (count < type->declared.parameter_count)
            arguments[count++] =
                datum_hold(self->engine, datum_from_term(self->engine, term_children(slot)));
    term_open(&state.out, B2B_DESCRIBED);
    term_key(&state.out, B2B_ACTION);
    term_add(&state.out, action);
    if (!solve(&state.search, arguments, count) && !engine_halted(self->engine))
        engine_fail(self->engine, "precondition");
    term *request = engine_halted(self->engine) ? NULL : term_copy(term_built(&state.out));
    datums_release(self->engine, arguments, count);
    term_builder_free(&state.out);
    term_builder_free(&state.undoing);
    vec_free(&state.values);
    return request;
}
