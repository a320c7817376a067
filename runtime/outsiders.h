/* outsiders.h: agents that are not of the platform, such as SPADE's, which talk to it in plain XMPP
 * messages. Each has a stand-in, named by its bare address. Use from the node's thread. */
#ifndef WITS_RUNTIME_OUTSIDERS_H
#define WITS_RUNTIME_OUTSIDERS_H

#include "runtime/link.h"
#include "runtime/node.h"

typedef struct outsiders outsiders;

typedef struct {
    node *home;
    xmpp_link *link;
    const link_server *server;
    const char *node;
    uint32_t node_index, node_count;
    void *context;
    /* Has a reply delivered to its receiver on the node that the outsider wrote to. */
    void (*pass_to)(void *context, uint32_t node_index, const acl_message *reply);
    /* As the link's. */
    void (*trouble)(void *context, const char *message, bool is_fatal);
} outsiders_def;

/* All that `def` points to must outlive them. */
outsiders *outsiders_open(const outsiders_def *def);
/* Logs in as USER@DOMAIN for an NPC. Copies both names. */
void outsiders_add_account(outsiders *self, const char *npc, const char *user);
/* For the link's `stranger`. */
void outsiders_hear(outsiders *self, const stanza *element);
/* Finds or adds it. NULL unless the name is a bare address, in lower case. */
agent *outsiders_stand_in(outsiders *self, const char *name);
/* Before link_close, and likewise not from a callback. Fails the conversations that are open. */
void outsiders_close(outsiders *self);

#endif
