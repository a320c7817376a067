/* accounts.h: how many bytes each agent has put in the spaces, which the limit `memory` bounds.
 * While the spaces hold little in all, nobody's share is counted. */
#ifndef WITS_AGENTS_SPACE_ACCOUNTS_H
#define WITS_AGENTS_SPACE_ACCOUNTS_H

#include "runtime/acl.h"

/* All zeroes is an empty one. It holds no memory once every charge is refunded. */
typedef struct {
    map by_agent;
    int64_t total;
} accounts;

/* Kept with what it pays for. All zeroes is none. */
typedef struct {
    struct account *payer; /* NULL if it is only in the total */
    int64_t bytes;
} charge;

bool accounts_have_room(const accounts *self, agent_id payer, int64_t bytes, int64_t limit);
charge accounts_charge(accounts *self, agent_id payer, int64_t bytes, int64_t limit);
void accounts_refund(accounts *self, charge paid);

#endif
