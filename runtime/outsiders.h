/* outsiders.h: agents that are not of the platform, such as SPADE's, which talk to it in plain XMPP
 * messages. Each has a stand-in, named by its bare address. Use from the node's thread. */
#ifndef WITS_RUNTIME_OUTSIDERS_H
#define WITS_RUNTIME_OUTSIDERS_H

#include "runtime/link.h"
#include "runtime/node.h"

typedef struct outsiders outsiders;

typedef struct {
    const char *npc, *user; /* it logs in as USER@DOMAIN */
} npc_login;

typedef struct {
    node *home;
    xmpp_link *link;
    const link_server *server;
    const char *node;
    uint32_t node_index, node_count;
    const npc_login *accounts;
    uint32_t account_count;
    void *context;
    /* Has a reply delivered to its receiver on the node that the outsider wrote to. False if
     * that node is lost. */
    bool (*pass_to)(void *context, uint32_t node_index, const acl_message *reply);
    /* As the link's. */
    void (*trouble)(void *context, const char *message, bool is_fatal);
} outsiders_def;

/* All that `def` points to must outlive them. */
outsiders *outsiders_open(const outsiders_def *def);
/* For the link's `online`. The first time, the node is held until the NPCs' accounts are in too. */
void outsiders_go_online(outsiders *self);
/* What outsiders say waits for this, since there are no agents yet to say it to. */
void outsiders_begin(outsiders *self);
/* Sends what waits, if the link's guard allows. */
void outsiders_flush(outsiders *self);
/* Around node_clear. The first fails the conversations that are open. */
void outsiders_let_go(outsiders *self);
void outsiders_take_up(outsiders *self);
/* Just before the ids of a lost node's agents go stale. */
void outsiders_expect_losses(outsiders *self);
/* For the link's `stranger`. */
void outsiders_hear(outsiders *self, const stanza *element);
/* Adds a stand-in, if the name is a bare address in lower case. */
void outsiders_reach(outsiders *self, const char *name);
/* Before link_close, and likewise not from a callback. Fails the conversations that are open. */
void outsiders_close(outsiders *self);

#endif
