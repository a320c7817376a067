/* goals.h: the goals that an NPC holds, from their adoption to their end. */
#ifndef WITS_AGENTS_BRAIN_MIND_GOALS_H
#define WITS_AGENTS_BRAIN_MIND_GOALS_H

#include "agents/brain/mind/mind.h"

typedef enum {
    OUTCOME_OPEN,
    OUTCOME_INTERRUPTED, /* a milder verdict than any below, which replace it */
    OUTCOME_SUCCEEDED,
    OUTCOME_FAILED,
    OUTCOME_DROPPED,
    OUTCOME_CANCELLED, /* what needed it has ended */
} outcome;

typedef enum {
    GOAL_NEW,     /* the rules have not yet run since it was adopted */
    GOAL_QUEUED,  /* to be chosen; with a frame, it is suspended */
    GOAL_BLOCKED, /* no plan applies */
    GOAL_ACTIVE,
    GOAL_DORMANT, /* what it wants holds */
    GOAL_RESTING, /* it has ended, and stays until it may repeat or has cooled down */
} goal_state;

extern const char *const goal_state_names[GOAL_RESTING + 1];

typedef struct match match;

/* A goal of the NPC's own, or a subgoal that has options. */
struct goal {
    const goal_type *type;
    goal_state state;
    bool is_filed, holds_key;
    goal *intention; /* itself, unless it is a subgoal */
    frame *frame;    /* while plans pursue it */
    list_link held;
    list_link in_state; /* in newcomers, restless or focused */
    list_link in_lookup;
    uint64_t arguments_hash;
    uint64_t order; /* of adoption; once it is chosen, of that */

    outcome verdict; /* decided, and carried out where its plan waits */
    bool is_judged;
    bool will_return; /* it is to be repeated or maintained */
    bool has_returned;
    uint32_t instant_repeats; /* since it last took time */
    datum reason;
    list_link judged;

    watch watch;
    timer timer; /* its deadline, or the end of its rest */
    game_time adopted, due, cool_at;

    struct duty *duty; /* to answer the agent that requested it */
    datum requester;

    match *cause; /* kept only if it matters whether it still stands */
    VEC(match *) later_matches;
    uint32_t later_taken;

    uint32_t seat; /* in the mind's `urgency`, from 1 */
    heap_entry in_queue;
    game_time waiting_since;
    double appeal; /* the logarithm of its desirability */
    uint64_t adoption_order;
    bool is_restless, was_interrupted, has_focus, takes_no_focus;
    bool has_raised_layer; /* of its intention */
    int32_t layer;         /* the highest of its own and its subgoals' */

    bool is_unstarted; /* its first plan is chosen, but has not taken a step */
    uint32_t resuming_subgoals;
    uint64_t chosen_after; /* so many changes of belief */
    heap_entry in_runnable;
    list ready; /* its strands that can run */

    datum variables[];
};

/* `values` are the first so many of its variables. Takes over `cause`, which may be NULL. NULL if
 * the goal is cooling down, or, with the engine halted, if there are too many. */
goal *goal_adopt(mind *self, const goal_type *type, const datum *values, uint32_t count,
                 match *cause);
/* Holds a subgoal of `intention`. NULL, with `refusal` set, if it cannot be adopted. */
goal *goal_adopt_subgoal(mind *self, const goal_type *type, const datum *arguments, strand *caller,
                         const char **refusal);
/* Takes over a match that came while the goal was held. */
void goal_keep_match(mind *self, goal *held, match *later);

void goal_judge(mind *self, goal *judged, outcome verdict, const char *reason);
/* Whether its `achieved` holds now. An error there is a verdict. */
bool goal_is_achieved(mind *self, goal *checked);
/* Looks at the goals adopted since the rules last ran. */
void goals_welcome(mind *self);
/* Starts to end each goal that has a verdict. */
void goals_carry_out_verdicts(mind *self);
void goal_block(mind *self, goal *stuck);
/* Its frame, if it had one, has gone. `reason` is its value if it succeeded. The goal may be freed.
 */
void goal_conclude(mind *self, goal *ended, outcome result, datum reason);
/* Frees a goal that has no frame, as if it had never been held. */
void goal_forget(mind *self, goal *freed);
/* Forgets every goal, once their frames have gone. */
void goals_discard(mind *self);

/* The parts of a goal's life, for one that is restored. With no intention it is the NPC's own. */
goal *goal_create(mind *self, const goal_type *type, const datum *values, uint32_t count,
                  goal *intention);
/* Treats one that has no frame as just adopted. */
void goal_renew(mind *self, goal *held);
void goal_watch_over(mind *self, goal *held);
void goal_start_deadline(mind *self, goal *held);
void goal_miss_deadline(mind *self, timer *due);
void goal_end_rest(mind *self, timer *due);

RARELY_CALLED void report_goal(mind *self, event_kind kind, const goal_type *type,
                               const datum *arguments, datum why);

static inline void note_goal(mind *self, event_kind kind, const goal_type *type,
                             const datum *arguments, datum why) {
    if (agent_count(&self->agent, kind))
        report_goal(self, kind, type, arguments, why);
}

static inline event_kind event_of(outcome result) {
    if (result == OUTCOME_SUCCEEDED)
        return EVENT_GOAL_SUCCEEDED;
    return result == OUTCOME_FAILED ? EVENT_GOAL_FAILED : EVENT_GOAL_DROPPED;
}

#endif
