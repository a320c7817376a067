/* errands.h: the conversations that an NPC has begun. Each follows its protocol's table, so a
 * handler hears only what may be said. */
#ifndef WITS_AGENTS_BRAIN_TALK_ERRANDS_H
#define WITS_AGENTS_BRAIN_TALK_ERRANDS_H

#include "agents/brain/mind/strands.h"
#include "runtime/conversation.h"
#include "runtime/services.h"

typedef struct errand errand;

typedef struct {
    agent_id id;
    datum name; /* held; unbound for a body or a service */
    conversation_stage stage;
    bool is_group; /* it has named others in its place */
    datum value;   /* held; the handler's own */
} party;

typedef struct {
    acl_protocol protocol;
    acl_ontology ontology;
    bool is_patient; /* it has no time limit on first answers */
    bool restarts; /* when its plan is suspended it is called off, and its step later runs again */
    bool follows_groups; /* a group stays a party, and its handler deals with each `proxy` */
    /* The party's stage has already moved on. Any handler may close the errand. */
    void (*hear)(mind *self, errand *open, party *speaker, const acl_message *reply);
    /* The rest may be NULL. Without this one, the step fails with `timeout`. */
    void (*time_up)(mind *self, errand *open);
    /* After errand_wake, when the plan really goes on. It must end or detach the errand. */
    void (*resume)(mind *self, errand *open);
    void (*release)(mind *self, errand *closing);
} errand_type;

/* X(type, its name in a save). Every type must be listed. */
#define ERRAND_TABLE(X)                    \
    X(action_errand, "action")             \
    X(request_errand, "request")           \
    X(request_when_errand, "request-when") \
    X(proposal_errand, "proposal")         \
    X(auction_errand, "auction")           \
    X(question_errand, "question")         \
    X(subscription_errand, "subscription") \
    X(raw_errand, "raw")                   \
    X(directory_errand, "directory")       \
    X(reading_errand, "reading")           \
    X(taking_errand, "taking")

#define ERRAND_DECLARATION(type, name) extern const errand_type type;
ERRAND_TABLE(ERRAND_DECLARATION)
#undef ERRAND_DECLARATION

struct errand {
    const errand_type *type;
    uint64_t conversation;
    acl_protocol protocol; /* these two are its type's, unless they are set before asking */
    acl_ontology ontology;
    term *written;  /* as in a message; freed with the errand */
    strand *strand; /* that waits for it, if any */
    frame *frame;   /* whose plan it ends with, if any */
    list_link in_mind, in_frame;
    party *parties;
    uint32_t party_count, party_capacity;
    uint32_t unanswered, unfinished; /* parties that owe a first answer; that are not over */
    timer limit;
    double patience; /* seconds for first answers; set it before asking */
    acl_performative act;
    term *question; /* what NPCs were asked, for those that a group names in its place */
    term *kept;     /* the handler's own; freed with the errand */
    const void *data;
    uint32_t count; /* the handler's own */
    datum *values;  /* the handler's own; released and freed with the errand */
    uint32_t value_count;
    uint32_t bytes_at_service; /* which keeps the request until it can answer */
    struct filing *filings;    /* of its parties */
    party only;
};

/* `waiting` may be NULL, for one that lasts until it is closed or the NPC ends. */
errand *errand_open(mind *self, const errand_type *type, strand *waiting);
/* Evaluates that many arguments into its values. */
void errand_keep_values(mind *self, errand *open, const expr *first, uint32_t count);
/* Each adds parties and sends them the opening message. `names` is one name or a multifield. */
void errand_ask(mind *self, errand *open, datum names, acl_performative act, const term *content);
void errand_ask_service(mind *self, errand *open, service asked, acl_performative act,
                        const term *content);
void errand_ask_body(mind *self, errand *open, const term *action, int32_t layer);
/* Sends the opening message to one more, in a party that is new or over. */
void errand_ask_in_place(mind *self, errand *open, party *place, datum name);
/* A later message to one party, which moves its stage on. */
void errand_say(mind *self, errand *open, party *listener, acl_performative act,
                const term *content);

/* Each closes it, calling off every party that is not over. The first two also end the step. */
void errand_succeed(mind *self, errand *open, datum value);
void errand_fail(mind *self, errand *open, datum reason);
void errand_close(mind *self, errand *open);
/* Fails with the reason that a refusal, failure or not-understood gives. False for any other reply.
 */
bool errand_fails_on(mind *self, errand *open, const acl_message *reply);
/* The same if the engine has halted. */
bool errand_fails_on_halt(mind *self, errand *open);
bool reply_declines(const acl_message *reply);
datum reply_reason(mind *self, const acl_message *reply);
/* Lets the strand run, but leaves the errand open, to be called off if the plan ends first. */
void errand_wake(mind *self, errand *open);
/* Ends the step with that value and leaves the errand open: until the plan ends, or, if not
 * `ends_with_plan`, until the NPC does. */
void errand_detach(mind *self, errand *open, datum value, bool ends_with_plan);

/* For one that is restored: these send nothing and set no timer. */
party *errand_add_party(errand *open);
void errand_set_stage(errand *open, party *one, conversation_stage next);
void errand_run_out_of_time(mind *self, timer *due);

/* NULL if it is closed. */
errand *errands_find(mind *self, uint64_t conversation_number);
void errands_take_reply(mind *self, const acl_message *reply);
/* Before and after the ids of a lost node's agents go stale. The first needs no turn. */
void errands_fix_ids(mind *self);
void errands_fail_lost(mind *self);
void errands_close_all(mind *self);

#endif
