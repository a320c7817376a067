#include "agents/brain/view/purity.h"

#include "agents/brain/clips/stock.h"
#include "agents/brain/language/fuzzy.h"
#include "runtime/base/words.h"

/* Of Wits's own functions. */
static const char *const harmless[] = {
    "self",
    "kind",
    "index",
    "now",
    "dna",
    "source-of",
    "age-of",
    "failure-reason",
    "requester",
    "best-bid",
    "members",
    "%holds",
    "%output",
    "%trait",
    "%degree",
    "%best-set",
    ARGUMENTS_FUNCTION,
};

/* Functions and queries can call one another to any depth, so they wait in lists. */
typedef struct {
    const program *loaded;
    VEC(const expr *) expressions;
    VEC(const condition *) chains;
    map seen;
} survey;

static bool is_new(survey *self, const void *thing) {
    uint64_t hash = hash_mix(0, (uintptr_t)thing);
    const void *known;
    map_each_match (known, &self->seen, hash)
        if (known == thing)
            return false;
    map_add(&self->seen, hash, (void *)thing);
    return true;
}

static void add_expression(survey *self, const expr *found) {
    if (found)
        vec_push(&self->expressions, found);
}

static void add_chain(survey *self, const condition *first) {
    if (first && is_new(self, first))
        vec_push(&self->chains, first);
}

static void survey_condition(survey *self, const condition *one) {
    add_expression(self, one->expression);
    for (const probe *at = one->probes; at && at->op != PROBE_END; at++) {
        add_expression(self, at->input);
        for (const constraint *each = at->constraints; each; each = each->next)
            add_expression(self, each->expression);
    }
    for (const query_clause *each = one->query ? one->query->clauses : NULL; each;
         each = each->next)
        add_chain(self, each->conditions.first);
    add_chain(self, one->inner);
    add_chain(self, one->alternative);
    add_chain(self, one->next);
}

static bool is_harmless(const char *name) {
    return name_is_among(name, harmless, count_of(harmless)) ||
           stock_classify(name) <= STOCK_LOOKING;
}

static const char *survey_call(survey *self, const expr *call) {
    const char *name = call_name(call);
    if (strncmp(name, ALIAS_PREFIX, strlen(ALIAS_PREFIX)) == 0)
        name += strlen(ALIAS_PREFIX);
    const expr *first = call->argList;
    if (strcmp(name, "%holds") == 0 && first && first->type == INTEGER &&
        (uint64_t)ValueToLong(first->value) < self->loaded->inquiries.count)
        add_chain(self, self->loaded->inquiries.items[ValueToLong(first->value)]->conditions.first);
    if (strcmp(name, "%remote") == 0)
        return "a step that sends a message";
    return is_harmless(name) || controller_named(self->loaded->book, name)
               ? NULL
               : name + (name[0] == '%');
}

static const char *survey_expression(survey *self, const expr *one) {
    add_expression(self, one->nextArg);
    add_expression(self, one->argList);
    if (one->type == PCALL && is_new(self, one->value))
        add_expression(self, ((const DEFFUNCTION *)one->value)->code);
    if (one->type == GCALL)
        return call_name(one);
    return one->type == FCALL ? survey_call(self, one) : NULL;
}

const char *side_effect_of(const program *loaded, const conditions *tried, const expr *cost) {
    survey self = {.loaded = loaded};
    const char *effect = NULL;
    add_expression(&self, cost);
    add_chain(&self, tried->first);
    while (self.chains.count || (self.expressions.count && !effect))
        if (self.chains.count)
            survey_condition(&self, vec_pop(&self.chains));
        else
            effect = survey_expression(&self, vec_pop(&self.expressions));
    vec_free(&self.expressions);
    vec_free(&self.chains);
    map_free(&self.seen);
    return effect;
}
