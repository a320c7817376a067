/* wits.h: minds for game characters, inside your own process.
 *
 *     wits *minds = wits_open(&(wits_options){"npcs/scenario.yaml", skills, .log = my_log});
 *     each frame:
 *         wits_add(minds, ...), wits_succeed(minds, ...)    what happened in the game
 *         wits_step(minds, game_time, 0.002);               think for 2 ms at most
 *         while (wits_next(minds, &event)) ...              what the characters do
 *     wits_close(minds);
 *
 * Use each `wits` from one thread at a time, and not from its own callbacks. Any number may be
 * open at once. Strings are UTF-8, and every argument is copied. A call that returns false has done
 * nothing, and has logged why. */
#ifndef WITS_H
#define WITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef WITS_BUILDING_DLL
#define WITS_API __declspec(dllexport)
#elif defined __GNUC__ && !defined _WIN32
#define WITS_API __attribute__((visibility("default")))
#else
#define WITS_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wits wits;

typedef enum {
    WITS_PRINTED, /* a line from an NPC's printout, as "[name] text" */
    WITS_NOTICE,  /* a warning, or a goal that failed */
    WITS_ERROR,   /* a mistake in a file or a call, or a run-time error */
} wits_log_level;

/* Only `scenario` is required. Zero stands for the default. */
typedef struct {
    const char *scenario;      /* a YAML file, the folder of a scenario.yaml, or one .clp file */
    const char *const *skills; /* the actions that the game can do, ending with NULL */
    void *host;                /* for the callbacks, which run on the caller's thread */
    /* Gives a file's bytes, which must last until the next call or the end of wits_open, or NULL
     * if there is no such file. Default: the file system. */
    const void *(*read)(void *host, const char *path, size_t *size);
    void (*log)(void *host, wits_log_level level, const char *line); /* default: none */
    uint64_t seed;                                                   /* default: 1 */
    uint32_t workers;   /* threads that think, the caller's included; default: 1 */
    size_t stack_bytes; /* of the caller's stack that recursion may use; default: 512 KiB */
    bool steering;      /* `steer` comes as WITS_STEER */
} wits_options;

/* Loads and checks the scenario. NULL after logging its mistakes. */
WITS_API wits *wits_open(const wits_options *options);
/* NULL is ignored. */
WITS_API void wits_close(wits *self);

/* A list if it has `items`, else a text if it has `text`, else a number. Values are typed by the
 * slot that they fill. The texts TRUE, FALSE and nil stand for true, false and null. */
typedef struct wits_value {
    const char *key; /* the slot, trait or parameter; NULL in a list */
    const char *text;
    double number;
    const struct wits_value *items;
    size_t count;
} wits_value;

/* What happens in the game. These take effect in the next step, in the order of the calls, so give
 * an NPC's percepts before its results. For a percept, the `npc` "*" is everyone. */
WITS_API bool wits_add(wits *self, const char *npc, const char *belief, const wits_value *slots,
                       size_t count);
/* Retracts the beliefs that have these slots. */
WITS_API bool wits_remove(wits *self, const char *npc, const char *belief, const wits_value *slots,
                          size_t count);
/* Replaces all beliefs of that name. The `items` of each fact are its slots. */
WITS_API bool wits_set(wits *self, const char *npc, const char *belief, const wits_value *facts,
                       size_t count);
WITS_API bool wits_pose(wits *self, const char *npc, double x, double y, double z, double heading);
WITS_API bool wits_succeed(wits *self, int64_t action, const wits_value *value /* may be NULL */);
WITS_API bool wits_fail(wits *self, int64_t action, const char *reason);
WITS_API bool wits_estimate(wits *self, int64_t action, double seconds);
WITS_API bool wits_spawn(wits *self, const char *npc, const char *kind, const wits_value *dna,
                         size_t count);
WITS_API bool wits_despawn(wits *self, const char *npc);
/* 0 is far from the player, and 2 near. WITS_BY_DISTANCE leaves it to the observers again. */
enum { WITS_BY_DISTANCE = -1 };
WITS_API bool wits_detail(wits *self, const char *npc, int level);
/* Adds or moves an observer. NPCs have level 1 within `wide` of one, and 2 within `near_by`. */
WITS_API bool wits_observe(wits *self, const char *observer, double x, double y, double z,
                           double wide, double near_by);
WITS_API bool wits_forget_observer(wits *self, const char *observer);
/* The player's answer to a WITS_APPROVAL. */
WITS_API bool wits_approve(wits *self, int64_t id, bool is_approved);
/* Any frame of the bridge protocol, for the lists that have no function here. Its bad items come
 * as WITS_BAD_ITEM. */
WITS_API bool wits_send(wits *self, const char *json);

typedef enum {
    WITS_DONE,    /* every NPC has reacted */
    WITS_BEHIND,  /* the budget is spent, and the next step goes on from there */
    WITS_STOPPED, /* a rule has called (stop-run), and nobody thinks any more */
} wits_progress;

/* Moves game time on to `time`, and thinks for at most `budget` seconds; 0 is no limit. */
WITS_API wits_progress wits_step(wits *self, double time, double budget);

typedef enum {
    WITS_SPAWN,    /* an NPC needs a body; `name` is its kind. The first NPCs come so too */
    WITS_CANCEL,   /* stop the action `id` */
    WITS_ACTION,   /* start the action `name`, with `values`; report on it by `id` */
    WITS_STEER,    /* `values`: x and y */
    WITS_REPLY,    /* to the request or query `id`; `values`: ok, and value, facts or reason */
    WITS_WATCH,    /* `values`: goal, plan, file and line */
    WITS_RUNAWAY,  /* Wits has had to stop the NPC; its WITS_DESPAWN follows */
    WITS_DESPAWN,  /* the NPC has ended */
    WITS_BAD_ITEM, /* `name` says which and why */
    WITS_SAVED,    /* a frame's `save` is done; `name` is the save's */
    WITS_LOADED,   /* forget every NPC and action; those that there are now follow */
    WITS_DETAIL,   /* the observers have changed its level; `values`: level */
    WITS_ROLLBACK, /* undo what the action `id` had done */
    WITS_PLACED,   /* put the NPC there; `values`: x, y, z and heading */
    WITS_SHOWN,    /* `values`: belief, and facts, which are all that it has of that belief */
    WITS_APPROVAL, /* ask the player about the action `name`, with `values`, until WITS_CANCEL */
} wits_event_kind;

typedef struct {
    wits_event_kind kind;
    const char *npc, *name; /* "" where there is none */
    int64_t id;
    const wits_value *values; /* an action's are in the order of its parameters */
    size_t count;
} wits_event;

/* Takes the next event, which lasts until the next wits_next, wits_step, wits_send or
 * wits_exchange. False if there is none. */
WITS_API bool wits_next(wits *self, wits_event *event);

/* What else is known of that event, if it is a WITS_ACTION or a WITS_APPROVAL: any of duration,
 * elapsed, rollback, needs, effects and within. They last as long as the event. */
WITS_API const wits_value *wits_particulars(wits *self, size_t *count);

/* Lets the minds finish the steps so far, and writes them to that file, in place of any save there.
 * What has been given since the last step is left out. */
WITS_API bool wits_save(wits *self, const char *path);
/* Each replaces every mind: by those of a save, or by those that the scenario begins with. The next
 * event is WITS_LOADED, and the next step goes on from wits_time. */
WITS_API bool wits_load(wits *self, const char *path);
WITS_API bool wits_reset(wits *self);
/* The game time that the minds have reached. */
WITS_API double wits_time(const wits *self);

/* The bridge protocol with no socket: one message in, a step, and its answer out. It lasts until
 * the next call. `hello` is optional, and replaces the options' skills. */
WITS_API const char *wits_exchange(wits *self, const char *json, double budget);

#ifdef __cplusplus
}
#endif

#endif
