/* actions.h: an action in flight, as the files that look after one share it. */
#ifndef WITS_AGENTS_BODY_ACTIONS_H
#define WITS_AGENTS_BODY_ACTIONS_H

#include "agents/body/body.h"
#include "runtime/b2b.h"

#define ESTIMATE_ALLOWANCE 1.5
/* For an action that has no timeout, duration or estimate. */
#define PATIENCE_SECONDS 600.0

typedef enum {
    COURSE_ENGINE,   /* the engine performs it */
    COURSE_ASKING,   /* it waits for the player's approval */
    COURSE_RESOLVED, /* the body works it out from its declaration */
} course_stage;

/* What has become of an action that is more than an order to the engine. */
typedef struct {
    course_stage stage;
    game_time began;
    /* While it is resolved: when it would be done, and when it ends, which a mishap makes earlier.
     */
    game_time due, stop;
    char *mishap;      /* the reason that it will fail with; may be NULL */
    uint64_t reported; /* a bit for each effect on whose belief the engine has reported */
    bool is_moving, has_origin;
    game_time moved_at;
    double speed;
    vector3 destination;
    engine_pose origin; /* to roll back to */
} course;

typedef struct {
    action_id id; /* a new one at each stage, so that an engine hears of each only once */
    body *owner;
    const vocabulary_action *declared;
    uint64_t conversation;
    game_time limit;    /* when the body must next look at it */
    game_time patience; /* its end, if nobody has said how long it may take */
    int32_t layer;
    bool is_described;
    course *course; /* NULL for a plain order */
    text request;   /* the bytes of the term that was asked for; kept for reuse while it is spare */
    list_link link; /* in its body's actions, or among the spare ones */
} action;

static inline const term *action_request(const action *self) {
    return (const term *)self->request.chars;
}

/* A slot of its description, or NULL. */
static inline const term *action_particular(const action *self, const char *key) {
    return self->is_described ? term_slot(action_request(self), key) : NULL;
}

static inline const term *action_frame(const action *self) {
    return self->is_described ? action_particular(self, B2B_ACTION) : action_request(self);
}

static inline course_stage action_stage(const action *self) {
    return self->course ? self->course->stage : COURSE_ENGINE;
}

/* The skill of the action's name, or NULL if that is not meant. */
static inline const engine_skill *skill_if_meant(const engine *world, const engine_skill *named,
                                                 const vocabulary_action *declared) {
    bool is_namesake = named && declared && declared->is_modelled && world->def.is_namesake &&
                       world->def.is_namesake(named->index, declared);
    return is_namesake ? NULL : named;
}

/* actions.c */
void actions_start(body *self, const acl_message *request);
/* A saved one, with all but its owner and declaration. It takes the course. No engine is told. */
void actions_take_up(body *self, const action *saved, const term *request);
/* Gives a new engine those that were saved, under new ids. */
void actions_issue_again(body *self);
/* Looks their declarations up again. */
void actions_relearn(body *self);
void actions_cancel(body *self, uint64_t conversation);
/* Looks at those whose limit has come. */
void actions_attend(body *self, game_time now);
/* Ends those of all bodies whose patience has run out. */
void actions_lose_patience(bodies *all, game_time now);
/* Cancels them at the engine, and tells the brain nothing. */
void actions_cancel_all(body *self);
/* Tells the brain, and the engine nothing. */
void actions_fail_all(body *self, const char *reason);
void actions_free(bodies *all);

/* NULL if it has ended. */
action *action_find(const bodies *all, action_id id);
void action_renumber(action *self);
void action_set_limit(action *self, game_time limit);
/* Sets the limit of one that the engine is about to get. `seconds` is what its declared duration
 * leaves, or NAN. */
void action_allow(action *self, double seconds);
void action_succeed(action *self, const term *value);
/* Neither tells the engine to stop. The first rolls back, if that is declared. */
void action_fail(action *self, const char *reason);
void action_refuse(action *self, const char *reason);

/* claims.c */
/* Whether an action holds one of those resources, and would not give way to `wanted` anyway. */
bool claims_are_held(const body *self, const vocabulary_action *wanted, const term *resources);
void claims_take(action *self);
void claims_release(action *self);
bool actions_share_a_part(const vocabulary_action *one, const vocabulary_action *other);

/* courses.c */
/* Whether the body would resolve it, had the engine no such skill. */
bool course_can_resolve(const body *self, const vocabulary_action *declared);
/* Gives a new action its course, and sets out on it. */
void course_open(action *self);
void course_set_out(action *self);
void course_attend(action *self, game_time now);
/* Hands each to the engine, or takes it back, as the body's new level calls for. */
void courses_follow_level(body *self);
void course_issue_again(action *self);
/* For an action that has ended before its time: leaves the body where it has got to. */
void course_break_off(const action *ended);
void course_roll_back(const action *ended);
void course_free(course *self);
void course_save(const course *self, record_writer *out);
/* NULL if the action had none. */
course *course_restore(record_reader *in, const term *saved_action);

/* pursuits.c */
/* Whether it is a far body's `approach`. */
bool pursuit_is_meant(const action *self);
/* Where its quarry is. False unless the body had better go on by itself. */
bool pursuit_aim(const action *self, vector3 *quarry);

/* effects.c */
void effects_note_report(body *self, const char *belief);
void effects_tell(const action *ended);
void effects_undo(const action *ended);

/* approvals.c */
/* Each may end the action. */
void approval_ask(action *self, game_time deadline);
void approval_decide(action *self, bool is_approved);

#endif
