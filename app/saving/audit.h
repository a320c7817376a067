/* audit.h: for tests. Checks that a save that has been added to holds what a whole one would. */
#ifndef WITS_APP_SAVING_AUDIT_H
#define WITS_APP_SAVING_AUDIT_H

#include "app/simulation.h"
#include "runtime/store.h"

/* Straight after a save. False, with the first difference appended to `why`, if it does not. */
bool audit_save(simulation *kept, save_store *file, text *why);

#endif
