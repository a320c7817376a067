/* residence.h: puts one mind's facts and globals in a shared engine, where it then sees no other's.
 */
#ifndef WITS_AGENTS_BRAIN_MIND_RESIDENCE_H
#define WITS_AGENTS_BRAIN_MIND_RESIDENCE_H

#include "agents/brain/mind/mind.h"

/* Makes a workshop ready for the minds of a program, which it then owns. */
void workshop_open(workshop *shop, program *loaded);
/* Once its minds have gone. It can be opened again. */
void workshop_close(workshop *shop);

/* The mind stays in place until another of its workshop enters. */
void mind_enter(mind *self);
/* Gives a mind that has just entered for the first time its globals and its deffacts. */
void mind_furnish(mind *self);
/* The parts of that. The anchor is the fact by which a shared engine's rules know the mind. */
void mind_reset_global(mind *self, struct defglobal *global);
void mind_cast_anchor(mind *self);
void mind_assert_deffacts(mind *self, const struct deffacts *facts);
/* Takes everything of the mind's out of the engine. */
void mind_vacate(mind *self);

#endif
