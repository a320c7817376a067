/* joining.h: what `wits run --node` needs to know before it loads the rule files. */
#ifndef WITS_APP_CLI_JOINING_H
#define WITS_APP_CLI_JOINING_H

#include "app/cli/attachments.h"

typedef struct {
    platform_def def; /* its places are NULL without --node */
    placement places;
    arena store;
} joining;

/* Always call joining_free. */
void joining_prepare(joining *self, const options *asked, const scenario *plan,
                     const file_source *files, console *user, mistakes *found);
void joining_free(joining *self);
/* 0, and a mistake, if there is no such node. */
uint32_t joining_find_node(const placement *places, const char *name, mistakes *found);

extern const attachment platform_attachment;

#endif
