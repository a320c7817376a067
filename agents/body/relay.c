/* A body whose world is on another node. One sandbox or engine cannot be in several processes, so
 * the body has a figure there, and passes between that and its brain. */
#include <string.h>

#include "agents/body/body.h"
#include "agents/body/relay_saving.h"
#include "runtime/b2b.h"
#include "runtime/names.h"
#include "runtime/node_saving.h"

struct relay {
    const char *npc; /* the key in bodies.relays */
    const char *figure;
    bodies *all;
    agent agent;
    VEC(uint64_t) actions; /* the conversations of those in flight */
    arena store;
};

static void forget_action(relay *self, uint64_t conversation) {
    for (uint32_t at = 0; at < self->actions.count; at++) {
        if (self->actions.items[at] == conversation) {
            self->actions.items[at] = vec_last(&self->actions);
            self->actions.count--;
            return;
        }
    }
}

static void pass(relay *self, acl_message message, const char *to) {
    message.receiver = (agent_id){0};
    message.receiver_name = to;
    message.sender_name = NULL;
    agent_touch(&self->agent);
    agent_relay(&self->agent, &message);
}

static void pass_to_figure(relay *self, const acl_message *message) {
    if (message->performative == ACL_REQUEST && !message->is_reply && message->conversation)
        vec_push(&self->actions, message->conversation);
    else if (message->performative == ACL_CANCEL)
        forget_action(self, message->conversation);
    pass(self, *message, self->figure);
    if (message->performative == ACL_INFORM && term_is(message->content, B2B_ENDED))
        relay_end(self);
}

static void carry(agent *member, const acl_message *message) {
    relay *self = container_of(member, relay, agent);
    if (strcmp(message->sender_name, self->npc) == 0) {
        pass_to_figure(self, message);
    } else if (strcmp(message->sender_name, self->figure) == 0) {
        if (message->is_reply)
            forget_action(self, message->conversation);
        pass(self, *message, self->npc);
    } else {
        body_turn_away(member, message, ACL_REFUSE);
    }
}

static void release(agent *member) {
    relay *self = container_of(member, relay, agent);
    vec_free(&self->actions);
    arena_free(&self->store);
    free(self);
}

bool relay_create(bodies *all, const char *npc) {
    static const agent_class class = {NULL, release};
    if (!all->relay_pool) {
        all->relay_pool = node_add_pool(all->home, &class);
        pool_carry_with(all->relay_pool, carry);
    }
    relay *self = memory_new(relay);
    self->all = all;
    self->npc = arena_copy_string(&self->store, npc);
    text name = {0};
    self->figure = arena_copy_string(&self->store, name_of_body(npc, true, &name));
    bool is_added =
        node_add_agent(all->home, all->relay_pool, &self->agent, name_of_body(npc, false, &name));
    text_free(&name);
    if (!is_added) {
        release(&self->agent);
        return false;
    }
    map_add_named(&all->relays, self);
    return true;
}

void relay_end(relay *self) {
    map_remove_named(&self->all->relays, self);
    agent_end(&self->agent);
}

void relay_fail_actions(relay *self) {
    term_builder *out = &self->all->scratch;
    term_begin(out);
    term_add_symbol(out, REASON_DISCONNECTED);
    vec_each (conversation, &self->actions)
        pass(self,
             (acl_message){ACL_FAILURE, ONTOLOGY_B2B, .conversation = *conversation,
                           .is_reply = true, .content = term_built(out)},
             self->npc);
    self->actions.count = 0;
}

static void save_relay(const relay *self, record_writer *out) {
    record_begin(out, "relay");
    record_put_text(out, "name", self->agent.name);
    record_put_text(out, "npc", self->npc);
    record_open_list(out, "actions");
    vec_each (conversation, &self->actions)
        record_put_bits(out, NULL, *conversation);
    record_close(out);
    record_end(out);
}

void relays_save(const bodies *all, record_writer *out) {
    const relay *each;
    map_each (each, &all->relays)
        save_relay(each, out);
}

void bodies_save_relay_changes(const bodies *all, record_writer *out) {
    if (!all->relay_pool || !pool_has_changed(all->relay_pool))
        return;
    node_forget_departed(all->home, "relay", out);
    vec_each (each, node_changed_agents(all->home)) {
        if ((*each)->pool != all->relay_pool)
            continue;
        record_instead(out);
        save_relay(container_of(*each, relay, agent), out);
    }
}

void relays_restore(bodies *all, record_reader *in, const record_set *saved) {
    record_each (record, in, saved, "relay") {
        const char *npc = record_text(in, *record, "npc");
        relay *self = relay_create(all, npc) ? map_find_named(&all->relays, npc) : NULL;
        term_each (conversation, record_list(in, *record, "actions"))
            if (self)
                vec_push(&self->actions, record_bits(in, conversation, NULL));
    }
}
