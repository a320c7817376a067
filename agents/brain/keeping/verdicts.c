#include "agents/brain/keeping/network.h"

/* It stands in for one test. */
typedef struct {
    verdicts *all;
    const listed_test *test;
    expr *original;
    expr call;
} stand_in;

struct verdicts {
    mind *mind;
    map passed; /* hashes of a test's place and its facts */
    term_builder scratch;
    struct entityRecord kind;
    uint32_t count;
    stand_in stand_ins[];
};

static bool is_listed(const catalogue *names, expr *const *test) {
    return map_probe_next(&(map_probe){&names->unsteady_by_place, hash_mix(0, (uintptr_t)test), 0});
}

static bool blocks(const struct joinNode *join) {
    return join->patternIsNegated || join->patternIsExists;
}

static void pack_pattern_verdict(packer *self, const partial *alpha) {
    const struct factPatternNode *last = alpha->owner;
    if (!is_fact(self->mind, alpha->binds[0].gm.theMatch->matchingItem))
        return;
    for (const struct factPatternNode *node = last; node; node = node->lastLevel)
        if (is_listed(self->names, &node->networkTest)) {
            pack_at_join(self, NULL, "pattern", last->header.entryJoin, NULL, alpha);
            return;
        }
}

/* A test has passed if it has made a match, or, in a not or an exists, blocked one. */
static void pack_join_verdicts(packer *self, const partial *beta) {
    const struct joinNode *join = beta->owner;
    const struct joinNode *maker =
        beta->rhsMemory ? join->rightSideEntryStructure : join->lastLevel;
    if (maker && !blocks(maker) && is_listed(self->names, &maker->networkTest))
        pack_at_join(self, NULL, "join", maker, beta, NULL);
    if (!beta->rhsMemory && beta->marker && blocks(join) &&
        is_listed(self->names, &join->networkTest))
        pack_at_join(self, NULL, "join", join, beta, beta->marker);
}

void pack_verdicts(packer *self, const network *all) {
    if (!self->names->unsteady.count)
        return;
    record_open_list(self->out, "passed");
    vec_each (each, &all->alpha)
        pack_pattern_verdict(self, *each);
    vec_each (each, &all->beta)
        pack_join_verdicts(self, *each);
    record_close(self->out);
}

static uint64_t hash_of(expr *const *test, const term *patterns, uint32_t most) {
    uint64_t hash = hash_mix(0, (uintptr_t)test);
    term_each (pattern, patterns)
        term_each (number, pattern)
            if (most) {
                hash = hash_mix(hash, term_hash(number));
                most--;
            }
    return hash;
}

static intBool give_verdict(void *env, void *value, DATA_OBJECT *result) {
    const stand_in *self = value;
    const mind *owner = self->all->mind;
    term_builder *out = &self->all->scratch;
    term_begin(out);
    term_open_list(out);
    if (self->test->is_in_join) {
        write_patterns(owner, EngineData(env)->GlobalLHSBinds, out);
        write_patterns(owner, EngineData(env)->GlobalRHSBinds, out);
    } else {
        write_pattern(owner,
                      &(struct alphaMatch){&FactData(env)->CurrentPatternFact->factHeader,
                                           .markers = FactData(env)->CurrentPatternMarks},
                      out);
    }
    term_close(out);
    uint64_t hash = hash_of(self->test->place, term_built(out), UINT32_MAX);
    bool has_passed = map_probe_next(&(map_probe){&self->all->passed, hash, 0});
    datum_to_object(datum_boolean(owner->engine, has_passed), result);
    return has_passed;
}

static void add_pass(verdicts *self, uint64_t hash) {
    if (!map_probe_next(&(map_probe){&self->passed, hash, 0}))
        map_add(&self->passed, hash, self);
}

/* A test within a pattern knows only the multifields before it. */
static void unpack_verdict(unpacker *self, const term *saved, verdicts *all) {
    const struct joinNode *join = unpack_join(self, saved);
    const term *patterns = record_list(self->in, saved, "patterns");
    if (join && term_is(saved, "join"))
        add_pass(all, hash_of(&join->networkTest, patterns, UINT32_MAX));
    if (!join || !term_is(saved, "pattern") || !patterns->count)
        return;
    for (const struct factPatternNode *node = fact_pattern_of(&self->mind->program->engine, join);
         node; node = node->lastLevel)
        for (uint32_t known = 1; known <= term_children(patterns)->count; known++)
            add_pass(all, hash_of(&node->networkTest, patterns, known));
}

verdicts *verdicts_impose(unpacker *self, const term *saved) {
    uint32_t count = self->names->unsteady.count;
    if (!count || !self->changes->is_empty)
        return NULL;
    verdicts *all = memory_zeroed(1, sizeof *all + count * sizeof(stand_in));
    all->mind = self->mind;
    all->count = count;
    all->kind = (struct entityRecord){"VERDICT", EXPR_VERDICT, .evaluateFunction = give_verdict};
    self->mind->engine->evaluation->PrimitivesArray[EXPR_VERDICT] = &all->kind;
    term_each (each, record_list(self->in, saved, "passed"))
        unpack_verdict(self, each, all);
    for (uint32_t i = 0; i < count; i++) {
        const listed_test *test = &self->names->unsteady.items[i];
        stand_in *made = &all->stand_ins[i];
        *made = (stand_in){all, test, *test->place, {EXPR_VERDICT, .value = made}};
        *test->place = &made->call;
    }
    return all;
}

void verdicts_lift(verdicts *imposed) {
    if (!imposed)
        return;
    for (const stand_in *each = imposed->stand_ins; each < imposed->stand_ins + imposed->count;
         each++)
        *each->test->place = each->original;
    imposed->mind->engine->evaluation->PrimitivesArray[EXPR_VERDICT] = NULL;
    map_free(&imposed->passed);
    term_builder_free(&imposed->scratch);
    free(imposed);
}
