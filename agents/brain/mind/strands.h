/* strands.h: the threads of control within an intention. They are plain data: a step, and what
 * that step waits for. */
#ifndef WITS_AGENTS_BRAIN_MIND_STRANDS_H
#define WITS_AGENTS_BRAIN_MIND_STRANDS_H

#include "agents/brain/mind/goals.h"

typedef enum {
    WAITS_FOR_NOTHING,
    WAITS_FOR_TIME,
    WAITS_FOR_CONDITIONS,
    WAITS_FOR_SUBGOAL,
    WAITS_FOR_BRANCHES,
    WAITS_FOR_REPLY,
    WAITS_FOR_MOVE, /* to the node that `reissue` names */
    WAITS_FOR_END,  /* of its dying NPC */
} wait_kind;

/* A plan's main line, or one branch of a parallel, a race or a within. */
struct strand {
    const step *at;
    frame *frame;
    strand *parent;   /* of a branch */
    uint32_t depth;   /* how many forks it is inside */
    const step *fork; /* that began a branch */
    wait_kind waits;
    bool is_ready, is_cancelled;
    bool is_decided; /* one of its branches has settled how it goes on */
    datum failure;   /* with which its step has failed, if it has */
    datum caught;    /* what failure-reason gives; a branch with none has its parent's */
    uint64_t passes; /* of loops that never wait */
    list_link in_ready, in_parent;
    term *reissue;         /* the action to start again when its plan resumes */
    struct survey *survey; /* the search of a plan-for that is between two slices */
    union {
        timer timer;
        watch watch;
        frame *subgoal;
        list branches;
        struct errand *errand;
    };
};

/* A goal being pursued by one plan after another. */
struct frame {
    void *next_spare;
    const goal_type *type;
    const plan *plan; /* NULL between plans */
    goal *goal;       /* NULL for a subgoal with no options */
    goal *intention;
    strand *caller; /* NULL for a goal of the NPC's own */
    uint32_t depth;
    bool is_finishing; /* its finally is running */
    bool is_outdated;  /* its plan was rewritten while it ran; once that has ended, it chooses again
                        */
    bool hides_value;  /* it stands in for a plan that ended with it, whose value is TRUE */
    outcome plan_outcome;
    datum value;
    datum reason; /* of the last plan that failed */
    datum *arguments;
    uint64_t *tried; /* a bit for each of the goal's plans */
    list errands;    /* that end with its plan */
    strand main;
    datum variables[];
};

/* Gives an intention with ready strands its turn, unless it is suspended. */
void intention_schedule(mind *self, goal *intention);
/* Queues a strand that waits for nothing. */
void strand_ready(mind *self, strand *woken);
/* Each ends the strand's wait and its step. The caller readies it, or runs it on. */
void strand_succeed(mind *self, strand *done, datum value);
void strand_fail(mind *self, strand *failed, datum reason);

/* Makes the strand wait for a branch for each that its step has, to be run next. */
void strand_fork(mind *self, strand *parent);

/* Branches can multiply subgoals without making them deep, or making them goals that are held. */
static inline bool has_too_many_strands(const mind *self) {
    return self->strand_count > 4 * (uint64_t)self->quotas->goals + self->quotas->subgoal_depth;
}

/* Ends a strand: it has finished, failed or been cancelled, or, if `leaving` is set, must go to
 * that step outside its branch. Returns the strand to run next, or NULL. */
strand *strand_end(mind *self, strand *ended, outcome result, const step *leaving);

/* Stops the waits of everything under the frame, which then unwinds, innermost first. A finally
 * that is running is left to finish, unless the NPC is dying. */
void frame_cancel(mind *self, frame *cancelled);
/* Calls off the frame's actions and takes, to be started again when it next runs. */
void frame_suspend(mind *self, frame *suspended);
/* Frees the frame and all under it, with no finally run. */
void frame_destroy(mind *self, frame *destroyed);
/* Lists in the workshop's `walk` every strand from `first` down, parents first. */
void strands_walk(mind *self, strand *first, bool enters_finally);

#endif
