#include "agents/directory/groups/guild.h"

#include <string.h>

#include "runtime/b2b.h"
#include "runtime/detour.h"
#include "runtime/services.h"

/* One message to a group can become a great many, so a round passes on only so many, and senders
 * are served in turn. */
enum { MOST_SENT_IN_A_ROUND = 100000, MOST_LETTERS_OF_A_SENDER = 1000000 };

static void *place(char **at, const void *bytes, size_t size) {
    char *start = *at;
    *at += size;
    return size ? memcpy(start, bytes, size) : NULL;
}

static letter *letter_copy(const acl_message *message) {
    size_t content = message->content ? message->content->size : 0;
    size_t written = message->written ? message->written->size : 0;
    size_t from = strlen(message->sender_name) + 1, to = strlen(message->receiver_name) + 1;
    letter *copy = memory_alloc(sizeof *copy + content + written + from + to);
    char *at = (char *)(copy + 1);
    copy->message = *message;
    copy->message.content = place(&at, message->content, content);
    copy->message.written = place(&at, message->written, written);
    copy->message.sender_name = place(&at, message->sender_name, from);
    copy->message.receiver_name = place(&at, message->receiver_name, to);
    return copy;
}

static sender *sender_named(guild *self, const char *name) {
    sender *found = map_find_named(&self->senders, name);
    if (found)
        return found;
    size_t size = strlen(name) + 1;
    found = memory_zeroed(1, sizeof *found + size);
    found->name = memcpy(found->chars, name, size);
    map_add_named(&self->senders, found);
    list_append(&self->in_line, &found->link);
    return found;
}

static int64_t bytes_of(const acl_message *message) {
    return message->content ? message->content->size : 0;
}

void guild_queue(guild *self, const acl_message *message, bool is_direct) {
    sender *from = sender_named(self, message->sender_name);
    letter *waiting = letter_copy(message);
    waiting->is_direct = is_direct;
    list_append(&from->letters, &waiting->link);
    from->count++;
    from->bytes += bytes_of(message);
    detour_open(&self->agent, true);
}

static void serve(guild *self, sender *from) {
    letter *oldest = list_item(from->letters.first, letter, link);
    list_remove(&from->letters, &oldest->link);
    list_remove(&self->in_line, &from->link);
    if (oldest->is_direct)
        agent_relay(&self->agent, &oldest->message);
    else if (agent_id_equal(oldest->message.receiver, self->agent.id))
        requests_take(self, &oldest->message);
    else
        group_take_mail(self, &oldest->message);
    from->bytes -= bytes_of(&oldest->message);
    free(oldest);
    if (--from->count) {
        list_append(&self->in_line, &from->link);
        return;
    }
    map_remove_named(&self->senders, from);
    free(from);
}

static void work(void *context) {
    guild *self = context;
    self->is_due = false;
    for (self->sent = 0; self->in_line.first && self->sent < MOST_SENT_IN_A_ROUND;)
        serve(self, list_item(self->in_line.first, sender, link));
    followers_tell(self);
    groups_end_emptied(self);
    detour_open(&self->agent, self->in_line.first != NULL);
    if (self->in_line.first)
        agent_continue(&self->agent);
}

static bool is_guild(const agent *base) {
    return strcmp(base->name, service_name(SERVICE_GROUPS)) == 0;
}

static bool is_full(const guild *self, const sender *from) {
    return from->count >= MOST_LETTERS_OF_A_SENDER ||
           from->bytes >= quotas_memory_bytes(&node_settings(self->agent.node)->quotas);
}

static void admit(guild *self, agent *receiver, const acl_message *message) {
    const sender *from = map_find_named(&self->senders, message->sender_name);
    bool is_direct = receiver->pool != self->agent.pool;
    bool must_arrive =
        receiver == &self->agent || message->is_reply || message->performative == ACL_CANCEL;
    conversation open = conversation_of(message);
    if (must_arrive || !from || !is_full(self, from))
        guild_queue(self, message, is_direct);
    else
        conversation_decline(is_direct ? &self->agent : receiver, &open, ACL_FAILURE, "overloaded",
                             NULL);
}

/* No group leads to a service, or to the sender's own body. */
static bool could_overtake(const guild *self, const acl_message *message) {
    if (!map_find_named(&self->senders, message->sender_name))
        return false;
    for (service each = 0; each < SERVICE_COUNT; each++)
        if (strcmp(message->receiver_name, service_name(each)) == 0)
            return false;
    return !b2b_is_body_of(message->receiver_name, message->sender_name);
}

static bool divert(agent *keeper, const agent_pool *from, agent *receiver,
                   const acl_message *message) {
    (void)from;
    guild *self = container_of(keeper, guild, agent);
    if (receiver->pool != keeper->pool && !could_overtake(self, message))
        return false;
    admit(self, receiver, message);
    agent_continue(keeper);
    return true;
}

/* Only mail that has come back, or comes from a save, is in a mailbox. */
static void take_turn(agent *base, const acl_message *mail, game_time now) {
    (void)now;
    guild *self =
        is_guild(base) ? container_of(base, guild, agent) : container_of(base, group, agent)->guild;
    for (; mail; mail = mail->next)
        admit(self, base, mail);
    if (!self->is_due)
        agent_defer(&self->agent, work, self);
    self->is_due = true;
}

static void free_values(map *table) {
    void *value;
    map_each (value, table)
        free(value);
    map_free(table);
}

/* It goes only with the node, and touches no group. */
static void guild_free(guild *self) {
    list_each (from, &self->in_line, sender, link)
        list_each (waiting, &from->letters, letter, link)
            free(waiting);
    free_values(&self->senders);
    free_values(&self->followers);
    vec_free(&self->changed);
    free_values(&self->memberships);
    unsaved_free(&self->unsaved_memberships);
    free_values(&self->agents);
    map_free(&self->groups);
    map_free(&self->kinds);
    arena_free(&self->store);
    vec_free(&self->emptied);
    vec_free(&self->path);
    vec_free(&self->reached);
    term_builder_free(&self->out);
    free(self);
}

static void release(agent *base) {
    if (is_guild(base))
        guild_free(container_of(base, guild, agent));
    else
        free(container_of(base, group, agent));
}

guild *guild_create(node *home) {
    static const agent_class guild_class = {take_turn, release};
    guild *self = memory_new(guild);
    if (node_add_agent(home, node_add_pool(home, &guild_class), &self->agent,
                       service_name(SERVICE_GROUPS))) {
        detour_set(&self->agent, divert);
        return self;
    }
    free(self);
    return NULL;
}

bool guild_add_agent(guild *self, group *newcomer, const char *name) {
    return node_add_agent(self->agent.node, self->agent.pool, &newcomer->agent, name);
}
