/* bundle.h: a scenario with every file that it reads, packed to run in another place. */
#ifndef WITS_APP_DEPLOY_BUNDLE_H
#define WITS_APP_DEPLOY_BUNDLE_H

#include "app/deploy/folder.h"

typedef struct {
    const char *path, *bytes;
    size_t length;
} bundled_file;

/* Its paths are relative to the deepest folder that all the files are reached through. */
typedef struct {
    strings operands; /* what to give the wits command there */
    VEC(bundled_file) files;
    uint64_t digest; /* changes with the files */
} bundle;

/* `paths` are as for scenario_load. A file that is named by an absolute path is a mistake. The
 * strings are in `store`. Always call bundle_free. */
bundle bundle_gather(const char *const *paths, uint32_t count, arena *store, mistakes *found);
void bundle_write(const bundle *self, folder out);
void bundle_free(bundle *self);

#endif
