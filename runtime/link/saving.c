/* The channels to other nodes, as records, so that they outlast the process. */
#include "runtime/link/state.h"
#include "runtime/record.h"

static void save_batch(const batch *own, record_writer *out) {
    record_open(out, NULL, "batch");
    record_put_bits(out, "number", own->number);
    record_put_bits(out, "weight", own->weight);
    record_put_flag(out, "begins-midway", own->begins_midway);
    record_put_bytes(out, "body", text_string(&own->body), own->body.length);
    record_close(out);
}

void link_save(const xmpp_link *self, record_writer *out) {
    list_each (peer, &self->peers, link_peer, link) {
        const channel *line = &peer->channel;
        if (peer->is_visitor)
            continue;
        record_begin(out, "channel");
        record_put_text(out, "peer", peer->name);
        record_put_bits(out, "ours", peer->ours);
        record_put_bits(out, "theirs", peer->theirs);
        record_put_bits(out, "retired", peer->retired);
        record_put_bits(out, "acknowledged", line->acknowledged);
        record_put_bits(out, "received", line->received);
        record_put_bytes(out, "partial", text_string(&line->partial), line->partial.length);
        record_open_list(out, "batches");
        list_each (each, &line->batches, batch, link)
            save_batch(each, out);
        record_close(out);
        record_end(out);
    }
}

static void restore_batch(channel *line, record_reader *in, const term *saved) {
    batch *added = memory_new(batch);
    added->number = record_bits(in, saved, "number") ? ++line->numbered : 0;
    added->weight = record_count(in, saved, "weight");
    added->begins_midway = record_flag(in, saved, "begins-midway");
    record_bytes(in, saved, "body", &added->body);
    line->backlog += added->weight;
    list_append(&line->batches, &added->link);
}

void link_restore(xmpp_link *self, record_reader *in, const record_set *saved) {
    record_each (record, in, saved, "channel") {
        link_peer *peer = map_find_named(&self->by_name, record_text(in, *record, "peer"));
        if (!peer)
            continue;
        channel *line = &peer->channel;
        peer->ours = record_bits(in, *record, "ours");
        peer->theirs = record_bits(in, *record, "theirs");
        peer->retired = record_bits(in, *record, "retired");
        peer->is_resumed = peer->theirs != 0;
        line->numbered = line->acknowledged = record_bits(in, *record, "acknowledged");
        line->received = record_bits(in, *record, "received");
        record_bytes(in, *record, "partial", &line->partial);
        term_each (each, record_list(in, *record, "batches"))
            restore_batch(line, in, each);
        channel_rewind(line);
    }
}
