/* layout.h: what a scenario says under `world:`, checked. Once it is loaded, only the
 * terrain's gates change. */
#ifndef WITS_BRIDGE_SANDBOX_LAYOUT_H
#define WITS_BRIDGE_SANDBOX_LAYOUT_H

#include "bridge/sandbox/roads.h"
#include "bridge/sandbox/sandbox.h"
#include "bridge/sandbox/terrain.h"

#define RADIANS_PER_DEGREE 0.017453292519943295

typedef VEC(vector3) spots;

/* One point, or several cells of the map. */
typedef struct {
    const char *name; /* NULL for a bare [x, y] */
    spots points;
    vector3 middle; /* the one of them nearest to their mean */
} place;

typedef struct {
    place area;
    uint8_t stops; /* while it is closed */
    bool starts_closed;
} door;

/* Some kinds of object. */
typedef struct {
    bool has_all;
    const char **names;
    uint32_t count;
} kind_set;

/* An entry under `objects:`. */
typedef struct {
    const char *name, *kind;
    uint32_t kind_number; /* below the count of entries */
    spots on_map;         /* where the legend puts one */
    uint32_t count;       /* of further ones, each drawn from `area` */
    const place *area;    /* NULL: anywhere */
    double least, most;   /* of the value */
    double respawn;       /* seconds; below 0: never */
    bool is_whole_value, is_portable, is_numbered, is_depot, is_in_legend;
    kind_set accepts;
    const term *properties; /* a frame; may be NULL */
} object_type;

/* The body of a kind of NPC. Lengths are in cells. */
typedef struct {
    const char *name;
    const place *start; /* NULL: anywhere */
    double heading, speed, reach, sight, hearing;
    double radius;      /* 0: it takes up no room */
    double cone_cosine; /* of half the angle of sight */
    uint32_t capacity, most_objects, most_npcs, most_sounds;
    kind_set appraises;
    driver vehicle;
} physique;

/* An entry under `skills:`: an action of the game's own, which the sandbox stands in for. */
typedef struct {
    const char *name;
    const char *target; /* the parameter that names an NPC within reach; may be NULL */
    bool ends_target;
} stand_in;

/* An entry under `observers:`. */
typedef struct {
    const char *name;
    const char *npc; /* whom it goes with; otherwise it has a path of one point or more */
    const vector3 *path;
    uint32_t path_count;
    double speed, pause, ranges[FULL_DETAIL];
    bool loops;
} onlooker;

/* An entry under `mishaps:`. */
typedef struct {
    const char *action, *reason;
    double fails, overruns; /* chances */
    source_place place;     /* good only while the scenario is being checked */
} mishap;

typedef struct {
    arena store;
    uint64_t fingerprint; /* of all that `world:` says */
    terrain land;
    game_time period; /* of a step */
    double tracking;  /* how far an NPC moves before those who see it are told again */
    VEC(place *) places;
    map places_by_name;
    VEC(onlooker) onlookers;
    VEC(mishap *) mishaps;
    map mishaps_by_action;
    VEC(door *) doors;
    map doors_by_name;
    VEC(object_type *) objects;
    road_graph roads;
    physique usual;
    map physiques; /* by kind */
    VEC(stand_in *) stand_ins;
    map stand_ins_by_name;
} layout;

/* Reports every mistake. `out` must start as zeroes, and needs layout_free either way. */
void layout_load(layout *out, const sandbox_def *def, mistakes *found);
void layout_free(layout *self);

bool kind_set_has(const kind_set *set, const char *kind);
/* A point of `area`; with none, any free cell, or (0, 0) in a field without edges. */
vector3 layout_draw_spot(const layout *self, const place *area, random_stream *dice);

#endif
