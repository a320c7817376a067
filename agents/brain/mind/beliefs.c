#include "agents/brain/mind/beliefs.h"

#include "agents/brain/clips/facts.h"
#include "agents/brain/clips/garbage.h"
#include "agents/brain/clips/slots.h"
#include "agents/brain/language/relations.h"
#include "agents/brain/mind/index.h"
#include "agents/brain/mind/lore.h"
#include "agents/brain/mind/revision.h"
#include "agents/brain/mind/timers.h"
#include "agents/brain/mind/voice.h"
#include "agents/brain/mind/watches.h"
#include "agents/brain/talk/subscribers.h"
#include "agents/brain/talk/vouchers.h"

RARELY_CALLED shelf *beliefs_add_shelves(mind *self) {
    vec_reserve(&self->shelves, self->program->relations.count);
    while (self->shelves.count < self->program->relations.count)
        vec_push(&self->shelves, (shelf){0});
    return self->shelves.items;
}

game_time belief_time(const mind *self, const fact *held) {
    const origin *known = fact_attachment(held);
    return known ? known->asserted : self->birth;
}

bool belief_is_older(const fact *one, const fact *other) {
    return ((const origin *)fact_attachment(one))->order <
           ((const origin *)fact_attachment(other))->order;
}

datum belief_source(const fact *held) {
    const origin *known = fact_attachment(held);
    return known ? known->header.kept : DATUM_UNBOUND;
}

void belief_fade(mind *self, timer *due) {
    beliefs_remove(self, container_of(due, origin, fading)->about);
}

static OUT_OF_LINE origin *date(mind *self, const relation *type, fact *dated) {
    origin *known = fact_attachment(dated);
    if (!known && !type->lifetime && !type->conflicts.count && !self->source.value &&
        self->now == self->birth)
        return NULL;
    if (!known) {
        known = memory_new(origin);
        known->about = dated;
        fact_attach(dated, known);
    }
    known->asserted = self->now;
    known->order = ++self->sequence;
    return known;
}

void belief_start_fading(mind *self, const relation *type, fact *fresh) {
    double seconds;
    if (!fresh->garbage && evaluate_number(self->engine, type->lifetime, "forget-after", &seconds))
        timer_set(self, &((origin *)fact_attachment(fresh))->fading,
                  game_time_after(self->now, seconds), belief_fade);
}

static OUT_OF_LINE void spread_change(mind *self, const relation *type, const fact *changed,
                                      bool is_removal) {
    vec_each (each, &type->tremors) {
        datum value = fact_field(changed, each->field->slot, each->field->position);
        if (value.value)
            vec_push(&self->shop->shocks, (shock){each, datum_hold(self->engine, value)});
    }
    if (type->is_shown)
        self->has_unshown = beliefs_shelf(self, type)->is_unshown = true;
    if (self->cues)
        watches_stir_fact(self, type, changed);
    if (self->subscribers.first && type->is_public && !(is_removal && type->is_event))
        subscribers_note(self, type, changed, is_removal);
}

static inline void note_change(mind *self, const relation *type, const fact *changed,
                               bool is_removal) {
    self->changed |= type->bit;
    self->change_count++;
    if (type->tremors.count || type->is_shown || self->cues || self->subscribers.first)
        spread_change(self, type, changed, is_removal);
}

static void shelve(mind *self, const relation *type, fact *added) {
    workshop *shop = self->shop;
    shelf *facts = beliefs_shelf(self, type);
    facts->count++;
    self->stocked |= type->bit;
    self->fact_count++;
    if (facts->indexes)
        indexes_add(facts, type, added);
    if (self->is_silenced)
        return;
    note_change(self, type, added, false);
    origin *known = type->is_dated ? date(self, type, added) : NULL;
    if (known)
        datum_store(self->engine, &known->header.kept, self->source);
    if (type->triggers.count) {
        fact_hold(added);
        vec_push(&shop->news, added);
    }
    if (type->is_event) {
        fact_hold(added);
        vec_push(&shop->events, added);
    }
    if (agent_count(&self->agent, EVENT_BELIEF_ADDED))
        voice_emit(self, EVENT_BELIEF_ADDED, describe_fact(self, type, added), self->source,
                   (source_place){0});
}

static void unshelve(mind *self, const relation *type, fact *removed) {
    shelf *facts = beliefs_shelf(self, type);
    origin *known = fact_attachment(removed);
    facts->count--;
    self->fact_count--;
    note_change(self, type, removed, true);
    if (self->has_subscribed)
        vouchers_forget(self, removed);
    if (facts->indexes)
        indexes_remove(facts, type, removed);
    if (known)
        timer_clear(self, &known->fading);
    if (self->is_born && agent_count(&self->agent, EVENT_BELIEF_REMOVED))
        voice_emit(self, EVENT_BELIEF_REMOVED, describe_fact(self, type, removed), DATUM_UNBOUND,
                   (source_place){0});
}

static void relay(void *env, fact *changed, void (*react)(mind *, const relation *, fact *)) {
    mind *self = engine_of(env)->mind;
    const relation *type = self ? relation_of(self->program, changed->whichDeftemplate) : NULL;
    if (type && type != self->program->anchor)
        react(self, type, changed);
}

static void on_assert(void *env, void *added) {
    /* A reset asserts a fact that CLIPS itself has made. */
    fact_attach(added, NULL);
    relay(env, added, shelve);
}

static void on_retract(void *env, void *removed) {
    relay(env, removed, unshelve);
}

void beliefs_install(engine *host) {
    EnvAddAssertFunction(host->env, "shelve", on_assert, 0);
    EnvAddRetractFunction(host->env, "unshelve", on_retract, 0);
}

fact *beliefs_draft(mind *self, const relation *type) {
    bool is_shared = self->program->is_shared;
    fact *draft = fact_draft(self->engine, type->template, type->slot_count + is_shared);
    if (is_shared)
        fact_slots(draft)[type->slot_count] = self->owner;
    return draft;
}

bool beliefs_complete(mind *self, const relation *type, fact *draft) {
    for (uint32_t i = 0; i < type->slot_count; i++) {
        datum *value = &fact_slots(draft)[i];
        if (!value->value)
            *value = slot_default(self->engine, type->template, type->slots[i].definition);
        if (!value->value)
            return false;
    }
    return true;
}

bool beliefs_may_change(mind *self) {
    engine *host = self->engine;
    if (!host->matching && !EngineData(host->env)->JoinOperationInProgress)
        return true;
    engine_error(host, "conditions cannot change facts; move this after the =>");
    return false;
}

void beliefs_remove(mind *self, fact *removed) {
    EnvRetract(self->engine->env, removed);
}

static void refresh(mind *self, const relation *type, fact *held) {
    void *env = self->engine->env;
    if (held->factHeader.dependents)
        AddLogicalDependencies(env, &held->factHeader, TRUE);
    if (type->is_dated)
        date(self, type, held);
    if (!type->lifetime)
        return;
    belief_start_fading(self, type, held);
    /* A subscriber's copy fades too. */
    if (type->is_public)
        subscribers_note(self, type, held, false);
}

static fact *replace(mind *self, const relation *type, fact *rival, fact *draft) {
    engine *host = self->engine;
    /* An engine of one NPC's own may be watched, or be given rules later. */
    bool is_unmatched = self->program->is_shared && fact_is_unmatched(host, type->template);
    if (rival && is_unmatched && fact_can_overwrite(host, rival)) {
        unshelve(self, type, rival);
        fact_overwrite(host, rival, draft);
        shelve(self, type, rival);
        return rival;
    }
    if (rival)
        beliefs_remove(self, rival);
    if (!is_unmatched)
        return fact_assert_matched(host, draft);
    fact_assert_unmatched(host, draft);
    shelve(self, type, draft);
    return draft;
}

fact *beliefs_put(mind *self, const relation *type, fact *draft) {
    lore_make_own(self, type);
    return replace(self, type, NULL, draft);
}

fact *beliefs_add(mind *self, const relation *type, fact *draft) {
    engine *host = self->engine;
    bool may_repeat = type->is_event || (host->facts->FactDuplication && !type->is_keyed);
    lore_make_own(self, type);
    fact *rival = may_repeat ? NULL : index_find_rival(beliefs_shelf(self, type), type, draft);
    /* The quota does not count CLIPS's initial-fact. */
    if (!rival && self->fact_count > self->quotas->facts && type != self->program->undelivered)
        engine_fail(host, "overloaded");
    bool is_refused = engine_unwinding(host) || !beliefs_may_change(self);
    if (is_refused || (rival && facts_agree(rival, draft, NULL, type->slot_count))) {
        fact_discard(host, draft);
        if (!is_refused)
            refresh(self, type, rival);
        return NULL;
    }
    fact *added = replace(self, type, rival, draft);
    if (added && type->lifetime)
        belief_start_fading(self, type, added);
    if (added && type->conflicts.count)
        revise_beliefs(self, type, added);
    return added;
}
