/* weighing.h: adds up the memory that one NPC keeps, though it shares its engine with others. */
#ifndef WITS_AGENTS_BRAIN_MIND_WEIGHING_H
#define WITS_AGENTS_BRAIN_MIND_WEIGHING_H

#include "agents/brain/mind/mind.h"

/* What is kept under one name of the rule files. */
typedef struct {
    int64_t bytes;
    const char *sort, *name; /* as "facts of" and "diary"; the name may be NULL */
    const relation *facts;   /* if it is those, which have no place of their own */
    source_place place;
} holding;

typedef struct {
    int64_t bytes;
    holding heaviest;
} weight;

/* Takes time in proportion to the result. Call it between steps. */
weight mind_weigh(mind *self);

#endif
