/* parties.h: finds the parties of an NPC's errands by who they are. A few are gone through. Once
 * that has taken long, all are filed, until no errand is left. */
#ifndef WITS_AGENTS_BRAIN_TALK_PARTIES_H
#define WITS_AGENTS_BRAIN_TALK_PARTIES_H

#include "agents/brain/talk/errands.h"

typedef struct {
    errand *errand;
    uint32_t number;
} party_place;
typedef VEC(party_place) party_places;

/* An agent of another node gets its id only once the first message to it has gone. */
agent_id party_id(const mind *self, const party *one);
/* Whether a step of the NPC's waits for that agent. */
bool parties_await(mind *self, agent_id other);
/* Adds the parties of that name in at least those subscriptions that give every value that the
 * question does, oldest first. */
void parties_find_publishers(mind *self, datum name, const term *question, party_places *found);

/* These are needed only while the mind `files_parties`. The first is for one that has been asked,
 * and the second for one whose id has changed. */
void parties_file(mind *self, errand *open, const party *one);
void parties_file_id(mind *self, errand *open, const party *one);
void parties_unfile(mind *self, errand *closed);

#endif
