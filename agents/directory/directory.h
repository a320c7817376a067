/* directory.h: the agents `ams`, `df` and `groups`, and one agent for each group. This is all that
 * other folders see of them. Call from the node's thread, between rounds. */
#ifndef WITS_AGENTS_DIRECTORY_DIRECTORY_H
#define WITS_AGENTS_DIRECTORY_DIRECTORY_H

#include "runtime/node.h"
#include "runtime/record.h"
#include "runtime/services.h"

typedef struct guild directory;

/* Adds the three to the node, which frees them and the result. One to a node. */
directory *directory_create(node *home);
/* Keeps groups from taking the names KIND and KIND-1, KIND-2 and so on. Copies the name. */
void directory_reserve_kind(directory *self, const char *kind);

/* Each of the three has records of its own: `who` is not SERVICE_SPACE. */
void directory_save(directory *self, service who, record_writer *out);
/* Amendments, as runtime/node_saving.h says. */
void directory_save_changes(directory *self, service who, record_writer *out);
/* Into a new one: the first adds the groups to the node, from the records of SERVICE_GROUPS, and
 * the second follows once all agents exist. */
void directory_restore_agents(directory *self, record_reader *in, const record_set *saved);
void directory_restore(directory *self, service who, record_reader *in, const record_set *saved);

#endif
