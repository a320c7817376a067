/* Lets only one process be a given node. The server shows each resource of an account the others,
 * so a newcomer sees whom to ask. It greets no peer until it knows that the name is free. */
#include <inttypes.h>

#include "runtime/link/state.h"

/* A resource that stays silent this long is what a killed process left behind. A cluster may show
 * the other resources only after its answer to the first ping. */
enum { RIVAL_MS = 4000, SYNCS = 2 };

/* With a priority below 0 it gets none of the account's mail. */
static void announce(xmpp_link *self) {
    text_format(&self->out, "<presence><priority>%d</priority></presence>",
                self->claim.is_held ? 0 : -1);
}

static void hold(xmpp_link *self) {
    self->claim.is_held = true;
    self->claim.deadline = 0;
    announce(self);
    link_go_online(self);
}

void claim_begin(xmpp_link *self) {
    link_claim *claim = &self->claim;
    if (claim->is_held) {
        hold(self);
        return;
    }
    claim->syncs_left = SYNCS;
    claim->deadline = 0;
    claim->has_rival = false;
    announce(self);
    link_write_out(self);
    login_sync(self->login);
}

void claim_on_synced(xmpp_link *self) {
    link_claim *claim = &self->claim;
    if (claim->is_held || !claim->syncs_left)
        return;
    if (--claim->syncs_left)
        login_sync(self->login);
    else if (claim->has_rival)
        claim->deadline = login_clock(self->login) + RIVAL_MS;
    else
        hold(self);
}

void claim_on_tick(xmpp_link *self) {
    if (self->claim.deadline && login_clock(self->login) > self->claim.deadline)
        hold(self);
}

static void state_claim(xmpp_link *self, const stanza *to) {
    text_add(&self->out, "<message type='headline'");
    stanza_write_attribute("to", stanza_attribute(to, "from"), &self->out);
    text_format(&self->out,
                "><claim xmlns='" LINK_NAMESPACE "' held='%d' since='%" PRIu64 "' i='%" PRIu64
                "'/></message>",
                self->claim.is_held, self->claim.started, self->incarnation);
}

/* A holder comes before a newcomer, and then the older before the younger. */
static bool is_outranked(const xmpp_link *self, const stanza *theirs) {
    bool is_held = stanza_number(theirs, "held");
    uint64_t started = stanza_number(theirs, "since");
    if (is_held != self->claim.is_held)
        return is_held;
    if (started != self->claim.started)
        return started < self->claim.started;
    return stanza_number(theirs, "i") < self->incarnation;
}

static void give_up(xmpp_link *self) {
    self->claim = (link_claim){.is_lost = true};
    self->is_online = false;
    login_leave(self->login);
    text message = {0};
    text_format(&message,
                "duplicate node: '%s' is already running, logged in as %s; stop that one "
                "first, or choose another node",
                self->def.node, self->account.chars);
    if (!self->is_closing)
        self->def.trouble(self->def.context, message.chars, true);
    text_free(&message);
}

void claim_on_stanza(xmpp_link *self, const stanza *element) {
    const stanza *theirs = stanza_child(element, "claim", LINK_NAMESPACE);
    if (theirs && is_outranked(self, theirs)) {
        give_up(self);
    } else if (theirs) {
        state_claim(self, element);
    } else if (stanza_is(element, "presence", NULL) && stanza_has(element, "type", "")) {
        self->claim.has_rival = true;
        state_claim(self, element);
    }
}
