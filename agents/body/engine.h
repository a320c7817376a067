/* engine.h: all that a world sees of the bodies, be it the sandbox, a bridge or a host game.
 *
 * The callbacks run during the bodies' turns, on any thread but one at a time, or between rounds.
 * Call the functions here from a callback, or from the node's thread between rounds. */
#ifndef WITS_AGENTS_BODY_ENGINE_H
#define WITS_AGENTS_BODY_ENGINE_H

#include "agents/body/bodies.h"
#include "runtime/spatial.h"

typedef struct engine engine;
typedef struct body body;
/* Counts from 1 and is never used again. A stale one is safe to use. */
typedef uint64_t action_id;

/* What an action's declaration comes to this time. */
typedef struct {
    const term *needs, *effects; /* lists of FACT and (not FACT); either may be NULL */
    double duration;             /* seconds; NAN unless it is declared */
    double elapsed;              /* seconds for which it has been under way */
    bool rolls_back;
} engine_particulars;

/* It lasts only for the call. */
typedef struct {
    action_id id;
    uint32_t skill;                        /* its index in engine_def.skills */
    const term *frame;                     /* (move-to :x 3 :y 4) */
    const engine_particulars *particulars; /* may be NULL */
} engine_action;

typedef struct {
    vector3 at;
    double heading;
} engine_pose;

/* The mishap of an action that outlasts its time limit. */
#define ENGINE_OVERRUN "timeout"

typedef void body_visitor(void *context, body *found, double distance_squared);

/* An `actor` is the engine's own record of a body. */
typedef struct {
    const char *const *skills; /* any other action fails with `unsupported` */
    uint32_t skill_count;
    void *context;
    /* Offers a body that no engine has. Returns its actor, or NULL to leave it to another. */
    void *(*appear)(void *context, body *newcomer);
    /* The NPC has ended, and its actions have been cancelled. Forget the body. */
    void (*vanish)(void *context, void *actor);
    /* The result may be given at once or at any later time. */
    void (*start)(void *context, void *actor, const engine_action *action);
    /* At most once an action, never after its result, and before the start of one that
     * displaces it. */
    void (*cancel)(void *context, void *actor, action_id id);
    /* Called as engine_wake_at asked, ahead of that round's actions and timeouts. May be NULL. */
    void (*step)(void *context, game_time now);
    /* Someone needs positions. Give all that you know now, bodies first, and from now on each
     * change. May be NULL, and then nothing of this engine's has a position in the space. */
    void (*locate)(void *context);
    /* Each answer to a body_ask. `content` may be NULL. May be NULL. */
    void (*reply)(void *context, void *actor, uint64_t ticket, acl_performative act,
                  const term *content);
    /* What a watched NPC now does: (doing :goal G :plan P :file F :line N). May be NULL. */
    void (*report)(void *context, void *actor, const term *doing);
    /* What body_perceives gives may have changed. May be NULL. */
    void (*relearn)(void *context, void *actor);
    /* For group scripts, which need both or fail with `unsupported`. A velocity holds until the
     * next, and NULL ends the steering. In a round all positions are asked for before any is set.
     * Until a body's first position is known, give an x of NAN. */
    vector3 (*position)(void *context, void *actor);
    void (*steer)(void *context, void *actor, const vector3 *velocity);
    /* Whether nothing stops sight between the two, or a straight walk. With NULL, nothing does. */
    bool (*sees)(void *context, vector3 from, vector3 to);
    bool (*walks)(void *context, vector3 from, vector3 to);
    game_time period; /* of its steps, which the scripts' rounds then follow; 0: it has none */

    /* All that follows may be left out. */

    /* The body's level of detail has changed. */
    void (*detail)(void *context, void *actor, int level);
    /* All the facts of a belief that is shown: (only NAME FACT...). */
    void (*show)(void *context, void *actor, const term *beliefs);
    /* For engine_review_detail, with `position`: visits each body within the radius. */
    void (*gather)(void *context, vector3 centre, double radius, body_visitor *visit,
                   void *visitor);
    /* Asks the player, for engine_approve. `cancel` withdraws the question. An action that is
     * approved starts under a new id. */
    void (*ask)(void *context, void *actor, action_id id, const term *frame, double seconds);
    /* Undoes what an action that has ended had done. `place` then restores the body's pose. */
    void (*roll_back)(void *context, void *actor, action_id id);
    /* False if it is not known. */
    bool (*pose)(void *context, void *actor, engine_pose *out);
    void (*place)(void *context, void *actor, const engine_pose *pose);

    /* For moves that the body resolves, which need all four. Those that give a text give NULL, or
     * why the move cannot be made. `aim` completes *to, from the name if there is one, and changes
     * nothing else. `chart` begins the move, and `glide` covers that share of what is left.
     * `halt` ends it, and always tells the mind its position. */
    const char *(*aim)(void *context, void *actor, const char *name, vector3 *to);
    const char *(*chart)(void *context, void *actor, vector3 to, double *length);
    const char *(*glide)(void *context, void *actor, vector3 to, double share, bool tells_mind);
    void (*halt)(void *context, void *actor);
    /* Where `approach` would take it. With this and `position`, a far body makes all but the end of
     * that move by itself. False leaves the whole to the engine. */
    bool (*find)(void *context, void *actor, const char *name, vector3 *out);
    /* An action that is no skill is resolved at every level, if its declaration allows. */
    bool improvises;
    /* Whether such an action has no more than its name in common with that skill. May be NULL. */
    bool (*is_namesake)(uint32_t skill, const vocabulary_action *declared);
    /* Whether an action that now begins is to go wrong: NULL, ENGINE_OVERRUN or another reason. The
     * body then resolves it. */
    const char *(*mishap)(void *context, const char *action_name);
} engine_def;

/* Copies `def` and its skills, sets *link, and then offers it every body that has no engine,
 * oldest first. A new body is offered to the engines in the order in which they connected. */
void engine_connect(bodies *all, const engine_def *def, engine **link);
/* Fails its actions with `disconnected`, frees `self` and calls it no more. Its bodies live on,
 * for the next engine that connects. Between rounds only. */
void engine_disconnect(engine *self);
/* Offers it, once more, every body that has no engine. */
void engine_claim_free_bodies(engine *self);
game_time engine_now(const engine *self);
/* Sets the time of the one next `step`. GAME_NEVER clears it. */
void engine_wake_at(engine *self, game_time time);
/* NULL unless this engine has that NPC's body. */
body *engine_find(const engine *self, const char *npc);

/* For an engine that restores its own world: takes a restored body, with its actions in flight
 * under their old ids, and without `appear`. NULL if there is no such body, or an engine has it. */
body *engine_reclaim(engine *self, const char *npc, void *actor);

/* These last as long as the body. */
const char *body_npc(const body *self);
const char *body_kind(const body *self);
void *body_actor(const body *self);
/* Whether its kind declares and reads that belief or event. If not, do not compute it. */
bool body_perceives(const body *self, const char *belief);

/* The name of the script that it runs, and the stage that this is in. Either may be NULL. */
const char *body_script(const body *self, const char **stage);

/* A hint, for a pass over very many bodies, that this one will soon get percepts. */
void body_prefetch(const body *self);

/* Percepts. Each is copied, and waits for engine_flush. False, and nothing is sent, if the kind
 * does not declare it. Terms may nest TERM_MAX_DEPTH deep, less the 2 levels that are added. */
bool body_add_percept(body *self, const term *fact);
/* Retracts the beliefs whose slots equal those of `pattern`. */
bool body_remove_percept(body *self, const term *pattern);
/* Replaces all beliefs of that name by the children of the list `facts`. */
bool body_set_percepts(body *self, const char *belief, const term *facts);
/* Sends each body's waiting percepts as one message. A result, a despawn and the return from a
 * callback do this too, so give a step's percepts before its results. */
void engine_flush(engine *self);

/* Positions, for the space. Before `locate` has been called these do nothing. Give a step's before
 * its results. An object has one until it is forgotten, and a body until its NPC ends. */
void body_locate(body *self, vector3 at);
void engine_locate_object(engine *self, const char *id, const char *kind, vector3 at);
/* The object goes wherever this body does, until it is located otherwise. */
void body_locate_load(body *self, const char *id, const char *kind);
void engine_forget_object(engine *self, const char *id);

/* Results. One for an action that has ended, or that is another engine's, is ignored. */
void engine_succeed(engine *self, action_id id, const term *value /* may be NULL */);
void engine_fail(engine *self, action_id id, const char *reason);
/* Moves the action's time limit to one and a half times `seconds` from now. */
void engine_estimate(engine *self, action_id id, double seconds);
/* For an action that has no time limit but the last resort, which this puts off. */
void engine_note_progress(engine *self, action_id id);
/* Calls `work` for each part below `count`, on several threads at once, where it may only read the
 * world and must call nothing here. False, and nothing done, if there is no other thread. */
bool engine_share_out(engine *self, uint32_t count, void (*work)(void *context, uint32_t part),
                      void *context);
/* Whether the action still awaits its result. */
bool engine_awaits(const engine *self, action_id id);
/* A hint that its result will soon come. */
void engine_prefetch_action(const engine *self, action_id id);
/* Whose it is, while it does; otherwise NULL. */
body *engine_performer(const engine *self, action_id id);

/* The player's answer to `ask`. A late one is ignored. */
void engine_approve(engine *self, action_id id, bool is_approved);

/* Levels of detail run from 0 to FULL_DETAIL, which a body has until it is given another. One that
 * is set holds whatever the observers do, until DETAIL_BY_DISTANCE is. */
enum { DETAIL_BY_DISTANCE = -1 };
void body_set_detail(body *self, int level);
/* Whether its kind reads anything that depends on what is around it. */
bool body_senses_surroundings(const body *self);
int body_detail(const body *self);

/* For the moves that it resolves. What is not known is 0. */
typedef struct {
    double speed, reach, sight;
} body_abilities;

void body_set_abilities(body *self, body_abilities given);
/* Between its strides a far body lags. This brings it to where it has got by now. */
void body_catch_up(body *self);

typedef struct {
    const char *name;
    const char *npc; /* whom it goes with; NULL if it is `at` */
    vector3 at;
    double ranges[FULL_DETAIL]; /* within which a body has level 1, and 2; not rising */
} engine_observer;

/* Copies it, in place of any of that name. */
void engine_observe(engine *self, const engine_observer *given);
void engine_forget_observer(engine *self, const char *name);
/* Adds a mark for each to a scene: (observer NAME "" X Y RANGE RANGE). */
void engine_mark_observers(const engine *self, record_writer *out);
/* Sets the levels from where everyone is now. It may start and cancel actions. */
void engine_review_detail(engine *self);

/* Sends the brain a request, a query or the cancel of one, as any other agent might. The ticket is
 * the caller's number for that conversation, and is not 0. */
void body_ask(body *self, uint64_t ticket, acl_performative act, const term *content);
/* `traits` is (tune :TRAIT VALUE...). */
void body_tune(body *self, const term *traits);
void body_watch(body *self, bool is_on);

/* In `vanish`: why Wits had to stop the NPC, or NULL if it did not. */
const char *body_stop_reason(const body *self);
/* Asks the brain to end the NPC. `vanish` follows when it has. */
void body_despawn(body *self);

#endif
