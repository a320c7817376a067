/* compose.h: a deployment for docker-compose. */
#ifndef WITS_APP_DEPLOY_COMPOSE_H
#define WITS_APP_DEPLOY_COMPOSE_H

#include "app/deploy/bundle.h"

typedef struct {
    const char *name;
    strings options; /* of wits run */
    strings ports;   /* to publish, as HOST:PORT:PORT */
    bool has_engines, has_inspector;
    uint32_t host; /* its index */
} compose_node;

typedef struct {
    bundle scenario;
    const char *domain;
    uint16_t port;
    VEC(compose_node) nodes;
    strings hosts;      /* their addresses; none for one machine */
    uint32_t ejabberds; /* in a cluster; 0 for Prosody. With hosts, the first have a server each */
    strings accounts;   /* those that have the nodes' password */
    strings outsiders;  /* accounts with a password of their own */
    bool is_split;
    bool is_endless; /* a node that ends is started again, even if all was well */
} compose_def;

/* Writes it in `out` or, with hosts, in a folder for each. It keeps the secrets that it finds. */
void compose_write(const compose_def *def, folder out);

#endif
