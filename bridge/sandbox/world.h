/* world.h: the running sandbox, as the files of this folder share it. Everything happens on the
 * thread of the bodies' pool. Nothing is done when it is asked for: it waits for the next step. */
#ifndef WITS_BRIDGE_SANDBOX_WORLD_H
#define WITS_BRIDGE_SANDBOX_WORLD_H

#include "bridge/sandbox/layout.h"
#include "bridge/sandbox/pathfinder.h"

enum { FETCH_AHEAD = 8, CACHE_LINE = 64 };

/* Whatever can be seen: the start of a thing or of a pawn. */
typedef struct {
    const char *name;
    spatial_point point;
    uint64_t stamp; /* these two serve one comparison of old and new sightings */
    uint32_t stamped_version;
    uint32_t version; /* changes when those who see it must be told again */
} figure;

typedef struct {
    figure *seen;
    uint32_t version;
} sighting;

typedef VEC(sighting) sightings;

typedef struct pawn pawn;
typedef struct traffic traffic;
typedef struct vehicle vehicle;

/* An object: on the ground, in a pawn's load, or else used up. */
typedef struct {
    figure figure;
    const object_type *type;
    vector3 at; /* where it last lay */
    double value;
    pawn *holder;
    const vector3 *origin; /* NULL if it is drawn from its type's area */
    spatial_point depot_point;
    heap_entry respawn;
} thing;

/* What a pawn may have to tell its brain at the end of a step. */
enum {
    NEWS_POSITION = 1,
    NEWS_MOVING = 2,
    NEWS_LOAD = 4,
    NEWS_THINGS = 8,
    NEWS_PAWNS = 16,
    NEWS_SOUNDS = 32,
    NEWS_MOVED = NEWS_POSITION | NEWS_THINGS | NEWS_PAWNS,
};

typedef enum { GAIT_STILL, GAIT_TURN, GAIT_FACE, GAIT_STEER, GAIT_WALK, GAIT_APPROACH } gait;

/* What the legs are doing. */
typedef struct {
    action_id action;
    gait gait;
    bool is_planned;
    bool is_stale;      /* a door has moved in this step, so the route needs repair */
    bool has_arrived;   /* its last action was a walk to `goal` */
    bool is_listed;     /* in sandbox.walkers */
    game_time moved_at; /* the time that the pawn's position stands for */
    vector3 next_point; /* the last of the route, kept at hand */
    double to_next_point;
    route route;
    vector3 goal;  /* for a turn, x holds the degrees; in steering, the velocity */
    char *quarry;  /* the name that it approaches */
    dstar *search; /* may be NULL */
} legs;

/* How a pedestrian is getting on among the others. */
typedef struct {
    vector3 velocity;
    double held_up; /* seconds of little headway */
    double jammed;  /* seconds spent near `jammed_at`, with nobody to wait for */
    vector3 jammed_at;
    double standing_back; /* seconds for which it still leaves room for another */
} footwork;

/* An NPC's presence in the world. */
struct pawn {
    figure figure;
    body *body; /* NULL once it has left */
    const physique *build;
    uint8_t wants, news; /* NEWS bits: what its kind reads, and what is due */
    uint8_t put_off;     /* those that wait for its next glance */
    bool is_known_moving;
    bool is_far;
    bool is_glancer; /* in sandbox.glancers */
    uint16_t reads;  /* a bit for each of percept_sources */
    uint32_t index;  /* in sandbox.pawns */
    vector3 at;
    double ahead_x, ahead_y, heading;
    double swept; /* how far it has glided since it last looked */
    sightings seen_things, seen_pawns;
    vector3 shown_at; /* where others were last told that it is */
    legs legs;
    term *card; /* what they are told */
    sightings known_load;
    VEC(thing *) load;
    vehicle *vehicle; /* NULL unless it is on a road, or waits to join one */
    footwork feet;    /* last, since most passes have no use for it */
};

/* Does what `actor` asked, and returns NULL or why it could not. It may set `*value`. */
typedef const char *deed(sandbox *self, pawn *actor, const term *frame, const char **value);

/* An action that changes what others may want to change too. */
typedef struct {
    action_id action;
    pawn *actor;
    deed *perform;
    term *frame;
} influence;

typedef struct {
    action_id action;
    const char *failure, *value; /* either may be NULL */
} outcome;

typedef struct {
    spatial_point point;
    const pawn *source;
    vector3 at;
    double loudness;
    term *percept;
} sound;

/* Somewhere that pawns within `radius` may notice a change. */
typedef struct {
    vector3 at;
    double radius;
} change;

typedef VEC(change) changes;

/* A frame that is built once, and whose first numbers are then overwritten. */
typedef struct {
    term *frame;
    term *numbers[3];
} form_letter;

/* Of what the save that is kept up holds. */
typedef struct {
    VEC(uint64_t) things, pawns; /* by number */
    uint64_t pawn_arrangement;
} fingerprints;

struct sandbox {
    layout plan;
    engine *link;
    bool is_located; /* the bodies want to be told every position */
    uint64_t seed;
    random_stream conflicts, scatter, misfortune;
    game_time next_step, last_step;
    double widest_sight, widest_hearing; /* of any pawn so far */
    uint8_t news_wanted;                 /* the same */
    double widest_radius;                /* the same */

    thing *things;
    map things_by_id;
    spatial_index thing_index, depot_index, pawn_index, sound_index;
    heap respawns;
    VEC(pawn *) pawns, walkers, with_news, glancers, departed;

    VEC(influence) influences;
    VEC(outcome) outcomes;
    VEC(sound) sounds;
    double loudest;
    changes thing_changes, pawn_changes, sound_changes;

    uint32_t steps_with_many_walkers;
    pathfinder paths;
    traffic *traffic;
    size_t remembered_cells; /* by the searches of all legs */
    spatial_hits hits;
    uint64_t stamp;
    uint64_t *kind_stamps; /* by kind of object */
    term_builder scratch;
    form_letter position;
    fingerprints saved;
};

/* sandbox.c */
/* Makes sure that there will be a next step. */
void world_stir(sandbox *self);
void world_conclude(sandbox *self, action_id action, const char *failure, const char *value);
/* NULL if there is no NPC of that name. */
pawn *world_find_pawn(const sandbox *self, const char *name);
/* Makes it the pawn of that body, with no place yet. */
void pawn_enter(sandbox *self, pawn *actor, body *own);
vector3 pawn_draw_start(const sandbox *self, const pawn *actor);

/* skills.c */
typedef VEC(const char *) skill_names;
/* Appends those that are built in and then the scenario's, in the order of their numbers. */
void skills_list(const sandbox *self, skill_names *out);
/* As engine_def's `start` and `is_namesake`. */
void skill_start(void *context, void *actor, const engine_action *action);
bool skill_is_namesake(uint32_t number, const vocabulary_action *declared);
bool skill_is_built_in(const char *name);
/* NULL if the action of that name is built in, and is no influence. */
deed *skill_deed(const char *name);
/* False, or NULL, if the argument is missing or of another type. */
bool skill_argument_number(const term *frame, const char *name, double *out);
const char *skill_argument_name(const term *frame, const char *name);

/* For a pass over many pawns, which otherwise waits on memory for most of its time: fetches the
 * one that is `FETCH_AHEAD` further on, and returns a nearer one, by now fetched, or NULL. */
static inline const pawn *pawns_fetch_ahead(pawn *const *next, size_t left) {
    if (left <= FETCH_AHEAD)
        return NULL;
    for (size_t offset = 0; offset < offsetof(pawn, feet); offset += CACHE_LINE)
        __builtin_prefetch((const char *)next[FETCH_AHEAD] + offset);
    return next[FETCH_AHEAD / 2];
}

static inline void pawn_add_news(sandbox *self, pawn *actor, uint8_t news) {
    news &= actor->wants;
    if (news && !actor->news)
        vec_push(&self->with_news, actor);
    actor->news |= news;
}

/* things.c */
void things_create(sandbox *self);
void things_respawn(sandbox *self, game_time now);
/* Why it cannot, or NULL. */
const char *pawn_cannot_reach(const sandbox *self, const pawn *actor, vector3 at);
bool pawn_can_reach(const sandbox *self, const pawn *actor, vector3 at);
void pawn_spill_load(sandbox *self, pawn *actor);
deed deed_pick_up, deed_drop, deed_give, deed_consume;

static inline bool thing_is_on_ground(const thing *item) {
    return item->figure.point.cube != NULL;
}

/* locating.c */
void world_locate_all(void *context);
/* Call each after every change of place. */
void thing_locate(sandbox *self, const thing *item);

static inline void pawn_locate(const sandbox *self, const pawn *actor) {
    if (self->is_located)
        body_locate(actor->body, actor->at);
}

/* walking.c */
void walking_start(sandbox *self, pawn *actor, gait how, const engine_action *action);
/* As engine_def.steer. */
void walking_steer(void *context, void *own, const vector3 *velocity);
/* As engine_def.find. */
bool walking_find(void *context, void *own, const char *name, vector3 *out);
void walking_stop(sandbox *self, pawn *actor);
void walking_step(sandbox *self, game_time now);
/* To legs.goal. NULL, or why there is none. */
const char *walking_lay_route(sandbox *self, pawn *actor);
/* Goes that far along its route, heedless of others. True at its end. */
bool walking_cover(const sandbox *self, pawn *actor, double stride);
void pawn_set_heading(pawn *actor, double degrees);
/* Call it after changing `at`, by `stride`. */
void pawn_note_move(sandbox *self, pawn *actor, double stride);

/* stand_ins.c */
deed deed_stand_in;

/* gliding.c: as engine_def's members of those names */
const char *gliding_aim(void *context, void *own, const char *name, vector3 *to);
const char *gliding_chart(void *context, void *own, vector3 to, double *length);
const char *gliding_glide(void *context, void *own, vector3 to, double share, bool tells_mind);
void gliding_halt(void *context, void *own);
bool gliding_pose(void *context, void *own, engine_pose *out);
void gliding_place(void *context, void *own, const engine_pose *pose);

/* glances.c */
void glance_put_off(sandbox *self, pawn *actor, uint8_t news);
/* When the next step must come for their sake; may be GAME_NEVER. */
game_time glances_due(const sandbox *self);
/* Makes news of what can be put off no longer. */
void glances_step(sandbox *self);
/* Of the objects in self->hits, nearest first, leaves those that a far pawn notices: any that it
 * already has or can reach, one at least of each kind, and one more of each if it stands gazing. */
void glance_narrow(sandbox *self, pawn *actor);
/* As engine_def.detail. */
void glances_follow_level(void *context, void *own, int level);

/* onlookers.c */
/* Puts them where they are at the last step. False if none will move again by itself. */
bool onlookers_move(sandbox *self);
void onlookers_gather(void *context, vector3 centre, double radius, body_visitor *visit,
                      void *visitor);

/* mishaps.c: as engine_def.mishap */
const char *mishaps_draw(void *context, const char *action_name);

/* senses.c */
deed deed_say, deed_make_sound;
/* Tells each brain what has changed for it. */
void senses_step(sandbox *self);
/* The same for one, ahead of the step. */
void senses_tell(sandbox *self, pawn *actor);

/* percepts.c: the facts of ontology/b2b.clp */
typedef struct {
    const char *belief;
    uint8_t news; /* 0: it is not told in a step's news */
} percept_source;

enum { PERCEPT_SOURCE_COUNT = 11 };
extern const percept_source percept_sources[PERCEPT_SOURCE_COUNT];

/* Sets its `wants` and `reads`. */
void percepts_find_wanted(pawn *actor);
/* If new rules read more than the old ones did, it is told all that it perceives. */
void percepts_catch_up(sandbox *self, pawn *actor, uint16_t was_read);
void percepts_prepare(sandbox *self);
void percepts_at_birth(sandbox *self, pawn *actor);
void percept_position(sandbox *self, const pawn *actor);
void percept_moving(sandbox *self, pawn *actor);
/* Sets where others are told that it is. */
void pawn_show(sandbox *self, pawn *actor);
/* Release with free(). */
term *percept_of_sound(sandbox *self, const pawn *source, const term *what);

/* A belief that is held for each figure in a set. */
typedef struct {
    const char *belief, *key;
    void (*tell)(sandbox *self, const pawn *actor, const figure *seen);
} figure_belief;

extern const figure_belief belief_sees, belief_sees_npc, belief_carrying;
void percept_lost(sandbox *self, const pawn *actor, const figure_belief *kind, const figure *seen);

#endif
