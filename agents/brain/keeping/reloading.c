/* New rules for living NPCs: each is saved, and then restored under them. */
#include "agents/brain/keeping/shifts.h"

#include "agents/brain/kinds.h"
#include "agents/brain/mind/residence.h"
#include "runtime/node_saving.h"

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

static bool has_same_scripts(const rulebook *one, const rulebook *other) {
    const proto_program *each;
    map_each (each, &one->scripts) {
        const proto_program *twin = map_find_named(&other->scripts, each->name);
        if (!twin || twin->identity != each->identity)
            return false;
    }
    return true;
}

static bool is_same_book(const rulebook *one, const rulebook *other) {
    if (one->constructs.count != other->constructs.count ||
        one->domains_hash != other->domains_hash || !has_same_scripts(one, other))
        return false;
    for (uint32_t i = 0; i < one->constructs.count; i++) {
        const form *left = one->constructs.items[i]->source;
        const form *right = other->constructs.items[i]->source;
        if (!is_same_form(left, right) || strcmp(left->place.file, right->place.file) != 0)
            return false;
    }
    return true;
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
    *fresh = (npc_kind){
        .book = old.book, .checked = old.checked, .words = old.words, .store = old.store};
    if (fresh->checked)
        fresh->checked->book = &fresh->book;
}

/* The new rules may need an engine for each NPC, so all take their seats again. */
static void reseat(npc_kind *kind) {
    list_each (member, &kind->members, npc, member)
        npc_leave_seat(member);
    list_each (member, &kind->members, npc, member)
        npc_take_seat(member, member->pool);
    if (kind->members.first && kind->checked) {
        workshop_open(&list_item(kind->members.first, npc, member)->pool->shop, kind->checked);
        kind->checked = NULL;
    }
}

static void reload_kind(npc_kind *kind, npc_kind *fresh, mistakes *found) {
    record_reader in = {.home = kind->all->home};
    shifts work = shifts_open(kind->all);
    node_outdate_save(kind->all->home);
    shifts_add_kind(&work, kind);
    shifts_write(&work, true);
    vec_each (pool, &kind->pools)
        workshop_close(&(*pool)->shop);
    exchange_rules(kind, fresh);
    reseat(kind);
    shifts_read(&work, &in);
    shifts_close(&work);
    if (!record_ok(&in))
        mistake_at(found, (source_place){0}, "the NPCs of kind '%s' could not be restored: %s",
                   kind->name, in.fault);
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
