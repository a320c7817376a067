/* mail.h: what a mind does with each message. */
#ifndef WITS_AGENTS_BRAIN_TALK_MAIL_H
#define WITS_AGENTS_BRAIN_TALK_MAIL_H

#include "agents/brain/mind/mind.h"

void mail_take(mind *self, const acl_message *message);
/* For a message that the NPC ends before reading. */
void mail_return(mind *self, const acl_message *unread);
/* Sends what waits for the end of a turn. */
void mail_end_turn(mind *self);
/* The first is called between rounds, as a node is lost. The second, in the turn that it asks for,
 * ends the conversations with that node's agents. */
void mail_expect_losses(mind *self);
void mail_count_losses(mind *self);
/* Ends every conversation, in either role. */
void mail_close(mind *self);

/* Takes a message that is no reply. False if it names nothing that the NPC has. */
typedef bool mail_handler(mind *self, const acl_message *message);
mail_handler take_inform, take_request, take_request_when, take_proposal, take_question,
    take_subscription, take_call_for_bids;

/* Turns a message down with a refuse, a failure or a not-understood. */
void mail_decline(mind *self, const acl_message *message, acl_performative how, const char *reason);

static inline void mail_refuse(mind *self, const acl_message *message, const char *reason) {
    mail_decline(self, message, ACL_REFUSE, reason);
}

/* Makes the sender the source of the facts that are added, until mail_forget_source. */
void mail_use_source(mind *self, const relation *type, const acl_message *message);

static inline void mail_forget_source(mind *self) {
    self->source = DATUM_UNBOUND;
}

/* The FACT of (not FACT), or NULL. */
const term *removed_by(const term *content);

/* Gives a notice and raises `undelivered`, if the reply turns a message down. */
void mail_note_undelivered(mind *self, const acl_message *message);
/* raw.c. False if the NPC does not declare the event acl-message. */
bool raise_acl_message(mind *self, const acl_message *message);

#endif
