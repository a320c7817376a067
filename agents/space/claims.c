/* Takes: tuples are proposed, and are the taker's only once it accepts them. */
#include "agents/space/keeper.h"
#include "runtime/base/lists.h"

enum { MOST_ANSWER_BYTES = 256 << 20 };

claim *claim_open(keeper *self, const conversation *talk) {
    claim *open = memory_alloc(sizeof *open);
    *open = (claim){.talk = *talk, .number = ++self->last_claim};
    unsaved_note(&self->changes.claims, open->number, &open->mark);
    lists_add(&self->clients, agent_id_hash(talk->initiator), &open->in_client);
    map_add(&self->claims, conversation_hash(talk), open);
    return open;
}

static void claim_free(keeper *self, claim *open) {
    if (open->waiter)
        waiter_remove(self, open->waiter);
    lists_remove(&self->clients, agent_id_hash(open->talk.initiator), &open->in_client);
    map_remove(&self->claims, conversation_hash(&open->talk), open);
    unsaved_strike(&self->changes.claims, open->number, &open->mark);
    self->changes.has_given_word |= open->proposed.count && !open->holds;
    vec_free(&open->proposed);
    free(open);
}

/* NULL if they are too many for one message. */
static const term *list_of(keeper *self, const tuple_vec *found) {
    term_builder *out = &self->reply;
    term_begin(out);
    term_open_list(out);
    vec_each (item, found) {
        if (out->used + (*item)->value->size > MOST_ANSWER_BYTES)
            return NULL;
        term_add(out, (*item)->value);
    }
    term_close(out);
    return term_built(out);
}

static void take(const tuple_vec *found, tuple_vec *into) {
    vec_each (item, found) {
        filing_set_taken(*item, true);
        vec_push(into, *item);
    }
}

void claim_answer(keeper *self, const conversation *talk, claim *open, bool takes) {
    const tuple_vec *found = &self->seeker.found;
    const term *answer = list_of(self, found);
    if (answer && takes && found->count && talk->protocol == PROTOCOL_TAKE) {
        open = open ? open : claim_open(self, talk);
        if (open->waiter)
            waiter_remove(self, open->waiter);
        take(found, &open->proposed);
        unsaved_note(&self->changes.claims, open->number, &open->mark);
        self->changes.has_given_word |= !open->holds;
        conversation_answer(&self->agent, talk, ACL_PROPOSE, answer);
        return;
    }
    if (answer && takes)
        take(found, &self->spent);
    if (answer)
        conversation_answer(&self->agent, talk, ACL_INFORM, answer);
    else
        conversation_decline(&self->agent, talk, ACL_FAILURE, REASON_OVERLOADED, NULL);
    if (open)
        claim_free(self, open);
}

/* One at a time, so that a later waiter for several never passes an earlier one. */
void claim_cancel(keeper *self, claim *open) {
    tuples_sort(&open->proposed);
    vec_each (item, &open->proposed) {
        if ((*item)->is_void) {
            store_remove(&self->tuples, *item);
        } else {
            filing_set_taken(*item, false);
            waiters_offer(self, *item);
        }
    }
    claim_free(self, open);
}

void claims_hear(keeper *self, const acl_message *message) {
    conversation talk = conversation_of(message);
    claim *open;
    map_each_match (open, &self->claims, conversation_hash(&talk))
        if (conversation_has(&open->talk, message))
            break;
    if (!open || (open->waiter && message->performative != ACL_CANCEL))
        return;
    if (message->performative != ACL_ACCEPT_PROPOSAL) {
        claim_cancel(self, open);
        return;
    }
    vec_each (item, &open->proposed)
        store_remove(&self->tuples, *item);
    claim_free(self, open);
}

/* Its waiters go first, or they would be served what it gives back. */
void claims_cancel_client(keeper *self, agent_id client) {
    VEC(claim *) holding = {0};
    list_each (open, lists_find(&self->clients, agent_id_hash(client)), claim, in_client) {
        if (open->waiter)
            claim_free(self, open);
        else
            vec_push(&holding, open);
    }
    vec_each (open, &holding)
        claim_cancel(self, *open);
    vec_free(&holding);
}

void claims_free(keeper *self) {
    VEC(claim *) all = {0};
    claim *each;
    map_each (each, &self->claims)
        vec_push(&all, each);
    vec_each (open, &all)
        claim_free(self, *open);
    vec_free(&all);
    unsaved_free(&self->changes.claims);
    map_free(&self->clients);
    map_free(&self->claims);
}
