#include "runtime/acl.h"

const char *const acl_performative_names[ACL_PERFORMATIVE_COUNT] = {
    [ACL_ACCEPT_PROPOSAL] = "accept-proposal",
    [ACL_AGREE] = "agree",
    [ACL_CANCEL] = "cancel",
    [ACL_CFP] = "cfp",
    [ACL_CONFIRM] = "confirm",
    [ACL_DISCONFIRM] = "disconfirm",
    [ACL_FAILURE] = "failure",
    [ACL_INFORM] = "inform",
    [ACL_INFORM_IF] = "inform-if",
    [ACL_INFORM_REF] = "inform-ref",
    [ACL_NOT_UNDERSTOOD] = "not-understood",
    [ACL_PROPAGATE] = "propagate",
    [ACL_PROPOSE] = "propose",
    [ACL_PROXY] = "proxy",
    [ACL_QUERY_IF] = "query-if",
    [ACL_QUERY_REF] = "query-ref",
    [ACL_REFUSE] = "refuse",
    [ACL_REJECT_PROPOSAL] = "reject-proposal",
    [ACL_REQUEST] = "request",
    [ACL_REQUEST_WHEN] = "request-when",
    [ACL_REQUEST_WHENEVER] = "request-whenever",
    [ACL_SUBSCRIBE] = "subscribe",
};

const char *const acl_ontology_names[ONTOLOGY_COUNT] = {
    [ONTOLOGY_NONE] = "",         [ONTOLOGY_B2B] = "b2b",
    [ONTOLOGY_LINDA] = "linda",   [ONTOLOGY_MANAGEMENT] = "fipa-agent-management",
    [ONTOLOGY_GROUPS] = "groups",
};

const char *const acl_protocol_names[PROTOCOL_COUNT] = {
    [PROTOCOL_NONE] = "",
    [PROTOCOL_REQUEST] = "fipa-request",
    [PROTOCOL_REQUEST_WHEN] = "fipa-request-when",
    [PROTOCOL_QUERY] = "fipa-query",
    [PROTOCOL_SUBSCRIBE] = "fipa-subscribe",
    [PROTOCOL_PROPOSE] = "fipa-propose",
    [PROTOCOL_CONTRACT_NET] = "fipa-contract-net",
    [PROTOCOL_ITERATED_CONTRACT_NET] = "fipa-iterated-contract-net",
    [PROTOCOL_TAKE] = "wits-take",
};

const char *acl_protocol_name(acl_protocol protocol) {
    return acl_protocol_names[protocol];
}

const char *acl_performative_name(acl_performative performative) {
    return acl_performative_names[performative];
}

const char *acl_ontology_name(acl_ontology ontology) {
    return acl_ontology_names[ontology];
}

acl_message acl_reply(const acl_message *original, acl_performative performative,
                      const term *content) {
    return (acl_message){
        .performative = performative,
        .ontology = original->ontology,
        .receiver = original->sender,
        .receiver_name = original->sender_name,
        .conversation = original->conversation,
        .is_reply = !original->is_reply,
        .content = content,
        .protocol = original->protocol,
        .reply_with = original->reply_with,
    };
}
