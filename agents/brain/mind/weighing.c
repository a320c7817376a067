#include "agents/brain/mind/weighing.h"

#include "agents/brain/language/places.h"
#include "agents/brain/mind/beliefs.h"
#include "agents/brain/mind/triggers.h"
#include "agents/brain/talk/duties.h"
#include "agents/brain/talk/errands.h"
#include "agents/brain/talk/subscribers.h"

/* A text up to this long is split among its holders. A longer one counts in full, but once. */
enum { SHORT_TEXT = 128 };

typedef struct {
    mind *mind;
    weight total;
    holding *pan; /* that what is weighed now goes to */
    map holdings, seen;
    VEC(const fact *) retracted; /* that have been pointed to, and are yet to be weighed */
    arena store;
} scales;

static void put(scales *self, size_t bytes) {
    self->total.bytes += (int64_t)bytes;
    self->pan->bytes += (int64_t)bytes;
    if (self->pan->bytes > self->total.heaviest.bytes)
        self->total.heaviest = *self->pan;
}

static void choose_pan(scales *self, const void *key, holding label) {
    uint64_t hash = hash_mix(0, (uintptr_t)key);
    self->pan = map_probe_next(&(map_probe){&self->holdings, hash, 0});
    if (self->pan)
        return;
    self->pan = arena_copy(&self->store, &label, sizeof label);
    map_add(&self->holdings, hash, self->pan);
}

static bool is_new(scales *self, void *thing) {
    uint64_t hash = hash_mix(0, (uintptr_t)thing);
    if (map_probe_next(&(map_probe){&self->seen, hash, 0}))
        return false;
    map_add(&self->seen, hash, thing);
    return true;
}

static size_t share_of(datum atom, size_t bytes) {
    long holders = ((const GENERIC_HN *)atom.value)->count;
    return holders > 1 ? bytes / (size_t)holders : bytes;
}

static size_t size_of_text(scales *self, datum item) {
    size_t length = strnlen(datum_text(item), SHORT_TEXT + 1);
    if (length <= SHORT_TEXT)
        return share_of(item, sizeof(SYMBOL_HN) + length);
    return is_new(self, item.value) ? sizeof(SYMBOL_HN) + strlen(datum_text(item)) : 0;
}

static size_t size_of_values(scales *self, const datum *values, size_t count) {
    size_t bytes = count * sizeof(datum);
    for (const datum *item = values; item < values + count; item++) {
        const multifield *fields = item->value;
        if (!item->value)
            continue;
        if (datum_is_number(*item))
            bytes += share_of(*item, sizeof(INTEGER_HN));
        else if (datum_is_text(*item) || item->type == INSTANCE_NAME)
            bytes += size_of_text(self, *item);
        else if (item->type == MULTIFIELD)
            bytes += sizeof *fields - sizeof(datum) +
                     size_of_values(self, fields_of(fields), (size_t)fields->multifieldLength);
        else if (item->type == FACT_ADDRESS && ((fact *)item->value)->garbage &&
                 is_new(self, item->value))
            vec_push(&self->retracted, item->value);
    }
    return bytes;
}

static size_t size_of_fact(scales *self, const fact *held) {
    return sizeof *held - sizeof(datum) + (fact_attachment(held) ? sizeof(origin) : 0) +
           size_of_values(self, fact_slots(held), (size_t)held->theProposition.multifieldLength);
}

/* With the retracted facts that they keep readable. */
static void weigh_values(scales *self, const datum *values, size_t count) {
    put(self, size_of_values(self, values, count));
    while (self->retracted.count)
        put(self, size_of_fact(self, vec_pop(&self->retracted)));
}

static size_t size_of_term(const term *kept) {
    return kept ? kept->size : 0;
}

static void choose_rule(scales *self, const struct joinNode *join) {
    const struct joinNode *last = join;
    while (!last->ruleToActivate && last->nextLinks)
        last = last->nextLinks->join;
    const struct defrule *rule = last->ruleToActivate;
    choose_pan(self, rule,
               (holding){.sort = "matches of the rule",
                         .name = rule ? ValueToString(rule->header.name) : NULL,
                         .place = places_find(self->mind->program, rule, (source_place){0})});
}

/* One with two parents is reached from the right one. */
static void weigh_descendants(scales *self, const struct partialMatch *parent) {
    bool is_right = !parent->betaMemory || parent->rhsMemory;
    for (const struct partialMatch *child = parent->children; child;
         child = is_right ? child->nextRightChild : child->nextLeftChild) {
        if (!is_right && child->rightParent)
            continue;
        choose_rule(self, child->owner);
        put(self, sizeof *child + child->bcount * sizeof(struct genericMatch));
        weigh_descendants(self, child);
    }
}

static void weigh_fact(scales *self, const fact *held) {
    holding *of_relation = self->pan;
    put(self, size_of_fact(self, held));
    weigh_values(self, NULL, 0);
    for (const struct patternMatch *each = held->list; each; each = each->next) {
        put(self, sizeof *each + sizeof *each->theMatch + sizeof(struct alphaMatch));
        weigh_descendants(self, each->theMatch);
        self->pan = of_relation;
    }
}

static void weigh_beliefs(scales *self) {
    mind *owner = self->mind;
    vec_each (each, &owner->program->relations) {
        const relation *type = *each;
        choose_pan(self, type, (holding){.sort = "facts of", .name = type->name, .facts = type});
        if (type == owner->program->anchor && owner->anchor)
            weigh_fact(self, owner->anchor);
        else if (!beliefs_shelf(owner, type)->is_lore)
            for (fact *held = type->template->factList; held; held = held->nextTemplateFact)
                weigh_fact(self, held);
    }
    vec_each (each, &owner->program->globals) {
        choose_pan(self, *each,
                   (holding){.sort = "the global",
                             .name = ValueToString((*each)->header.name),
                             .place = places_find(owner->program, *each, (source_place){0})});
        weigh_values(self, &(datum){(*each)->current.type, (*each)->current.value}, 1);
    }
}

static void choose_goal(scales *self, const goal_type *type) {
    choose_pan(self, type, (holding){.sort = "goals of", .name = type->name, .place = type->place});
}

static void weigh_match(scales *self, match *made) {
    if (!made || (made->references > 1 && !is_new(self, made)))
        return;
    put(self, sizeof *made);
    weigh_values(self, made->values, made->trigger->goal->variable_count);
    for (uint32_t i = 0; i < made->trigger->conditions.pattern_count; i++)
        weigh_values(self, &(datum){FACT_ADDRESS, made->facts[i]}, 1);
}

static void choose_plan(scales *self, const frame *running) {
    const plan *chosen = running->plan;
    if (chosen)
        choose_pan(self, chosen,
                   (holding){.sort = "the plan", .name = chosen->name, .place = chosen->place});
    else
        choose_goal(self, running->type);
}

static void weigh_strand(scales *self, const strand *each) {
    const frame *running = each->frame;
    choose_plan(self, running);
    put(self, (each->parent ? sizeof *each : sizeof *running) + size_of_term(each->reissue));
    weigh_values(self, (datum[]){each->failure, each->caught}, 2);
    if (each->parent)
        return;
    weigh_values(self, running->variables, running->type->frame_variables + running->type->arity);
    weigh_values(self, (datum[]){running->value, running->reason}, 2);
}

static void weigh_goal(scales *self, const goal *held) {
    choose_goal(self, held->type);
    put(self, sizeof *held);
    weigh_values(self, held->variables, held->type->variable_count);
    weigh_match(self, held->cause);
    for (uint32_t i = held->later_taken; i < held->later_matches.count; i++)
        weigh_match(self, held->later_matches.items[i]);
    if (held->intention != held || !held->frame)
        return;
    strands_walk(self->mind, &held->frame->main, true);
    vec_each (each, &self->mind->shop->walk)
        weigh_strand(self, *each);
}

static void weigh_goals(scales *self) {
    const mind *owner = self->mind;
    list_each (held, &owner->goals, goal, held)
        weigh_goal(self, held);
    for (uint32_t i = 0; owner->tracked && i < owner->program->tracked.count; i++) {
        match *known;
        choose_goal(self, owner->program->tracked.items[i]->goal);
        map_each (known, &owner->tracked[i].known)
            weigh_match(self, known);
    }
}

static void weigh_pattern(scales *self, const hearsay_pattern *pattern) {
    if (pattern)
        weigh_values(self, pattern->slots, pattern->relation->slot_count);
}

static void weigh_errand(scales *self, const errand *open) {
    const frame *asking = open->strand ? open->strand->frame : open->frame;
    if (asking)
        choose_plan(self, asking);
    else
        choose_pan(self, self, (holding){.sort = "conversations"});
    put(self, sizeof *open + open->party_count * sizeof(party) + open->bytes_at_service +
                  size_of_term(open->question) + size_of_term(open->kept) +
                  size_of_term(open->written));
    weigh_values(self, open->values, open->value_count);
    for (uint32_t i = 0; i < open->party_count; i++)
        weigh_values(self, (datum[]){open->parties[i].name, open->parties[i].value}, 2);
}

static void weigh_conversations(scales *self) {
    list_each (open, &self->mind->errands, errand, in_mind)
        weigh_errand(self, open);
    choose_pan(self, self, (holding){.sort = "conversations"});
    list_each (owed, &self->mind->duties, duty, in_mind) {
        put(self, sizeof *owed + size_of_term(owed->action));
        weigh_pattern(self, owed->condition);
    }
    list_each (each, &self->mind->subscribers, subscriber, in_mind) {
        put(self, sizeof *each);
        weigh_pattern(self, each->pattern);
    }
}

weight mind_weigh(mind *self) {
    scales all = {.mind = self};
    weigh_beliefs(&all);
    weigh_goals(&all);
    weigh_conversations(&all);
    map_free(&all.holdings);
    map_free(&all.seen);
    vec_free(&all.retracted);
    arena_free(&all.store);
    return all.total;
}
