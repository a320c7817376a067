#include "agents/brain/mind/index.h"

#define BY_KEY UINT32_MAX

typedef struct fact_index {
    uint32_t slot; /* or BY_KEY */
    int32_t position;
    map buckets;
    struct fact_index *next;
} fact_index;

/* Values are interned, and the filed facts keep them where they are. */
static uint64_t mix_value(uint64_t hash, datum value) {
    size_t count;
    for (const datum *field = datum_items(&value, &count); count--; field++)
        hash = hash_mix(hash, (uintptr_t)field->value);
    return hash;
}

static uint64_t hash_of(const fact_index *index, const relation *type, const fact *filed) {
    uint64_t hash = 0;
    if (index->slot == BY_KEY) {
        for (uint32_t i = 0; i < type->key_count; i++)
            hash = mix_value(hash, fact_slots(filed)[type->key[i]]);
        return hash;
    }
    return mix_value(0, fact_field(filed, index->slot, index->position));
}

static bucket *bucket_for(const fact_index *index, uint64_t hash) {
    return map_probe_next(&(map_probe){&index->buckets, hash, 0});
}

static void file_fact(fact_index *index, const relation *type, fact *added) {
    uint64_t hash = hash_of(index, type, added);
    bucket *facts = bucket_for(index, hash);
    if (!facts) {
        facts = memory_new(bucket);
        map_add(&index->buckets, hash, facts);
    }
    vec_push(&facts->entries, (bucket_entry){added->factIndex, added});
    facts->live++;
}

static void close_gaps(bucket *facts) {
    uint32_t kept = 0;
    vec_each (entry, &facts->entries)
        if (entry->filed)
            facts->entries.items[kept++] = *entry;
    facts->entries.count = kept;
    facts->first = 0;
}

static void bucket_free(bucket *facts) {
    vec_free(&facts->entries);
    free(facts);
}

static void unfile_fact(fact_index *index, const relation *type, const fact *removed) {
    uint64_t hash = hash_of(index, type, removed);
    bucket *facts = bucket_for(index, hash);
    if (--facts->live == 0) {
        map_remove(&index->buckets, hash, facts);
        bucket_free(facts);
        return;
    }
    uint32_t low = facts->first, high = facts->entries.count - 1;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (facts->entries.items[middle].index < removed->factIndex)
            low = middle + 1;
        else
            high = middle;
    }
    facts->entries.items[low].filed = NULL;
    while (!facts->entries.items[facts->first].filed)
        facts->first++;
    if (facts->live * 2 < facts->entries.count)
        close_gaps(facts);
}

static fact_index *index_on(shelf *facts, const relation *type, uint32_t slot, int32_t position) {
    fact_index *index = facts->indexes;
    while (index && (index->slot != slot || index->position != position))
        index = index->next;
    if (index)
        return index;
    index = memory_new(fact_index);
    *index = (fact_index){slot, position, .next = facts->indexes};
    facts->indexes = index;
    for (fact *each = type->template->factList; each; each = each->nextTemplateFact)
        file_fact(index, type, each);
    return index;
}

const bucket *index_find_value(shelf *facts, const relation *type, uint32_t slot, int32_t position,
                               datum value) {
    return bucket_for(index_on(facts, type, slot, position), mix_value(0, value));
}

const bucket *index_find_key(shelf *facts, const relation *type, const datum *fields,
                             uint32_t count) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < count; i++)
        hash = mix_value(hash, fields[i]);
    return bucket_for(index_on(facts, type, BY_KEY, NO_POSITION), hash);
}

bool facts_agree(const fact *left, const fact *right, const uint32_t *slots, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = slots ? slots[i] : i;
        if (!datum_equal(fact_slots(left)[slot], fact_slots(right)[slot]))
            return false;
    }
    return true;
}

fact *index_find_rival(shelf *facts, const relation *type, const fact *draft) {
    if (facts->count <= FEW_FACTS) {
        fact *each = type->template->factList;
        while (each && !facts_agree(each, draft, type->key, type->key_count))
            each = each->nextTemplateFact;
        return each;
    }
    const fact_index *index = index_on(facts, type, BY_KEY, NO_POSITION);
    const bucket *alike = bucket_for(index, hash_of(index, type, draft));
    if (alike)
        vec_each (entry, &alike->entries)
            if (entry->filed && facts_agree(entry->filed, draft, type->key, type->key_count))
                return entry->filed;
    return NULL;
}

void indexes_add(shelf *facts, const relation *type, fact *added) {
    for (fact_index *index = facts->indexes; index; index = index->next)
        file_fact(index, type, added);
}

void indexes_remove(shelf *facts, const relation *type, const fact *removed) {
    for (fact_index *index = facts->indexes; index; index = index->next)
        unfile_fact(index, type, removed);
}

void indexes_free(shelf *facts) {
    while (facts->indexes) {
        fact_index *index = facts->indexes;
        bucket *each;
        facts->indexes = index->next;
        map_each (each, &index->buckets)
            bucket_free(each);
        map_free(&index->buckets);
        free(index);
    }
}
