/* duties.h: the requests that an NPC has taken on, and must answer. */
#ifndef WITS_AGENTS_BRAIN_TALK_DUTIES_H
#define WITS_AGENTS_BRAIN_TALK_DUTIES_H

#include "agents/brain/mind/goals.h"
#include "agents/brain/mind/hearsay.h"
#include "runtime/conversation.h"

typedef struct duty {
    conversation open;
    list_link in_mind, in_unacknowledged, of_initiator;
    bool is_acknowledged, has_started;
    goal *goal; /* NULL while it waits for its condition */
    timer patience;
    /* Only for a request-when. */
    watch watch;
    hearsay_pattern *condition;
    term *action;
    datum requester;
} duty;

/* It is acknowledged at the end of the turn. */
duty *duty_open(mind *self, conversation open);
/* Answers with that failure, and frees it. */
void duty_fail(mind *self, duty *failed, const char *reason);
/* What its timer and its watch do. */
void duty_give_up(mind *self, timer *due);
extern const struct watch_type request_when_watch;

/* For a goal that has a duty. `value` is its result, or the reason why it has none. */
void duty_note_start(mind *self, goal *started);
void duty_conclude(mind *self, goal *ended, outcome result, datum value);

/* Agrees to the requests of this turn that it has not finished already. */
void duties_acknowledge(mind *self);
/* Lets the requests of an agent that the NPC now waits on go ahead without focus. */
void duties_avoid_deadlock(mind *self, agent_id awaited);
/* False if the cancel is for no duty. */
bool duties_cancel(mind *self, const acl_message *cancel);
/* Those whose requester is no more. */
void duties_drop_lost(mind *self);
/* Fails them all with unknown-agent. */
void duties_close_all(mind *self);

#endif
