#include "agents/brain/talk/vouchers.h"

#include "agents/brain/talk/errands.h"

typedef struct {
    list_link link;
    int64_t fact_index;
    uint64_t publisher;    /* the hash of its name */
    uint64_t conversation; /* in which, as this party, it last said so */
    uint32_t party;
    bool is_first_hand; /* it does not have the fact by subscription itself */
} voucher;

struct vouchers {
    map by_fact; /* lists */
    map by_publisher;
};

static uint64_t hash_of_fact(int64_t index) {
    return hash_mix(0, (uint64_t)index);
}

static uint64_t hash_of_pair(int64_t index, uint64_t publisher) {
    return hash_mix(hash_of_fact(index), publisher);
}

static const list *vouchers_for(const mind *self, int64_t index) {
    return lists_find(self->vouchers ? &self->vouchers->by_fact : &(map){0}, hash_of_fact(index));
}

static voucher *find(const mind *self, int64_t index, uint64_t publisher) {
    if (!self->vouchers)
        return NULL;
    return map_probe_next(
        &(map_probe){&self->vouchers->by_publisher, hash_of_pair(index, publisher), 0});
}

static void drop(mind *self, voucher *dropped) {
    if (!dropped)
        return;
    lists_remove(&self->vouchers->by_fact, hash_of_fact(dropped->fact_index), &dropped->link);
    map_remove(&self->vouchers->by_publisher, hash_of_pair(dropped->fact_index, dropped->publisher),
               dropped);
    free(dropped);
}

static void put(mind *self, voucher fields) {
    voucher *added = memory_new(voucher);
    *added = fields;
    drop(self, find(self, fields.fact_index, fields.publisher));
    if (!self->vouchers)
        self->vouchers = memory_new(struct vouchers);
    lists_add(&self->vouchers->by_fact, hash_of_fact(fields.fact_index), &added->link);
    map_add(&self->vouchers->by_publisher, hash_of_pair(fields.fact_index, fields.publisher),
            added);
}

/* Whether its subscription lasts, so that a removal would be heard. */
static bool stands(mind *self, const voucher *given) {
    const errand *open = errands_find(self, given->conversation);
    const party *who =
        open && given->party < open->party_count ? &open->parties[given->party] : NULL;
    return who && who->stage != STAGE_OVER && who->name.value &&
           hash_string(datum_text(who->name)) == given->publisher;
}

/* Looks at the two that have gone longest unseen, so that lapsed ones do not pile up. */
static void weed(mind *self, int64_t index) {
    for (int looks = 0; looks < 2 && vouchers_for(self, index)->first; looks++) {
        voucher *oldest = list_item(vouchers_for(self, index)->first, voucher, link);
        if (stands(self, oldest))
            put(self, *oldest);
        else
            drop(self, oldest);
    }
}

static uint64_t publisher_of(mind *self, const acl_message *news) {
    const errand *open = errands_find(self, news->conversation);
    return hash_string(datum_text(open->parties[news->reply_with].name));
}

void vouchers_add(mind *self, const fact *held, const acl_message *news) {
    uint64_t publisher = publisher_of(self, news);
    if (!find(self, held->factIndex, publisher))
        weed(self, held->factIndex);
    put(self, (voucher){.fact_index = held->factIndex,
                        publisher,
                        news->conversation,
                        news->reply_with,
                        .is_first_hand = !news->relays});
}

bool vouchers_withdraw(mind *self, const fact *held, const acl_message *news) {
    voucher *given = find(self, held->factIndex, publisher_of(self, news));
    bool was_known = given != NULL;
    drop(self, given);
    return was_known;
}

/* In a ring, hearsay could keep itself alive after its source had dropped it. */
bool vouchers_uphold(mind *self, const relation *type, const fact *held) {
    bool may_be_in_ring = type->is_public && self->subscribers.first;
    list_each (each, vouchers_for(self, held->factIndex), voucher, link)
        if ((each->is_first_hand || !may_be_in_ring) && stands(self, each))
            return true;
    return false;
}

bool vouchers_exist(const mind *self, const fact *held) {
    return vouchers_for(self, held->factIndex)->first != NULL;
}

static void drop_all_for(mind *self, int64_t index) {
    for (list_link *first; (first = vouchers_for(self, index)->first);)
        drop(self, list_item(first, voucher, link));
}

void vouchers_forget(mind *self, const fact *removed) {
    drop_all_for(self, removed->factIndex);
}

void vouchers_save(const mind *self, record_writer *out) {
    if (!self->vouchers)
        return;
    record_open_list(out, "vouchers");
    for (const fact *held = self->engine->facts->FactList; held; held = held->nextFact)
        list_each (each, vouchers_for(self, held->factIndex), voucher, link) {
            record_open(out, NULL, "voucher");
            record_put_integer(out, "fact", each->fact_index);
            record_put_bits(out, "publisher", each->publisher);
            record_put_bits(out, "conversation", each->conversation);
            record_put_integer(out, "party", each->party);
            record_put_flag(out, "is-first-hand", each->is_first_hand);
            record_close(out);
        }
    record_close(out);
}

void vouchers_restore(mind *self, record_reader *in, const term *saved) {
    term_each (each, record_list(in, saved, "vouchers"))
        put(self, (voucher){.fact_index = record_integer(in, each, "fact", 0, INT64_MAX),
                            .publisher = record_bits(in, each, "publisher"),
                            .conversation = record_bits(in, each, "conversation"),
                            .party = record_count(in, each, "party"),
                            .is_first_hand = record_flag(in, each, "is-first-hand")});
}

void vouchers_free(mind *self) {
    void *each;
    if (!self->vouchers)
        return;
    map_each (each, &self->vouchers->by_fact)
        free(each);
    map_each (each, &self->vouchers->by_publisher)
        free(each);
    map_free(&self->vouchers->by_fact);
    map_free(&self->vouchers->by_publisher);
    free(self->vouchers);
    self->vouchers = NULL;
}
