/* Notes that must arrive exactly once even if either node is lost on the way: a brain that moves,
 * or a birth. The sender keeps each until its receipt comes, and after a loss sends it again. The
 * receiver remembers the last that it has taken from each node. */
#include "runtime/platform/state.h"

typedef struct {
    list_link link;
    int64_t serial;
    bool is_adrift; /* no open channel has it */
    term *note;
} consignment;

static void add(peer *to, int64_t serial, const term *note, bool is_adrift) {
    consignment *added = memory_new(consignment);
    *added = (consignment){.serial = serial, .is_adrift = is_adrift, .note = term_copy(note)};
    list_append(&to->consigned, &added->link);
}

static void drop(peer *to, consignment *done) {
    list_remove(&to->consigned, &done->link);
    free(done->note);
    free(done);
}

static void dispatch(platform *self, const peer *to, consignment *own) {
    term_builder *out = note_begin(self, "consignment");
    note_add_integer(out, "serial", own->serial);
    note_add_integer(out, "again", own->is_adrift);
    term_key(out, "holds");
    term_add(out, own->note);
    platform_tell(self, to->name, note_end(self));
    own->is_adrift = false;
}

/* If it overtook one that is adrift, the receiver would take that one for a repeat. */
void platform_consign(platform *self, uint32_t which, const term *note) {
    peer *to = &self->peers[which];
    const consignment *last = list_item(to->consigned.last, consignment, link);
    bool must_wait = peer_is_gone(to) || (last && last->is_adrift);
    add(to, platform_next_serial(self), note, must_wait);
    if (!must_wait)
        dispatch(self, to, list_item(to->consigned.last, consignment, link));
}

void consignments_cast_adrift(peer *lost) {
    list_each (each, &lost->consigned, consignment, link)
        each->is_adrift = true;
}

void consignments_send_again(platform *self, peer *to) {
    list_each (each, &to->consigned, consignment, link)
        if (each->is_adrift)
            dispatch(self, to, each);
}

static void hear_consignment(void *context, const char *from, const term *note) {
    platform *self = context;
    peer *sender = peer_named(self, from);
    const term *held = term_slot(note, "holds");
    const topic *known = held ? map_find_named(&self->topics, term_text(held)) : NULL;
    int64_t serial = note_integer(note, "serial");
    bool is_late = note_integer(note, "again");
    if (!sender || !known)
        return;
    if (!is_late || serial > sender->last_taken) {
        sender->last_taken = serial;
        self->is_taking_late = is_late;
        known->handler(known->context, from, held);
        self->is_taking_late = false;
    }
    note_add_integer(note_begin(self, "receipt"), "serial", serial);
    platform_tell(self, from, note_end(self));
}

static void hear_receipt(void *context, const char *from, const term *note) {
    peer *sender = peer_named(context, from);
    list_each (each, &sender->consigned, consignment, link) {
        if (each->serial == note_integer(note, "serial")) {
            drop(sender, each);
            return;
        }
    }
}

void consignments_open(platform *self) {
    platform_on(self, "consignment", hear_consignment, self);
    post_on_upkeep(self, "receipt", hear_receipt);
}

void consignments_save(const platform *self, record_writer *out) {
    each_peer (to, self) {
        record_begin(out, "consignments");
        record_put_text(out, "peer", to->name);
        record_put_integer(out, "last-taken", to->last_taken);
        record_end(out);
        list_each (each, &to->consigned, consignment, link) {
            record_begin(out, "consignment");
            record_put_text(out, "peer", to->name);
            record_put_integer(out, "serial", each->serial);
            record_put_flag(out, "is-adrift", each->is_adrift);
            record_put_term(out, "holds", each->note);
            record_end(out);
        }
    }
}

void consignments_restore(platform *self, record_reader *in, const record_set *saved) {
    record_each (record, in, saved, "consignments") {
        peer *from = peer_named(self, record_text(in, *record, "peer"));
        if (from)
            from->last_taken = record_integer(in, *record, "last-taken", 0, INT64_MAX);
    }
    record_each (record, in, saved, "consignment") {
        peer *to = peer_named(self, record_text(in, *record, "peer"));
        int64_t serial = record_integer(in, *record, "serial", 0, INT64_MAX - 1);
        self->last_serial = serial > self->last_serial ? serial : self->last_serial;
        if (to)
            add(to, serial, record_term(in, *record, "holds"),
                !self->has_kept_ties || record_flag(in, *record, "is-adrift"));
    }
}

void consignments_free(platform *self) {
    each_peer (to, self)
        list_each (each, &to->consigned, consignment, link)
            drop(to, each);
}
