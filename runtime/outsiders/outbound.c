/* What the platform says to an outsider. */
#include <inttypes.h>
#include <stdio.h>

#include "runtime/content.h"
#include "runtime/fipa/dates.h"
#include "runtime/outsiders/state.h"
#include "runtime/system.h"

static const char sl_name[] = "fipa-sl";

static slice label_of(const exchange *talked, const char *name) {
    return slice_of(exchange_label(talked, name));
}

static void label_letter(const exchange *talked, const acl_message *message, letter *out) {
    slice *labels = out->message.labels;
    for (fipa_label each = 0; each < FIPA_LABEL_COUNT; each++)
        labels[each] = label_of(talked, fipa_label_name(each));
    out->thread = label_of(talked, "thread");
    if (message->is_reply) {
        labels[FIPA_IN_REPLY_TO] = labels[FIPA_REPLY_WITH];
        labels[FIPA_REPLY_WITH] = labels[FIPA_ENCODING] = (slice){0};
        if (!labels[FIPA_CONVERSATION_ID].chars)
            labels[FIPA_CONVERSATION_ID] = out->thread;
        if (!out->thread.chars && out->form == LETTER_SPADE)
            out->thread = labels[FIPA_CONVERSATION_ID];
        if (content_language_named(labels[FIPA_LANGUAGE].chars) == LANGUAGE_OTHER)
            labels[FIPA_LANGUAGE] = slice_of(sl_name);
    }
}

/* The parameters that only send-acl gives. */
static void add_written(const term *written, arena *store, fipa_message *out) {
    slice reply_to = slice_of(written_parameter(written, "reply-to"));
    slice reply_by = slice_of(written_parameter(written, "reply-by"));
    if (reply_to.chars)
        (out->reply_to = arena_new(store, fipa_agent, 1))->name = reply_to;
    if (reply_by.chars)
        out->has_reply_by = fipa_read_date(reply_by, wall_clock_ms(), &out->reply_by);
    fipa_item **link = &out->user;
    term_each (slot, written) {
        slice name = slice_of(term_text(slot));
        if (name.length <= 2 || !slice_begins(name, "X-"))
            continue;
        *link = arena_new(store, fipa_item, 1);
        (*link)->key = slice_from(name, 2);
        (*link)->value = slice_of(term_text(term_children(slot)));
        link = &(*link)->next;
    }
}

/* NULL, or why it cannot be sent. Only a first message goes as it was written. */
static const char *post(outsider *who, const exchange *talked, const acl_message *message,
                        bool is_first) {
    arena store = {0};
    text content = {0}, xml = {0};
    gate *through = talked->route.through;
    fipa_item address = {.value =
                             slice_of(arena_format(&store, "xmpp:%s", through->account.chars))};
    fipa_agent sender = {label_of(talked, "party"), .addresses = &address};
    fipa_agent receiver = {.name = slice_of(who->agent.name)};
    letter sent = {talked->route.form,
                   .message = {message->performative, .sender = &sender, .receivers = &receiver}};
    label_letter(talked, message, &sent);
    if (message->reply_by && !message->is_reply) {
        sent.message.has_reply_by = true;
        sent.message.reply_by =
            wall_clock_ms() + (message->reply_by - node_now(who->agent.node)) / 1000;
    }
    if (is_first && message->written) {
        sent.message.content = slice_of(written_parameter(message->written, "content"));
        add_written(message->written, &store, &sent.message);
    } else {
        acl_message named = *message;
        named.sender_name = sender.name.chars;
        named.receiver_name = who->agent.name;
        named.protocol = talked->talk.protocol;
        content_write(content_language_named(sent.message.labels[FIPA_LANGUAGE].chars), &named,
                      talked->question, &content);
        sent.message.content = slice_of_text(&content);
    }
    letter_write(&sent, exchange_label(talked, "address"),
                 arena_format(&store, "%" PRIu32, talked->number), &xml);
    const char *fault = gate_post(through, &xml);
    text_free(&xml);
    text_free(&content);
    arena_free(&store);
    return fault;
}

void outbound_decline(outsider *who, const exchange *talked, acl_performative act,
                      const char *reason, const char *detail) {
    term_builder why = {0};
    const term *content = conversation_reason(&why, reason, detail);
    exchange terse = *talked;
    terse.question = NULL; /* it may be what was too large */
    post(who, &terse, &(acl_message){act, .is_reply = true, .content = content}, false);
    term_builder_free(&why);
}

/* Nobody is left to hear the subscription's news, or to accept what the space holds out. */
static void call_off(outsider *who, const acl_message *reply) {
    bool goes_on = reply->protocol == PROTOCOL_SUBSCRIBE
                       ? reply->performative == ACL_INFORM && reply->content
                       : reply->performative == ACL_PROPOSE || reply->performative == ACL_AGREE;
    acl_message cancel = acl_reply(reply, ACL_CANCEL, NULL);
    if (goes_on)
        agent_send(&who->agent, &cancel);
}

static void carry_reply(outsider *who, const acl_message *reply) {
    const outsiders_def *def = &who->owner->def;
    uint32_t written_to = reply->reply_with % def->node_count;
    if (reply->reply_with && written_to != def->node_index) {
        if (!def->pass_to(def->context, written_to, reply))
            call_off(who, reply);
        return;
    }
    exchange *talked = exchange_numbered(who, reply->reply_with);
    if (!talked || !talked->is_theirs || talked->talk.conversation != reply->conversation) {
        call_off(who, reply);
        return;
    }
    const char *fault = post(who, talked, reply, false);
    if (fault)
        outbound_decline(who, talked, ACL_FAILURE, fault, NULL);
    bool is_last = conversation_next(talked->talk.protocol, talked->stage, reply->performative,
                                     true) == STAGE_OVER;
    if (fault && !is_last)
        exchange_abandon(who, talked, fault);
    else
        exchange_advance(who, talked, reply->performative, true);
}

static void add_label(term_builder *out, const acl_message *message, fipa_label label,
                      const char *usual) {
    const char *name = fipa_label_name(label);
    const char *value = written_parameter(message->written, name);
    written_add(out, name, slice_of(value ? value : usual && *usual ? usual : NULL));
}

static exchange *begin_exchange(outsider *who, const acl_message *message) {
    outsiders *all = who->owner;
    gate *own = gate_of(all, message->sender_name);
    exchange draft = {.number = exchange_next_number(all), .talk = conversation_of(message)};
    draft.talk.protocol = conversation_protocol(message);
    draft.route = (route){own ? own : all->gates.items[0], who->route.form};
    char made_up[sizeof all->run + 12];
    (void)snprintf(made_up, sizeof made_up, "%s.%" PRIu32, all->run, draft.number);
    const char *id = written_parameter(message->written, "conversation-id");
    const char *tag = written_parameter(message->written, "reply-with");
    id = id ? id : tag ? tag : made_up;

    bool is_plain = !message->written;
    term_builder labels = {0};
    term_open(&labels, "labels");
    written_add(&labels, "party", slice_of(message->sender_name));
    written_add(&labels, "address", slice_of(who->agent.name));
    written_add(&labels, "key", slice_of(id));
    written_add(&labels, "thread", slice_of(id));
    const char *usual[FIPA_LABEL_COUNT] = {
        [FIPA_LANGUAGE] = is_plain ? sl_name : NULL,
        [FIPA_ONTOLOGY] = acl_ontology_name(message->ontology),
        [FIPA_PROTOCOL] = message->conversation ? acl_protocol_name(draft.talk.protocol) : NULL,
        [FIPA_CONVERSATION_ID] = id,
        [FIPA_REPLY_WITH] = message->conversation ? id : NULL,
    };
    for (fipa_label each = 0; each < FIPA_LABEL_COUNT; each++)
        add_label(&labels, message, each, usual[each]);
    term_close(&labels);
    exchange *talked = exchange_begin(who, &draft, term_built(&labels), message->content);
    term_builder_free(&labels);
    return talked;
}

void outbound_carry(agent *stand_in, const acl_message *message) {
    outsider *who = container_of(stand_in, outsider, agent);
    if (!who->owner)
        return;
    if (message->is_reply) {
        carry_reply(who, message);
        return;
    }
    exchange *talked = exchange_continued_by(who, message);
    bool is_first = !talked;
    if (is_first && message->performative == ACL_CANCEL && !message->written)
        return;
    if (is_first)
        talked = begin_exchange(who, message);
    else
        exchange_advance(who, talked, message->performative, false);
    const char *fault = post(who, talked, message, is_first);
    if (fault)
        exchange_abandon(who, talked, fault);
}
