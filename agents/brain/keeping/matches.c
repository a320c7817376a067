/* Rete's partial matches. Asserting the facts again makes the same matches, so a save only has to
 * say what their history left: which of them support facts, which have yet to fire, and, behind a
 * `not`, in what order they stand, which decides between rules of equal salience. */
#include "agents/brain/keeping/network.h"

#include <clips/reteutil.h>

static void pack_match(packer *self, const char *key, const partial *match) {
    pack_at_join(self, key, match->rhsMemory ? "group" : "match", match->owner, match, NULL);
}

static void pack_support(packer *self, const partial *match) {
    record_open(self->out, NULL, "support");
    pack_match(self, "by", match);
    record_open_list(self->out, "of");
    for (const struct dependency *each = match->dependents; each; each = each->next)
        pack_value(
            self, NULL,
            (datum){is_fact(self->mind, each->dPtr) ? FACT_ADDRESS : INSTANCE_ADDRESS, each->dPtr});
    record_close(self->out);
    record_close(self->out);
}

/* Whether it was made when something was retracted, or may have been. */
static bool has_history(const mind *self, const partial *match) {
    for (unsigned i = 0; i < match->bcount; i++) {
        const struct alphaMatch *one = match->binds[i].gm.theMatch;
        if (!one || (one->matchingItem && !is_fact(self, one->matchingItem)))
            return true;
    }
    return false;
}

static struct betaMemory *memory_of(const partial *match) {
    const struct joinNode *join = match->owner;
    return match->rhsMemory ? join->rightMemory : join->leftMemory;
}

static void pack_sequence(packer *self, const char *name, const partials *members,
                          const partial *blocker) {
    if (members->count < (blocker ? 1U : 2U))
        return;
    record_open(self->out, NULL, name);
    if (blocker)
        pack_match(self, "by", blocker);
    record_open_list(self->out, "matches");
    vec_each (each, members)
        pack_match(self, NULL, *each);
    record_close(self->out);
    record_close(self->out);
}

static uint64_t hash_of(const partial *match) {
    return hash_mix(0, (uintptr_t)match);
}

/* A join meets the matches that have one hash in the order in which its memory holds them. */
static void pack_memories(packer *self, const network *all, partials *members) {
    map unlisted = {0};
    vec_each (each, &all->beta)
        if (((const struct joinNode *)(*each)->owner)->rightSideEntryStructure &&
            has_history(self->mind, *each))
            map_add(&unlisted, hash_of(*each), *each);
    vec_each (each, &all->beta) {
        if (!map_probe_next(&(map_probe){&unlisted, hash_of(*each), 0}))
            continue;
        const struct betaMemory *memory = memory_of(*each);
        members->count = 0;
        for (partial *other = memory->beta[(*each)->hashValue % memory->size]; other;
             other = other->nextInMemory)
            if (other->hashValue == (*each)->hashValue &&
                map_probe_next(&(map_probe){&unlisted, hash_of(other), 0})) {
                map_remove(&unlisted, hash_of(other), other);
                vec_push(members, other);
            }
        pack_sequence(self, "memory", members, NULL);
    }
    map_free(&unlisted);
}

static void pack_blocked(packer *self, const partial *blocker, partials *members) {
    members->count = 0;
    for (partial *each = blocker->blockList; each; each = each->nextBlocked)
        vec_push(members, each);
    pack_sequence(self, "blocked", members, blocker->betaMemory ? blocker : NULL);
}

static void pack_siblings(packer *self, const partial *parent, partials *members) {
    bool is_uncertain = false;
    members->count = 0;
    for (partial *each = parent->children; each; each = each->nextRightChild) {
        vec_push(members, each);
        is_uncertain |= has_history(self->mind, each);
    }
    if (is_uncertain)
        pack_sequence(self, "siblings", members, NULL);
}

static int by_age(const void *left, const void *right) {
    const ACTIVATION *one = (*(partial *const *)left)->marker;
    const ACTIVATION *other = (*(partial *const *)right)->marker;
    return COMPARE(one->timetag, other->timetag);
}

static void pack_agenda(packer *self, const network *all, partials *members) {
    members->count = 0;
    vec_each (each, &all->beta)
        if (((const struct joinNode *)(*each)->owner)->ruleToActivate && (*each)->marker)
            vec_push(members, *each);
    if (!members->count)
        return;
    qsort((void *)members->items, members->count, sizeof(partial *), by_age);
    record_open_list(self->out, "agenda");
    vec_each (each, members)
        pack_match(self, NULL, *each);
    record_close(self->out);
}

void pack_network(packer *self) {
    network all = network_of(self->mind);
    partials members = {0};
    record_open_list(self->out, "supports");
    vec_each (each, &all.beta)
        if ((*each)->dependents)
            pack_support(self, *each);
    record_close(self->out);
    record_open_list(self->out, "orders");
    pack_memories(self, &all, &members);
    vec_each (each, &all.alpha) {
        pack_blocked(self, *each, &members);
        pack_siblings(self, *each, &members);
    }
    vec_each (each, &all.beta)
        pack_blocked(self, *each, &members);
    record_close(self->out);
    pack_agenda(self, &all, &members);
    pack_verdicts(self, &all);
    vec_free(&members);
    network_free(&all);
}

typedef struct {
    unpacker *from;
    network all;
    map by_name; /* filled when the first is looked for */
    term_builder scratch;
} finder;

static uint64_t hash_of_name(const void *join, bool is_in_group, const term *patterns) {
    return hash_mix(hash_mix(term_hash(patterns), (uintptr_t)join), is_in_group);
}

/* NULL if its rule has changed, or no longer has that match. */
static partial *find_match(finder *self, const term *saved) {
    record_reader *in = self->from->in;
    if (!self->by_name.count)
        vec_each (each, &self->all.beta) {
            term_begin(&self->scratch);
            term_open_list(&self->scratch);
            write_patterns(self->from->mind, *each, &self->scratch);
            term_close(&self->scratch);
            map_add(&self->by_name,
                    hash_of_name((*each)->owner, (*each)->rhsMemory, term_built(&self->scratch)),
                    *each);
        }
    uint64_t hash = hash_of_name(unpack_join(self->from, saved), term_is(saved, "group"),
                                 record_list(in, saved, "patterns"));
    return map_probe_next(&(map_probe){&self->by_name, hash, 0});
}

static struct dependency **add_dependency(void *env, struct dependency **link, void *target) {
    struct dependency *added = get_struct(env, dependency);
    *added = (struct dependency){target, *link};
    *link = added;
    return &added->next;
}

static void unpack_support(finder *self, const term *saved) {
    unpacker *from = self->from;
    void *env = from->mind->engine->env;
    partial *match = find_match(self, record_term(from->in, saved, "by"));
    struct dependency **end = match ? (struct dependency **)&match->dependents : NULL;
    const term *supported = record_list(from->in, saved, "of");
    term_each (each, supported) {
        datum item = unpack_value(from, each, NULL);
        struct patternEntity *entity = item.value;
        if ((item.type != FACT_ADDRESS && item.type != INSTANCE_ADDRESS) || !entity->theInfo ||
            entity->theInfo->isDeleted(env, entity))
            continue;
        if (match) {
            end = add_dependency(env, end, entity);
            add_dependency(env, (struct dependency **)&entity->dependents, match);
        } else if (item.type == FACT_ADDRESS && !from->changes->is_empty) {
            vec_push(&from->unsupported, entity);
        }
    }
}

static void follow_in_memory(partial *moved, partial *leader) {
    struct betaMemory *memory = memory_of(moved);
    size_t bucket = moved->hashValue % memory->size;
    if (memory != memory_of(leader) || moved->hashValue != leader->hashValue)
        return;
    *(moved->prevInMemory ? &moved->prevInMemory->nextInMemory : &memory->beta[bucket]) =
        moved->nextInMemory;
    if (moved->nextInMemory)
        moved->nextInMemory->prevInMemory = moved->prevInMemory;
    else if (moved->rhsMemory)
        memory->last[bucket] = moved->prevInMemory;
    moved->prevInMemory = leader;
    moved->nextInMemory = leader->nextInMemory;
    leader->nextInMemory = moved;
    if (moved->nextInMemory)
        moved->nextInMemory->prevInMemory = moved;
    else if (moved->rhsMemory)
        memory->last[bucket] = moved;
}

static void follow_sibling(partial *moved, partial *leader) {
    if (!moved->rightParent || moved->rightParent != leader->rightParent)
        return;
    *(moved->prevRightChild ? &moved->prevRightChild->nextRightChild
                            : &moved->rightParent->children) = moved->nextRightChild;
    if (moved->nextRightChild)
        moved->nextRightChild->prevRightChild = moved->prevRightChild;
    moved->prevRightChild = leader;
    moved->nextRightChild = leader->nextRightChild;
    leader->nextRightChild = moved;
    if (moved->nextRightChild)
        moved->nextRightChild->prevRightChild = moved;
}

/* A single pattern's blocker is always the oldest fact, as it is again now. */
static void block_again(partial *blocked, partial *group) {
    partial *blocker = group ? group : blocked->marker;
    if (!blocked->marker || ((const struct joinNode *)blocked->owner)->ruleToActivate)
        return;
    RemoveBlockedLink(blocked);
    AddBlockedLink(blocked, blocker);
}

static void unpack_sequence(finder *self, const term *saved) {
    const term *listed = record_list(self->from->in, saved, "matches");
    const term *by = record_optional_term(saved, "by");
    partials members = {0};
    term_each (each, listed) {
        partial *found = find_match(self, each);
        if (found)
            vec_push(&members, found);
    }
    partial *group = by ? find_match(self, by) : NULL;
    while (members.count && term_is(saved, "blocked"))
        block_again(vec_pop(&members), group);
    for (uint32_t i = 1; i < members.count; i++)
        if (members.items[i] != members.items[i - 1])
            (term_is(saved, "memory") ? follow_in_memory : follow_sibling)(members.items[i],
                                                                           members.items[i - 1]);
    vec_free(&members);
}

/* A rule that is new, or has new conditions, has yet to fire for every match. */
static void unpack_agenda(finder *self, const term *saved) {
    void *env = self->from->mind->engine->env;
    const term *waiting = record_list(self->from->in, saved, "agenda");
    vec_each (each, &self->all.beta) {
        const struct defrule *rule = ((const struct joinNode *)(*each)->owner)->ruleToActivate;
        if (rule && (*each)->marker &&
            revision_keeps(self->from->changes, "defrule", ValueToString(rule->header.name), NULL))
            EnvDeleteActivation(env, (*each)->marker);
    }
    term_each (each, waiting) {
        partial *match = find_match(self, each);
        struct defrule *rule = match ? ((struct joinNode *)match->owner)->ruleToActivate : NULL;
        if (rule && !match->marker)
            AddActivation(env, rule, match);
    }
}

void unpack_network(unpacker *self, const term *saved) {
    finder search = {self, .all = network_of(self->mind)};
    const term *supports = record_list(self->in, saved, "supports");
    const term *orders = record_list(self->in, saved, "orders");
    term_each (each, supports)
        unpack_support(&search, each);
    if (self->changes->is_empty)
        term_each (each, orders)
            unpack_sequence(&search, each);
    unpack_agenda(&search, saved);
    map_free(&search.by_name);
    term_builder_free(&search.scratch);
    network_free(&search.all);
}
