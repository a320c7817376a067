#include "agents/brain/mind/settle.h"

#include "agents/brain/clips/garbage.h"
#include "agents/brain/language/places.h"
#include "agents/brain/mind/beliefs.h"
#include "agents/brain/mind/triggers.h"
#include "agents/brain/mind/voice.h"
#include "agents/brain/mind/watches.h"
#include "agents/brain/talk/subscribers.h"
#include "agents/brain/view/meter.h"

static source_place place_of_rule(const mind *self, const struct defrule *rule) {
    return places_find(self->program, rule, (source_place){0});
}

static void before_firing(void *env, void *activation) {
    mind *self = engine_of(env)->mind;
    const struct defrule *rule = EnvGetActivationRule(env, activation);
    if (agent_count(&self->agent, EVENT_RULE_FIRED))
        voice_emit(self, EVENT_RULE_FIRED, ValueToString(rule->header.name), DATUM_UNBOUND,
                   place_of_rule(self, rule));
    if (self->engine->meter)
        meter_enter(self->engine->meter, METER_RULE, ValueToString(rule->header.name),
                    place_of_rule(self, rule));
    if (++self->firings > self->quotas->firings)
        engine_halt(self->engine, HALT_RUNAWAY, "its rules fired over %u times in one turn",
                    self->quotas->firings);
}

/* An error stops a stock program, as in CLIPS. In any other, it costs only its own firing. */
static void after_firing(void *env) {
    engine *host = engine_of(env);
    mind *self = host->mind;
    const struct defrule *rule = EngineData(env)->ExecutingRule;
    if (host->meter)
        meter_leave(host->meter);
    if (!engine_halted(host))
        return;
    bool stops_program = engine_unwinding(host) && self->program->is_plain;
    voice_report_halt(self, place_of_rule(self, rule));
    EngineData(env)->HaltRules |= stops_program || mind_must_end(self);
}

void settle_install(engine *host) {
    EnvAddBeforeRunFunction(host->env, "count", before_firing, 0);
    EnvAddRunFunction(host->env, "faults", after_firing, 0);
}

/* What is left after a halt would otherwise fire in another NPC's turn. */
static OUT_OF_LINE void run_rules(mind *self) {
    void *env = self->engine->env;
    strand *stepping = self->strand;
    self->strand = NULL;
    EnvRun(env, -1);
    self->strand = stepping;
    if (AgendaData(env)->NumberOfActivations &&
        (self->program->is_shared || !self->program->book->has_modules))
        EnvDeleteActivation(env, NULL);
}

static OUT_OF_LINE void retract_events(mind *self) {
    workshop *shop = self->shop;
    for (uint32_t i = 0; i < shop->events.count; i++) {
        beliefs_remove(self, shop->events.items[i]);
        fact_release(shop->events.items[i]);
        voice_report_halt(self, (source_place){0});
    }
    shop->events.count = 0;
}

void mind_settle(mind *self) {
    bool has_more = true;
    while (has_more && !mind_must_end(self)) {
        if (*self->engine->activation_count)
            run_rules(self);
        change_mask changed = self->changed;
        self->changed = 0;
        if (self->shop->news.count || self->program->tracked.count)
            triggers_notice(self, changed);
        if (changed & self->watched) {
            watches_review(self, changed);
            self->watched |= self->program->tracked_reads;
        }
        if (self->newcomers.first)
            goals_welcome(self);
        has_more = self->shop->events.count > 0;
        if (has_more)
            retract_events(self);
    }
    if (self->subscribers_behind.first)
        subscribers_tell(self);
}
