/* clerk.h: what the AMS and the DF have in common: an agent that keeps a registry, and performs the
 * functions of its office. All of it belongs to the thread that runs the agent's pool. */
#ifndef WITS_AGENTS_DIRECTORY_MANAGEMENT_CLERK_H
#define WITS_AGENTS_DIRECTORY_MANAGEMENT_CLERK_H

#include "agents/directory/management/frames.h"
#include "agents/directory/management/watchers.h"
#include "runtime/node.h"
#include "runtime/record.h"
#include "runtime/services.h"

enum {
    MOST_ARGUMENTS = 2,
    MOST_SERVICES = 1000,            /* of one agent */
    MOST_WATCHERS = 1000,            /* of one agent */
    MOST_REQUEST_BYTES = 256 * 1024, /* as a term */
};

typedef struct clerk clerk;

typedef struct {
    const acl_message *message;
    conversation open;
    const term *arguments[MOST_ARGUMENTS]; /* read by frames.h; NULL if left out */
} call;

typedef struct {
    const char *name;
    void (*perform)(clerk *self, const call *asked); /* and answers */
    uint32_t fewest;
    argument_kind arguments[MOST_ARGUMENTS];
} function;

typedef struct {
    service who;
    const function *functions; /* ends with an empty row */
    size_t size;               /* of its agent's struct, which begins with a clerk */
    /* These may be NULL. The first sees a turn's mail before any of it is answered. */
    void (*prepare)(clerk *self, const acl_message *mail);
    void (*release)(clerk *self);
    void (*save)(clerk *self, bool only_changes, record_writer *out);
    void (*restore)(clerk *self, record_reader *in, const record_set *saved);
} office;

struct clerk {
    agent agent;
    const office *office;
    game_time now;
    registry entries;
    watchers watching;
    entry_vec found;
    term_builder arguments[MOST_ARGUMENTS], out;
};

extern const office ams_office, df_office;

/* In a pool of its own. The node frees it. */
void clerk_create(node *home, const office *duties);
/* Whether it is the notice of that name, which an NPC's brain sends by itself. */
bool is_notice(const acl_message *message, const char *name);

/* saving.c */
void clerk_save(clerk *self, record_writer *out);
void clerk_save_changes(clerk *self, record_writer *out);
void clerk_restore(clerk *self, record_reader *in, const record_set *saved);

/* functions.c: the functions that both offices have, and what the others are made of. */
void clerk_register(clerk *self, const call *asked);
void clerk_deregister(clerk *self, const call *asked);
void clerk_modify(clerk *self, const call *asked);
void clerk_search(clerk *self, const call *asked);
/* Takes the arguments of a search. */
void clerk_subscribe(clerk *self, const call *asked);

/* `value` may be NULL. */
void clerk_inform(clerk *self, const call *asked, const term *value);
/* Answers with (EXCEPTION DETAIL), or with the bare name if `detail` is NULL. */
void clerk_decline(clerk *self, const call *asked, acl_performative how, const char *exception,
                   const char *detail);
/* Gives the listing that many seconds more; with NULL it lasts. */
void clerk_lease(clerk *self, listing *leased, const term *seconds);
/* Each tells the watchers. `gone` may be NULL. */
void clerk_remove_entry(clerk *self, entry *gone);
void clerk_remove_service(clerk *self, listing *gone);
/* False, after a refusal, if the caller has too many already. */
bool clerk_may_watch(clerk *self, const call *asked);

#endif
