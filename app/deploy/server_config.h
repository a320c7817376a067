/* server_config.h: the files from which a stock XMPP server serves one platform. They hold its
 * whole state, so a server may be killed at any time and keeps nothing between starts. */
#ifndef WITS_APP_DEPLOY_SERVER_CONFIG_H
#define WITS_APP_DEPLOY_SERVER_CONFIG_H

#include "app/deploy/folder.h"
#include "app/deploy/secrets.h"
#include "app/scenario/scenario.h"
#include "runtime/placement.h"

#define PROSODY_CONFIG "prosody.cfg.lua"
#define SERVER_CHECK "check.sh"

typedef struct {
    const char *name, *password;
} account;

typedef struct {
    const char *domain;
    uint16_t port;
    VEC(account) accounts;
    const char *home; /* the folder's absolute path, as the server sees it */
    /* A private one listens on loopback, where TLS is optional and anyone may register a name that
     * is free. Any other listens everywhere, and demands TLS. */
    bool is_private;
    certificates tls; /* a private one may have NULLs */
    /* For ejabberd: the Erlang node of each member of the cluster, and the secrets they share. */
    strings members;
    const char *cookie;
    certificates cluster_tls;
} server_def;

/* The names of the nodes, and of the NPCs that have accounts. Free the vector. */
strings server_accounts(const scenario *plan, const placement *places);

void server_write_prosody(const server_def *def, folder out);
/* For docker/start-ejabberd.sh. */
void server_write_ejabberd(const server_def *def, folder out);
/* A bash script that succeeds while a server that is not private takes clients. */
void server_write_check(const server_def *def, folder out);

#endif
