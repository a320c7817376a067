/* conversation.h: the interaction protocols, as one table of what may be said when. A conversation
 * with several parties has a stage for each. */
#ifndef WITS_RUNTIME_CONVERSATION_H
#define WITS_RUNTIME_CONVERSATION_H

#include "runtime/agent.h"

/* How long a party has for its first answer, and for starting on what it has agreed to. */
#define CONVERSATION_PATIENCE_SECONDS 30.0

/* Why a conversation fails when the other side's node or engine is lost. */
#define REASON_DISCONNECTED "disconnected"

typedef enum {
    STAGE_INVALID, /* the protocol does not allow that message there */
    STAGE_NEW,
    STAGE_ASKED,    /* the participant owes its first answer */
    STAGE_AGREED,   /* it owes a result, or, in a subscription, news */
    STAGE_PROPOSED, /* the initiator owes a decision */
    STAGE_AWARDED,  /* the participant's proposal was accepted, and it owes an answer */
    STAGE_OVER,
} conversation_stage;

/* The stage after a message, which `is_reply` if the participant sent it. A `proxy` reply, whose
 * content is a list of names, ends that party's part and asks that those be addressed instead. */
conversation_stage conversation_next(acl_protocol protocol, conversation_stage stage,
                                     acl_performative performative, bool is_reply);
/* The protocol that a message opens: its own if it names one, else the usual one for its act. */
acl_protocol conversation_protocol(const acl_message *opening);
/* Whether that protocol begins with the message's act. */
bool conversation_is_opened_by(const acl_message *message);

/* What a participant keeps of a message in order to answer it later. */
typedef struct {
    agent_id initiator;
    uint64_t conversation; /* 0: no answer is awaited, though a refusal is still sent */
    uint32_t reply_with;
    acl_protocol protocol;
    acl_ontology ontology;
} conversation;

conversation conversation_of(const acl_message *message);
/* Whether a later message of the initiator's, such as a cancel, belongs to it. */
bool conversation_has(const conversation *open, const acl_message *message);
uint64_t conversation_hash(const conversation *open);
/* `content` may be NULL. The first gives the message, and the second sends it. */
acl_message conversation_reply(const conversation *open, acl_performative performative,
                               const term *content);
void conversation_answer(agent *self, const conversation *open, acl_performative performative,
                         const term *content);
/* A symbol, or with a `detail` the term (reason "detail"). The second answers with it. */
const term *conversation_reason(term_builder *out, const char *reason, const char *detail);
void conversation_decline(agent *self, const conversation *open, acl_performative performative,
                          const char *reason, const char *detail);
/* Answers `not-understood`, with the cause if the message was malformed. It never answers a reply
 * or a not-understood, so two agents cannot keep each other busy. */
void conversation_not_understood(agent *self, const acl_message *message, const char *cause);

#endif
