/* doubles.h: what stands in for the world and for other agents in a test, and does as it is told.
 * Call between the rounds of a node with one worker. */
#ifndef WITS_APP_TESTING_DOUBLES_H
#define WITS_APP_TESTING_DOUBLES_H

#include "agents/body/bodies.h"
#include "app/testing/patterns.h"

typedef struct doubles doubles;

typedef struct {
    node *home;
    const char *npc; /* under test; this and `phrases` must outlive the doubles */
    const phrasebook *phrases;
    bodies *bodies;
    bool has_world;                        /* a real one, so the doubles are no engine */
    const vocabulary *const *vocabularies; /* whose actions are its skills */
    uint32_t vocabulary_count;
} doubles_def;

/* An action that no script matches takes its duration, or a second, and succeeds. */
doubles *doubles_create(const doubles_def *def);
/* Makes sure that there is an agent of that name. False if it is a real one. */
bool doubles_cast(doubles *self, const char *name);

/* `percepts` is a list. */
void doubles_perceive(doubles *self, const term *percepts);
/* From one that has been cast. `content` may be NULL. */
void doubles_send(doubles *self, const char *from, acl_performative act, const term *content);
/* From now on. `responses` is a list of (wait SECONDS), (perceive LIST), (return VALUE),
 * (fail REASON) and (reply PERFORMATIVE-NUMBER [CONTENT]). The terms must outlive it. */
void doubles_script(doubles *self, const term *cue, const term *responses);

/* From now on, the player gives that answer for the actions that match. `cue` must outlive it. */
void doubles_rule(doubles *self, const term *cue, bool is_approved);
void doubles_set_detail(doubles *self, int level);

/* Gives the responses that are due, and returns when the next is. A new one stops the node. */
game_time doubles_respond(doubles *self);
/* After node_destroy. */
void doubles_destroy(doubles *self);

#endif
