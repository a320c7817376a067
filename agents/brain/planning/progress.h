/* progress.h: how far a strand has got with a plan-for or an improvise. */
#ifndef WITS_AGENTS_BRAIN_PLANNING_PROGRESS_H
#define WITS_AGENTS_BRAIN_PLANNING_PROGRESS_H

#include "agents/brain/mind/strands.h"
#include "agents/brain/planning/deeds.h"
#include "agents/brain/planning/site.h"

typedef struct {
    mind *mind;
    const planning_site *site;
    const step *steps; /* the site's */
    datum *variables;  /* the plan's */
    datum *kept;       /* the site's */
} progress;

/* `stage` is any STEP_PLANNING of the site. */
static inline progress progress_of(mind *self, frame *owner, const step *stage) {
    return (progress){self, stage->planning, stage - stage->stage, owner->variables,
                      owner->variables + stage->variable};
}

/* A STEP_PLANNING of the site that the strand is within, or NULL. */
static inline const step *stage_around(const strand *one) {
    const step *stage = one->at;
    while (stage > one->frame->plan->steps && stage->op != STEP_PLANNING)
        stage--;
    /* A strand that has forked already points past its branches. */
    bool is_within =
        stage->op == STEP_PLANNING && stage->target > one->at && one->waits != WAITS_FOR_BRANCHES;
    return is_within ? stage : NULL;
}

/* 0 while it is unbound. */
static inline uint64_t kept_count(const progress *self, kept_variable which) {
    datum value = self->kept[which];
    return value.value && value.type == INTEGER ? (uint64_t)ValueToLong(value.value) : 0;
}

static inline deed current_deed(const progress *self) {
    return deed_at(self->site->domain, self->kept[KEPT_PLAN], kept_count(self, KEPT_NEXT));
}

/* report.c: each emits an event. */
void report_plan(const progress *self, double cost);
/* `when` is "before" or "after". */
void report_surprise(const progress *self, const deed *owner, const pddl_literal *unmet,
                     const char *when);
void report_goal_unmet(const progress *self);

#endif
