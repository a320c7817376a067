/* Ties an outsider's conversation ids to the platform's numbers, in bounded memory. */
#include "runtime/base/lists.h"
#include "runtime/outsiders/state.h"

enum { MOST_ASKED = 1000, MOST_REMEMBERED = 1000, MOST_BYTES = 1 << 20 };

static size_t size_of(const exchange *talked) {
    return talked->labels->size + (talked->question ? talked->question->size : 0);
}

const char *exchange_label(const exchange *talked, const char *name) {
    return written_parameter(talked->labels, name);
}

static uint64_t hash_of_key(const exchange *talked) {
    const char *key = exchange_label(talked, "key");
    return hash_bytes(key, strlen(key));
}

/* No later message can belong to an outsider's tell. */
static bool is_keyed(const exchange *talked) {
    return !talked->is_theirs || talked->talk.conversation;
}

static bool is_filed_by_talk(const exchange *talked) {
    return !talked->is_theirs && talked->talk.conversation;
}

static void leave_list(outsider *who, exchange *talked) {
    list_remove(talked->is_open ? &who->open : &who->remembered, &talked->in_age);
    if (!talked->is_open) {
        who->remembered_count--;
        who->remembered_bytes -= size_of(talked);
    } else if (talked->is_theirs) {
        who->asked_count--;
        who->asked_bytes -= size_of(talked);
    }
}

static void join_list(outsider *who, exchange *talked, bool is_open) {
    while (!is_open && who->remembered.first &&
           (who->remembered_count >= MOST_REMEMBERED || who->remembered_bytes > MOST_BYTES))
        exchange_free(who, list_item(who->remembered.first, exchange, in_age));
    talked->is_open = is_open;
    list_append(is_open ? &who->open : &who->remembered, &talked->in_age);
    if (!is_open) {
        who->remembered_count++;
        who->remembered_bytes += size_of(talked);
    } else if (talked->is_theirs) {
        who->asked_count++;
        who->asked_bytes += size_of(talked);
    }
}

uint32_t exchange_next_number(outsiders *self) {
    self->serial = self->serial % (UINT32_MAX / self->def.node_count - 1) + 1;
    return self->serial * self->def.node_count + self->def.node_index;
}

bool exchange_has_room(const outsider *who, size_t bytes) {
    return who->asked_count < MOST_ASKED && who->asked_bytes + bytes <= MOST_BYTES;
}

exchange *exchange_begin(outsider *who, const exchange *draft, const term *labels,
                         const term *question) {
    exchange *talked = memory_new(exchange);
    *talked = *draft;
    talked->stage = STAGE_ASKED;
    talked->labels = term_copy(labels);
    talked->question = question ? term_copy(question) : NULL;
    join_list(who, talked, talked->talk.conversation != 0);
    map_add(&who->by_number, hash_mix(0, talked->number), talked);
    if (is_filed_by_talk(talked))
        map_add(&who->by_talk, conversation_hash(&talked->talk), talked);
    if (is_keyed(talked))
        lists_add(&who->by_key, hash_of_key(talked), &talked->in_alike);
    return talked;
}

void exchange_free(outsider *who, exchange *talked) {
    leave_list(who, talked);
    map_remove(&who->by_number, hash_mix(0, talked->number), talked);
    if (is_filed_by_talk(talked))
        map_remove(&who->by_talk, conversation_hash(&talked->talk), talked);
    if (is_keyed(talked))
        lists_remove(&who->by_key, hash_of_key(talked), &talked->in_alike);
    free(talked->labels);
    free(talked->question);
    free(talked);
}

/* A bidder keeps nothing, so a bid that is never answered must not count as open for ever. What its
 * initiator has ended may still get an answer that was on its way. */
void exchange_advance(outsider *who, exchange *talked, acl_performative act, bool is_reply) {
    conversation_stage next =
        conversation_next(talked->talk.protocol, talked->stage, act, is_reply);
    if (next == STAGE_INVALID || !talked->talk.conversation)
        return;
    if (next == STAGE_OVER && is_reply) {
        exchange_free(who, talked);
        return;
    }
    bool is_bid =
        talked->is_theirs && next == STAGE_PROPOSED && talked->talk.protocol != PROTOCOL_TAKE;
    bool is_open = next != STAGE_OVER && !is_bid;
    talked->stage = next;
    if (is_open != talked->is_open) {
        leave_list(who, talked);
        join_list(who, talked, is_open);
    }
}

exchange *exchange_numbered(const outsider *who, uint32_t number) {
    exchange *talked;
    map_each_match (talked, &who->by_number, hash_mix(0, number))
        if (talked->number == number)
            break;
    return talked;
}

exchange *exchange_continued_by(const outsider *who, const acl_message *message) {
    conversation wanted = conversation_of(message);
    exchange *talked;
    map_each_match (talked, &who->by_talk, conversation_hash(&wanted))
        if (talked->is_open && conversation_has(&talked->talk, message))
            break;
    return talked;
}

static bool may_go_on(const exchange *talked, const char *party, acl_performative act) {
    if (!talked->is_theirs) {
        conversation_stage stage = talked->is_open ? talked->stage : STAGE_ASKED;
        return conversation_next(talked->talk.protocol, stage, act, true) != STAGE_INVALID;
    }
    return (!party || strcmp(party, exchange_label(talked, "party")) == 0) &&
           conversation_next(talked->talk.protocol, talked->stage, act, false) != STAGE_INVALID;
}

exchange *exchange_keyed(const outsider *who, slice key, const char *party, acl_performative act) {
    exchange *closed = NULL;
    list_each (talked, lists_find(&who->by_key, hash_bytes(key.chars, key.length)), exchange,
               in_alike) {
        if (!slice_equal(key, slice_of(exchange_label(talked, "key"))) ||
            !may_go_on(talked, party, act))
            continue;
        if (talked->is_open)
            return talked;
        closed = talked;
    }
    return closed;
}

void exchange_say(outsider *who, exchange *talked, acl_message message) {
    message.is_reply = !talked->is_theirs;
    message.ontology = talked->talk.ontology;
    message.protocol = talked->talk.protocol;
    message.conversation = talked->talk.conversation;
    message.reply_with = talked->talk.reply_with;
    message.receiver = talked->talk.initiator;
    message.receiver_name = exchange_label(talked, "party");
    outsider_send(who, &message);
    exchange_advance(who, talked, message.performative, message.is_reply);
}

void exchange_abandon(outsider *who, exchange *talked, const char *reason) {
    term_builder why = {0};
    term_add_symbol(&why, reason);
    if (!talked->is_theirs)
        exchange_say(who, talked, (acl_message){ACL_FAILURE, .content = term_built(&why)});
    else if (talked->is_open)
        exchange_say(who, talked, (acl_message){.performative = ACL_CANCEL});
    term_builder_free(&why);
}
