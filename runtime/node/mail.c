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

static OUT_OF_LINE const term *copy_term(round_memory *memory, const term *value) {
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

acl_message *agent_make_room(agent *self, const term *content) {
    return round_memory_take(&self->pool->runner->memory,
                             sizeof(acl_message) + (content ? content->size : 0));
}

static inline void post(agent *self, acl_message *message) {
    agent_pool *pool = self->pool;
    const agent_slot *receiver = roster_slot(&self->node->roster, message->receiver);
    const term *content = message->content;
    message->sender = self->id;
    message->sender_name = self->name;
    message->next = NULL;
    *pool->sent_end = message;
    pool->sent_end = &message->next;
    pool_touch(self->node, pool);
    if (receiver)
        message->receiver_name = receiver->name;
    else
        address_by_name(message, &self->node->roster, &pool->runner->memory);
    if (message->written)
        message->written = copy_term(&pool->runner->memory, message->written);
    if (content)
        message->content = memcpy(message + 1, content, content->size);
}

static acl_message *pass_on(agent *self, const acl_message *message, bool keeps_sender) {
    acl_message *copy = agent_make_room(self, message->content);
    *copy = *message;
    post(self, copy);
    if (keeps_sender) {
        copy->sender = message->sender;
        copy->sender_name = round_memory_string(&self->pool->runner->memory, message->sender_name);
    }
    return copy;
}

static RARELY_CALLED void report_sent(agent *self, const acl_message *sent) {
    agent_emit(self, &(event){EVENT_MESSAGE, .what = describe(sent, &self->pool->runner->scratch)});
}

void agent_post(agent *self, acl_message *message) {
    post(self, message);
    if (agent_count(self, EVENT_MESSAGE))
        report_sent(self, message);
}

void agent_forward(agent *self, const acl_message *message) {
    const acl_message *sent = pass_on(self, message, true);
    if (agent_count(self, EVENT_MESSAGE))
        report_sent(self, sent);
}

void agent_forward_sharing(agent *self, const acl_message *message, const term **shared) {
    acl_message bare = *message;
    bare.content = *shared ? NULL : message->content;
    acl_message *sent = pass_on(self, &bare, true);
    *shared = sent->content = *shared ? *shared : sent->content;
    if (agent_count(self, EVENT_MESSAGE))
        report_sent(self, sent);
}

void agent_relay(agent *self, const acl_message *message) {
    pass_on(self, message, message->sender_name != NULL);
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
    if (message->receiver.slot < home->roster.slots.count)
        prefetch_bytes(home->roster.slots.items[message->receiver.slot].holder,
                       offsetof(agent, alarm));
    prefetch_line((const char *)message + 8 * CACHE_LINE); /* later ones lie after it */
    return message->next;
}

void detour_set(agent *keeper, mail_diverter *divert) {
    keeper->node->detour_keeper = keeper;
    keeper->node->detour_pool = keeper->pool;
    keeper->node->divert = divert;
}

void detour_open(agent *keeper, bool is_open) {
    keeper->node->is_detour_open = is_open;
}

static inline bool is_diverted(node *home, const agent_pool *from, agent *receiver,
                               const acl_message *message) {
    bool is_offered =
        receiver->pool == home->detour_pool || (home->is_detour_open && from != home->detour_pool);
    return __builtin_expect(is_offered, false) &&
           home->divert(home->detour_keeper, from, receiver, message);
}

static void deliver_all(node *home, const agent_pool *from, acl_message *next) {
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
        if (!receiver)
            return_to_sender(home, message);
        else if (!is_diverted(home, from, receiver, message))
            put_in_mailbox(home, receiver, message);
    }
}

void mail_deliver(node *home, agent_pool *from) {
    acl_message *first = from->first_sent;
    from->first_sent = NULL;
    from->sent_end = &from->first_sent;
    deliver_all(home, from, first);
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
    deliver_all(home, from, first);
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
