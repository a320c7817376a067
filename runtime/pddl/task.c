#include "runtime/pddl/task.h"

void task_init(task *self, const grounding *ground, effort *spent) {
    *self = (task){.needs = rows_make(),
                   .adds = rows_make(),
                   .deletes = rows_make(),
                   .ground = ground,
                   .spent = spent};
}

void task_free(task *self) {
    rows *all[] = {&self->needs,  &self->adds,     &self->deletes,  &self->needers,
                   &self->adders, &self->deleters, &self->watchers, &self->makers};
    for (size_t at = 0; at < count_of(all); at++)
        rows_free(all[at]);
    vec_free(&self->costs);
    vec_free(&self->origins);
    vec_free(&self->claims);
}

static void need_claim(task *self, uint32_t claim) {
    self->spent->work++;
    if (self->fact_of[claim] ||
        (grounding_holds_at_first(self->ground, claim) && !row_size(&self->makers, claim ^ 1)))
        return;
    self->fact_of[claim] = self->claims.count;
    vec_push(&self->claims, claim);
}

static bool begin_at_goal(task *self) {
    const grounding *ground = self->ground;
    self->makers = rows_invert(&ground->makes, 2 * ground->atoms.count, self->spent);
    self->fact_of = effort_new(self->spent, uint32_t, 2 * ground->atoms.count);
    self->matters = effort_new(self->spent, bool, ground->steps.count);
    while (self->claims.count <= FACT_DONE)
        vec_push(&self->claims, PDDL_NONE);
    vec_each (claim, &ground->goals)
        need_claim(self, *claim);
    return true;
}

static bool trace_back(task *self) {
    uint32_t fact = FACT_DONE + 1 + self->next++;
    if (fact == self->claims.count)
        return true;
    row_each (action, &self->makers, self->claims.items[fact]) {
        self->spent->work++;
        if (self->matters[*action])
            continue;
        self->matters[*action] = true;
        row_each (claim, &self->ground->needs, *action)
            need_claim(self, *claim);
    }
    return false;
}

static void push_fact(const task *self, rows *out, uint32_t claim) {
    if (!self->fact_of[claim])
        return;
    vec_push(&out->items, self->fact_of[claim]);
    self->spent->work += 2;
    self->spent->bytes += sizeof(uint32_t);
}

static void end_move(task *self, int64_t cost) {
    if (vec_last(&self->needs.starts) == self->needs.items.count)
        vec_push(&self->needs.items, FACT_ALWAYS);
    rows_end(&self->needs);
    rows_end(&self->adds);
    rows_end(&self->deletes);
    vec_push(&self->costs, cost);
    self->spent->work += 4;
    self->spent->bytes += sizeof cost + 4 * sizeof(uint32_t);
}

static bool add_move(task *self) {
    const grounding *ground = self->ground;
    uint32_t action = self->next++;
    self->spent->work++;
    if (action == ground->steps.count)
        return true;
    if (!self->matters[action])
        return false;
    row_each (claim, &ground->needs, action)
        push_fact(self, &self->needs, *claim);
    row_each (claim, &ground->makes, action) {
        push_fact(self, &self->adds, *claim);
        push_fact(self, &self->deletes, *claim ^ 1);
    }
    end_move(self, ground->costs.items[action]);
    vec_push(&self->origins, action);
    return false;
}

static bool add_ends(task *self) {
    self->finish = self->origins.count;
    vec_each (claim, &self->ground->goals)
        push_fact(self, &self->needs, *claim);
    vec_push(&self->adds.items, FACT_DONE);
    end_move(self, 0);

    self->fact_count = self->claims.count;
    self->words = bits_words(self->fact_count);
    self->initial = effort_new(self->spent, uint64_t, self->words);
    bits_set(self->initial, FACT_ALWAYS);
    for (uint32_t fact = FACT_DONE + 1; fact < self->fact_count; fact++)
        if (grounding_holds_at_first(self->ground, self->claims.items[fact]))
            bits_set(self->initial, fact);
    self->needers = rows_invert(&self->needs, self->fact_count, self->spent);
    return true;
}

static bool index_effects(task *self) {
    self->adders = rows_invert(&self->adds, self->fact_count, self->spent);
    self->deleters = rows_invert(&self->deletes, self->fact_count, self->spent);
    return true;
}

/* A fact that few moves need is the most particular, and so the least often true. */
static bool choose_watchers(task *self) {
    rows watched = rows_make();
    for (uint32_t move = 0; move < self->finish; move++) {
        uint32_t best = *row_items(&self->needs, move);
        row_each (fact, &self->needs, move)
            if (row_size(&self->needers, *fact) < row_size(&self->needers, best))
                best = *fact;
        vec_push(&watched.items, best);
        rows_end(&watched);
    }
    self->spent->work += self->needs.items.count;
    self->watchers = rows_invert(&watched, self->fact_count, self->spent);
    rows_free(&watched);
    return true;
}

bool task_step(task *self) {
    static bool (*const stages[])(task *) = {begin_at_goal, trace_back,    add_move,
                                             add_ends,      index_effects, choose_watchers};
    if (stages[self->stage](self)) {
        self->stage++;
        self->next = 0;
    }
    return self->stage == count_of(stages);
}

void task_list_moves(const task *self, const uint64_t *state, number_vec *out) {
    uint64_t work = self->words;
    out->count = 0;
    for (uint32_t word = 0; word < self->words; word++) {
        for (uint64_t rest = state[word]; rest; rest &= rest - 1) {
            uint32_t fact = word * 64 + (uint32_t)__builtin_ctzll(rest);
            work += 1 + row_size(&self->watchers, fact);
            row_each (move, &self->watchers, fact)
                if (task_allows(self, state, *move))
                    vec_push(out, *move);
        }
    }
    self->spent->work += work;
}
