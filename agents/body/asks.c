/* What an engine asks of a brain, through its body, and the answers. */
#include "agents/body/body.h"
#include "runtime/b2b.h"

/* In no ontology, so that the brain treats it as it would any other agent's. */
void body_ask(body *self, uint64_t ticket, acl_performative act, const term *content) {
    percepts_flush(self->all);
    agent_send(&self->agent,
               &(acl_message){act, .receiver = self->brain, .receiver_name = self->npc,
                              .conversation = ticket, .content = content});
}

void body_tune(body *self, const term *traits) {
    percepts_flush(self->all);
    body_tell_brain(self, (acl_message){.performative = ACL_REQUEST, .content = traits});
}

void body_watch(body *self, bool is_on) {
    body_tell_brain(self, (acl_message){.performative = is_on ? ACL_SUBSCRIBE : ACL_CANCEL});
}

bool asks_pass_on(body *self, const acl_message *message) {
    const engine_def *def = self->world ? &self->world->def : &(engine_def){0};
    bool is_report = message->ontology == ONTOLOGY_B2B && term_is(message->content, B2B_DOING) &&
                     message->performative == ACL_INFORM;
    if (message->is_reply && def->reply)
        def->reply(def->context, self->actor, message->conversation, message->performative,
                   message->content);
    else if (is_report && def->report)
        def->report(def->context, self->actor, message->content);
    return message->is_reply || is_report;
}
