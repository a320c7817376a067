/* private_server.h: the Prosody of one `wits up`, in a temporary folder that also tells the same
 * user's other commands how to reach it. Use from the loop's thread. */
#ifndef WITS_APP_DEPLOY_PRIVATE_SERVER_H
#define WITS_APP_DEPLOY_PRIVATE_SERVER_H

#include "app/deploy/child.h"
#include "app/deploy/janitor.h"
#include "app/deploy/server_config.h"
#include "runtime/link.h"

#define PRIVATE_SERVER_HOST "127.0.0.1"

typedef struct {
    uv_loop_t *loop;
    const char *scenario; /* its first path */
    bool is_split;
    const char *domain;
    uint16_t port;   /* 0: any that is free */
    bool offers_tls; /* without which some clients will not log in */
    strings accounts;
    void *context;
    void (*ready)(void *context);
    /* It has ended unasked. `log` is its last lines. Call private_server_stop all the same. */
    void (*lost)(void *context, const char *log);
} private_server_def;

/* It must stay in place until the loop has ended. */
typedef struct {
    uint16_t port;
    const char *password_file, *authority_file; /* the latter is "" without TLS */
    janitor cleaner; /* will kill other children too, if it is told of them */
    /* The module's own from here. */
    private_server_def def;
    folder home;
    child *process;
    int process_id;
    bool is_ready, is_stopping;
    text log;
} private_server;

/* False, and a mistake, if it could not be started. The loop must run in either case. */
bool private_server_start(private_server *self, const private_server_def *def, arena *store,
                          mistakes *found);
/* The loop runs until the process and the folder have gone. */
void private_server_stop(private_server *self);

typedef struct {
    link_server server;
    bool is_split;
} running_platform;

/* How many `wits up` of this user are running the scenario. `out` gets the last to start. */
uint32_t private_server_find(const char *scenario, running_platform *out, arena *store);

#endif
