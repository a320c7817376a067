/* quotas.h: the limits on one agent, which a scenario sets under `limits:`. */
#ifndef WITS_RUNTIME_QUOTAS_H
#define WITS_RUNTIME_QUOTAS_H

#include <stdint.h>

/* X(field, key in a scenario, default). node_create fills in a node_memory of 0. */
#define QUOTA_TABLE(X)                         \
    X(mail, "mail", 100000)                    \
    X(goals, "goals", 100000)                  \
    X(facts, "facts", 1000000)                 \
    X(memory, "memory", 512)                   \
    X(node_memory, "node-memory", 0)           \
    X(subscribers, "subscribers", 1000000)     \
    X(tuples, "tuples", 10000000)              \
    X(subgoal_depth, "subgoal-depth", 100000)  \
    X(query_answers, "query-answers", 1000000) \
    X(firings, "firings", 1000000)             \
    X(loop_passes, "loop-passes", 1000000)     \
    X(search_slices, "search-slices", 3000)    \
    X(search_memory, "search-memory", 256)     \
    X(npcs, "npcs", 1000000)

typedef struct {
#define QUOTA_FIELD(field, key, usual) uint32_t field;
    QUOTA_TABLE(QUOTA_FIELD)
#undef QUOTA_FIELD
} quotas;

static inline quotas quotas_default(void) {
#define QUOTA_DEFAULT(field, key, usual) .field = (usual),
    return (quotas){QUOTA_TABLE(QUOTA_DEFAULT)};
#undef QUOTA_DEFAULT
}

static inline int64_t quotas_memory_bytes(const quotas *self) {
    return (int64_t)self->memory << 20;
}

/* The bytes that any agent may keep, however short of memory its node is. */
enum { QUOTAS_LEAST_RATION = 256 << 10 };

static inline int64_t quotas_node_bytes(const quotas *self) {
    return (int64_t)self->node_memory << 20;
}

#endif
