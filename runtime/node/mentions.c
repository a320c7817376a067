/* How records speak of agents, and of the messages between them. */
#include <string.h>

#include "runtime/node/state.h"
#include "runtime/node_saving.h"

/* No agent has a slot this high. */
#define NO_SUCH_SLOT ((uint64_t)1 << 63)

static agent_id stale_id(uint64_t mark) {
    return (agent_id){(uint32_t)((mark | NO_SUCH_SLOT) >> 32), (uint32_t)mark | 1};
}

/* A number that tells an ended agent from others, those that ended before an earlier save too. */
static uint64_t mark_of_ended(const node *home, agent_id who) {
    uint64_t both = (uint64_t)who.slot << 32 | who.generation;
    if (both & NO_SUCH_SLOT)
        return both;
    game_time saved_at = home->changes.are_noted ? home->changes.since : node_now(home);
    return hash_mix(hash_mix(0, both), (uint64_t)saved_at) | NO_SUCH_SLOT | 1;
}

void record_put_agent(record_writer *out, const char *key, agent_id who) {
    const agent_slot *slot = roster_slot(&out->home->roster, who);
    if (slot && out->is_kept_up && out->subject.generation)
        vec_push(&out->mentions, (mention){who, out->subject});
    if (slot) {
        record_put_text(out, key, slot->name);
    } else if (out->stays_home && who.generation) {
        record_open(out, key, "ended");
        record_put_integer(out, "slot", who.slot);
        record_put_integer(out, "generation", who.generation);
        record_close(out);
    } else {
        record_put_bits(out, key, who.generation ? mark_of_ended(out->home, who) : 0);
    }
}

agent_id record_agent(record_reader *in, const term *from, const char *key) {
    const term *value = record_optional_term(from, key);
    if (value && value->type == TERM_SYMBOL) {
        agent_id found = mail_find_receiver(in->home, term_text(value));
        bool is_lost = (in->has_lost_strangers && !node_is_resident(in->home, found)) ||
                       (in->has_lost_outsiders && strchr(term_text(value), '@'));
        return found.generation && !is_lost ? found : stale_id(term_hash(value));
    }
    if (term_is(value, "ended"))
        return (agent_id){record_count(in, value, "slot"), record_count(in, value, "generation")};
    uint64_t mark = record_bits(in, from, key);
    return mark ? stale_id(mark) : (agent_id){0};
}

static void put_context(record_writer *out, const conversation *open) {
    record_put_bits(out, "conversation", open->conversation);
    record_put_integer(out, "reply-with", open->reply_with);
    if (open->protocol)
        record_put_text(out, "protocol", acl_protocol_name(open->protocol));
    if (open->ontology)
        record_put_text(out, "ontology", acl_ontology_name(open->ontology));
}

static conversation read_context(record_reader *in, const term *from) {
    conversation open = {.conversation = record_bits(in, from, "conversation"),
                         .reply_with = record_count(in, from, "reply-with")};
    if (record_optional_term(from, "protocol"))
        open.protocol = record_choice(in, from, "protocol", acl_protocol_names, PROTOCOL_COUNT);
    if (record_optional_term(from, "ontology"))
        open.ontology = record_choice(in, from, "ontology", acl_ontology_names, ONTOLOGY_COUNT);
    return open;
}

void record_put_conversation(record_writer *out, const char *key, const conversation *open) {
    record_open(out, key, "conversation");
    record_put_agent(out, "initiator", open->initiator);
    put_context(out, open);
    record_close(out);
}

conversation record_conversation(record_reader *in, const term *from, const char *key) {
    const term *frame = record_optional_term(from, key);
    conversation open = read_context(in, frame);
    open.initiator = record_agent(in, frame, "initiator");
    return open;
}

void record_put_message(record_writer *out, const char *key, const acl_message *message) {
    record_open(out, key, "message");
    record_put_text(out, "act", acl_performative_name(message->performative));
    record_put_agent(out, "sender", message->sender);
    record_put_text(out, "sender-name", message->sender_name);
    record_put_agent(out, "receiver", message->receiver);
    record_put_text(out, "receiver-name", message->receiver_name);
    conversation open = conversation_of(message);
    put_context(out, &open);
    record_put_flag(out, "is-reply", message->is_reply);
    record_put_integer(out, "layer", message->layer);
    record_put_integer(out, "reply-by", message->reply_by);
    record_put_bits(out, "stamp", message->stamp);
    record_put_integer(out, "relays", message->relays);
    record_put_term(out, "content", message->content);
    record_put_term(out, "written", message->written);
    record_close(out);
}

acl_message record_message(record_reader *in, const term *from, const char *key) {
    const term *frame = record_term(in, from, key);
    conversation open = read_context(in, frame);
    return (acl_message){
        .performative =
            record_choice(in, frame, "act", acl_performative_names, ACL_PERFORMATIVE_COUNT),
        .sender = record_agent(in, frame, "sender"),
        .sender_name = record_optional_text(in, frame, "sender-name"),
        .receiver = record_agent(in, frame, "receiver"),
        .receiver_name = record_optional_text(in, frame, "receiver-name"),
        .conversation = open.conversation,
        .reply_with = open.reply_with,
        .protocol = open.protocol,
        .ontology = open.ontology,
        .is_reply = record_flag(in, frame, "is-reply"),
        .layer = (int32_t)record_integer(in, frame, "layer", INT32_MIN, INT32_MAX),
        .reply_by = record_integer(in, frame, "reply-by", 0, GAME_NEVER),
        .stamp = record_bits(in, frame, "stamp"),
        .relays = record_count(in, frame, "relays"),
        .content = record_optional_term(frame, "content"),
        .written = record_optional_term(frame, "written"),
    };
}

acl_message record_arrived_message(record_reader *in, const term *from, const char *key) {
    acl_message message = record_message(in, from, key);
    message.sender_name = message.sender_name ? message.sender_name : "";
    message.receiver_name = message.receiver_name ? message.receiver_name : "";
    return message;
}
