/* Tells the space where things are, in batches, from the moment that it asks. */
#include <string.h>

#include "agents/body/actions.h"
#include "runtime/linda.h"
#include "runtime/services.h"

/* NULL while nobody wants positions. The clock's next turn sends the batch. */
static term_builder *begin_change(bodies *all, const char *what, const char *name) {
    locator *self = &all->locator;
    if (!self->is_wanted)
        return NULL;
    if (!self->changes.depth) {
        term_begin(&self->changes);
        term_open_list(&self->changes);
        agent_continue(&all->clock.agent);
    }
    term_open(&self->changes, what);
    term_add_symbol(&self->changes, name);
    return &self->changes;
}

static void add_position(bodies *all, const char *what, const char *name, const char *kind,
                         vector3 at) {
    term_builder *out = begin_change(all, what, name);
    if (!out)
        return;
    term_add_symbol(out, kind);
    term_add_float(out, at.x);
    term_add_float(out, at.y);
    term_add_float(out, at.z);
    term_close(out);
}

void body_locate(body *self, vector3 at) {
    add_position(self->all, LINDA_NPC, self->npc, self->kind, at);
}

void engine_locate_object(engine *self, const char *id, const char *kind, vector3 at) {
    add_position(self->all, LINDA_OBJECT, id, kind, at);
}

void body_locate_load(body *self, const char *id, const char *kind) {
    term_builder *out = begin_change(self->all, LINDA_CARRIED, id);
    if (!out)
        return;
    term_add_symbol(out, kind);
    term_add_symbol(out, self->npc);
    term_close(out);
}

void locator_forget(bodies *all, const char *name) {
    term_builder *out = begin_change(all, LINDA_GONE, name);
    if (out)
        term_close(out);
}

void engine_forget_object(engine *self, const char *id) {
    locator_forget(self->all, id);
}

void locator_ask(engine *world) {
    if (world->all->locator.is_wanted && world->def.locate)
        world->def.locate(world->def.context);
}

void locator_flush(bodies *all) {
    locator *self = &all->locator;
    if (!self->changes.depth)
        return;
    term_close(&self->changes);
    conversation_answer(&all->clock.agent, &self->subscription, ACL_INFORM,
                        term_built(&self->changes));
}

/* The first batch goes even if it is empty, since the space waits for it. */
static void subscribe(bodies *all, const acl_message *message) {
    locator *self = &all->locator;
    self->subscription = conversation_of(message);
    self->is_wanted = true;
    term_begin(&self->changes);
    term_open_list(&self->changes);
    list_each (world, &all->engines, engine, link)
        locator_ask(world);
    list_each (member, &all->members, body, link) { /* far ones now take shorter strides */
        if (!member->world || member->detail.level > 0)
            continue;
        body_catch_up(member);
        courses_follow_level(member);
    }
}

void locator_hear(bodies *all, const acl_message *message) {
    conversation talk = conversation_of(message);
    if (message->performative != ACL_SUBSCRIBE || message->ontology != ONTOLOGY_LINDA)
        conversation_not_understood(&all->clock.agent, message, "it only tells positions");
    else if (strcmp(message->sender_name, service_name(SERVICE_SPACE)) != 0)
        conversation_decline(&all->clock.agent, &talk, ACL_REFUSE, "refused", NULL);
    else
        subscribe(all, message);
}
