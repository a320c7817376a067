#include "runtime/pddl/landmarks.h"

#include <string.h>

enum { MOST_ALTERNATIVES = 4 };

typedef struct {
    uint32_t facts[MOST_ALTERNATIVES], count;
} alternatives;

static uint32_t add_landmark(landmarks *self, const uint32_t *facts, uint32_t count) {
    uint32_t made = rows_count(&self->facts);
    for (uint32_t at = 0; at < count; at++) {
        vec_push(&self->facts.items, facts[at]);
        self->landmark_of[facts[at]] = made;
    }
    rows_end(&self->facts);
    return made;
}

void landmarks_init(landmarks *self, const task *job) {
    *self = (landmarks){.job = job,
                        .facts = rows_make(),
                        .before = rows_make(),
                        .landmark_of = effort_new(job->spent, uint32_t, job->fact_count)};
    memset(self->landmark_of, 0xff, job->fact_count * sizeof *self->landmark_of);
    row_each (fact, &job->needs, job->finish)
        add_landmark(self, fact, 1);
}

void landmarks_free(landmarks *self) {
    rows_free(&self->facts);
    rows_free(&self->before);
    rows_free(&self->after);
    vec_free(&self->achievers);
}

static bool holds(const landmarks *self, uint32_t landmark, const uint64_t *state) {
    row_each (fact, &self->facts, landmark)
        if (bits_has(state, *fact))
            return true;
    return false;
}

static bool is_reached(const relaxation *relaxed, uint32_t move) {
    row_each (fact, &relaxed->job->needs, move)
        if (!relaxation_reaches(relaxed, *fact))
            return false;
    return true;
}

static void find_first_achievers(landmarks *self, uint32_t landmark, relaxation *relaxed) {
    relaxation_explore_without(relaxed, row_items(&self->facts, landmark),
                               row_size(&self->facts, landmark));
    row_each (fact, &self->facts, landmark)
        row_each (move, &self->job->adders, *fact)
            if (is_reached(relaxed, *move))
                vec_push(&self->achievers, *move);
}

static bool has(const uint32_t *items, uint32_t count, uint32_t wanted) {
    for (uint32_t at = 0; at < count; at++)
        if (items[at] == wanted)
            return true;
    return false;
}

static bool all_need(const landmarks *self, uint32_t fact) {
    const rows *needs = &self->job->needs;
    vec_each (move, &self->achievers) {
        self->job->spent->work += row_size(needs, *move);
        if (!has(row_items(needs, *move), row_size(needs, *move), fact))
            return false;
    }
    return true;
}

static bool is_single(const landmarks *self, uint32_t fact) {
    return self->landmark_of[fact] != PDDL_NONE &&
           row_size(&self->facts, self->landmark_of[fact]) == 1;
}

static uint32_t kind_of(const task *job, uint32_t fact) {
    uint32_t claim = job->claims.items[fact];
    return fact == FACT_ALWAYS ? PDDL_NONE
                               : 2 * job->ground->atoms.items[claim / 2]->symbol + (claim & 1);
}

/* False unless each achiever needs a fact of that kind, and they are few and false at first. */
static bool gather(const landmarks *self, uint32_t kind, alternatives *out) {
    const task *job = self->job;
    vec_each (move, &self->achievers) {
        bool needs_one = false;
        job->spent->work += 2 * (uint64_t)row_size(&job->needs, *move);
        row_each (fact, &job->needs, *move) {
            if (kind_of(job, *fact) != kind || is_single(self, *fact))
                continue;
            needs_one = true;
            if (has(out->facts, out->count, *fact))
                continue;
            if (out->count == MOST_ALTERNATIVES || bits_has(job->initial, *fact))
                return false;
            out->facts[out->count++] = *fact;
        }
        if (!needs_one)
            return false;
    }
    return true;
}

/* Sets that overlap would count one step twice. */
static void add_alternatives(landmarks *self, const alternatives *set) {
    uint32_t known = self->landmark_of[set->facts[0]];
    for (uint32_t at = 1; at < set->count; at++)
        if (self->landmark_of[set->facts[at]] != known)
            return;
    if (known == PDDL_NONE)
        known = add_landmark(self, set->facts, set->count);
    if (row_size(&self->facts, known) == set->count)
        vec_push(&self->before.items, known);
}

static void chain_back(landmarks *self) {
    const task *job = self->job;
    uint32_t sample = self->achievers.items[0];
    row_each (fact, &job->needs, sample) {
        if (!all_need(self, *fact))
            continue;
        if (!is_single(self, *fact))
            add_landmark(self, fact, 1);
        vec_push(&self->before.items, self->landmark_of[*fact]);
    }
    row_each (fact, &job->needs, sample) {
        alternatives set = {0};
        if (!is_single(self, *fact) && gather(self, kind_of(job, *fact), &set))
            add_alternatives(self, &set);
    }
}

bool landmarks_step(landmarks *self, relaxation *relaxed) {
    uint32_t next = rows_count(&self->before);
    if (next == rows_count(&self->facts)) {
        self->after = rows_invert(&self->before, next, self->job->spent);
        return true;
    }
    self->job->spent->work += 4;
    self->achievers.count = 0;
    if (!holds(self, next, self->job->initial))
        find_first_achievers(self, next, relaxed);
    if (self->achievers.count)
        chain_back(self);
    rows_end(&self->before);
    return false;
}

static bool is_needed_again(const landmarks *self, uint32_t landmark, const uint64_t *passed) {
    if (landmark < row_size(&self->job->needs, self->job->finish))
        return true;
    row_each (later, &self->after, landmark)
        if (!bits_has(passed, *later))
            return true;
    return false;
}

void landmarks_pass(const landmarks *self, uint32_t move, uint64_t *passed) {
    row_each (fact, &self->job->adds, move)
        if (self->landmark_of[*fact] != PDDL_NONE)
            bits_set(passed, self->landmark_of[*fact]);
}

uint32_t landmarks_count(const landmarks *self, const uint64_t *state, uint64_t *passed) {
    uint32_t total = rows_count(&self->facts), left = 0;
    for (uint32_t landmark = 0; landmark < total; landmark++)
        if (holds(self, landmark, state))
            bits_set(passed, landmark);
    for (uint32_t landmark = 0; landmark < total; landmark++)
        left += !bits_has(passed, landmark) ||
                (!holds(self, landmark, state) && is_needed_again(self, landmark, passed));
    self->job->spent->work += 3 * (uint64_t)total;
    return left;
}
