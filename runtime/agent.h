/* agent.h: what an agent may do during its turn, on whichever thread runs its pool. Each of these
 * also works on another agent of the same pool, and on any agent from the node's thread between
 * rounds. */
#ifndef WITS_RUNTIME_AGENT_H
#define WITS_RUNTIME_AGENT_H

#include "runtime/acl.h"
#include "runtime/base/heap.h"
#include "runtime/events.h"

typedef struct node node;
/* Agents that share state, and so take their turns on one thread, oldest place first. */
typedef struct agent_pool agent_pool;

/* What every pool begins with, so that counting an event is inline. */
typedef struct {
    uint64_t counts[EVENT_KIND_COUNT];
    event_mask wanted;
} event_tally;

/* Each kind of agent holds one of these in its own struct. The node fills it in. */
typedef struct agent {
    const char *name;
    agent_id id;
    node *node;
    agent_pool *pool;
    /* The node's own from here. */
    acl_message *first_mail, *last_mail;
    uint64_t backlog_round;
    uint32_t place_in_pool, backlog;
    bool ended;
    heap_entry alarm;
} agent;

typedef struct {
    /* `mail` is all that has arrived, oldest first, or NULL. The node frees it afterwards. */
    void (*turn)(agent *self, const acl_message *mail, game_time now);
    /* Frees the agent, on the node's thread: after agent_end, or when the node is destroyed. */
    void (*release)(agent *self);
} agent_class;

/* The two halves of agent_send: room in the outgoing mail for a message with that content, and
 * the sending of what has been written there. */
acl_message *agent_make_room(agent *self, const term *content);
void agent_post(agent *self, acl_message *message);

/* Copies the message and fills in the sender. It is delivered after this round. Unless it is a
 * reply, a cancel or in the b2b ontology, one for nobody comes back as a `failure` reply whose
 * content is the symbol unknown-agent and whose sender_name is the name that it was sent to.
 * So does one whose receiver ends before reading it. Given both an id and a name, the id decides.
 */
static inline __attribute__((always_inline)) void agent_send(agent *self,
                                                             const acl_message *message) {
    /* Inline, so that a message that the caller has just made is written straight into place. */
    acl_message *copy = agent_make_room(self, message->content);
    *copy = *message;
    agent_post(self, copy);
}

/* The same, but the message keeps its sender, who gets any reply. */
void agent_forward(agent *self, const acl_message *message);
/* The same for one content to many in one round, which is copied only once. `shared` starts NULL.
 */
void agent_forward_sharing(agent *self, const acl_message *message, const term **shared);
/* For mail whose sending has been counted and traced elsewhere. It keeps its sender, if it names
 * one. */
void agent_relay(agent *self, const acl_message *message);
/* Asks for a turn in the next round. */
void agent_continue(agent *self);
/* Asks for a turn once a congested link has caught up. */
void agent_await_relief(agent *self);
/* Sets the agent's one alarm, which gives it a turn and is then spent. GAME_NEVER clears it. */
void agent_wake_at(agent *self, game_time time);
/* No more turns. What it has sent is still delivered; its name is free after this round. */
void agent_end(agent *self);
/* Calls `action` on the node's thread after this round, in the order of the turns, before ended
 * agents are released and mail is delivered. It may add pools and agents. */
void agent_defer(agent *self, void (*action)(void *argument), void *argument);
/* Returns once every earlier pool has finished this round. From then to the end of its turn the
 * agent may touch state that other pools touch only after this same call, and one seed still
 * gives one result. */
void agent_await_earlier_pools(agent *self);
/* Calls `work` once for each part below `count`, on this thread and on idle workers, and returns
 * when all are done. No part may act for an agent. False, and nothing done, if no other worker
 * can be had. */
typedef void shared_work(void *context, uint32_t part);
bool agent_share_out(agent *self, uint32_t count, shared_work *work, void *context);
/* Ends the run after this round. */
void agent_stop_run(agent *self);

/* Counts an event, and tells whether anyone wants it described by agent_emit. */
static inline bool agent_count(agent *self, event_kind kind) {
    event_tally *tally = (event_tally *)self->pool;
    tally->counts[kind]++;
    return tally->wanted & EVENT_BIT(kind);
}

/* The two halves of that, for one who can take a short cut if nobody listens. */
static inline bool agent_is_heard(const agent *self, event_kind kind) {
    return ((const event_tally *)self->pool)->wanted & EVENT_BIT(kind);
}

static inline void agent_count_many(agent *self, event_kind kind, uint32_t count) {
    ((event_tally *)self->pool)->counts[kind] += count;
}

/* Copies the strings; `what` and `why` may be NULL. Listeners get it after this round. */
void agent_emit(agent *self, const event *happened);

#endif
