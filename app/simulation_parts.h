/* simulation_parts.h: the inside of a simulation, for the files of app/ that work on it. */
#ifndef WITS_APP_SIMULATION_PARTS_H
#define WITS_APP_SIMULATION_PARTS_H

#include "agents/body/bodies.h"
#include "agents/directory/directory.h"
#include "agents/space/space.h"
#include "app/simulation.h"
#include "bridge/sandbox/sandbox.h"

struct simulation {
    node *home;
    brains_def minds;
    brains *brains;
    bodies *bodies;
    sandbox *sandbox;
    bridge *engines; /* or NULL */
    directory *directory;
    platform_def part; /* its places are NULL in a lone process */
    platform *others;
    bool saves_ties;             /* to the other nodes, since nothing leaves before it is saved */
    struct resumption *resuming; /* or NULL; what simulation_join takes those from */
    const scenario *plan;
    uint64_t seed;     /* as it was asked for; a save brings its own */
    const char *saves; /* the folder of those that engines make */
    stats *scores;     /* or NULL */
};

/* A vocabulary_finder, whose context is the brains. */
const vocabulary *simulation_words_of(void *context, const char *kind);
/* Leaves one that has no sandbox as simulation_create did, under the rules that it has now. Its
 * node, listeners and brains stay, and its bodies are new ones. */
void simulation_clear(simulation *self);
bool simulation_has_space(const simulation *self);
/* On a platform, makes the bodies that belong here and are missing. */
void simulation_embody_others(simulation *self);

#endif
