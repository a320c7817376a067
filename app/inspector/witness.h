/* witness.h: answers the inspector's questions for one node, and keeps that node's history for as
 * long as someone is asking. */
#ifndef WITS_APP_INSPECTOR_WITNESS_H
#define WITS_APP_INSPECTOR_WITNESS_H

#include "app/simulation.h"

typedef struct witness witness;

/* `title` names the scenario, and must outlive it. */
witness *witness_create(simulation *watched, const char *title);
/* Pauses the run, and keeps its history from now on. */
void witness_pause(witness *self);
/* A list of answers to the list of questions, which lasts until the next call. The one node that
 * `leads` changes the pace for all. */
const term *witness_answer(witness *self, const term *questions, bool leads);
/* It is freed when the node's loop next runs. */
void witness_destroy(witness *self);

#endif
