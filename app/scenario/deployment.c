/* Which node has what. */
#include "app/scenario/deployment.h"

#include "app/scenario/names.h"
#include "runtime/names.h"

/* A process takes some 10 MB, and every node keeps a channel to every other. */
enum { MOST_SPLIT_NPCS = 50, MOST_NODES = 256 };

static uint32_t add_node(placement *out, const char *name) {
    vec_push(&out->nodes, name);
    return out->nodes.count - 1;
}

static void refuse_repeat(const placement *out, uint32_t holder, const char *part,
                          const setting *item, mistakes *found) {
    mistake_at(found, item->place, "'%s' is already among the %s of node '%s'; list it once",
               item->text, part, out->nodes.items[holder]);
}

static void read_kinds(placement *out, const scenario *plan, const setting *parts, bool are_bodies,
                       mistakes *found) {
    const char *part = are_bodies ? "bodies" : "brains";
    uint32_t here = out->nodes.count - 1;
    const setting *item;
    for (uint32_t i = 0; (item = setting_item(setting_get(parts, part), i, part, found)); i++) {
        const kind_def *named = kinds_resolve(&plan->kinds, item, found);
        if (!named)
            continue;
        placed_kind *kind = &out->kinds.items[named - plan->kinds.all.items];
        number_vec *nodes = are_bodies ? &kind->bodies : &kind->brains;
        if (nodes->count && vec_last(nodes) == here)
            refuse_repeat(out, here, part, item, found);
        else
            vec_push(nodes, here);
        out->has_bodies |= are_bodies;
    }
}

static void read_services(placement *out, const setting *offered, mistakes *found) {
    static const char *const names[] = {"space", "directory", "world", NULL};
    uint32_t *const homes[] = {&out->space, &out->directory, &out->world};
    const setting *item;
    for (uint32_t i = 0, which; (item = setting_item(offered, i, "services", found)); i++) {
        if (!setting_choice(item, "service", names, &which, found))
            continue;
        if (*homes[which] == NO_NODE)
            *homes[which] = out->nodes.count - 1;
        else
            refuse_repeat(out, *homes[which], "services", item, found);
    }
}

static uint32_t first_with_bodies(const placement *out) {
    uint32_t first = NO_NODE;
    vec_each (kind, &out->kinds)
        if (kind->bodies.count && kind->bodies.items[0] < first)
            first = kind->bodies.items[0];
    return first;
}

static void place_as_listed(placement *out, const scenario *plan, mistakes *found) {
    static const char *const keys[] = {"brains", "bodies", "services", NULL};
    const setting *nodes = plan->nodes;
    uint32_t errors = found->errors;
    if (nodes->count > MOST_NODES)
        mistake_at(found, nodes->place, "there are more than %d nodes; give each more to do",
                   MOST_NODES);
    for (uint32_t i = 0; i < nodes->count; i++) {
        const setting *name = nodes->keys[i], *parts = nodes->items[i];
        name_check(name, "node", found);
        add_node(out, name->text);
        if (!setting_is_record(parts, name->text, keys, found))
            continue;
        read_kinds(out, plan, parts, false, found);
        read_kinds(out, plan, parts, true, found);
        read_services(out, setting_get(parts, "services"), found);
    }
    if (out->world == NO_NODE)
        out->world = first_with_bodies(out);
    vec_each (kind, &out->kinds)
        if (!kind->brains.count && found->errors == errors)
            mistakes_add(found, MISTAKE_WARNING, nodes->place,
                         "no node has the brains of '%s'; add it to one node's 'brains'",
                         kind->name);
}

static void place_simply(placement *out) {
    add_node(out, "stage");
    uint32_t minds = add_node(out, "minds");
    vec_each (kind, &out->kinds)
        vec_push(&kind->brains, minds);
}

/* A kind with no first NPCs gets one pair of nodes, for those that are spawned. */
static void place_apart(placement *out, const scenario *plan, mistakes *found) {
    uint64_t total = 0;
    vec_each (kind, &out->kinds)
        total += kind->count ? kind->count : 1;
    add_node(out, "stage");
    if (total > MOST_SPLIT_NPCS) {
        mistake_at(found, (source_place){0},
                   "--split starts processes for each NPC, so it takes %d at most; spread more "
                   "with 'nodes:'",
                   MOST_SPLIT_NPCS);
        return;
    }
    text name = {0}, body = {0};
    vec_each (kind, &out->kinds) {
        for (uint32_t index = 1; index == 1 || index <= kind->count; index++) {
            text_cut(&name, 0);
            placement_write_name(kind, index, &name);
            vec_push(&kind->brains,
                     add_node(out, arena_format(&out->store, "%s.brain", name.chars)));
            if (plan->world)
                vec_push(&kind->bodies,
                         add_node(out, arena_copy_string(&out->store,
                                                         name_of_body(name.chars, false, &body))));
        }
    }
    text_free(&name);
    text_free(&body);
}

void deployment_place(placement *out, const scenario *plan, bool is_split, mistakes *found) {
    *out = (placement){
        .space = NO_NODE, .directory = NO_NODE, .world = NO_NODE, .has_bodies = plan->world};
    vec_each (kind, &plan->kinds.all)
        vec_push(&out->kinds, (placed_kind){.name = kind->name.text,
                                            .count = kind->count,
                                            .numbered = kind->numbered});
    vec_each (kind, &out->kinds)
        map_add(&out->kinds_by_name, hash_string(kind->name), kind);
    if (is_split)
        place_apart(out, plan, found);
    else if (setting_is_map(plan->nodes, "nodes", found) && plan->nodes->count)
        place_as_listed(out, plan, found);
    else
        place_simply(out);
    vec_each (name, &out->nodes)
        accounts_check_node(&plan->kinds.accounts, *name, found);
    uint32_t *const homes[] = {&out->space, &out->directory, &out->world};
    for (size_t i = 0; i < count_of(homes); i++)
        if (*homes[i] == NO_NODE)
            *homes[i] = 0;
}
