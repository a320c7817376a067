#include "agents/brain/planning/survey.h"

#include "agents/brain/language/options.h"
#include "runtime/pddl/shards.h"

enum {
    SLICE_WORK = 500000, /* under a millisecond */
    ITEM_WORK = 20,      /* of taking one item of a snapshot into the problem */
    MOST_BYTES_FREED_IN_TURN = 8 << 20,
    MOST_WISHES = 100000,
};

typedef struct {
    int64_t variable;
    uint32_t object;
} open_variable;

struct survey {
    const domain *domain;
    pddl_mode mode;
    size_t most_bytes;
    pddl_problem *problem;
    pddl_search *search; /* NULL until the problem is complete */
    pddl_status status;
    belief_snapshot copy;
    uint64_t slices;
    size_t items_read;
    uint32_t wish_count;
    datum_vec objects; /* by number */
    shards numbers;    /* of the objects, plus one */
    VEC(open_variable) variables;
};

/* CLIPS keeps each value once. */
static uint64_t hash_of(datum value) {
    return hash_mix(value.type, (uintptr_t)value.value);
}

static void note_object(survey *self, uint32_t number, datum value) {
    while (self->objects.count < number)
        vec_push(&self->objects, DATUM_UNBOUND);
    vec_push(&self->objects, value);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    shards_add(&self->numbers, hash_of(value), (void *)((uintptr_t)number + 1));
}

/* An object has the type of every argument that it stands in. */
static uint32_t object_for(survey *self, datum value, uint32_t type) {
    const void *known;
    uint64_t hash = hash_of(value);
    map_each_match (known, shards_for(&self->numbers, hash), hash) {
        uint32_t number = (uint32_t)((uintptr_t)known - 1);
        if (!datum_equal(self->objects.items[number], value))
            continue;
        pddl_problem_give_type(self->problem, number, type);
        return number;
    }
    uint32_t number = pddl_problem_object(self->problem, NULL, type);
    note_object(self, number, value);
    return number;
}

survey *survey_open(const domain *within, pddl_mode mode, size_t most_bytes) {
    survey *self = memory_new(survey);
    *self = (survey){within, mode, most_bytes, pddl_problem_create(within->pddl),
                     .status = PDDL_SEARCHING};
    for (uint32_t i = 0; i < within->pddl->constant_count; i++)
        note_object(self, i, within->constants[i]);
    return self;
}

void survey_forbid(survey *self, const deed *forbidden) {
    uint32_t objects[PDDL_MAX_ARITY];
    for (uint32_t i = 0; i < forbidden->action->arity; i++)
        objects[i] = object_for(self, forbidden->objects[i], PDDL_OBJECT);
    pddl_problem_forbid(self->problem, forbidden->number, objects);
}

static uint32_t object_for_variable(survey *self, int64_t variable) {
    vec_each (each, &self->variables)
        if (each->variable == variable)
            return each->object;
    open_variable made = {variable, pddl_problem_goal_variable(self->problem)};
    vec_push(&self->variables, made);
    return made.object;
}

/* Adds the wish with every object of the right type in each argument from `at` that has none. */
static void spread_wish(survey *self, uint32_t predicate, bool negated, uint32_t *objects,
                        uint32_t at) {
    const pddl_symbol *symbol = &self->domain->pddl->predicates[predicate];
    while (at < symbol->arity && objects[at] != PDDL_NONE)
        at++;
    if (at == symbol->arity) {
        pddl_problem_add_goal(self->problem, predicate, objects, negated);
        if (++self->wish_count > MOST_WISHES)
            self->status = PDDL_TOO_LARGE;
        return;
    }
    for (objects[at] = 0; objects[at] < self->objects.count && self->status == PDDL_SEARCHING;
         objects[at]++)
        if (self->objects.items[objects[at]].value &&
            pddl_problem_has_type(self->problem, objects[at], symbol->parameters[at].type))
            spread_wish(self, predicate, negated, objects, at + 1);
    objects[at] = PDDL_NONE;
}

static void read_wish(survey *self, uint32_t predicate, bool negated, const datum *items) {
    const pddl_symbol *symbol = &self->domain->pddl->predicates[predicate];
    uint32_t objects[MOST_PARAMETERS] = {0};
    for (uint32_t i = 0; i < symbol->arity; i++, items += 2) {
        int64_t variable = items->type == INTEGER ? ValueToLong(items->value) : NO_VARIABLE;
        objects[i] = variable == NO_VARIABLE
                         ? object_for(self, items[1], symbol->parameters[i].type)
                     : variable == ANY_OBJECT ? PDDL_NONE
                                              : object_for_variable(self, variable);
    }
    spread_wish(self, predicate, negated, objects, 0);
}

static void read_belief(survey *self, entry_kind kind, uint32_t number, const datum *items) {
    const pddl_domain *pddl = self->domain->pddl;
    const pddl_symbol *symbol = &(kind == ENTRY_FACT ? pddl->predicates : pddl->functions)[number];
    uint32_t objects[MOST_PARAMETERS];
    for (uint32_t i = 0; i < symbol->arity; i++)
        objects[i] = object_for(self, items[i], symbol->parameters[i].type);
    if (kind == ENTRY_FACT)
        pddl_problem_add_fact(self->problem, number, objects);
    else if (datum_is_number(items[symbol->arity]))
        pddl_problem_set_value(self->problem, number, objects, datum_number(items[symbol->arity]));
}

/* How many items follow the tag. A damaged save may have one that is none. */
static size_t entry_size(const pddl_domain *pddl, entry_kind kind, uint64_t number) {
    if (kind == ENTRY_TYPE)
        return number < pddl->type_count ? 1 : SIZE_MAX;
    if (kind == ENTRY_VALUE)
        return number < pddl->function_count ? pddl->functions[number].arity + 1 : SIZE_MAX;
    if (number >= pddl->predicate_count)
        return SIZE_MAX;
    return (size_t)pddl->predicates[number].arity * (kind == ENTRY_FACT ? 1 : 2);
}

/* Returns how many of the items it has read. */
static size_t read_entry(survey *self, const datum *items, size_t count) {
    uint64_t tag = items->type == INTEGER ? (uint64_t)ValueToLong(items->value) : UINT64_MAX;
    entry_kind kind = (entry_kind)(tag % ENTRY_KIND_COUNT);
    uint32_t number = (uint32_t)(tag / ENTRY_KIND_COUNT);
    size_t size = entry_size(self->domain->pddl, kind, tag / ENTRY_KIND_COUNT);
    if (size >= count)
        return count;
    if (kind == ENTRY_TYPE)
        object_for(self, items[1], number);
    else if (kind < ENTRY_WISH)
        read_belief(self, kind, number, items + 1);
    else
        read_wish(self, number, kind == ENTRY_NEGATED_WISH, items + 1);
    return size + 1;
}

belief_snapshot *survey_snapshot(survey *self) {
    return &self->copy;
}

pddl_status survey_advance(survey *self) {
    size_t count = self->copy.items.count, first = self->items_read;
    const datum *items = self->copy.items.items;
    uint64_t spent = 0;
    self->slices++;
    while (!self->search && self->items_read < count && spent < SLICE_WORK &&
           self->status == PDDL_SEARCHING) {
        self->items_read += read_entry(self, items + self->items_read, count - self->items_read);
        spent = (self->items_read - first) * ITEM_WORK;
    }
    if (spent >= SLICE_WORK || self->status != PDDL_SEARCHING)
        return self->status;
    if (!self->search)
        self->search = pddl_search_start(self->problem, self->mode, self->most_bytes);
    self->status = pddl_search_run(self->search, SLICE_WORK - spent);
    return self->status;
}

uint64_t survey_slices(const survey *self) {
    return self->slices;
}

pddl_status survey_give_up(survey *self) {
    return self->search ? pddl_search_give_up(self->search) : PDDL_TOO_LARGE;
}

bool survey_was_laborious(const survey *self) {
    uint64_t searched = self->search ? pddl_search_work(self->search) : 0;
    return self->items_read * ITEM_WORK + searched > SLICE_WORK / 100;
}

pddl_plan survey_plan(const survey *self) {
    return pddl_search_plan(self->search);
}

void survey_add_deed(const survey *self, engine *host, const pddl_step *found, datum_vec *list) {
    vec_push(list, datum_integer(host, found->action));
    for (uint32_t i = 0; i < self->domain->pddl->actions[found->action].arity; i++)
        vec_push(list, self->objects.items[found->objects[i]]);
}

static void release(void *closed) {
    survey *self = closed;
    pddl_search_free(self->search);
    pddl_problem_free(self->problem);
    vec_free(&self->copy.items);
    vec_free(&self->objects);
    shards_free(&self->numbers);
    vec_free(&self->variables);
    free(self);
}

void survey_close(survey *self, mind *owner) {
    if (!self)
        return;
    belief_snapshot_release(&self->copy, owner->engine);
    if (self->search && pddl_search_bytes(self->search) > MOST_BYTES_FREED_IN_TURN)
        sweeper_take(&owner->shop->sweeper, release, self);
    else
        release(self);
}
