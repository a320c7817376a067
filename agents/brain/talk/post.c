#include "agents/brain/talk/post.h"

#include "agents/brain/clips/guards.h"
#include "agents/brain/mind/holdings.h"
#include "runtime/b2b.h"
#include "runtime/names.h"
#include "runtime/node_saving.h"

/* A rule cannot pause, so one that goes on sending fails at this many full mailboxes in a turn. */
enum { MOST_MAILBOXES_FILLED = 10 };
enum { MOST_ADDRESSES = 4096 };
/* A turn's worth of longer ones could fill a link before the plan learns that it is congested. */
enum { BULKY_CONTENT_BYTES = 16 << 10 };

static OUT_OF_LINE datum check_receivers(engine *host, datum receivers, const char *step_name) {
    size_t count;
    for (const datum *name = datum_items(&receivers, &count); count--; name++)
        if (!datum_is_text(*name))
            return wrong_type(host, step_name, "the name of an NPC", *name);
    return receivers;
}

datum evaluate_receivers(engine *host, const expr *source, const char *step_name) {
    datum receivers = evaluate(host, source);
    return datum_is_text(receivers) ? receivers : check_receivers(host, receivers, step_name);
}

static inline void post(mind *self, const acl_message *message) {
    uint32_t mailbox = self->quotas->mail, usual = quotas_default().mail;
    if (self->messages_sent >=
        (uint64_t)MOST_MAILBOXES_FILLED * (mailbox > usual ? mailbox : usual)) {
        engine_fail(self->engine, "overloaded");
        return;
    }
    if (message->content && message->content->size > SMALL_CONTENT_BYTES && self->engine) {
        holdings_count(self, message->content->size);
        self->must_yield |= message->content->size > BULKY_CONTENT_BYTES &&
                            !node_is_resident(self->agent.node, message->receiver);
        if (!guards_allow_outside_memory(self->engine, message->content->size))
            return;
    }
    agent_send(&self->agent, message);
    uint32_t backlog = node_backlog(self->agent.node, message->receiver);
    self->must_yield |= ++self->messages_sent + backlog >= mailbox;
    self->is_throttled |= backlog == BACKLOG_CONGESTED;
}

typedef struct {
    datum name; /* held */
    agent_id id;
} address;

static uint64_t hash_of_name(datum name) {
    return hash_mix(0, (uintptr_t)name.value);
}

static void forget_addresses(mind *self) {
    const address *each;
    map_each (each, &self->shop->address_book)
        datum_release(self->engine, each->name);
    map_free(&self->shop->address_book);
    arena_free(&self->shop->addresses);
}

static OUT_OF_LINE agent_id look_up_afresh(mind *self, datum name, address *outdated) {
    workshop *shop = self->shop;
    address found = {name, node_find(self->agent.node, datum_text(name))};
    if (outdated)
        return outdated->id = found.id;
    if (shop->address_book.count == MOST_ADDRESSES && engine_is_between_calls(self->engine))
        forget_addresses(self);
    if (shop->address_book.count < MOST_ADDRESSES) {
        datum_hold(self->engine, name);
        map_add(&shop->address_book, hash_of_name(name),
                arena_copy(&shop->addresses, &found, sizeof found));
    }
    return found.id;
}

static agent_id look_up(mind *self, datum name) {
    address *known = map_probe_next(&(map_probe){&self->shop->address_book, hash_of_name(name), 0});
    return known && node_has(self->agent.node, known->id) ? known->id
                                                          : look_up_afresh(self, name, known);
}

void post_to(mind *self, datum name, acl_message *message) {
    message->receiver = look_up(self, name);
    message->receiver_name = datum_text(name);
    post(self, message);
}

void post_to_all(mind *self, datum names, acl_message *message) {
    size_t count;
    for (const datum *name = datum_items(&names, &count);
         count-- && !engine_unwinding(self->engine); name++)
        post_to(self, *name, message);
}

void post_to_service(mind *self, service receiver, acl_message *message) {
    agent_id *known = &self->shop->services[receiver];
    if (!node_has(self->agent.node, *known))
        *known = node_find(self->agent.node, service_name(receiver));
    self->services_used |= 1U << receiver;
    message->receiver = *known;
    message->receiver_name = known->generation ? NULL : service_name(receiver);
    message->ontology = service_ontology(receiver);
    post(self, message);
}

static OUT_OF_LINE void find_body(mind *self) {
    text name = {0};
    self->body = node_find(self->agent.node, name_of_body(self->agent.name, false, &name));
    text_free(&name);
}

/* Its id changes when its node is lost. */
agent_id post_body(mind *self) {
    if (self->has_body && !node_has(self->agent.node, self->body))
        find_body(self);
    return self->body;
}

static const term *farewell(mind *self, const char *name, const char *reason) {
    term_builder *out = &self->shop->terms;
    term_begin(out);
    term_open(out, name);
    if (reason)
        term_add_symbol(out, reason);
    term_close(out);
    return term_built(out);
}

void post_farewells(mind *self) {
    self->messages_sent = 0;
    if (self->has_body)
        agent_send(
            &self->agent,
            &(acl_message){ACL_INFORM, ONTOLOGY_B2B, .receiver = post_body(self),
                           .content = farewell(self, B2B_ENDED,
                                               self->farewell == HALT_RUNAWAY ? "runaway" : NULL)});
    for (service each = 0; each < SERVICE_COUNT; each++)
        if (self->services_used >> each & 1)
            post_to_service(
                self, each,
                &(acl_message){ACL_INFORM, .content = farewell(self, SERVICE_ENDED, NULL)});
}
