/* numbers.h: CLIPS's tables of floats and integers, worked directly. Every number that an NPC
 * perceives passes through them, and the packaged library is built without optimisation. */
#ifndef WITS_AGENTS_BRAIN_CLIPS_NUMBERS_H
#define WITS_AGENTS_BRAIN_CLIPS_NUMBERS_H

#include "agents/brain/clips/engine.h"

/* As EnvAddDouble and EnvAddLong. */
void *numbers_add_float(engine *self, double number);
void *numbers_add_integer(engine *self, long long number);
/* Lets go of the last hold on a float or an integer, which lasts until the next sweep. */
void numbers_release_last(engine *self, datum number);
/* Frees those that nothing holds, as CLIPS does when it collects garbage. */
void numbers_sweep(engine *self);

#endif
