/* What has happened to the tuples since the last save, for a space that serves other nodes.
 *
 * A journal can run ahead of a save only while nothing else in that save depends on it. So a change
 * in which an agent of this node had a hand calls for a whole save, as does a change to the sites.
 */
#include "agents/space/saving.h"

void journal_note_client(keeper *self, agent_id client) {
    if (self->journal.is_kept && node_is_resident(self->agent.node, client))
        self->journal.has_local_hand = true;
}

void journal_note_sites(keeper *self) {
    self->journal.has_changed_sites = true;
}

void journal_note_tuple(keeper *self, const tuple *item) {
    if (self->journal.is_kept)
        save_tuple(item, &self->journal.changes);
}

void journal_note_age(keeper *self, uint64_t age, const char *fate, const conversation *taker) {
    record_writer *out = &self->journal.changes;
    if (!self->journal.is_kept)
        return;
    record_begin(out, fate);
    record_put_bits(out, "age", age);
    if (taker)
        record_put_conversation(out, "talk", taker);
    record_end(out);
}

void journal_note_fate(keeper *self, const tuple_vec *items, const char *fate,
                       const conversation *taker) {
    vec_each (item, items)
        journal_note_age(self, (*item)->age, fate, taker);
}

void space_begin_journal(node *home) {
    journal *own = &keeper_of(home)->journal;
    own->changes.home = home;
    text_cut(&own->changes.bytes, 0);
    own->is_kept = true;
    own->has_local_hand = own->has_changed_sites = false;
}

space_changes space_journal(node *home) {
    journal *own = &keeper_of(home)->journal;
    bool has_any = own->changes.bytes.length != 0;
    return (space_changes){&own->changes.bytes,
                           own->has_changed_sites || (has_any && own->has_local_hand)};
}
