/* The minds of a save that has been added to: of each NPC the latest, in the order of a whole save.
 */
#include "agents/brain/brains.h"

/* A mind, or a kind's rules, as stored bytes that need no others before them. */
typedef struct {
    const char *name;
    text bytes;
    bool is_born;
} version;

typedef struct {
    map minds, rules; /* by NPC; by kind */
    map briefed;      /* the pools that have been given their rules */
    record_writer out;
    arena store;
} folding;

static void keep_unless_known(folding *self, map *known, const term *name, const term *record) {
    if (!name || map_find_named(known, term_text(name)))
        return;
    record_begin(&self->out, term_text(record));
    term_each (slot, record)
        term_add(&self->out.terms, slot);
    record_end(&self->out);
    version kept = {arena_copy_string(&self->store, term_text(name)), self->out.bytes,
                    term_slot(record, "thoughts") != NULL};
    self->out.bytes = (text){0};
    map_add_named(known, arena_copy(&self->store, &kept, sizeof kept));
}

static void read_batch(folding *self, record_reader *in, const term *batch) {
    record_stream records =
        record_stream_open(term_text(batch), batch->type == TERM_STRING ? batch->length : 0);
    for (const term *record; (record = record_stream_next(&records));) {
        if (term_is(record, "mind"))
            keep_unless_known(self, &self->minds, term_slot(record, "name"), record);
        else if (term_is(record, "rules"))
            keep_unless_known(self, &self->rules, term_slot(record, "kind"), record);
    }
    if (!record_stream_close(&records))
        record_fault(in, "a mind is malformed");
}

static term *batch_of(folding *self, uint32_t pool, const version *held) {
    record_begin(&self->out, "minds");
    record_put_integer(&self->out, "pool", pool);
    record_put_bytes(&self->out, "records", held->bytes.chars, held->bytes.length);
    record_close(&self->out);
    return term_copy(term_built(&self->out.terms));
}

static void add_mind(folding *self, record_reader *in, const term *brain, record_set *out) {
    version *latest = map_find_named(&self->minds, record_text(in, brain, "name"));
    version *rules = map_find_named(&self->rules, record_text(in, brain, "kind"));
    uint32_t pool = record_count(in, brain, "pool");
    if (!latest)
        return;
    if (latest->is_born && rules &&
        !map_probe_next(&(map_probe){&self->briefed, hash_mix(0, pool), 0})) {
        map_add(&self->briefed, hash_mix(0, pool), rules);
        vec_push(&out->all, batch_of(self, pool, rules));
    }
    vec_push(&out->all, batch_of(self, pool, latest));
    text_free(&latest->bytes);
}

static void free_versions(map *all) {
    version *each;
    map_each (each, all)
        text_free(&each->bytes);
    map_free(all);
}

void brains_fold(record_reader *in, record_set *saved) {
    folding self = {0};
    record_set folded = {0};
    for (uint32_t at = saved->all.count; at--;) {
        term **record = &saved->all.items[at];
        if (!term_is(*record, "minds"))
            continue;
        read_batch(&self, in, record_term(in, *record, "records"));
        free(*record);
        *record = NULL;
    }
    vec_each (record, &saved->all)
        if (*record)
            vec_push(&folded.all, *record);
    record_each (record, in, saved, "brain")
        add_mind(&self, in, *record, &folded);
    vec_free(&saved->all);
    *saved = folded;
    free_versions(&self.minds);
    free_versions(&self.rules);
    map_free(&self.briefed);
    record_writer_free(&self.out);
    arena_free(&self.store);
}
