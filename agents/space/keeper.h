/* keeper.h: the state of the space agent, shared by the files of this folder. All of it belongs to
 * the thread that runs its pool. */
#ifndef WITS_AGENTS_SPACE_KEEPER_H
#define WITS_AGENTS_SPACE_KEEPER_H

#include "agents/space/search.h"
#include "runtime/conversation.h"
#include "runtime/linda.h"
#include "runtime/node.h"
#include "runtime/record.h"

#define REASON_OVERLOADED "overloaded"
#define REASON_NO_POSITION "no-position"
#define REASON_NAME_TAKEN "name-taken"

/* An open conversation: a request that waits for tuples, or has been proposed some. */
typedef struct {
    conversation talk;
    list_link in_client;
    struct waiter *waiter; /* NULL once it has been served */
    tuple_vec proposed;
    uint64_t number;
    unsaved_mark mark;
    bool holds; /* it will give them back, and never accept them */
} claim;

typedef struct waiter {
    claim *claim;
    uint64_t turn; /* the lower is served first */
    bool takes;
    query asked;
    entry *entries; /* one for each template, in each space that it waits in */
    site *centre;   /* of its range, if that is a site */
    bool is_in_region;
    list_link in_centre;
    bool lurks, is_twin; /* see lurkers.c */
    list_link in_twins;
    const term *templates[];
} waiter;

/* A waiter that may have been served and freed since it was listed: see its turn first. */
typedef struct {
    uint64_t turn;
    entry *filed;
} waiter_note;

typedef enum { POSITIONS_UNWANTED, POSITIONS_ASKED_FOR, POSITIONS_KNOWN } positions_state;

/* Since the last save. The store has the tuples'. */
typedef struct {
    unsaved claims;
    bool has_new_sites;  /* which may have moved or spread any waiter */
    bool has_given_word; /* in a way that the tuples alone do not show */
} keeper_changes;

typedef struct {
    agent agent;
    struct platform *others; /* NULL in a lone process */
    game_time now;
    store tuples;
    atlas world;
    searcher seeker;

    map claims;  /* by conversation */
    map clients; /* lists of claims, by the agent that made them */
    map twins;   /* lists of lurkers, by what they wait for */
    uint64_t last_turn, last_claim;
    uint32_t waiter_count, tag_waiter_count;
    tuple_vec spent; /* taken for good; removed once the message in hand is dealt with */

    keeper_changes changes;
    map doubts; /* lists, by client */

    positions_state positions;
    VEC(acl_message) delayed; /* until the first positions come; it owns their contents */

    /* Scratch. */
    VEC(entry *) queues;
    VEC(bucket *) haunts;
    VEC(waiter *) passed;
    VEC(waiter_note) notes;
    spatial_hits hits;
    site_hits sites, regions;
    tuple_vec listed;
    term_builder reply;
    text cause;
} keeper;

/* A request that has been read. */
typedef struct {
    const acl_message *message;
    conversation talk;
    linda_order order;
} request;

/* Carries it out and answers it, or returns the reason to refuse it with. */
typedef const char *request_handler(keeper *self, const request *asked);

/* space.c */
void keeper_delay(keeper *self, const acl_message *message);

/* doubts.c */
void doubts_hear(keeper *self, const acl_message *message);
void doubts_free(keeper *self);

/* claims.c */
claim *claim_open(keeper *self, const conversation *talk);
/* Answers with the searcher's tuples. `open` is the conversation's claim, or NULL if it has none.
 */
void claim_answer(keeper *self, const conversation *talk, claim *open, bool takes);
/* Frees it, with its waiter, and puts back what it was proposed. */
void claim_cancel(keeper *self, claim *open);
/* An acceptance, a rejection or a cancel. One for no claim is ignored. */
void claims_hear(keeper *self, const acl_message *message);
void claims_cancel_client(keeper *self, agent_id client);
void claims_free(keeper *self);

/* waiters.c */
waiter *waiter_add(keeper *self, claim *open, const query *asked, bool takes);
/* Makes it wait in that space too. */
void waiter_enlist(keeper *self, waiter *newcomer, space *where);
void waiter_follow(waiter *self, site *centre, bool is_in_region);
void waiter_remove(keeper *self, waiter *leaving);
/* Serves those who can use a tuple that has come, come back or come into range. */
void waiters_offer(keeper *self, tuple *item);
/* Moves the ranges that are centred on these sites, and serves those who now reach a tuple. */
void waiters_catch_up(keeper *self, const site_vec *moved);
/* Those who wait in one space wait in the other too. */
void waiters_share(keeper *self, const space *from, space *to);

/* lurkers.c */
void lurker_add(keeper *self, waiter *added);
/* Each chooses among its entries those that tuples are offered to: all, or as few as will do. */
void lurker_call_up(waiter *self);
void lurker_lie_low(waiter *self);
/* The next of its twins takes its place. It can no longer lie low. */
void lurker_leave_twins(keeper *self, waiter *leaving);
/* NULL after the last. */
waiter *waiter_next_twin(const waiter *self);
/* NULL if the bucket has none. */
entry *lurker_first(const bucket *home);
/* Takes the waiter of that turn off the tops of the haunts. */
void lurkers_pass(keeper *self, uint64_t turn);

/* tuples.c */
request_handler tuples_out, tuples_find, tuples_find_all, tuples_count;
/* For so many more tuples or sites, of so many bytes in all. */
bool tuples_have_room(const keeper *self, const request *asked, uint64_t more, uint64_t bytes);
charge tuples_charge(keeper *self, const request *asked, uint64_t bytes);
/* Tells an agent that awaits an answer that its request is done. */
void request_done(keeper *self, const request *asked);

/* places.c */
typedef struct {
    area extent;
    site *centre; /* NULL if it was given as numbers */
    bool is_region;
} place;

/* `at` and `within` are an order's; without `at` it is where the asker is. False if a name has no
 * position, or `within` names no region. */
bool place_find(keeper *self, const request *asked, const term *within, place *out);
request_handler places_region, places_bag, places_remove, places_position, places_nearby;

/* positions.c */
bool positions_are_needed(const linda_order *order);
void positions_ask(keeper *self);
/* Goes on with the positions that it has. */
void positions_stop_waiting(keeper *self);
/* False if it is not the locator's answer. */
bool positions_hear(keeper *self, const acl_message *reply);
/* Raises the events and serves the waiters that the sites' moves call for. */
void positions_settle(keeper *self);
/* Tells the NPCs in that area which regions they have entered and left. */
void positions_review(keeper *self, area changed);
void positions_forget(keeper *self, site *leaving);

#endif
