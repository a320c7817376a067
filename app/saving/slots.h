/* slots.h: a game's own saves, which it makes and loads while it runs. Call between rounds. A call
 * that fails appends the reason to `why`. */
#ifndef WITS_APP_SAVING_SLOTS_H
#define WITS_APP_SAVING_SLOTS_H

#include "app/simulation.h"

#define SLOT_EXTENSION ".wits"

/* The file for the save of that name in `folder`. False if an engine may not use that name. */
bool slot_path(const char *folder, const char *name, text *path, text *why);
/* The files of one save of a platform share a stamp. That of any other is 0. */
bool slot_save(simulation *kept, const char *path, uint64_t stamp, text *why);
bool slot_read_stamp(const char *path, uint64_t *stamp, text *why);
/* Whether slot_load would take it, and it has that stamp. */
bool slot_check(simulation *kept, const char *path, uint64_t stamp, text *why);

/* Puts the save in the place of every agent or, with a null path, begins the scenario again. Its
 * engines are told that `name` has been loaded. A file that is refused changes nothing. */
bool slot_load(simulation *kept, const char *path, const char *name, text *why);

#endif
