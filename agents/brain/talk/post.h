/* post.h: sending a mind's messages, within the limits on mail. */
#ifndef WITS_AGENTS_BRAIN_TALK_POST_H
#define WITS_AGENTS_BRAIN_TALK_POST_H

#include "agents/brain/mind/mind.h"
#include "runtime/services.h"

/* Evaluates a step's TO: a name or a multifield of them. On anything else it raises an error. */
datum evaluate_receivers(engine *host, const expr *source, const char *step_name);

/* Each fills in the receiver. A full mailbox makes the mind yield. If one of these messages has no
 * conversation and is refused or lost, the event `undelivered` is raised. */
void post_to(mind *self, datum name, acl_message *message);
void post_to_all(mind *self, datum names, acl_message *message);
/* Also fills in the ontology, and sees to it that the service hears of the NPC's end. */
void post_to_service(mind *self, service receiver, acl_message *message);
/* Tells the body and those services that the NPC has ended. */
void post_farewells(mind *self);
agent_id post_body(mind *self);

#endif
