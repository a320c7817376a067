/* Tuples that had been proposed to another node when this one stopped. The taker may have gone on
 * with them, so they count as taken. A taker that has not cancels, before it says anything else. */
#include "agents/space/saving.h"
#include "runtime/base/lists.h"

typedef struct {
    list_link of_client;
    conversation talk;
    term *tuple; /* its record */
} doubt;

void doubts_add(keeper *self, conversation talk, const term *saved_tuple) {
    doubt *added = memory_new(doubt);
    added->talk = talk;
    added->tuple = term_copy(saved_tuple);
    lists_add(&self->doubts, agent_id_hash(talk.initiator), &added->of_client);
}

static void settle(keeper *self, doubt *settled) {
    lists_remove(&self->doubts, agent_id_hash(settled->talk.initiator), &settled->of_client);
    free(settled->tuple);
    free(settled);
}

void doubts_hear(keeper *self, const acl_message *message) {
    record_reader in = {0};
    bool is_cancel = message->performative == ACL_CANCEL;
    list_each (each, lists_find(&self->doubts, agent_id_hash(message->sender)), doubt, of_client) {
        if (is_cancel && !conversation_has(&each->talk, message))
            continue;
        self->changes.has_given_word = true;
        tuple *back = is_cancel ? restore_tuple(&self->tuples, &in, each->tuple) : NULL;
        if (back)
            waiters_offer(self, back);
        settle(self, each);
    }
}

void doubts_save(const keeper *self, record_writer *out) {
    const list *client;
    map_each (client, &self->doubts) {
        list_each (each, client, doubt, of_client) {
            record_begin(out, "doubt");
            record_put_conversation(out, "talk", &each->talk);
            record_put_term(out, "tuple", each->tuple);
            record_end(out);
        }
    }
}

void doubts_free(keeper *self) {
    list *client;
    map_each (client, &self->doubts) {
        list_each (each, client, doubt, of_client) {
            free(each->tuple);
            free(each);
        }
        free(client);
    }
    map_free(&self->doubts);
}
