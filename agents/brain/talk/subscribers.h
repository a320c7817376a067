/* subscribers.h: answers other agents' questions about an NPC's public beliefs, once or as they
 * change. */
#ifndef WITS_AGENTS_BRAIN_TALK_SUBSCRIBERS_H
#define WITS_AGENTS_BRAIN_TALK_SUBSCRIBERS_H

#include "agents/brain/mind/hearsay.h"
#include "runtime/conversation.h"

typedef struct {
    conversation open;
    list_link in_mind, in_behind, in_alike;
    uint64_t value_hash;
    hearsay_pattern *pattern;
    term_builder news; /* an open list, while it is behind */
    bool is_behind;
} subscriber;

/* Takes over the pattern. */
void subscribers_add(mind *self, conversation open, hearsay_pattern *pattern);
/* Notes a change to a public belief for those who subscribe to it. */
void subscribers_note(mind *self, const relation *type, const fact *changed, bool is_removal);
/* Sends each subscriber what has been noted as one message, so that a belief that is replaced is
 * never seen to be missing. */
void subscribers_tell(mind *self);
/* News could go round a ring of subscribers for ever. So it keeps the stamp of its first telling,
 * and a change that is remembered under that stamp is an echo. */
bool subscribers_is_echo(const mind *self, const acl_message *news, const term *change);
void subscribers_remember(mind *self, const acl_message *news);
/* False if the cancel is for no subscription. */
bool subscribers_cancel(mind *self, const acl_message *cancel);
void subscribers_drop_lost(mind *self);
void subscribers_close_all(mind *self);

#endif
