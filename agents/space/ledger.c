/* The tuples of a save, on their way into a new space. */
#include "agents/space/saving.h"

static ledger_line *find(const ledger *self, uint64_t age) {
    ledger_line *line;
    map_each_match (line, &self->by_age, hash_mix(0, age))
        if (line->age == age)
            break;
    return line;
}

ledger_line *ledger_find(const ledger *self, record_reader *in, const term *mention) {
    return find(self, record_bits(in, mention, "age"));
}

ledger_line *ledger_enter(ledger *self, record_reader *in, const term *saved_tuple) {
    uint64_t age = record_bits(in, saved_tuple, "age");
    ledger_line *line = find(self, age);
    if (!line) {
        line = arena_new(&self->store, ledger_line, 1);
        line->age = age;
        map_add(&self->by_age, hash_mix(0, age), line);
        vec_push(&self->lines, line);
    }
    line->record = saved_tuple;
    return line;
}

void ledger_apply(ledger *self, record_reader *in, const term *change) {
    if (term_is(change, "tuple")) {
        ledger_enter(self, in, change)->is_news = true;
        return;
    }
    ledger_line *line = ledger_find(self, in, change);
    if (!line)
        return;
    line->is_news = true;
    line->is_gone |= term_is(change, "gone");
    line->taker = record_optional_term(change, "talk");
}

tuple *restore_tuple(store *tuples, record_reader *in, const term *saved) {
    const term *value = record_term(in, saved, "value");
    vector3 at = record_vector(in, saved, "at");
    if (value->type != TERM_COMPOUND) {
        record_fault(in, "a tuple has no name");
        return NULL;
    }
    return store_add(tuples, store_space(tuples, record_text(in, saved, "space")), value,
                     record_optional_term(saved, "at") ? &at : NULL,
                     record_time(in, saved, "expiry"));
}

void ledger_post(ledger *self, keeper *into, record_reader *in) {
    uint64_t last_age = into->tuples.last_age;
    vec_each (each, &self->lines) {
        ledger_line *line = *each;
        last_age = line->age > last_age ? line->age : last_age;
        into->tuples.last_age = line->age - 1;
        if (!line->is_gone && line->taker)
            doubts_add(into, record_conversation(in, line->taker, NULL), line->record);
        else if (!line->is_gone)
            line->restored = restore_tuple(&into->tuples, in, line->record);
    }
    into->tuples.last_age = last_age;
}

void ledger_free(ledger *self) {
    vec_free(&self->lines);
    map_free(&self->by_age);
    arena_free(&self->store);
}
