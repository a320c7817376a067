/* All the brains of a node, as records: its kinds, its pools and its NPCs. */
#include "agents/brain/abroad.h"
#include "agents/brain/keeping/shifts.h"

typedef VEC(brain_pool *) pool_list;

static int by_serial(const void *left, const void *right) {
    uint32_t one = (*(brain_pool *const *)left)->serial;
    uint32_t other = (*(brain_pool *const *)right)->serial;
    return COMPARE(one, other);
}

/* The node takes its pools in the order in which they were made, whatever their kinds. */
static void save_pools(const brains *all, record_writer *out) {
    pool_list pools = {0};
    for (const npc_kind *kind = all->kinds; kind < all->kinds + all->def.kind_count; kind++)
        vec_each (pool, &kind->pools)
            vec_push(&pools, *pool);
    vec_sort(&pools, by_serial);
    for (uint32_t i = 0; i < pools.count; i++) {
        if (i && pools.items[i]->serial == pools.items[i - 1]->serial)
            continue;
        record_begin(out, "brain-pool");
        record_put_text(out, "kind", pools.items[i]->kind->name);
        record_end(out);
    }
    vec_free(&pools);
}

static void save_kind(const npc_kind *kind, record_writer *out) {
    record_begin(out, "kind");
    record_put_text(out, "name", kind->name);
    record_put_integer(out, "last-index", kind->last_index);
    record_put_integer(out, "count", kind->def->count);
    record_open_list(out, "pools-with-room");
    list_each (pool, &kind->pools_with_room, brain_pool, with_room)
        record_put_integer(out, NULL, pool->serial);
    record_close(out);
    record_end(out);
    list_each (member, &kind->members, npc, member) {
        record_begin(out, "brain");
        npc_identify(member, out);
        record_put_integer(out, "pool", member->pool->serial);
        record_end(out);
    }
}

static shifts shifts_of_all(brains *all) {
    shifts work = shifts_open(all);
    for (const npc_kind *kind = all->kinds; kind < all->kinds + all->def.kind_count; kind++)
        shifts_add_kind(&work, kind);
    return work;
}

/* They are nested as stored bytes, so that only one at a time need be unfolded. */
static void save_minds(brains *all, record_writer *out) {
    shifts work = shifts_of_all(all);
    shifts_write(&work, false);
    for (uint32_t serial = 0; serial < work.count; serial++)
        vec_each (batch, &work.by_serial[serial].batches) {
            record_begin(out, "minds");
            record_put_integer(out, "pool", serial);
            term_key(&out->terms, "records");
            term_add_text(&out->terms, TERM_STRING, batch->chars, batch->length);
            record_end(out);
            text_free(batch);
        }
    shifts_close(&work);
}

void brains_save(brains *all, record_writer *out) {
    save_pools(all, out);
    for (const npc_kind *kind = all->kinds; kind < all->kinds + all->def.kind_count; kind++)
        save_kind(kind, out);
    save_minds(all, out);
}

static brain_pool *pool_of(const pool_list *pools, record_reader *in, const term *from,
                           const char *key, const npc_kind *kind) {
    uint32_t serial = record_count(in, from, key);
    brain_pool *found = serial < pools->count ? pools->items[serial] : NULL;
    if (found && found->kind == kind)
        return found;
    record_fault(in, "a pool of kind '%s' is missing", kind->name);
    return NULL;
}

/* The next to be spawned takes a seat in the first of those that have room. */
static void restore_kind(brains *all, const pool_list *pools, record_reader *in,
                         const term *saved) {
    npc_kind *kind = map_find_named(&all->kinds_by_name, record_text(in, saved, "name"));
    if (!kind)
        return;
    kind->last_index = record_count(in, saved, "last-index");
    term_each (each, record_list(in, saved, "pools-with-room")) {
        brain_pool *pool = pool_of(pools, in, each, NULL, kind);
        if (pool && pool->has_room) {
            list_remove(&kind->pools_with_room, &pool->with_room);
            list_append(&kind->pools_with_room, &pool->with_room);
        }
    }
}

static void restore_agent(brains *all, const pool_list *pools, record_reader *in,
                          const term *saved) {
    npc *restored = npc_from_record(all, in, saved);
    if (!restored)
        return;
    if (all->platform && !abroad_reclaims(restored))
        npc_free(restored);
    else if (!npc_enrol(restored, pool_of(pools, in, saved, "pool", restored->kind)))
        record_fault(in, "the name '%s' is taken", record_text(in, saved, "name"));
}

void brains_restore_agents(brains *all, record_reader *in, const record_set *saved) {
    pool_list pools = {0};
    record_each (record, in, saved, "brain-pool") {
        npc_kind *kind = map_find_named(&all->kinds_by_name, record_text(in, *record, "kind"));
        brain_pool *pool = kind ? brain_pool_add(kind, NULL) : NULL;
        vec_push(&pools, pool);
    }
    record_each (record, in, saved, "brain")
        restore_agent(all, &pools, in, *record);
    record_each (record, in, saved, "kind")
        restore_kind(all, &pools, in, *record);
    vec_free(&pools);
}

/* The scenario may have gained kinds, or raised a count, since the save. */
static void populate_further(brains *all, record_reader *in, const record_set *saved) {
    uint32_t *counts = memory_zeroed(all->def.kind_count + 1, sizeof *counts);
    record_each (record, in, saved, "kind") {
        const npc_kind *kind =
            map_find_named(&all->kinds_by_name, record_text(in, *record, "name"));
        if (kind)
            counts[kind - all->kinds] = record_count(in, *record, "count");
    }
    for (uint32_t i = 0; i < all->def.kind_count && record_ok(in); i++)
        kind_populate(&all->kinds[i], counts[i]);
    free(counts);
}

void brains_restore(brains *all, record_reader *in, const record_set *saved) {
    shifts work = shifts_of_all(all);
    record_each (record, in, saved, "minds") {
        const term *bytes = record_term(in, *record, "records");
        shift *own = &work.by_serial[record_integer(in, *record, "pool", 0, work.count)];
        own->is_borrowed = true;
        if (own->members.count && bytes->type == TERM_STRING)
            vec_push(&own->batches, (text){(char *)term_text(bytes), .length = bytes->length});
    }
    work.is_loading = true;
    shifts_read(&work, in);
    shifts_close(&work);
    populate_further(all, in, saved);
}
