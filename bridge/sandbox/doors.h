/* doors.h: ways in the map that NPCs close and open, and the routes that this changes. */
#ifndef WITS_BRIDGE_SANDBOX_DOORS_H
#define WITS_BRIDGE_SANDBOX_DOORS_H

#include "bridge/sandbox/world.h"

/* doors.c */
/* Opens those that do not start closed. */
void doors_create(sandbox *self);
/* NULL if there is none of that name. */
door *door_named(const sandbox *self, const char *name);
bool door_is_open(const sandbox *self, const door *way);
bool door_is_in_reach(const sandbox *self, const door *way, const pawn *actor);
/* The nearest cell beside it that the pawn can walk to, or else one of its own. */
vector3 door_threshold(const sandbox *self, const door *way, const pawn *actor);
deed deed_open_door, deed_close_door;
void doors_save(const sandbox *self, record_writer *out);
/* Before anything that stands on the map. */
void doors_restore(sandbox *self, record_reader *in, const record_set *saved);

/* percepts.c */
void percept_door(sandbox *self, const pawn *actor, const door *way);

/* routing.c */
/* Replaces the pawn's route to its goal. False if there is no way. */
bool routing_find(sandbox *self, pawn *actor);
void routing_forget(sandbox *self, pawn *actor);
/* What is left of its route, in cells. */
double routing_length(const pawn *actor);
bool routing_is_clear(const terrain *land, const pawn *actor);
/* Marks as stale the routes that the door has just cut, or may have shortened. */
void routing_note_door(sandbox *self, const door *way);

#endif
