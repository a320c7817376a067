/* The requests that put, read, take and count tuples. */
#include "agents/space/keeper.h"

static int64_t bytes_for_each(const keeper *self) {
    const quotas *most = &node_settings(self->agent.node)->quotas;
    bool is_short = self->tuples.spending.total > quotas_node_bytes(most) / 2;
    return is_short ? QUOTAS_LEAST_RATION : quotas_memory_bytes(most);
}

bool tuples_have_room(const keeper *self, const request *asked, uint64_t more, uint64_t bytes) {
    const quotas *most = &node_settings(self->agent.node)->quotas;
    return more + self->tuples.tuple_count + self->world.made_count <= most->tuples &&
           accounts_have_room(&self->tuples.spending, asked->message->sender, (int64_t)bytes,
                              bytes_for_each(self));
}

charge tuples_charge(keeper *self, const request *asked, uint64_t bytes) {
    return accounts_charge(&self->tuples.spending, asked->message->sender, (int64_t)bytes,
                           bytes_for_each(self));
}

/* The whole request counts, since the name of a space is kept too. */
static uint64_t bytes_to_put(const request *asked) {
    return sizeof(tuple) + asked->message->content->size;
}

void request_done(keeper *self, const request *asked) {
    if (asked->talk.conversation)
        conversation_answer(&self->agent, &asked->talk, ACL_INFORM, NULL);
}

static space *space_asked(keeper *self, const linda_order *order) {
    const term *tag = order->options[LINDA_TAG], *name = order->options[LINDA_SPACE];
    if (tag)
        return store_tag(&self->tuples, tag->type == TERM_VARIABLE ? TAG_OF_ALL : term_text(tag));
    return store_space(&self->tuples, name ? term_text(name) : LINDA_DEFAULT_SPACE);
}

static tuple *twin_in(keeper *self, const linda_order *order, const space *where,
                      const vector3 *at) {
    return order->options[LINDA_ONCE] ? search_twin(&self->seeker, where, order->subjects[0], at)
                                      : NULL;
}

/* False if there is no room. */
static bool put(keeper *self, const request *asked, space *where, const vector3 *at) {
    const linda_order *order = &asked->order;
    const term *lease = order->options[LINDA_FOR];
    game_time expiry = lease ? game_time_after(self->now, term_number(lease)) : GAME_NEVER;
    tuple *twin = twin_in(self, order, where, at);
    if (twin) {
        /* One that ran out while it was held is revived, or a lock would get a second holder. */
        if (twin->is_void || expiry > tuple_expiry(twin))
            store_set_expiry(&self->tuples, twin, expiry);
        twin->is_void = false;
        return true;
    }
    if (!tuples_have_room(self, asked, 1, bytes_to_put(asked)))
        return false;
    tuple *added = store_add(&self->tuples, where, order->subjects[0], at, expiry);
    added->paid = tuples_charge(self, asked, bytes_to_put(asked));
    waiters_offer(self, added);
    return true;
}

/* To all of them or to none. */
static bool put_in_each(keeper *self, const request *asked, const space *tag, const area *range) {
    uint32_t added = 0;
    sites_within(&self->world, tag, range, &self->sites);
    site_hits_sort(&self->sites);
    vec_each (member, &self->sites)
        added +=
            !twin_in(self, &asked->order, store_space(&self->tuples, member->found->name), NULL);
    if (!tuples_have_room(self, asked, added, added * bytes_to_put(asked)))
        return false;
    vec_each (member, &self->sites)
        put(self, asked, store_space(&self->tuples, member->found->name), NULL);
    return true;
}

const char *tuples_out(keeper *self, const request *asked) {
    const linda_order *order = &asked->order;
    bool is_placed = order->options[LINDA_AT] || order->options[LINDA_WITHIN];
    place spot;
    if (order->subjects[0]->size > LINDA_MOST_TUPLE_BYTES)
        return REASON_OVERLOADED;
    if (is_placed && !place_find(self, asked, order->options[LINDA_WITHIN], &spot))
        return REASON_NO_POSITION;
    space *where = space_asked(self, order);
    if (where->is_tag ? !put_in_each(self, asked, where, is_placed ? &spot.extent : NULL)
                      : !put(self, asked, where, is_placed ? &spot.extent.centre : NULL))
        return REASON_OVERLOADED;
    request_done(self, asked);
    return NULL;
}

/* False if its range has no position. */
static bool read_query(keeper *self, const request *asked, query *out, place *spot) {
    const linda_order *order = &asked->order;
    const term *within = order->options[LINDA_WITHIN];
    *spot = (place){0};
    if (within && !place_find(self, asked, within, spot))
        return false;
    *out = (query){.templates = order->subjects,
                   .template_count = order->subject_count,
                   .where = space_asked(self, order),
                   .is_random = order->options[LINDA_RANDOM] != NULL,
                   .is_ranged = within != NULL,
                   .range = spot->extent};
    return true;
}

static claim *claim_for(keeper *self, const request *asked) {
    claim *open = claim_open(self, &asked->talk);
    open->holds = asked->order.options[LINDA_HOLD] != NULL;
    return open;
}

static void answer_now(keeper *self, const request *asked) {
    claim_answer(self, &asked->talk,
                 asked->order.options[LINDA_HOLD] ? claim_for(self, asked) : NULL,
                 linda_action_defs[asked->order.action].takes);
}

const char *tuples_find(keeper *self, const request *asked) {
    const linda_action_def *action = &linda_action_defs[asked->order.action];
    query wanted;
    place spot;
    if (!read_query(self, asked, &wanted, &spot))
        return REASON_NO_POSITION;
    search_outcome outcome = search_one_each(&self->seeker, &wanted);
    if (outcome == SEARCH_TOO_HARD)
        return REASON_OVERLOADED;
    if (outcome == SEARCH_FOUND || !action->waits) {
        answer_now(self, asked);
        return NULL;
    }
    claim *open = claim_for(self, asked);
    waiter_follow(waiter_add(self, open, &wanted, action->takes), spot.centre, spot.is_region);
    /* A brain waits without being told to; another agent may give up on silence. */
    if (asked->message->written)
        conversation_answer(&self->agent, &asked->talk, ACL_AGREE, NULL);
    return NULL;
}

const char *tuples_find_all(keeper *self, const request *asked) {
    query wanted;
    place spot;
    if (!read_query(self, asked, &wanted, &spot))
        return REASON_NO_POSITION;
    search_all(&self->seeker, &wanted);
    if (self->seeker.found.count > node_settings(self->agent.node)->quotas.query_answers)
        return REASON_OVERLOADED;
    answer_now(self, asked);
    return NULL;
}

const char *tuples_count(keeper *self, const request *asked) {
    query wanted;
    place spot;
    if (!read_query(self, asked, &wanted, &spot))
        return REASON_NO_POSITION;
    term_begin(&self->reply);
    term_add_integer(&self->reply, search_count(&self->seeker, &wanted));
    conversation_answer(&self->agent, &asked->talk, ACL_INFORM, term_built(&self->reply));
    return NULL;
}
