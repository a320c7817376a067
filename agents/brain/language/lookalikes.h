/* lookalikes.h: values that mean one thing in other languages and another in CLIPS, such as false.
 */
#ifndef WITS_AGENTS_BRAIN_LANGUAGE_LOOKALIKES_H
#define WITS_AGENTS_BRAIN_LANGUAGE_LOOKALIKES_H

#include "agents/brain/language/loader.h"

/* Once the whole rulebook has loaded without a mistake. */
void warn_of_lookalikes(loader *load);

#endif
