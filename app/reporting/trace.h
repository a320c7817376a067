/* trace.h: an event as one line of the trace. */
#ifndef WITS_APP_REPORTING_TRACE_H
#define WITS_APP_REPORTING_TRACE_H

#include "app/reporting/scenes.h"
#include "runtime/events.h"
#include "runtime/json.h"

void trace_write(json_writer *out, const event *happened);

/* Lines that are no events of the node's: with them a replay can draw the map. */
#define TRACE_TERRAIN "terrain"
#define TRACE_SCENE "scene"

/* Writes nothing unless the simulation has the sandbox. */
void trace_write_terrain(json_writer *out, simulation *traced);
void trace_write_scene(json_writer *out, game_time time, scene_part part, const term *marks);

#endif
