/* state.h: what the files that serve outsiders share. */
#ifndef WITS_RUNTIME_OUTSIDERS_STATE_H
#define WITS_RUNTIME_OUTSIDERS_STATE_H

#include "runtime/base/list.h"
#include "runtime/base/map.h"
#include "runtime/conversation.h"
#include "runtime/link/login.h"
#include "runtime/outsiders.h"
#include "runtime/outsiders/letter.h"
#include "runtime/written.h"

/* An account through which outsiders are reached: the node's, or an NPC's own. */
typedef struct {
    const char *npc; /* NULL for the node's */
    outsiders *owner;
    text account;
    login *login; /* NULL for the node's */
    bool holds_node;
    text outbox; /* whole stanzas, which wait here while it is not logged in */
} gate;

typedef struct {
    gate *through;
    letter_form form;
} route;

/* What is kept of a first message, for those that follow it. */
typedef struct {
    list_link in_age, in_alike;
    uint32_t number;   /* tells its node too; in one of the outsider's, it is the reply_with */
    bool is_theirs;    /* the outsider began it */
    bool is_open;      /* else it is only remembered for a while, in case more comes */
    conversation talk; /* as the platform knows it */
    conversation_stage stage;
    route route;
    agent_id doubted; /* the party, as it was before a node was lost */
    /* The first message's parameters, and: `party`, the agent of the platform; `address`, of the
     * outsider; `thread`; and `key`, by which the outsider refers to it. */
    term *labels;
    term *question; /* may be NULL */
} exchange;

typedef struct {
    agent agent;      /* first, for its name */
    outsiders *owner; /* NULL once it is let go */
    list_link in_age;
    list open, remembered;
    uint32_t asked_count, remembered_count; /* asked: the open ones that are theirs */
    size_t asked_bytes, remembered_bytes;
    map by_number, by_talk, by_key;
    route route;  /* of its last message */
    text address; /* likewise, with the resource */
    unsigned services_used;
    bool is_pinged, answers_pings; /* at that address */
} outsider;

struct outsiders {
    outsiders_def def;
    agent_pool *pool;
    list by_age; /* least recently active first */
    map by_name;
    VEC(gate *) gates; /* the node's first */
    uint32_t logging_in;
    uint32_t serial;
    char run[20]; /* sets this process's conversation ids apart from its forerunner's */
    uv_timer_t watch;
    /* What has been said before outsiders_begin. */
    VEC(acl_message) early;
    arena early_store;
    size_t early_bytes;
    bool has_begun, has_mail, expects_losses, is_closing, has_ignored_one;
};

/* exchanges.c */
/* Takes over `draft`'s fields, and copies the terms. It is open if `talk` has a conversation. */
exchange *exchange_begin(outsider *who, const exchange *draft, const term *labels,
                         const term *question);
uint32_t exchange_next_number(outsiders *self);
/* Whether the outsider may have one more conversation of about that size open. */
bool exchange_has_room(const outsider *who, size_t bytes);
const char *exchange_label(const exchange *talked, const char *name);
/* Notes a message. The exchange may be freed. */
void exchange_advance(outsider *who, exchange *talked, acl_performative act, bool is_reply);
void exchange_free(outsider *who, exchange *talked);
exchange *exchange_numbered(const outsider *who, uint32_t number);
/* The one, begun by the platform, that its message belongs to. */
exchange *exchange_continued_by(const outsider *who, const acl_message *message);
/* The one that the outsider can go on with by that act. `party` may be NULL. */
exchange *exchange_keyed(const outsider *who, slice key, const char *party, acl_performative act);
/* Sends to the other party within the platform. */
void exchange_say(outsider *who, exchange *talked, acl_message message);
/* Ends it for that party: by a failure with that reason, or by a cancel. */
void exchange_abandon(outsider *who, exchange *talked, const char *reason);

/* inbound.c */
void inbound_hear(gate *through, const stanza *element);

/* outbound.c */
void outbound_carry(agent *stand_in, const acl_message *message);
/* Answers the outsider itself. `talked` need not be filed. `detail` may be NULL. */
void outbound_decline(outsider *who, const exchange *talked, acl_performative act,
                      const char *reason, const char *detail);

/* gates.c */
void gate_add(outsiders *self, const char *npc, const char *user);
/* Starts on the NPCs' accounts that are still to log in. */
void gates_log_in(outsiders *self);
/* The agent's own, or NULL. */
gate *gate_of(const outsiders *self, const char *name);
/* NULL, or why the stanza cannot be sent. */
const char *gate_post(gate *through, const text *xml);
void gates_close(outsiders *self);

/* outsiders.c */
/* Finds or adds it, as the most recently active. NULL if the name is no bare address. */
outsider *outsider_named(outsiders *self, const char *name);
/* False if too much already waits for the platform to begin. */
bool outsider_may_send(const outsider *who);
void outsider_send(outsider *who, const acl_message *message);
void outsider_ping(outsider *who);
/* Ends its conversations, and withdraws what it has with the services. */
void outsider_dismiss(outsider *who);

#endif
