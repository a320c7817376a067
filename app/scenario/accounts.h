/* accounts.h: the XMPP accounts that `jid:` gives to NPCs. They have the nodes' password. */
#ifndef WITS_APP_SCENARIO_ACCOUNTS_H
#define WITS_APP_SCENARIO_ACCOUNTS_H

#include "agents/brain/brains.h"
#include "runtime/settings.h"

typedef struct {
    const char *npc;
    const char *user;   /* the part before the @ */
    const char *domain; /* as written, or NULL */
    source_place place;
} npc_account;

typedef VEC(npc_account) account_list;

/* Adds one for each of the kind's first NPCs. `jid` may be NULL. */
void accounts_read(account_list *all, const kind_def *kind, const setting *jid, arena *store,
                   mistakes *found);
/* A mistake if an account has the name of that node. */
void accounts_check_node(const account_list *all, const char *node, mistakes *found);
/* A mistake for each kind whose `jid:` is in another domain. */
void accounts_check_domain(const account_list *all, const char *domain, mistakes *found);

#endif
