#include "runtime/conversation.h"

#include <string.h>

#include "runtime/base/map.h"

#define IN(protocol) (1U << PROTOCOL_##protocol)
#define AT(stage) (1U << STAGE_##stage)
#define NETS (IN(CONTRACT_NET) | IN(ITERATED_CONTRACT_NET))
#define RESULTING (IN(REQUEST) | IN(REQUEST_WHEN) | IN(QUERY))
#define EVERY (~0U)
#define OPEN (AT(ASKED) | AT(AGREED) | AT(PROPOSED) | AT(AWARDED))

enum { INITIATOR, PARTICIPANT, MOST_MOVES = 4 };

typedef struct {
    unsigned protocols, stages;
    int speaker;
    conversation_stage next;
} move;

static const move moves[ACL_PERFORMATIVE_COUNT][MOST_MOVES] = {
    [ACL_REQUEST] = {{IN(REQUEST) | IN(TAKE), AT(NEW), INITIATOR, STAGE_ASKED}},
    [ACL_REQUEST_WHEN] = {{IN(REQUEST_WHEN), AT(NEW), INITIATOR, STAGE_ASKED}},
    [ACL_QUERY_IF] = {{IN(QUERY), AT(NEW), INITIATOR, STAGE_ASKED}},
    [ACL_QUERY_REF] = {{IN(QUERY), AT(NEW), INITIATOR, STAGE_ASKED}},
    [ACL_SUBSCRIBE] = {{IN(SUBSCRIBE), AT(NEW), INITIATOR, STAGE_ASKED}},
    [ACL_CFP] = {{NETS, AT(NEW), INITIATOR, STAGE_ASKED},
                 {IN(ITERATED_CONTRACT_NET), AT(PROPOSED), INITIATOR, STAGE_ASKED}},
    [ACL_PROPOSE] = {{NETS, AT(ASKED), PARTICIPANT, STAGE_PROPOSED},
                     {IN(TAKE), AT(ASKED) | AT(AGREED), PARTICIPANT, STAGE_PROPOSED},
                     {IN(PROPOSE), AT(NEW), INITIATOR, STAGE_ASKED}},
    [ACL_ACCEPT_PROPOSAL] = {{NETS, AT(PROPOSED), INITIATOR, STAGE_AWARDED},
                             {IN(TAKE), AT(PROPOSED), INITIATOR, STAGE_OVER},
                             {IN(PROPOSE), AT(ASKED), PARTICIPANT, STAGE_OVER}},
    [ACL_REJECT_PROPOSAL] = {{NETS | IN(TAKE), AT(PROPOSED), INITIATOR, STAGE_OVER},
                             {IN(PROPOSE), AT(ASKED), PARTICIPANT, STAGE_OVER}},
    [ACL_AGREE] = {{RESULTING | IN(SUBSCRIBE) | IN(TAKE), AT(ASKED), PARTICIPANT, STAGE_AGREED},
                   {NETS, AT(AWARDED), PARTICIPANT, STAGE_AGREED}},
    [ACL_INFORM] = {{RESULTING | IN(TAKE), AT(ASKED) | AT(AGREED), PARTICIPANT, STAGE_OVER},
                    {IN(SUBSCRIBE), AT(ASKED) | AT(AGREED), PARTICIPANT, STAGE_AGREED},
                    {NETS, AT(AWARDED) | AT(AGREED), PARTICIPANT, STAGE_OVER}},
    [ACL_REFUSE] = {{EVERY, AT(ASKED) | AT(AWARDED), PARTICIPANT, STAGE_OVER}},
    [ACL_PROXY] = {{EVERY, AT(ASKED), PARTICIPANT, STAGE_OVER}},
    [ACL_FAILURE] = {{EVERY, OPEN, PARTICIPANT, STAGE_OVER}},
    [ACL_NOT_UNDERSTOOD] = {{EVERY, OPEN, PARTICIPANT, STAGE_OVER}},
    [ACL_CANCEL] = {{EVERY, OPEN, INITIATOR, STAGE_OVER}},
};

conversation_stage conversation_next(acl_protocol protocol, conversation_stage stage,
                                     acl_performative performative, bool is_reply) {
    for (const move *each = moves[performative]; each->protocols; each++)
        if ((each->protocols >> protocol & 1) && (each->stages >> stage & 1) &&
            each->speaker == is_reply)
            return each->next;
    return STAGE_INVALID;
}

acl_protocol conversation_protocol(const acl_message *opening) {
    if (opening->protocol != PROTOCOL_NONE)
        return opening->protocol;
    for (acl_protocol each = PROTOCOL_REQUEST; each < PROTOCOL_COUNT; each++)
        if (conversation_next(each, STAGE_NEW, opening->performative, false) != STAGE_INVALID)
            return each;
    return PROTOCOL_NONE;
}

bool conversation_is_opened_by(const acl_message *message) {
    return conversation_next(conversation_protocol(message), STAGE_NEW, message->performative,
                             false) != STAGE_INVALID;
}

conversation conversation_of(const acl_message *message) {
    return (conversation){message->sender, message->conversation, message->reply_with,
                          message->protocol, message->ontology};
}

bool conversation_has(const conversation *open, const acl_message *message) {
    return open->conversation == message->conversation && open->reply_with == message->reply_with &&
           agent_id_equal(open->initiator, message->sender);
}

uint64_t conversation_hash(const conversation *open) {
    return hash_mix(hash_mix(0, open->conversation),
                    (uint64_t)open->initiator.slot << 32 | open->reply_with);
}

acl_message conversation_reply(const conversation *open, acl_performative performative,
                               const term *content) {
    return (acl_message){performative,
                         open->ontology,
                         .receiver = open->initiator,
                         .conversation = open->conversation,
                         .is_reply = true,
                         .content = content,
                         .protocol = open->protocol,
                         .reply_with = open->reply_with};
}

void conversation_answer(agent *self, const conversation *open, acl_performative performative,
                         const term *content) {
    acl_message reply = conversation_reply(open, performative, content);
    agent_send(self, &reply);
}

const term *conversation_reason(term_builder *out, const char *reason, const char *detail) {
    if (detail) {
        term_open(out, reason);
        term_add_text(out, TERM_STRING, detail, strlen(detail));
        term_close(out);
    } else {
        term_add_symbol(out, reason);
    }
    return term_built(out);
}

void conversation_decline(agent *self, const conversation *open, acl_performative performative,
                          const char *reason, const char *detail) {
    term_builder out = {0};
    conversation_answer(self, open, performative, conversation_reason(&out, reason, detail));
    term_builder_free(&out);
}

void conversation_not_understood(agent *self, const acl_message *message, const char *cause) {
    const term *malformed = message->written ? term_slot(message->written, "malformed") : NULL;
    conversation open = conversation_of(message);
    if (!message->is_reply && message->performative != ACL_NOT_UNDERSTOOD)
        conversation_decline(self, &open, ACL_NOT_UNDERSTOOD, "not-understood",
                             malformed ? term_text(malformed) : cause);
}
