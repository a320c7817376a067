/* All the brains of a node, as records: its kinds, its pools and its NPCs. */
#include "agents/brain/abroad.h"
#include "agents/brain/keeping/shifts.h"
#include "runtime/node_saving.h"

typedef VEC(brain_pool *) pool_list;

static int by_serial(const void *left, const void *right) {
    uint32_t one = (*(brain_pool *const *)left)->serial;
    uint32_t other = (*(brain_pool *const *)right)->serial;
    return COMPARE(one, other);
}

/* The node takes its pools in the order in which they were made, whatever their kinds. */
static void save_pools(brains *all, record_writer *out) {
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
    if (out->is_kept_up)
        all->pools_saved = all->pools_made;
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
}

static void save_brain(const npc *member, record_writer *out) {
    record_begin(out, "brain");
    npc_identify(member, out);
    record_put_integer(out, "pool", member->pool->serial);
    record_end(out);
}

static shifts shifts_of_all(brains *all) {
    shifts work = shifts_open(all);
    for (const npc_kind *kind = all->kinds; kind < all->kinds + all->def.kind_count; kind++)
        shifts_add_kind(&work, kind);
    return work;
}

/* They are nested as stored bytes, so that only one at a time need be unfolded. */
static void save_minds(shifts *work, record_writer *out) {
    work->is_kept_up = out->is_kept_up;
    shifts_write(work, false);
    for (uint32_t serial = 0; serial < work->count; serial++) {
        shift *own = &work->by_serial[serial];
        vec_each (batch, &own->batches) {
            record_begin(out, "minds");
            record_put_integer(out, "pool", serial);
            term_key(&out->terms, "records");
            term_add_text(&out->terms, TERM_STRING, batch->chars, batch->length);
            record_end(out);
            text_free(batch);
        }
        if (out->is_kept_up && own->members.count) {
            own->members.items[0]->kind->are_rules_saved |= own->has_rules;
            node_note_mentions(work->all->home, &own->out);
        }
    }
    shifts_close(work);
}

void brains_save(brains *all, record_writer *out) {
    shifts work = shifts_of_all(all);
    save_pools(all, out);
    for (npc_kind *kind = all->kinds; kind < all->kinds + all->def.kind_count; kind++) {
        kind->are_rules_saved &= !out->is_kept_up;
        save_kind(kind, out);
        list_each (member, &kind->members, npc, member)
            save_brain(member, out);
    }
    save_minds(&work, out);
}

static void amend_brain(shifts *work, npc *member, record_writer *out) {
    record_instead(out);
    save_brain(member, out);
    shifts_add(work, member);
    work->by_serial[member->pool->serial].has_rules = member->kind->are_rules_saved;
}

/* In the order of their kind's members, of whom they are the last. */
static void add_newcomers(shifts *work, const npc_kind *kind, record_writer *out) {
    list_link *eldest = NULL;
    for (list_link *link = kind->members.last;
         link && agent_is_new(&list_item(link, npc, member)->mind.agent); link = link->previous)
        eldest = link;
    for (list_link *link = eldest; link; link = link->next)
        amend_brain(work, list_item(link, npc, member), out);
}

void brains_save_changes(brains *all, record_writer *out) {
    shifts work = shifts_open(all);
    node_forget_departed(all->home, "brain", out);
    vec_each (each, node_changed_agents(all->home)) {
        npc *member = map_find_named(&all->npcs_by_name, (*each)->name);
        if (member && !agent_is_new(*each))
            amend_brain(&work, member, out);
    }
    record_forget(out, "kind");
    for (const npc_kind *kind = all->kinds; kind < all->kinds + all->def.kind_count; kind++) {
        save_kind(kind, out);
        add_newcomers(&work, kind, out);
    }
    if (all->pools_saved != all->pools_made) {
        record_forget(out, "brain-pool");
        save_pools(all, out);
    }
    save_minds(&work, out);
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
