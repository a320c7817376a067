/* sizes.h: limits on one construct, past which CLIPS would take hours to compile it. */
#ifndef WITS_AGENTS_BRAIN_LANGUAGE_SIZES_H
#define WITS_AGENTS_BRAIN_LANGUAGE_SIZES_H

#include "runtime/reader.h"

/* Takes a construct or an expression. False if it has added an error. */
bool size_check(const form *source, mistakes *found);

#endif
