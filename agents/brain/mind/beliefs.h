/* beliefs.h: adding and removing one NPC's facts, with their keys, ages and sources. */
#ifndef WITS_AGENTS_BRAIN_MIND_BELIEFS_H
#define WITS_AGENTS_BRAIN_MIND_BELIEFS_H

#include "agents/brain/clips/garbage.h"
#include "agents/brain/mind/mind.h"

/* Kept with a fact of a dated relation. One without is the NPC's own, from its birth. */
typedef struct {
    fact_attachment_header header; /* holds the source */
    game_time asserted;
    uint64_t order; /* of that assertion among all others */
    timer fading;
    fact *about;
} origin;

/* Lets the minds of this engine hear of the facts that CLIPS adds and removes. */
void beliefs_install(engine *host);

shelf *beliefs_add_shelves(mind *self);

static inline shelf *beliefs_shelf(mind *self, const relation *type) {
    return type->number < self->shelves.count ? &self->shelves.items[type->number]
                                              : beliefs_add_shelves(self) + type->number;
}

/* Whether the world tells the NPC of this relation, so that no effect on it need be assumed. */
static inline bool beliefs_are_reported(mind *self, const relation *type) {
    return beliefs_shelf(self, type)->is_reported;
}

/* A fact with no values yet, for beliefs_add or fact_discard. */
fact *beliefs_draft(mind *self, const relation *type);
/* Gives each slot that has no value its default. False if one has none. */
bool beliefs_complete(mind *self, const relation *type, fact *draft);
/* Takes the draft. NULL if an equal fact was only refreshed, or if the engine has halted. */
fact *beliefs_add(mind *self, const relation *type, fact *draft);
/* The same with no regard to keys, limits or conflicts. In a silenced mind only Rete notices. */
fact *beliefs_put(mind *self, const relation *type, fact *draft);
/* Does nothing to a fact that has gone. */
void beliefs_remove(mind *self, fact *removed);
/* Raises an error and returns false while conditions are being matched. */
bool beliefs_may_change(mind *self);

/* When a fact was last asserted, and by whom; unbound for the NPC itself. */
game_time belief_time(const mind *self, const fact *held);
datum belief_source(const fact *held);
/* Only for facts that a conflict names. */
bool belief_is_older(const fact *one, const fact *other);

/* For a fact that has an origin and a lifetime. */
void belief_start_fading(mind *self, const relation *type, fact *fresh);
void belief_fade(mind *self, timer *due);

#endif
