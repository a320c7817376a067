#include "agents/brain/kinds.h"

#include "agents/brain/functions/functions.h"
#include "agents/brain/language/relations.h"
#include "agents/brain/mind/residence.h"

/* An engine costs as much as 300 idle NPCs, but workers need several pools to share. Its tables of
 * values have a fixed size, which NPCs with bodies fill sooner, as they remember coordinates. */
enum { SMALLEST_POOL = 250, LARGEST_POOL = 2500, POOLS_WANTED = 4 };
enum { LARGEST_POOL_WITH_BODIES = 1000, POOLS_WANTED_WITH_BODIES = 8 };

static bool can_share(const program *loaded) {
    return !loaded->is_plain && !loaded->unsharable.what;
}

/* What a program calls is known only once it is loaded, so the first guess may be wrong. */
static void load_in_right_mode(npc_kind *kind, mistakes *found) {
    const rulebook *book = &kind->book;
    mistakes first = {0};
    kind->mode =
        book->has_wits_constructs && !book->first_unsharable ? PROGRAM_SHARED : PROGRAM_ALONE;
    kind->checked = program_load(book, kind->mode, functions_define, &first);
    program_mode right = can_share(kind->checked) ? PROGRAM_SHARED : PROGRAM_ALONE;
    if (right == kind->mode) {
        vec_each (each, &first.all)
            mistakes_add(found, each->level, each->place, "%s", each->message);
    } else {
        program_destroy(kind->checked);
        kind->mode = right;
        kind->checked = program_load(book, right, functions_define, found);
    }
    mistakes_free(&first);
}

static void explain_own_engines(const npc_kind *kind, mistakes *found) {
    const program *loaded = kind->checked;
    const placed_text *first_file = kind->def->kb;
    const char *cost = "an engine of its own, of about 2 MB";
    if (loaded->unsharable.what)
        mistakes_add(found, MISTAKE_NOTE, loaded->unsharable.place,
                     "'%s' cannot be shared, so each '%s' gets %s", loaded->unsharable.what,
                     kind->name, cost);
    else if (kind->book.constructs.count)
        mistakes_add(found, MISTAKE_NOTE,
                     (source_place){kind->book.constructs.items[0]->source->place.file, 0, 0},
                     "this is plain CLIPS, so each '%s' gets %s", kind->name, cost);
    else if (kind->def->kb_count)
        mistakes_add(found, MISTAKE_NOTE, first_file->place,
                     "'%s' holds no constructs, so each '%s' does nothing", first_file->text,
                     kind->name);
}

static void publish_belief(npc_kind *kind, const relation *type) {
    vocabulary_belief *belief = arena_new(&kind->store, vocabulary_belief, 1);
    const program *loaded = kind->checked;
    bool is_unread =
        !type->is_mentioned && !type->is_public && !loaded->reads_every_fact && loaded->is_shared;
    vocabulary_slot *slots = arena_new(&kind->store, vocabulary_slot, type->slot_count);
    for (uint32_t i = 0; i < type->slot_count; i++) {
        const CONSTRAINT_RECORD *allowed = type->slots[i].definition->constraints;
        bool is_typed = allowed && !allowed->anyAllowed;
        slots[i] =
            (vocabulary_slot){arena_copy_string(&kind->store, type->slots[i].name),
                              type->slots[i].is_multi,
                              is_typed && allowed->stringsAllowed && !allowed->symbolsAllowed,
                              is_typed && allowed->floatsAllowed && !allowed->integersAllowed,
                              is_typed && !allowed->stringsAllowed && !allowed->symbolsAllowed,
                              is_typed && !allowed->floatsAllowed && !allowed->integersAllowed,
                              is_typed && !allowed->floatsAllowed};
    }
    *belief = (vocabulary_belief){arena_copy_string(&kind->store, type->name), slots,
                                  type->slot_count, type->is_event, .is_unread = is_unread};
    belief->is_shown = type->is_shown;
    belief->shown_from = type->shown_from;
    kind->words.has_shown_beliefs |= type->is_shown;
    map_add_named(&kind->words.beliefs, belief);
}

static void publish_goal(npc_kind *kind, const construct *item) {
    const form *written = item->source->items[item->body];
    const char **parameters = arena_new(&kind->store, const char *, written->count);
    for (uint32_t i = 0; i < written->count; i++)
        parameters[i] = written->items[i]->text;
    vocabulary_goal goal = {item->name, parameters, written->count};
    map_add_named(&kind->words.goals, arena_copy(&kind->store, &goal, sizeof goal));
}

static void publish_traits(npc_kind *kind) {
    vocabulary_trait *traits = arena_new(&kind->store, vocabulary_trait, kind->book.traits.count);
    kind->words.traits = traits;
    vec_each (each, &kind->book.traits)
        traits[kind->words.trait_count++] =
            (vocabulary_trait){each->name, each->least, each->most, each->low, each->high};
}

/* Copied, since the program goes with its last NPC. The names are the rulebook's. */
static void publish_vocabulary(npc_kind *kind) {
    const action_type *action;
    const relation *type;
    map_each (type, &kind->checked->relations_by_name)
        if (!type->is_ordered && rulebook_find(&kind->book.templates, type->name))
            publish_belief(kind, type);
    map_each (action, &kind->checked->actions) {
        vocabulary_action *copy = arena_copy(&kind->store, &action->declared, sizeof *copy);
        copy->parameters = arena_copy(&kind->store, (const void *)copy->parameters,
                                      copy->parameter_count * sizeof(char *));
        copy->uses =
            arena_copy(&kind->store, (const void *)copy->uses, copy->use_count * sizeof(char *));
        map_add_named(&kind->words.actions, copy);
    }
}

uint32_t kind_pool_capacity(const npc_kind *kind, uint32_t serial) {
    const brains_def *settings = &kind->all->def;
    if (kind->mode == PROGRAM_ALONE)
        return 1;
    if (settings->pool_size)
        return settings->pool_size;
    uint32_t wanted = settings->embody ? POOLS_WANTED_WITH_BODIES : POOLS_WANTED;
    uint32_t largest = settings->embody ? LARGEST_POOL_WITH_BODIES : LARGEST_POOL;
    uint32_t share = (kind->def->count + wanted - 1) / wanted;
    /* Spawning can make a kind far larger than its count says. */
    uint32_t least = SMALLEST_POOL * (1 + serial / wanted);
    uint32_t size = share > least ? share : least;
    return size < largest ? size : largest;
}

void kind_load(npc_kind *kind, brains *all, const kind_def *def, mistakes *found) {
    uint32_t errors = found->errors;
    kind->name = def->name.text;
    kind->def = def;
    kind->all = all;
    rulebook_read(&kind->book, &all->def, def, found);
    load_in_right_mode(kind, found);
    if (kind->mode == PROGRAM_ALONE && errors == found->errors)
        explain_own_engines(kind, found);
    kind->may_spawn = kind->checked->may_spawn;
    publish_vocabulary(kind);
    publish_traits(kind);
    kind->words.scripts = kind->book.scripts;
    vec_each (item, &kind->book.constructs)
        if ((*item)->kind == CONSTRUCT_GOAL && (*item)->body < (*item)->source->count)
            publish_goal(kind, *item);
}

void kind_clear(npc_kind *kind) {
    vec_each (pool, &kind->pools) {
        workshop_close(&(*pool)->shop);
        vec_free(&(*pool)->free_seats);
        free(*pool);
    }
    vec_free(&kind->pools);
    kind->pools_with_room = (list){0};
    kind->last_index = 0;
}

void kind_free(npc_kind *kind) {
    kind_clear(kind);
    if (kind->checked)
        program_destroy(kind->checked);
    map_free(&kind->words.beliefs);
    map_free(&kind->words.actions);
    map_free(&kind->words.goals);
    arena_free(&kind->store);
    rulebook_free(&kind->book);
}
