#include "agents/brain/mind/residence.h"

#include "agents/brain/clips/facts.h"
#include "agents/brain/clips/garbage.h"
#include "agents/brain/clips/matching.h"
#include "agents/brain/language/places.h"
#include "agents/brain/mind/beliefs.h"
#include "agents/brain/mind/holdings.h"
#include "agents/brain/mind/index.h"
#include "agents/brain/mind/lore.h"
#include "agents/brain/mind/voice.h"

/* CLIPS's hashes add integers up, so owners are spread out lest small values make them collide. */
#define OWNER_SPACING 2654435761LL

static void clear_globals(program *loaded) {
    DATA_OBJECT nil;
    datum_to_object(loaded->engine.nil, &nil);
    vec_each (global, &loaded->globals)
        QSetDefglobalValue(loaded->engine.env, *global, &nil, FALSE);
}

void workshop_open(workshop *shop, program *loaded) {
    shop->program = loaded;
    loaded->engine.print = voice_print;
    shop->body_symbol = datum_hold(&loaded->engine, datum_symbol(&loaded->engine, "body"));
    vec_each (type, &loaded->goals)
        shop->lowest_layer =
            (*type)->layer < shop->lowest_layer ? (*type)->layer : shop->lowest_layer;
    clear_globals(loaded);
    garbage_collect(&loaded->engine);
    shop->bytes_when_loaded = engine_bytes(&loaded->engine);
}

static void unload(workshop *shop) {
    spares_free(&shop->blocks);
    spares_free(&shop->frames);
    lore_free(shop);
    program_destroy(shop->program);
}

/* Births are announced through it before any turn has opened it. */
void workshop_close(workshop *shop) {
    if (shop->program)
        unload(shop);
    sweeper_close(&shop->sweeper);
    map_free(&shop->address_book);
    arena_free(&shop->addresses);
    vec_each (call, &shop->settings)
        free(*call);
    vec_free(&shop->settings);
    vec_free(&shop->news);
    vec_free(&shop->events);
    vec_free(&shop->shocks);
    vec_free(&shop->outputs);
    vec_free(&shop->walk);
    term_builder_free(&shop->terms);
    text_free(&shop->words);
    *shop = (workshop){0};
}

static void step_out(mind *self) {
    const program *shared = self->program;
    struct factsData *all = self->engine->facts;
    self->first_fact = all->FactList;
    self->last_fact = all->LastFact;
    self->next_fact_index = all->NextFactIndex;
    for (uint32_t i = 0; i < shared->globals.count; i++)
        self->globals[i] = shared->globals.items[i]->current;
    if (self->change_count == self->changes_on_entering)
        return;
    change_mask stocked = 0;
    each_relation_in (number, self->stocked, self->shelves.count) {
        const relation *type = shared->relations.items[number];
        shelf *own = &self->shelves.items[number];
        own->first = type->template->factList;
        own->last = type->template->lastFact;
        stocked |= own->first ? type->bit : 0;
    }
    self->stocked = stocked;
}

static void step_in(mind *self) {
    const program *shared = self->program;
    struct factsData *all = self->engine->facts;
    self->changes_on_entering = self->change_count;
    all->FactList = self->first_fact;
    all->LastFact = self->last_fact;
    all->NextFactIndex = self->next_fact_index;
    if (self->shelves.count < shared->relations.count)
        beliefs_add_shelves(self);
    each_relation_in (number, self->shop->left_behind & ~self->stocked, shared->relations.count) {
        struct deftemplate *template = shared->relations.items[number]->template;
        template->factList = template->lastFact = NULL;
    }
    each_relation_in (number, self->stocked, shared->relations.count) {
        struct deftemplate *template = shared->relations.items[number]->template;
        template->factList = self->shelves.items[number].first;
        template->lastFact = self->shelves.items[number].last;
    }
    for (uint32_t i = 0; i < shared->globals.count; i++)
        shared->globals.items[i]->current = self->globals[i];
}

static RARELY_CALLED void prepare(mind *self) {
    program *loaded = self->shop->program;
    engine *host = &loaded->engine;
    self->program = loaded;
    self->engine = host;
    self->owner = datum_hold(host, datum_integer(host, (self->seat + 1LL) * OWNER_SPACING));
    self->next_symbol = 1;
    holdings_begin(self);
    if (loaded->globals.count)
        self->globals = memory_zeroed(loaded->globals.count, sizeof *self->globals);
    for (uint32_t i = 0; i < loaded->globals.count; i++)
        datum_to_object(datum_hold(host, host->nil), &self->globals[i]);
}

void mind_enter(mind *self) {
    workshop *shop = self->shop;
    if (shop->resident == self)
        return;
    if (!self->program)
        prepare(self);
    if (shop->resident) {
        step_out(shop->resident);
        shop->left_behind = shop->resident->stocked;
    }
    if (self->program->is_shared)
        step_in(self);
    shop->resident = self->engine->mind = self;
}

static void assert_deffacts(mind *self, const struct deffacts *facts, bool may_share) {
    const expr *all = facts->assertList;
    const expr *one = all && strcmp(call_name(all), "progn") == 0 ? all->argList : all;
    while (one) {
        const expr *rest = may_share ? lore_inherit(self, one) : one;
        if (rest == one)
            evaluate(self->engine, one);
        one = rest == one ? one->nextArg : rest;
        if (engine_halted(self->engine))
            voice_report_halt(self, places_find(self->program, facts, (source_place){0}));
    }
}

void mind_assert_deffacts(mind *self, const struct deffacts *facts) {
    assert_deffacts(self, facts, false);
}

void mind_reset_global(mind *self, struct defglobal *global) {
    engine *host = self->engine;
    DATA_OBJECT value;
    datum_to_object(evaluate(host, global->initial), &value);
    if (!engine_halted(host) ||
        !voice_report_halt(self, places_find(self->program, global, (source_place){0})))
        QSetDefglobalValue(host->env, global, &value, FALSE);
}

void mind_cast_anchor(mind *self) {
    engine *host = self->engine;
    long long next_index = host->facts->NextFactIndex;
    self->anchor = fact_assert_matched(host, beliefs_draft(self, self->program->anchor));
    fact_hide(host, self->anchor);
    host->facts->NextFactIndex = next_index;
}

/* What a reset does, for one NPC. */
static void furnish_shared(mind *self) {
    engine *host = self->engine;
    vec_each (global, &self->program->globals)
        mind_reset_global(self, *global);
    mind_cast_anchor(self);
    voice_report_halt(self, (source_place){0});
    for (void *facts = NULL;
         !mind_must_end(self) && (facts = EnvGetNextDeffacts(host->env, facts));)
        assert_deffacts(self, facts, true);
}

void mind_furnish(mind *self) {
    if (self->program->is_shared) {
        furnish_shared(self);
        return;
    }
    const rulebook *book = self->program->book;
    EnvReset(self->engine->env);
    voice_report_halt(self, book->constructs.count ? book->constructs.items[0]->source->place
                                                   : (source_place){0});
}

/* The loss of a fact that a `not` was holding back could set off any amount of matching. */
static void retract_quietly(mind *self, fact *retracted) {
    if (self->program->is_shared || self->farewell)
        matching_suspend(self->engine);
    beliefs_remove(self, retracted);
    engine_recover(self->engine);
}

void mind_vacate(mind *self) {
    engine *host = self->engine;
    workshop *shop = self->shop;
    self->is_born = false;
    while (shop->news.count)
        fact_release(vec_pop(&shop->news));
    while (shop->events.count)
        fact_release(vec_pop(&shop->events));
    vec_each (facts, &self->shelves)
        indexes_free(facts);
    if (self->anchor) {
        fact_unhide(host, self->anchor);
        retract_quietly(self, self->anchor);
    }
    /* Newest first, so that logical support goes last. */
    while (host->facts->LastFact)
        retract_quietly(self, host->facts->LastFact);
    EnvDeleteActivation(host->env, NULL);
    while (shop->shocks.count)
        datum_release(host, vec_pop(&shop->shocks).value);
    clear_globals(self->program);
    datum_release(host, self->owner);
    datum_release(host, self->name);
    shop->resident = host->mind = NULL;
    shop->left_behind = self->stocked;
    self->stocked = 0;
    garbage_collect(host);
    vec_free(&self->shelves);
    self->lore_count = 0;
    free(self->globals);
}
