/* acl.h: a FIPA-ACL message as it travels within a node. */
#ifndef WITS_RUNTIME_ACL_H
#define WITS_RUNTIME_ACL_H

#include <stdbool.h>
#include <stdint.h>

#include "runtime/base/map.h"
#include "runtime/game_time.h"
#include "runtime/term.h"

/* Names an agent of this node. All zeroes is nobody; a stale id is safe to use. */
typedef struct {
    uint32_t slot, generation;
} agent_id;

static inline bool agent_id_equal(agent_id left, agent_id right) {
    return left.slot == right.slot && left.generation == right.generation;
}

static inline uint64_t agent_id_hash(agent_id id) {
    return hash_mix(0, (uint64_t)id.generation << 32 | id.slot);
}

typedef enum {
    ACL_ACCEPT_PROPOSAL,
    ACL_AGREE,
    ACL_CANCEL,
    ACL_CFP,
    ACL_CONFIRM,
    ACL_DISCONFIRM,
    ACL_FAILURE,
    ACL_INFORM,
    ACL_INFORM_IF,
    ACL_INFORM_REF,
    ACL_NOT_UNDERSTOOD,
    ACL_PROPAGATE,
    ACL_PROPOSE,
    ACL_PROXY,
    ACL_QUERY_IF,
    ACL_QUERY_REF,
    ACL_REFUSE,
    ACL_REJECT_PROPOSAL,
    ACL_REQUEST,
    ACL_REQUEST_WHEN,
    ACL_REQUEST_WHENEVER,
    ACL_SUBSCRIBE,
    ACL_PERFORMATIVE_COUNT
} acl_performative;

/* The vocabularies that the agents themselves know. Authors' beliefs and goals need none. */
typedef enum {
    ONTOLOGY_NONE,
    ONTOLOGY_B2B,
    ONTOLOGY_LINDA,
    ONTOLOGY_MANAGEMENT,
    ONTOLOGY_GROUPS,
    ONTOLOGY_COUNT
} acl_ontology;

typedef enum {
    PROTOCOL_NONE,
    PROTOCOL_REQUEST,
    PROTOCOL_REQUEST_WHEN,
    PROTOCOL_QUERY,
    PROTOCOL_SUBSCRIBE,
    PROTOCOL_PROPOSE,
    PROTOCOL_CONTRACT_NET,
    PROTOCOL_ITERATED_CONTRACT_NET,
    PROTOCOL_TAKE, /* Wits's own: what is proposed is the asker's only once it accepts */
    PROTOCOL_COUNT
} acl_protocol;

extern const char *const acl_performative_names[ACL_PERFORMATIVE_COUNT];
extern const char *const acl_ontology_names[ONTOLOGY_COUNT];
extern const char *const acl_protocol_names[PROTOCOL_COUNT];

const char *acl_performative_name(acl_performative performative);
/* "" for ONTOLOGY_NONE. */
const char *acl_ontology_name(acl_ontology ontology);
const char *acl_protocol_name(acl_protocol protocol);

typedef struct acl_message {
    acl_performative performative;
    acl_ontology ontology;
    agent_id sender, receiver;
    /* A message to send needs only one of `receiver` and `receiver_name`. In one that has
     * arrived, both ids and both names are set. */
    const char *sender_name, *receiver_name;
    uint64_t conversation; /* numbered by the agent that began it; 0: none */
    bool is_reply;         /* it goes to the agent that began the conversation */
    int32_t layer;         /* the urgency of a request */
    const term *content;   /* may be NULL */
    acl_protocol protocol;
    uint32_t reply_with; /* tells the parties of one conversation apart; a reply repeats it */
    game_time reply_by;  /* 0: none */
    /* Only in a message that was written as text: a frame of the parameters as they were given,
     * each a string, such as :language, :conversation-id and :content. With :malformed, which
     * gives the cause, or in a language that Wits does not read, `content` is NULL. */
    const term *written;
    uint64_t stamp;  /* of a subscription's news: the same on every relay of it */
    uint32_t relays; /* how many have passed that news on */
    struct acl_message *next;
} acl_message;

/* An answer to `original`, addressed and in its conversation, for agent_send. An answer to a reply
 * goes away from the agent that began the conversation, so its is_reply is false. */
acl_message acl_reply(const acl_message *original, acl_performative performative,
                      const term *content);

#endif
