/* roads.h: the graph under `roads:`, and the vehicles of `kinds:`. Part of the layout. */
#ifndef WITS_BRIDGE_SANDBOX_ROADS_H
#define WITS_BRIDGE_SANDBOX_ROADS_H

#include "runtime/base/map.h"
#include "runtime/base/vec.h"
#include "runtime/spatial.h"

typedef struct lane lane;

/* A named place that roads go through, or a bend in one direction of one road. */
typedef struct {
    const char *name; /* NULL for a bend */
    vector3 at;
    double clearance; /* how far from it those who give way stop */
    const lane *first_exit;
    uint32_t index;
    spatial_point point;
} junction;

/* A straight piece of road, in one direction. */
struct lane {
    const char *name; /* for saves */
    const char *road;
    const junction *from, *to;
    const junction *toward; /* the next that is no bend */
    const lane *opposite, *next_exit;
    vector3 start, end; /* on a two-way road, to the right of its junctions */
    double length, heading, width, limit;
    double between; /* the length from the last junction that is no bend to `toward` */
    uint32_t index;
};

/* The parameters of the Intelligent Driver Model, in lengths and seconds. */
typedef struct {
    double speed, acceleration, braking, headway, gap;
    double length; /* 0: the kind has no vehicle */
    double sight;
} driver;

typedef struct {
    VEC(junction *) junctions;
    VEC(lane *) lanes;
    map junctions_by_name, lanes_by_name;
    spatial_index named_junctions;
    double longest_vehicle; /* with its gap */
} road_graph;

void road_graph_free(road_graph *self);

#endif
