/* The space as an agent: its mail, in the order in which it came. */
#include "agents/space/space.h"

#include "agents/space/keeper.h"
#include "runtime/platform.h"
#include "runtime/services.h"

static request_handler *const handlers[LINDA_ACTION_COUNT] = {
    [LINDA_OUT] = tuples_out,
    [LINDA_IN] = tuples_find,
    [LINDA_RD] = tuples_find,
    [LINDA_INP] = tuples_find,
    [LINDA_RDP] = tuples_find,
    [LINDA_IN_ALL] = tuples_find_all,
    [LINDA_RD_ALL] = tuples_find_all,
    [LINDA_RD_COUNT] = tuples_count,
    [LINDA_REGION] = places_region,
    [LINDA_BAG] = places_bag,
    [LINDA_REMOVE_SPACE] = places_remove,
    [LINDA_POSITION] = places_position,
    [LINDA_NEARBY] = places_nearby,
};

void keeper_delay(keeper *self, const acl_message *message) {
    acl_message kept = *message;
    kept.sender_name = memory_copy_string(message->sender_name);
    kept.receiver_name = self->agent.name;
    kept.content = message->content ? term_copy(message->content) : NULL;
    kept.written = message->written ? term_copy(message->written) : NULL;
    vec_push(&self->delayed, kept);
}

static void free_delayed(keeper *self) {
    vec_each (kept, &self->delayed) {
        free((char *)kept->sender_name);
        free((term *)kept->content);
        free((term *)kept->written);
    }
    vec_free(&self->delayed);
}

static void hear_request(keeper *self, const acl_message *message) {
    request asked;
    acl_protocol protocol = message->protocol;
    if (protocol != PROTOCOL_NONE && protocol != PROTOCOL_REQUEST && protocol != PROTOCOL_TAKE) {
        conversation_not_understood(&self->agent, message, "use fipa-request or wits-take");
        return;
    }
    if (message->ontology != ONTOLOGY_LINDA) {
        conversation_not_understood(&self->agent, message, "use the ontology linda");
        return;
    }
    if (!linda_read(message->content, &asked.order, &self->cause)) {
        conversation_not_understood(&self->agent, message, text_string(&self->cause));
        text_free(&self->cause);
        return;
    }
    if (self->positions == POSITIONS_UNWANTED && positions_are_needed(&asked.order)) {
        positions_ask(self);
        keeper_delay(self, message);
        return;
    }
    if (asked.order.action >= LINDA_REGION && asked.order.action <= LINDA_REMOVE_SPACE)
        self->changes.has_new_sites = self->changes.has_given_word = true;
    asked.message = message;
    asked.talk = conversation_of(message);
    const char *refusal = handlers[asked.order.action](self, &asked);
    if (refusal)
        conversation_decline(&self->agent, &asked.talk, ACL_FAILURE, refusal, NULL);
}

static void hear(keeper *self, const acl_message *message) {
    acl_performative act = message->performative;
    if (self->doubts.count)
        doubts_hear(self, message);
    if (act == ACL_REQUEST)
        hear_request(self, message);
    else if (act == ACL_ACCEPT_PROPOSAL || act == ACL_REJECT_PROPOSAL || act == ACL_CANCEL)
        claims_hear(self, message);
    else if (act == ACL_INFORM && term_is(message->content, SERVICE_ENDED))
        claims_cancel_client(self, message->sender);
    else
        conversation_not_understood(&self->agent, message, "the space takes only requests");
}

/* A lease needs no alarm: nobody can tell that it has ended without sending a message. */
static void tidy(keeper *self) {
    while (self->spent.count)
        store_remove(&self->tuples, vec_pop(&self->spent));
    store_expire(&self->tuples, self->now);
    store_tidy(&self->tuples);
}

static void hear_reply(keeper *self, const acl_message *reply) {
    if (!positions_hear(self, reply))
        return;
    self->changes.has_new_sites = true;
    vec_each (kept, &self->delayed) {
        tidy(self);
        hear(self, kept);
    }
    free_delayed(self);
}

static void take_turn(agent *own, const acl_message *mail, game_time now) {
    keeper *self = container_of(own, keeper, agent);
    self->now = now;
    store_expire(&self->tuples, now);
    for (; mail; mail = mail->next) {
        if (mail->is_reply)
            hear_reply(self, mail);
        else if (self->positions == POSITIONS_ASKED_FOR)
            keeper_delay(self, mail);
        else
            hear(self, mail);
        tidy(self);
    }
}

static void release(agent *own) {
    keeper *self = container_of(own, keeper, agent);
    if (self->others)
        platform_forget(self->others, self);
    claims_free(self);
    doubts_free(self);
    atlas_free(&self->world);
    store_free(&self->tuples);
    searcher_free(&self->seeker);
    free_delayed(self);
    vec_free(&self->spent);
    vec_free(&self->queues);
    vec_free(&self->haunts);
    vec_free(&self->passed);
    map_free(&self->twins);
    vec_free(&self->notes);
    vec_free(&self->hits);
    vec_free(&self->sites);
    vec_free(&self->regions);
    vec_free(&self->listed);
    term_builder_free(&self->reply);
    free(self);
}

void space_create(node *home) {
    static const agent_class class = {take_turn, release};
    const char *name = service_name(SERVICE_SPACE);
    keeper *self = memory_new(keeper);
    self->world.tuples = &self->tuples;
    self->seeker.world = &self->world;
    self->seeker.luck = random_start(node_settings(home)->seed, name);
    if (!node_add_agent(home, node_add_pool(home, &class), &self->agent, name))
        free(self);
}
