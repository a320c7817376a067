/* studio.h: NPCs of kinds a and b whose rule files are strings, which a test can rewrite. */
#ifndef WITS_TESTS_BRAIN_STUDIO_H
#define WITS_TESTS_BRAIN_STUDIO_H

#include "agents/brain/brains.h"

typedef struct {
    node *home;
    brains *all;
    agent ams;
    kind_def kinds[2];
    text sources[2];
    text said; /* a line for each print, and after a ! for each notice or error */
} studio;

/* With no `b` there is no NPC of that kind. The studio must stay in place. */
void studio_open(studio *self, const char *a, uint32_t count_of_a, const char *b);
void studio_run(studio *self, double until_seconds);
/* Gives a these rules, and tells whether they were accepted. With NULL it gets its own again, a
 * line further down. */
bool studio_reload(studio *self, const char *a);
void studio_close(studio *self);

#endif
