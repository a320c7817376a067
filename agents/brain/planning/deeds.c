#include "agents/brain/planning/deeds.h"

#include "agents/brain/language/actions.h"
#include "agents/brain/language/options.h"
#include "agents/brain/mind/beliefs.h"
#include "agents/brain/mind/solver.h"
#include "agents/brain/mind/voice.h"

deed deed_at(const domain *within, datum list, size_t start) {
    size_t count;
    const datum *items = datum_items(&list, &count);
    if (list.type != MULTIFIELD || start >= count || items[start].type != INTEGER ||
        (uint64_t)ValueToLong(items[start].value) >= within->pddl->action_count)
        return (deed){0};
    uint32_t number = (uint32_t)ValueToLong(items[start].value);
    const pddl_action *action = &within->pddl->actions[number];
    size_t end = start + 1 + action->arity;
    return end <= count ? (deed){within, number, action, items + start + 1, start, end} : (deed){0};
}

static bool are_equal(const datum *some, const datum *others, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (!datum_equal(some[i], others[i]))
            return false;
    return true;
}

bool deeds_are_equal(const deed *one, const deed *other) {
    return one->action == other->action &&
           are_equal(one->objects, other->objects, one->action->arity);
}

uint32_t deeds_count(datum list, const deed *wanted) {
    uint32_t count = 0;
    deeds_each (each, wanted->domain, list)
        count += deeds_are_equal(&each, wanted);
    return count;
}

void deeds_add(datum_vec *list, const deed *added) {
    for (const datum *item = added->objects - 1; item < added->objects + added->action->arity;
         item++)
        vec_push(list, *item);
}

static datum argument_of(const deed *owner, const pddl_literal *literal, uint32_t at) {
    pddl_argument argument = literal->arguments[at];
    return (argument.is_parameter ? owner->objects : owner->domain->constants)[argument.index];
}

static void instantiate(const deed *owner, const pddl_literal *literal, datum *arguments) {
    for (uint32_t i = 0; i < literal->arity; i++)
        arguments[i] = argument_of(owner, literal, i);
}

static const domain_belief *belief_of(const deed *owner, const pddl_literal *literal) {
    return &owner->domain->predicates[literal->symbol];
}

typedef struct {
    search search;
    fact *found;
} fact_search;

static bool keep_fact(search *solved) {
    container_of(solved, fact_search, search)->found = solved->matched ? solved->matched[0] : NULL;
    return true;
}

/* Whatever its sign. `found` is left NULL for a query. */
static bool is_believed(mind *self, const deed *owner, const pddl_literal *literal, fact **found) {
    const domain_belief *belief = belief_of(owner, literal);
    datum arguments[MOST_PARAMETERS];
    instantiate(owner, literal, arguments);
    fact_search wanted = {
        {self, &belief->matches, belief->arity, .found = keep_fact, .wants_facts = true}, NULL};
    bool is_found = !engine_halted(self->engine) && solve(&wanted.search, arguments, belief->arity);
    *found = wanted.found;
    return is_found;
}

/* An object keeps its types. */
static bool holds(mind *self, const deed *owner, const pddl_literal *literal) {
    fact *unused;
    if (literal->kind == PDDL_EQUAL)
        return datum_equal(argument_of(owner, literal, 0), argument_of(owner, literal, 1)) !=
               literal->negated;
    return literal->kind != PDDL_FACT ||
           is_believed(self, owner, literal, &unused) != literal->negated;
}

const pddl_literal *deed_unmet_precondition(mind *self, const deed *next) {
    for (uint32_t i = 0; i < next->action->precondition_count; i++)
        if (!holds(self, next, &next->action->preconditions[i]))
            return &next->action->preconditions[i];
    return NULL;
}

/* Whether the same fact stands among those literals, not negated. */
static bool is_affirmed(const deed *owner, const pddl_literal *literal, const pddl_literal *among,
                        uint32_t count) {
    datum arguments[MOST_PARAMETERS], others[MOST_PARAMETERS];
    instantiate(owner, literal, arguments);
    for (const pddl_literal *each = among; each < among + count; each++) {
        if (each->kind != PDDL_FACT || each->negated || each->symbol != literal->symbol)
            continue;
        instantiate(owner, each, others);
        if (are_equal(arguments, others, literal->arity))
            return true;
    }
    return false;
}

static bool is_put_back(const deed *done, const pddl_literal *effect) {
    return effect->negated &&
           is_affirmed(done, effect, done->action->effects, done->action->effect_count);
}

/* Whether something has meanwhile replaced a fact that the deed needed and was to remove, as the
 * plan of a subgoal does when it notes where it has really got to. */
static bool was_replaced(mind *self, const deed *done, uint32_t predicate, int64_t first_fact) {
    const pddl_action *action = done->action;
    const fact *newest = done->domain->predicates[predicate].relation->template->lastFact;
    if (!newest || newest->factIndex < first_fact)
        return false;
    for (const pddl_literal *each = action->effects; each < action->effects + action->effect_count;
         each++)
        if (each->symbol == predicate && each->negated && holds(self, done, each) &&
            is_affirmed(done, each, action->preconditions, action->precondition_count))
            return true;
    return false;
}

static bool is_assumed(mind *self, const deed *done, const pddl_literal *effect) {
    const domain_belief *belief = belief_of(done, effect);
    const action_type *action = done->domain->actions[done->number].action;
    if (!belief->relation || belief->is_percept || (action && action->declared.is_sensed))
        return false;
    return (action && action->model && action->model->is_assumed) ||
           !beliefs_are_reported(self, belief->relation);
}

/* A query's answer may follow from effects that are yet to be assumed. */
static bool awaits_assumptions(mind *self, const deed *done, const domain_belief *asked) {
    for (uint32_t i = 0; i < done->action->effect_count; i++) {
        const pddl_literal *effect = &done->action->effects[i];
        if (is_assumed(self, done, effect) &&
            (belief_of(done, effect)->relation->bit & asked->matches.reads) &&
            !holds(self, done, effect))
            return true;
    }
    return false;
}

static bool is_checked(mind *self, const deed *done, const pddl_literal *effect,
                       int64_t first_fact) {
    const domain_belief *belief = belief_of(done, effect);
    if (!belief->relation)
        return !awaits_assumptions(self, done, belief);
    return !is_assumed(self, done, effect) || was_replaced(self, done, effect->symbol, first_fact);
}

const pddl_literal *deed_unmet_effect(mind *self, const deed *done, int64_t first_fact) {
    /* From the end, since what should have been added says more than what should have gone. */
    for (uint32_t i = done->action->effect_count; i--;) {
        const pddl_literal *effect = &done->action->effects[i];
        if (!holds(self, done, effect) && !is_put_back(done, effect) &&
            is_checked(self, done, effect, first_fact))
            return effect;
    }
    return NULL;
}

static void believe(mind *self, const deed *done, const pddl_literal *effect) {
    engine *host = self->engine;
    datum arguments[MOST_PARAMETERS], *outer = host->locals;
    instantiate(done, effect, arguments);
    host->locals = arguments;
    evaluate(host, belief_of(done, effect)->assertion);
    host->locals = outer;
}

/* A belief may have more slots than the predicate, so several facts may match. */
static void disbelieve(mind *self, const deed *done, const pddl_literal *effect) {
    fact *found;
    while (is_believed(self, done, effect, &found) && found)
        beliefs_remove(self, found);
}

void deed_assume_effects(mind *self, const deed *done) {
    for (uint32_t i = 0; i < done->action->effect_count && !engine_halted(self->engine); i++) {
        const pddl_literal *effect = &done->action->effects[i];
        if (is_assumed(self, done, effect) && !holds(self, done, effect) &&
            !is_put_back(done, effect))
            (effect->negated ? disbelieve : believe)(self, done, effect);
    }
}

const char *describe_deed(mind *self, const deed *described) {
    return describe_term(self, described->domain->actions[described->number].name,
                         described->objects, described->action->arity);
}

const char *describe_literal(mind *self, const deed *owner, const pddl_literal *literal) {
    datum arguments[MOST_PARAMETERS];
    text whole = {0};
    instantiate(owner, literal, arguments);
    text_format(&whole, literal->negated ? "(not %s)" : "%s",
                describe_term(self,
                              literal->kind == PDDL_FACT ? belief_of(owner, literal)->name : "=",
                              arguments, literal->arity));
    text_free(&self->shop->words);
    self->shop->words = whole;
    return whole.chars;
}
