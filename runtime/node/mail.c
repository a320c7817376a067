#include <string.h>

#include "runtime/base/prefetch.h"
#include "runtime/node/state.h"

static const struct {
    term header;
    char text[16];
} unknown_agent = {
    {.type = TERM_SYMBOL, .size = sizeof unknown_agent, .length = sizeof "unknown-agent" - 1},
    "unknown-agent",
};

static const char *describe(const acl_message *message, text *out) {
    text_cut(out, 0);
    text_format(out, "%s %s", acl_performative_name(message->performative), message->receiver_name);
    if (message->content) {
        text_add(out, " ");
        term_write(message->content, out);
    }
    return text_string(out);
}

static const term *copy_term(round_memory *memory, const term *value) {
    return value ? memcpy(round_memory_take(memory, value->size), value, value->size) : NULL;
}

/* An id, if one is given, decides: a newcomer that has taken the name is another agent. */
static OUT_OF_LINE void address_by_name(acl_message *message, const roster *all,
                                        round_memory *memory) {
    const char *name = message->receiver_name;
    const agent *found =
        name && !message->receiver.generation ? map_find_named(&all->by_name, name) : NULL;
    message->receiver_name = found ? found->name : round_memory_string(memory, name);
    if (found)
        message->receiver = found->id;
}

static inline acl_message *post(agent *self, const acl_message *message) {
    agent_pool *pool = self->pool;
    round_memory *memory = &pool->runner->memory;
    const term *content = message->content;
    acl_message *copy = round_memory_take(memory, sizeof *copy + (content ? content->size : 0));
    const agent_slot *receiver = roster_slot(&self->node->roster, message->receiver);
    *copy = *message;
    copy->sender = self->id;
    copy->sender_name = self->name;
    copy->next = NULL;
    *pool->sent_end = copy;
    pool->sent_end = &copy->next;
    pool_touch(self->node, pool);
    if (receiver)
        copy->receiver_name = receiver->name;
    else
        address_by_name(copy, &self->node->roster, memory);
    if (copy->written)
        copy->written = copy_term(memory, copy->written);
    if (content)
        copy->content = memcpy(copy + 1, content, content->size);
    return copy;
}

static const acl_message *post_for_sender(agent *self, const acl_message *message) {
    acl_message *copy = post(self, message);
    copy->sender = message->sender;
    copy->sender_name = round_memory_string(&self->pool->runner->memory, message->sender_name);
    return copy;
}

static RARELY_CALLED void report_sent(agent *self, const acl_message *sent) {
    agent_emit(self, &(event){EVENT_MESSAGE, .what = describe(sent, &self->pool->runner->scratch)});
}

void agent_send(agent *self, const acl_message *message) {
    const acl_message *sent = post(self, message);
    if (agent_count(self, EVENT_MESSAGE))
        report_sent(self, sent);
}

void agent_forward(agent *self, const acl_message *message) {
    const acl_message *sent = post_for_sender(self, message);
    if (agent_count(self, EVENT_MESSAGE))
        report_sent(self, sent);
}

void agent_relay(agent *self, const acl_message *message) {
    if (message->sender_name)
        post_for_sender(self, message);
    else
        post(self, message);
}

void node_find_strangers_with(node *self, stranger_finder *find, void *context) {
    self->find_stranger = find;
    self->strangers = context;
}

static inline void put_in_mailbox(node *home, agent *receiver, acl_message *message) {
    message->next = NULL;
    if (receiver->pool->carry) {
        receiver->pool->carry(receiver, message);
        return;
    }
    if (receiver->first_mail) {
        receiver->last_mail->next = message;
        receiver->backlog++;
    } else {
        receiver->first_mail = message;
        receiver->backlog = 1;
        make_ready(home, receiver);
    }
    receiver->last_mail = message;
    receiver->backlog_round = home->rounds;
}

static agent *living(const node *home, agent_id id) {
    const agent_slot *slot = roster_slot(&home->roster, id);
    return slot && !slot->holder->ended ? slot->holder : NULL;
}

static RARELY_CALLED void return_to_sender(node *home, const acl_message *message) {
    agent *sender = living(home, message->sender);
    if (!sender || message->is_reply || message->performative == ACL_CANCEL ||
        message->ontology == ONTOLOGY_B2B)
        return;
    acl_message *failure = round_memory_take(&home->own.memory, sizeof *failure);
    *failure = acl_reply(message, ACL_FAILURE, &unknown_agent.header);
    failure->sender = message->receiver;
    failure->sender_name = round_memory_string(&home->own.memory, message->receiver_name);
    put_in_mailbox(home, sender, failure);
    if (agent_count(sender, EVENT_MESSAGE))
        emit_for(failure->sender_name, sender,
                 &(event){.kind = EVENT_MESSAGE, .what = describe(failure, &home->own.scratch)});
}

agent_id mail_find_receiver(node *home, const char *name) {
    agent_id found = node_find(home, name);
    if (found.generation || !home->find_stranger)
        return found;
    home->find_stranger(home->strangers, name);
    return node_find(home, name);
}

/* Returns the message after this one, if any. */
static const acl_message *prefetch_receiver(const node *home, const acl_message *message) {
    if (message->receiver.slot < home->roster.slots.count) {
        const agent *receiver = home->roster.slots.items[message->receiver.slot].holder;
        prefetch_bytes(receiver, offsetof(agent, alarm));
    }
    prefetch_line((const char *)message + 8 * CACHE_LINE); /* later ones lie after it */
    return message->next;
}

static void deliver_all(node *home, acl_message *next) {
    enum { FETCH_AHEAD = 12 };
    const acl_message *ahead = next;
    for (int lead = 0; ahead && lead < FETCH_AHEAD; lead++)
        ahead = ahead->next;
    while (next) {
        ahead = ahead ? prefetch_receiver(home, ahead) : NULL;
        acl_message *message = next;
        next = message->next;
        if (!message->receiver.generation)
            message->receiver = mail_find_receiver(home, message->receiver_name);
        agent *receiver = living(home, message->receiver);
        if (receiver)
            put_in_mailbox(home, receiver, message);
        else
            return_to_sender(home, message);
    }
}

void mail_deliver(node *home, agent_pool *from) {
    acl_message *first = from->first_sent;
    from->first_sent = NULL;
    from->sent_end = &from->first_sent;
    deliver_all(home, first);
}

void mail_deliver_some(node *home, agent_pool *from) {
    enum { MESSAGES_PER_SLICE = 256 };
    acl_message *first = from->first_sent, *last = first;
    for (int count = 1; last && count < MESSAGES_PER_SLICE; count++)
        last = last->next;
    if (!last || !last->next) {
        mail_deliver(home, from);
        return;
    }
    from->first_sent = last->next;
    last->next = NULL;
    deliver_all(home, first);
}

void mail_deliver_again(node *home, const acl_message *message) {
    round_memory *memory = &home->own.memory;
    acl_message *copy = round_memory_take(memory, sizeof *copy);
    *copy = *message;
    copy->sender_name = round_memory_string(memory, message->sender_name);
    copy->receiver_name = round_memory_string(memory, message->receiver_name);
    copy->content = copy_term(memory, message->content);
    copy->written = copy_term(memory, message->written);
    agent *receiver = living(home, message->receiver);
    if (receiver)
        put_in_mailbox(home, receiver, copy);
    else
        return_to_sender(home, copy);
}

void mail_return_unread(node *home, agent *leaver) {
    for (const acl_message *message = leaver->first_mail; message; message = message->next)
        return_to_sender(home, message);
    leaver->first_mail = NULL;
}

void agent_set_congested(agent *stand_in) {
    stand_in->backlog = BACKLOG_CONGESTED;
    stand_in->backlog_round = stand_in->node->rounds;
}

/* Relief may have come since the sender looked. */
static void join_those_awaiting_relief(void *argument) {
    agent *sender = argument;
    node *home = sender->node;
    if (home->relieved_in_round + 1 >= home->rounds)
        agent_continue(sender);
    else
        vec_push(&home->awaiting_relief, sender->id);
}

void agent_await_relief(agent *self) {
    agent_defer(self, join_those_awaiting_relief, self);
}

void node_relieve(node *self) {
    self->relieved_in_round = self->rounds;
    vec_each (id, &self->awaiting_relief)
        if (living(self, *id))
            agent_continue(living(self, *id));
    self->awaiting_relief.count = 0;
}

/* Nothing clears a backlog, which another thread may be reading: it goes out of date. */
uint32_t node_backlog(const node *self, agent_id id) {
    const agent_slot *slot = roster_slot(&self->roster, id);
    return slot && slot->holder->backlog_round == self->rounds ? slot->holder->backlog : 0;
}
