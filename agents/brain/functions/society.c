/* The functions that reach other NPCs: listing them, and making new ones. */
#include "agents/brain/abroad.h"
#include "agents/brain/functions/functions.h"
#include "agents/brain/talk/remote.h"

typedef struct {
    VEC(parent_dna) parents;
    double mutation;
    arena store;
} heredity;

static brains *brains_of(engine *host) {
    return npc_of(host->mind)->kind->all;
}

static npc_kind *evaluate_kind(engine *host, const expr *call) {
    const brains *all = brains_of(host);
    suggestion nearest = {0};
    if (!evaluate_name(host, call->argList, call_name(call), &nearest.wanted))
        return NULL;
    npc_kind *kind = map_find_named(&all->kinds_by_name, nearest.wanted);
    if (kind)
        return kind;
    for (uint32_t i = 0; i < all->def.kind_count; i++)
        suggestion_offer(&nearest, all->kinds[i].name);
    engine_error(host, "there is no kind '%s'; %s", nearest.wanted,
                 suggestion_advice(&nearest, "add it under npcs: in the scenario"));
    return NULL;
}

typedef struct {
    engine *host;
    VEC(datum) names;
} roll_call;

static void add_member(void *context, const npc_address *found) {
    roll_call *roll = context;
    vec_push(&roll->names, datum_symbol(roll->host, found->name));
}

static datum members_everywhere(engine *host, const npc_kind *kind) {
    roll_call roll = {.host = host};
    platform_each_npc(kind->all->platform, abroad_kind(kind), add_member, &roll);
    datum names = datum_new_list(host, roll.names.count);
    datum *name = fields_of(names.value);
    vec_each (each, &roll.names)
        *name++ = *each;
    vec_free(&roll.names);
    return names;
}

static datum members(engine *host, const expr *call) {
    const npc_kind *kind = evaluate_kind(host, call);
    if (kind && kind->all->platform)
        return members_everywhere(host, kind);
    datum names = datum_new_list(host, kind ? kind->member_count : 0);
    datum *name = fields_of(names.value);
    if (kind)
        list_each (member, &kind->members, npc, member)
            *name++ = datum_symbol(host, member->name);
    return names;
}

static bool add_parent(const brains *all, const char *name, heredity *inherited) {
    const npc *here = map_find_named(&all->npcs_by_name, name);
    const double *dna = here ? here->dna : NULL;
    const npc_kind *kind = here            ? here->kind
                           : all->platform ? abroad_dna(all, name, &inherited->store, &dna)
                                           : NULL;
    if (kind)
        vec_push(&inherited->parents, (parent_dna){&kind->book.traits, dna});
    return kind != NULL;
}

static void add_parents(engine *host, datum names, heredity *inherited) {
    size_t count;
    for (const datum *name = datum_items(&names, &count); count--; name++) {
        if (!datum_is_text(*name))
            wrong_type(host, ":parents", "the names of NPCs", *name);
        else if (!add_parent(brains_of(host), datum_text(*name), inherited))
            engine_fail(host, "unknown-agent");
    }
}

static void read_heredity(engine *host, const expr *given, heredity *inherited) {
    bool is_in_parents = false;
    for (; given && !engine_unwinding(host); given = given->nextArg) {
        if (remote_is_keyword(given, ":parents")) {
            is_in_parents = true;
        } else if (remote_is_keyword(given, ":mutation") && given->nextArg) {
            is_in_parents = false;
            given = given->nextArg;
            if (evaluate_number(host, given, ":mutation", &inherited->mutation) &&
                (inherited->mutation < 0 || inherited->mutation > 1))
                engine_error(host, ":mutation needs a number from 0 to 1");
        } else if (is_in_parents) {
            add_parents(host, evaluate(host, given), inherited);
        } else {
            engine_error(host, "spawn has an argument too many; write (spawn KIND :parents NAME... "
                               ":mutation RATE)");
        }
    }
}

static datum conceive(engine *host, npc_kind *kind, const heredity *inherited) {
    mind *parent = host->mind;
    agent_await_earlier_pools(&parent->agent);
    if (kind->all->npc_count + kind->all->unborn_count >= parent->quotas->npcs)
        return engine_fail(host, "overloaded");
    npc *child = npc_conceive(kind);
    const trait_table *traits = &kind->book.traits;
    dna_cross(traits, inherited->parents.items, inherited->parents.count, &child->mind.luck,
              child->dna);
    if (inherited->mutation > 0)
        dna_mutate(traits, inherited->mutation, &child->mind.luck, child->dna);
    agent_defer(&parent->agent, npc_admit, child);
    return datum_symbol(host, child->name);
}

static datum spawn(engine *host, const expr *call) {
    heredity inherited = {0};
    npc_kind *kind = evaluate_kind(host, call);
    read_heredity(host, call->argList->nextArg, &inherited);
    datum name = kind && !engine_unwinding(host) ? conceive(host, kind, &inherited) : host->no;
    vec_free(&inherited.parents);
    arena_free(&inherited.store);
    return name;
}

const native society_functions[] = {
    {"members", members, "11", true},
    {"spawn", spawn, "1*", true},
    {0},
};
