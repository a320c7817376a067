/* inspector.h: the inspector of a run. One node serves the page, and puts its questions to every
 * node of the platform. Call from the node's thread, between rounds. */
#ifndef WITS_APP_INSPECTOR_INSPECTOR_H
#define WITS_APP_INSPECTOR_INSPECTOR_H

#include "app/simulation.h"

typedef struct inspector inspector;

/* It only answers other nodes, if there are any. `title` must outlive it. */
inspector *inspector_create(simulation *watched, const char *title);
/* Serves the page, and keeps the node open. Returns its URL, or NULL with the cause added to `why`.
 * The address and the token are as in page_server_def. */
const char *inspector_serve(inspector *self, const char *address, const char *token, text *why);
void inspector_pause(inspector *self);
/* Before the platform closes. It is freed when the node's loop next runs. */
void inspector_destroy(inspector *self);

#endif
