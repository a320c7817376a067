/* triggers.h: adopts goals at the new matches of their `when` and `during` conditions. */
#ifndef WITS_AGENTS_BRAIN_MIND_TRIGGERS_H
#define WITS_AGENTS_BRAIN_MIND_TRIGGERS_H

#include "agents/brain/mind/goals.h"
#include "agents/brain/mind/solver.h"
#include "agents/brain/mind/watches.h"

typedef struct {
    list_link link;
    match *owner;
} match_link;

struct match {
    const trigger *trigger;
    uint64_t signature;
    uint64_t last_seen; /* the number of the last search that found it */
    uint32_t references;
    bool is_gone;
    match_link *alike; /* by variable, while its trigger's matches are filed by value */
    fact **facts;      /* held; by pattern, and NULL for a branch not taken */
    datum values[];
};

/* The matches that a tracked trigger has. */
typedef struct match_memory {
    map known;    /* by signature */
    map by_value; /* lists of all of those, once a trigger with a query has had many */
    uint64_t searches;
    uint32_t sweep_at;
} match_memory;

/* Looks for the matches that the new facts make, and those that `changed` may have made or ended.
 */
void triggers_notice(mind *self, change_mask changed);
/* Takes every match of a trigger that is not tracked for a new one. */
void trigger_search_all(mind *self, const trigger *searched);
void triggers_discard(mind *self);

/* With one reference. */
match *match_create(const trigger *matched, const search *found);
uint64_t match_signature(const search *found);
bool match_stands(const match *made);
const trigger *match_trigger(const match *made);
/* The values of the goal's variables. */
const datum *match_values(const match *made);
/* Adds the cues of its going. */
void match_describe(const match *made, struct cue_sheet *sheet);
/* For one that no longer stands. */
void match_let_go_of_facts(match *fallen);
/* Ignores NULL. */
void match_release(mind *self, match *released);

#endif
