#include "agents/brain/keeping/network.h"

/* Every match has one left parent, but for those of a rule's first join. */
static void add_children(network *found, const partial *parent, bool is_left) {
    for (partial *child = parent->children; child;
         child = is_left ? child->nextLeftChild : child->nextRightChild)
        if (is_left || !child->leftParent)
            vec_push(&found->beta, child);
}

static void add_patterns(network *found, const struct patternMatch *first) {
    for (; first; first = first->next) {
        vec_push(&found->alpha, first->theMatch);
        add_children(found, first->theMatch, false);
    }
}

/* A rule that begins with no pattern grows from an empty match. */
static void add_empty_matches(network *found, void *env) {
    for (const struct joinLink *link = DefruleData(env)->LeftPrimeJoins; link; link = link->next) {
        partial *empty = link->join->leftMemory->beta[0];
        vec_push(&found->beta, empty);
    }
    for (const struct joinLink *link = DefruleData(env)->RightPrimeJoins; link; link = link->next)
        add_children(found, link->join->rightMemory->beta[0], false);
}

network network_of(const mind *self) {
    void *env = self->engine->env;
    network found = {0};
    if (self->anchor)
        add_patterns(&found, self->anchor->list);
    else
        add_empty_matches(&found, env);
    for (const fact *each = self->engine->facts->FactList; each; each = each->nextFact)
        add_patterns(&found, each->list);
    for (const INSTANCE_TYPE *each = InstanceData(env)->InstanceList; each; each = each->nxtList)
        add_patterns(&found, each->partialMatchList);
    for (uint32_t i = 0; i < found.beta.count; i++)
        add_children(&found, found.beta.items[i], !found.beta.items[i]->rhsMemory);
    return found;
}

void network_free(network *self) {
    vec_free(&self->alpha);
    vec_free(&self->beta);
}

static bool is_anchor(const mind *self, const fact *held) {
    return self->program->anchor && held->whichDeftemplate == self->program->anchor->template;
}

void write_pattern(const mind *self, const struct alphaMatch *one, term_builder *out) {
    const struct patternEntity *item = one ? one->matchingItem : NULL;
    term_open_list(out);
    if (item && is_fact(self, item) && !is_anchor(self, (const fact *)item))
        term_add_integer(out, ((const fact *)item)->factIndex);
    else if (item && !is_fact(self, item))
        term_add_symbol(out, ValueToString(((const INSTANCE_TYPE *)item)->name));
    for (const struct multifieldMarker *span = item ? one->markers : NULL; span; span = span->next)
        term_add_integer(out, span->endPosition);
    term_close(out);
}

void write_patterns(const mind *self, const partial *match, term_builder *out) {
    for (unsigned i = 0; match && i < match->bcount; i++)
        write_pattern(self, match->binds[i].gm.theMatch, out);
}

void pack_at_join(packer *self, const char *key, const char *name, const struct joinNode *join,
                  const partial *left, const partial *right) {
    const listed_join *listed = catalogue_join(self->names, join);
    const struct constructHeader *rule = &listed->owner->rule->header;
    record_open(self->out, key, name);
    record_put_text(self->out, "rule", ValueToString(rule->name));
    record_put_text(self->out, "module", module_of(rule));
    record_put_integer(self->out, "branch", listed->owner->branch);
    record_put_integer(self->out, "join", listed->number);
    record_open_list(self->out, "patterns");
    write_patterns(self->mind, left, &self->out->terms);
    write_patterns(self->mind, right, &self->out->terms);
    record_close(self->out);
    record_close(self->out);
}

const struct joinNode *unpack_join(unpacker *self, const term *saved) {
    record_reader *in = self->in;
    const char *name = record_text(in, saved, "rule");
    const listed_rule *rule = catalogue_rule(self->names, record_optional_text(in, saved, "module"),
                                             name, record_count(in, saved, "branch"));
    uint32_t join = record_count(in, saved, "join");
    bool is_kept =
        rule && join < rule->joins.count && revision_keeps(self->changes, "defrule", name, NULL);
    return is_kept ? rule->joins.items[join] : NULL;
}
