#include "agents/space/accounts.h"

#include <stdlib.h>

#include "runtime/base/memory.h"

typedef struct account {
    uint64_t hash; /* of the agent's id */
    int64_t bytes;
} account;

static account *find(const accounts *self, agent_id payer) {
    return map_probe_next(&(map_probe){&self->by_agent, agent_id_hash(payer), 0});
}

bool accounts_have_room(const accounts *self, agent_id payer, int64_t bytes, int64_t limit) {
    if (self->total + bytes <= limit)
        return true;
    const account *known = find(self, payer);
    return (known ? known->bytes : 0) + bytes <= limit;
}

charge accounts_charge(accounts *self, agent_id payer, int64_t bytes, int64_t limit) {
    self->total += bytes;
    if (self->total <= limit / 8)
        return (charge){NULL, bytes};
    account *known = find(self, payer);
    if (!known) {
        known = memory_new(account);
        known->hash = agent_id_hash(payer);
        map_add(&self->by_agent, known->hash, known);
    }
    known->bytes += bytes;
    return (charge){known, bytes};
}

void accounts_refund(accounts *self, charge paid) {
    self->total -= paid.bytes;
    if (!paid.payer || (paid.payer->bytes -= paid.bytes))
        return;
    map_remove(&self->by_agent, paid.payer->hash, paid.payer);
    free(paid.payer);
    if (!self->by_agent.count)
        map_free(&self->by_agent);
}
