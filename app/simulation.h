/* simulation.h: a scenario wired to a node: its brains, their bodies and the sandbox. Call from the
 * node's thread, between rounds. */
#ifndef WITS_APP_SIMULATION_H
#define WITS_APP_SIMULATION_H

#include "agents/body/bodies.h"
#include "agents/brain/view.h"
#include "app/reporting/stats.h"
#include "app/scenario/scenario.h"
#include "bridge/protocol/bridge.h"
#include "runtime/platform.h"

typedef struct simulation simulation;

/* All zeroes runs everything in this process, in the scenario's own world. */
typedef struct {
    const platform_def *node; /* of a platform: it runs only what is placed there */
    bool has_engine;          /* an outside engine takes the sandbox's place */
    const char *saves;        /* the folder for that engine's saves; NULL: saves */
} simulation_role;

/* Loads and checks the rule files and the world. NULL if `found` then holds any error, new or old.
 * The scenario's limits replace those of `def`. It and `files` must outlive the simulation. */
simulation *simulation_create(const scenario *plan, node_def def, simulation_role role,
                              const file_source *files, mistakes *found);
/* For a node: logs in, and waits as platform_gather does. Then call platform_close in any case. */
bool simulation_join(simulation *self);
/* NULL until then. */
platform *simulation_platform(const simulation *self);
/* To listen to, and then to run. */
node *simulation_node(const simulation *self);
brains *simulation_brains(const simulation *self);
/* NULL if NPCs have none. */
bodies *simulation_bodies(const simulation *self);
/* Adds the NPCs' scores up there, and saves them with the rest. */
void simulation_keep_scores(simulation *self, stats *totals);
/* Gives birth to the first NPCs. Once, after the listeners are set. */
void simulation_populate(simulation *self);
/* As brains_reload; the bodies follow. */
void simulation_reload(simulation *self, kind_visitor *reloaded, void *context, mistakes *found);
/* Call when the run is over: it passes on what NPCs have printed with no end of line. */
void simulation_finish(simulation *self);
void simulation_each_waiting(simulation *self, waiting_visitor *visit, void *context);
/* Answers for its brains, its world and its space, as runtime/question.h says. */
void simulation_answer(simulation *self, const term *question, record_writer *out);
/* That part of the scene, built in `out`. NULL if this node does not have it. */
const term *simulation_scene(simulation *self, const char *part, record_writer *out);
/* Until it is called with NULL, that bridge's poses are part of the scene. */
void simulation_show_engines(simulation *self, bridge *hub);
/* NULL is ignored. */
void simulation_destroy(simulation *self);

#endif
