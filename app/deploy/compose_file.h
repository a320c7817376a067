/* compose_file.h: one host's docker-compose.yml, and where that expects the other files. */
#ifndef WITS_APP_DEPLOY_COMPOSE_FILE_H
#define WITS_APP_DEPLOY_COMPOSE_FILE_H

#include "app/deploy/compose.h"

#define COMPOSE_FILE "docker-compose.yml"
#define COMPOSE_HEADING "# Written by wits compose"
#define COMPOSE_SCENARIO "scenario"
#define COMPOSE_SECRETS "secrets"
#define COMPOSE_NODE_SECRETS COMPOSE_SECRETS "/nodes"
#define COMPOSE_SERVER_SECRETS COMPOSE_SECRETS "/server"

/* In the containers. */
#define COMPOSE_SERVER_HOME "/etc/wits"
#define COMPOSE_STATE_HOME "/state"

/* `server_digest` changes when the servers must be started anew. */
void compose_file_write(const compose_def *def, uint32_t host, uint64_t server_digest, folder out);

uint32_t compose_server_count(const compose_def *def);
bool compose_has_server(const compose_def *def, uint32_t host);
/* The Erlang node of a member of the cluster. */
const char *compose_member(const compose_def *def, uint32_t server, arena *store);

#endif
