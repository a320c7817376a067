/* scenario.h: what is to run: the kinds of NPC, their world and their limits. */
#ifndef WITS_APP_SCENARIO_SCENARIO_H
#define WITS_APP_SCENARIO_SCENARIO_H

#include "app/scenario/kinds.h"

typedef struct {
    kind_table kinds;
    const setting *world;        /* NULL when there is none; the sandbox checks it */
    const setting *nodes, *xmpp; /* likewise; see deployment.h */
    quotas quotas;
    arena store;
} scenario;

/* `paths` is one YAML file, one folder that holds scenario.yaml, or any number of .clp files. After
 * mistakes `self` holds what was usable. It copies the paths. Always call scenario_free. */
void scenario_load(scenario *self, const char *const *paths, uint32_t path_count,
                   const file_source *files, mistakes *found);
void scenario_free(scenario *self);
/* The file that one of those paths stands for. */
const char *scenario_file(const char *path, arena *store);

#endif
