/* watchers.h: the standing searches of one AMS or DF. All zeroes is none. A change to an entry
 * concerns only the watchers that are filed under one of its values. */
#ifndef WITS_AGENTS_DIRECTORY_MANAGEMENT_WATCHERS_H
#define WITS_AGENTS_DIRECTORY_MANAGEMENT_WATCHERS_H

#include "agents/directory/management/registry.h"
#include "runtime/conversation.h"

typedef struct {
    conversation open;
    term *wanted;
    /* For one that is told by events, the type of service that they name. A subscription, which
     * is sent descriptions, has none. */
    const term *service;
    card by_key, by_subscriber;
    uint64_t age;
    unsaved_mark mark;
    bool is_stirred, did_fit;
} watcher;

typedef struct {
    map by_key, by_subscriber;
    uint32_t count, subscription_count;
    uint64_t made;
    unsaved changes;
    VEC(watcher *) stirred;
    key_vec keys;
    term_builder news;
} watchers;

/* `wanted` is copied. With `raises_events` it must have one service, which has a type. */
watcher *watchers_add(watchers *all, conversation open, const term *wanted, bool raises_events);
void watchers_remove(watchers *all, watcher *gone);
/* The cards' owners are that agent's watchers. */
const drawer *watchers_of(const watchers *all, agent_id subscriber);
/* Tells a new one of the entries that already fit. */
void watchers_greet(watchers *all, agent *teller, const watcher *newcomer, const entry_vec *found);

/* Call before an entry that exists is changed, and then one of the next two. */
void watchers_before_change(watchers *all, const entry *changing);
void watchers_after_change(watchers *all, agent *teller, const entry *changed, bool differs);
/* While the entry still exists. */
void watchers_bid_farewell(watchers *all, agent *teller, const entry *leaving);
/* The same for a change to one service alone. Either of `gone` and `added` may be NULL. */
void watchers_before_service_change(watchers *all, const entry *changing, const listing *gone,
                                    const term *added);
void watchers_after_service_change(watchers *all, agent *teller, const entry *changed);
void watchers_free(watchers *all);

#endif
