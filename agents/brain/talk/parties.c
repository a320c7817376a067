#include "agents/brain/talk/parties.h"

enum { FEW_PARTIES = 24, FEW_ALIKE = 4 };

/* A party's place in one list. Whoever reads the list checks that it still belongs there. */
typedef struct filing {
    list_link link;
    uint64_t hash;
    party_place place;
    bool is_listed;
    struct filing *sibling; /* its errand's next */
} filing;

static party *party_at(party_place place) {
    return &place.errand->parties[place.number];
}

agent_id party_id(const mind *self, const party *one) {
    return one->id.generation || !one->name.value
               ? one->id
               : node_find(self->agent.node, datum_text(one->name));
}

static uint64_t hash_of_id(agent_id id) {
    return agent_id_hash(id.generation ? id : (agent_id){0});
}

/* With a slot, of the value that the question gives it. */
static uint64_t hash_of_topic(datum name, const term *question, const term *slot) {
    uint64_t hash = hash_mix(hash_string(term_text(term_children(question))), datum_hash(name));
    return slot ? hash_mix(hash, term_hash(slot)) : hash;
}

static void file(mind *self, party_place place, uint64_t hash) {
    filing *added = memory_new(filing);
    *added = (filing){.hash = hash, place, true, place.errand->filings};
    place.errand->filings = added;
    lists_add(&self->parties, hash, &added->link);
}

static void unlist(mind *self, filing *stale) {
    if (stale->is_listed)
        lists_remove(&self->parties, stale->hash, &stale->link);
    stale->is_listed = false;
}

static party_place place_of(errand *open, const party *one) {
    return (party_place){open, (uint32_t)(one - open->parties)};
}

void parties_file_id(mind *self, errand *open, const party *one) {
    if (open->strand && one->name.value)
        file(self, place_of(open, one), hash_of_id(one->id));
}

void parties_file(mind *self, errand *open, const party *one) {
    parties_file_id(self, open, one);
    if (open->type != &subscription_errand || !open->kept)
        return;
    file(self, place_of(open, one), hash_of_topic(one->name, open->kept, NULL));
    term_each (slot, term_children(open->kept))
        file(self, place_of(open, one), hash_of_topic(one->name, open->kept, slot));
}

void parties_unfile(mind *self, errand *closed) {
    while (closed->filings) {
        filing *first = closed->filings;
        closed->filings = first->sibling;
        unlist(self, first);
        free(first);
    }
    self->files_parties = self->errands.first != NULL;
    if (!self->files_parties)
        map_free(&self->parties);
}

static bool are_filed(mind *self) {
    uint32_t count = 0;
    if (self->files_parties)
        return true;
    list_each (open, &self->errands, errand, in_mind)
        if ((count += 1 + open->party_count) > FEW_PARTIES)
            break;
    self->files_parties = count > FEW_PARTIES;
    if (self->files_parties)
        list_each (open, &self->errands, errand, in_mind)
            for (uint32_t i = 0; i < open->party_count; i++)
                parties_file(self, open, &open->parties[i]);
    return self->files_parties;
}

static bool is_awaited(party_place place) {
    conversation_stage stage = party_at(place)->stage;
    return place.errand->strand && stage != STAGE_NEW && stage != STAGE_OVER;
}

static bool awaits_filed(mind *self, agent_id other) {
    list_each (each, lists_find(&self->parties, hash_of_id((agent_id){0})), filing, link) {
        agent_id id = party_id(self, party_at(each->place));
        if (id.generation)
            file(self, each->place, hash_of_id(id));
        if (id.generation || !is_awaited(each->place))
            unlist(self, each);
    }
    list_each (each, lists_find(&self->parties, hash_of_id(other)), filing, link) {
        if (!is_awaited(each->place))
            unlist(self, each);
        else if (agent_id_equal(party_id(self, party_at(each->place)), other))
            return true;
    }
    return false;
}

bool parties_await(mind *self, agent_id other) {
    /* No action waits for what its engine requests. */
    if (!self->errands.first || agent_id_equal(other, self->body))
        return false;
    if (are_filed(self))
        return awaits_filed(self, other);
    list_each (open, &self->errands, errand, in_mind)
        for (uint32_t i = 0; i < open->party_count; i++)
            if (is_awaited((party_place){open, i}) &&
                agent_id_equal(party_id(self, &open->parties[i]), other))
                return true;
    return false;
}

static void add_if_publisher(party_place place, datum name, party_places *found) {
    if (place.errand->type == &subscription_errand && party_at(place)->name.value == name.value)
        vec_push(found, place);
}

/* Any of the question's values would do, so it takes one that few subscriptions give. */
static const list *publishers_like(const mind *self, datum name, const term *question) {
    const list *alike = lists_find(&self->parties, hash_of_topic(name, question, NULL));
    term_each (slot, term_children(question))
        if (list_is_longer(alike, FEW_ALIKE))
            alike = lists_find(&self->parties, hash_of_topic(name, question, slot));
    return alike;
}

static int oldest_first(const void *left, const void *right) {
    const party_place *one = left, *other = right;
    if (one->errand != other->errand)
        return one->errand->conversation < other->errand->conversation ? -1 : 1;
    return COMPARE(one->number, other->number);
}

void parties_find_publishers(mind *self, datum name, const term *question, party_places *found) {
    if (are_filed(self)) {
        const list *alike = publishers_like(self, name, question);
        list_each (each, alike, filing, link)
            add_if_publisher(each->place, name, found);
    } else {
        list_each (open, &self->errands, errand, in_mind)
            for (uint32_t i = 0; i < open->party_count; i++)
                add_if_publisher((party_place){open, i}, name, found);
    }
    vec_sort(found, oldest_first);
}
