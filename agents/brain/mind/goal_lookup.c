#include "agents/brain/mind/goal_lookup.h"

#include "agents/brain/mind/causes.h"

/* So many are found by going through them. From one more on, all are hashed until none is left. */
enum { FEW_GOALS = 8 };

static OUT_OF_LINE uint64_t hash_of(const goal_type *type, const datum *arguments,
                                    const uint32_t *which, uint32_t count) {
    uint64_t hash = hash_mix(0, type->number);
    for (uint32_t i = 0; i < count; i++)
        hash = hash_mix(hash, datum_hash(arguments[which ? which[i] : i]));
    return hash;
}

static const list *goals_like(const mind *self, const goal_type *type, const datum *arguments) {
    if (!self->goals_by_arguments.count)
        return &self->few_goals;
    return lists_find(&self->goals_by_arguments, hash_of(type, arguments, NULL, type->arity));
}

static bool has_arguments(const goal *held, const goal_type *type, const datum *arguments) {
    for (uint32_t i = 0; held->type == type && i < type->arity; i++)
        if (arguments[i].value && !datum_equal(held->variables[i], arguments[i]))
            return false;
    return held->type == type;
}

static bool shares_key(const goal *one, const goal *other) {
    const goal_type *type = one->type;
    for (uint32_t i = 0; other->type == type && i < type->key_count; i++)
        if (!datum_equal(one->variables[type->key[i]], other->variables[type->key[i]]))
            return false;
    return other->type == type;
}

static uint64_t key_hash(const goal *keyed) {
    return hash_of(keyed->type, keyed->variables, keyed->type->key, keyed->type->key_count);
}

static void give_up_key(mind *self, goal *holder) {
    if (holder->holds_key)
        map_remove(&self->goals_by_key, key_hash(holder), holder);
    holder->holds_key = false;
}

void goal_take_key(mind *self, goal *added) {
    added->holds_key = true;
    map_add(&self->goals_by_key, key_hash(added), added);
}

/* A subgoal never replaces a goal of its own intention, which may be what it serves. */
static OUT_OF_LINE void claim_key(mind *self, goal *added) {
    goal *rival;
    map_each_match (rival, &self->goals_by_key, key_hash(added))
        if (shares_key(added, rival))
            break;
    if (rival && rival->intention == added->intention)
        return;
    if (rival) {
        give_up_key(self, rival);
        causes_forget_later(self, rival);
        goal_judge(self, rival, OUTCOME_DROPPED, "replaced");
        if (!rival->type->cooldown)
            goal_unfile(self, rival);
    }
    goal_take_key(self, added);
}

void goal_file(mind *self, goal *added) {
    if (added->type->is_keyed)
        claim_key(self, added);
    goal_file_arguments(self, added);
}

static OUT_OF_LINE void hash_the_few(mind *self) {
    list_each (each, &self->few_goals, goal, in_lookup) {
        each->arguments_hash = hash_of(each->type, each->variables, NULL, each->type->arity);
        lists_add(&self->goals_by_arguments, each->arguments_hash, &each->in_lookup);
    }
    self->few_goals = (list){0};
}

void goal_file_arguments(mind *self, goal *added) {
    const goal_type *type = added->type;
    if (!type->cooldown && !type->triggers.count && !type->is_abandoned)
        return;
    added->is_filed = true;
    list_append(&self->few_goals, &added->in_lookup);
    if (self->goals_by_arguments.count ||
        (self->goal_count > FEW_GOALS && list_is_longer(&self->few_goals, FEW_GOALS)))
        hash_the_few(self);
}

void goal_unfile(mind *self, goal *removed) {
    give_up_key(self, removed);
    if (removed->is_filed && self->goals_by_arguments.count)
        lists_remove(&self->goals_by_arguments, removed->arguments_hash, &removed->in_lookup);
    else if (removed->is_filed)
        list_remove(&self->few_goals, &removed->in_lookup);
    removed->is_filed = false;
}

void goal_lookup_free(mind *self) {
    map_free(&self->goals_by_arguments);
    map_free(&self->goals_by_key);
}

goal *goal_find(mind *self, const goal_type *type, const datum *arguments) {
    const list *candidates = goals_like(self, type, arguments);
    list_each (held, candidates, goal, in_lookup)
        if (has_arguments(held, type, arguments) &&
            (held->verdict != OUTCOME_DROPPED || type->cooldown))
            return held;
    return NULL;
}

bool goal_is_cooling(mind *self, const goal_type *type, const datum *arguments) {
    const list *candidates = goals_like(self, type, arguments);
    list_each (held, candidates, goal, in_lookup)
        if (held->cool_at > self->now && has_arguments(held, type, arguments))
            return true;
    return false;
}

static bool abandon_if_like(mind *self, goal *held, const goal_type *type, const datum *arguments) {
    if (!has_arguments(held, type, arguments))
        return false;
    bool was_held = held->state != GOAL_RESTING || held->will_return;
    goal_judge(self, held, OUTCOME_DROPPED, "abandoned");
    return was_held;
}

/* A goal that only eval abandons has not been filed for it. */
bool goals_abandon(mind *self, const goal_type *type, const datum *arguments) {
    bool is_exact = !self->program->reads_every_fact, found_any = false;
    for (uint32_t i = 0; i < type->arity; i++)
        is_exact &= arguments[i].value != NULL;
    if (is_exact) {
        const list *candidates = goals_like(self, type, arguments);
        list_each (held, candidates, goal, in_lookup)
            found_any |= abandon_if_like(self, held, type, arguments);
    } else {
        list_each (held, &self->goals, goal, held)
            found_any |= abandon_if_like(self, held, type, arguments);
    }
    return found_any;
}
