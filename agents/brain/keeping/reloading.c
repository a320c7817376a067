/* New rules for living NPCs: each is saved, and then restored under them. */
#include "agents/brain/keeping/npcs.h"

#include "agents/brain/kinds.h"
#include "agents/brain/mind/residence.h"

static bool is_same_form(const form *one, const form *other) {
    if (one->type != other->type || one->count != other->count ||
        one->place.line != other->place.line || one->place.column != other->place.column ||
        strcmp(one->text, other->text) != 0)
        return false;
    form_each (item, one)
        if (!is_same_form(item, other->items[item_at]))
            return false;
    return true;
}

static bool is_same_book(const rulebook *one, const rulebook *other) {
    if (one->constructs.count != other->constructs.count)
        return false;
    for (uint32_t i = 0; i < one->constructs.count; i++) {
        const form *left = one->constructs.items[i]->source;
        const form *right = other->constructs.items[i]->source;
        if (!is_same_form(left, right) || strcmp(left->place.file, right->place.file) != 0)
            return false;
    }
    return true;
}

static void put_to_sleep(npc_kind *kind, record_writer *asleep) {
    npc_writer writer = {.out = asleep};
    list_each (member, &kind->members, npc, member) {
        npc_write(&writer, member);
        npc_blank(member);
        npc_leave_seat(member);
    }
    npc_writer_close(&writer);
    vec_each (pool, &kind->pools)
        workshop_close(&(*pool)->shop);
}

/* The kind keeps its place, since bodies point to its vocabulary. `fresh` gets the old rules. */
static void exchange_rules(npc_kind *kind, npc_kind *fresh) {
    npc_kind old = *kind;
    kind->book = fresh->book;
    kind->mode = fresh->mode;
    kind->checked = fresh->checked;
    kind->checked->book = &kind->book;
    kind->words = fresh->words;
    kind->store = fresh->store;
    kind->may_spawn = fresh->may_spawn;
    kind->pool_size = fresh->pool_size;
    *fresh = (npc_kind){
        .book = old.book, .checked = old.checked, .words = old.words, .store = old.store};
    if (fresh->checked)
        fresh->checked->book = &fresh->book;
}

static void wake(npc_kind *kind, const text *asleep, mistakes *found) {
    record_reader in = {.home = kind->all->home};
    npc_reader reader = {.in = &in};
    list_each (member, &kind->members, npc, member)
        npc_take_seat(member, member->pool);
    npcs_read(&reader, kind->all, asleep->chars, asleep->length);
    npc_reader_close(&reader);
    if (!record_ok(&in))
        mistake_at(found, (source_place){0}, "the NPCs of kind '%s' could not be restored: %s",
                   kind->name, in.fault);
}

static void reload_kind(npc_kind *kind, npc_kind *fresh, mistakes *found) {
    record_writer asleep = {.home = kind->all->home, .stays_home = true};
    put_to_sleep(kind, &asleep);
    exchange_rules(kind, fresh);
    if (kind->members.first && kind->checked) {
        workshop_open(&list_item(kind->members.first, npc, member)->pool->shop, kind->checked);
        kind->checked = NULL;
    }
    wake(kind, &asleep.bytes, found);
    record_writer_free(&asleep);
}

/* Whether it has changed. What was said of it at the start is not said again if not. */
static bool load_again(npc_kind *fresh, const npc_kind *kind, mistakes *found) {
    mistakes own = {0};
    kind_load(fresh, kind->all, kind->def, &own);
    bool has_changed = own.errors || !is_same_book(&fresh->book, &kind->book);
    if (has_changed)
        vec_each (each, &own.all)
            mistakes_add(found, each->level, each->place, "%s", each->message);
    mistakes_free(&own);
    return has_changed;
}

void brains_reload(brains *all, kind_visitor *reloaded, void *context, mistakes *found) {
    uint32_t count = all->def.kind_count, errors = found->errors;
    npc_kind *fresh = memory_zeroed(count + 1, sizeof *fresh);
    bool *has_changed = memory_zeroed(count + 1, sizeof(bool));
    for (uint32_t i = 0; i < count; i++)
        has_changed[i] = load_again(&fresh[i], &all->kinds[i], found);
    bool is_sound = found->errors == errors;
    /* Events that wait to be told have places in the old rules. */
    node_settle(all->home);
    for (uint32_t i = 0; i < count; i++) {
        if (is_sound && has_changed[i]) {
            reload_kind(&all->kinds[i], &fresh[i], found);
            reloaded(context, all->kinds[i].name);
        }
        kind_free(&fresh[i]);
    }
    free(has_changed);
    free(fresh);
}
