#include "agents/brain/abroad.h"

#include "agents/brain/keeping/moving.h"
#include "agents/brain/talk/directory.h"
#include "agents/brain/talk/mail.h"
#include "agents/brain/talk/standing.h"
#include "runtime/platform/resuming.h"

#define BIRTH "birth"

const placed_kind *abroad_kind(const npc_kind *kind) {
    return &platform_places(kind->all->platform)->kinds.items[kind - kind->all->kinds];
}

static npc_kind *kind_of(const brains *all, const npc_address *address) {
    return &all->kinds[address->kind - platform_places(all->platform)->kinds.items];
}

typedef struct {
    npc_kind *kind;
    uint32_t born;
} litter;

static void bear_first(void *context, const npc_address *address) {
    const litter *wanted = context;
    npc_kind *kind = wanted->kind;
    if (address->brain != platform_here(kind->all->platform) || !npc_address_is_first(address) ||
        map_find_named(&kind->all->npcs_by_name, address->name))
        return;
    if (address->index <= wanted->born) {
        platform_strike_npc(kind->all->platform, address->name);
        return;
    }
    npc *self = npc_new(kind, address->name, address->index);
    dna_draw(&kind->book.traits, &self->mind.luck, self->dna);
    npc_give_life(self);
}

void abroad_populate(npc_kind *kind, uint32_t born) {
    platform_each_npc(kind->all->platform, abroad_kind(kind), bear_first, &(litter){kind, born});
}

/* For a node that was given no share, and has had a spawner moved to it. */
static uint32_t next_spare_index(const npc_kind *kind) {
    const platform *others = kind->all->platform;
    uint32_t nodes = platform_places(others)->nodes.count;
    uint32_t index = kind->last_index >= SPARE_INDICES ? kind->last_index + nodes
                                                       : SPARE_INDICES + platform_here(others);
    text name = {0};
    for (;; index += nodes) {
        text_cut(&name, 0);
        placement_write_name(abroad_kind(kind), index, &name);
        if (!platform_find_npc(others, name.chars, &(npc_address){0}))
            break;
    }
    text_free(&name);
    return index;
}

/* `spawn` gives the name at once, so the nodes that may spawn share out the indices beforehand. */
uint32_t abroad_next_index(const npc_kind *kind) {
    const brains *all = kind->all;
    if (all->spawner_rank == NO_NODE)
        return next_spare_index(kind);
    uint32_t last = platform_last_index(all->platform, abroad_kind(kind));
    uint32_t next = (last > kind->last_index ? last : kind->last_index) + 1;
    while ((next - 1) % all->spawner_count != all->spawner_rank)
        next++;
    return next;
}

static void rank_spawners(brains *all) {
    const placement *places = platform_places(all->platform);
    uint32_t here = platform_here(all->platform);
    bool *spawns = memory_zeroed(places->nodes.count, sizeof(bool));
    for (const npc_kind *kind = all->kinds; kind < all->kinds + all->def.kind_count; kind++)
        vec_each (which, &abroad_kind(kind)->brains)
            spawns[*which] |= kind->may_spawn;
    for (uint32_t which = 0; which < places->nodes.count; which++) {
        all->spawner_rank += spawns[which] && which < here;
        all->spawner_count += spawns[which];
    }
    if (!spawns[here])
        all->spawner_rank = NO_NODE;
    free(spawns);
}

static const term *dna_of(const npc *self, term_builder *out) {
    term_open_list(out);
    for (uint32_t at = 0; at < self->kind->book.traits.count; at++)
        term_add_float(out, self->dna[at]);
    term_close(out);
    return term_built(out);
}

static void read_dna(const npc_kind *kind, const term *values, double *dna) {
    uint32_t at = 0;
    term_each (value, values)
        if (at < kind->book.traits.count && term_is_number(value))
            dna[at++] = term_number(value);
}

static void send_away(const npc *conceived, const npc_address *address) {
    platform *others = conceived->kind->all->platform;
    term_builder out = {0};
    term_open(&out, BIRTH);
    platform_write_address(others, address, &out);
    term_key(&out, "luck");
    term_add_integer(&out, (int64_t)conceived->mind.luck.state);
    if (conceived->mind.first_beliefs) {
        term_key(&out, "beliefs");
        term_add(&out, conceived->mind.first_beliefs);
    }
    term_close(&out);
    platform_consign(others, address->brain, term_built(&out));
    term_builder_free(&out);
}

/* Every node has the rule files, so an NPC whose own node is lost is born here instead. */
bool abroad_keeps(const npc *conceived) {
    platform *others = conceived->kind->all->platform;
    const placed_kind *kind = abroad_kind(conceived->kind);
    uint32_t index = conceived->mind.index, here = platform_here(others);
    term_builder dna = {0};
    npc_address address = {conceived->name,
                           kind,
                           index,
                           placement_brain(kind, index),
                           placement_body(platform_places(others), kind, index),
                           dna_of(conceived, &dna)};
    if (conceived->mind.first_beliefs) /* an engine here has spawned it */
        address.body = here;
    if (address.brain == NO_NODE || platform_peer(others, address.brain).is_lost)
        address.brain = here;
    platform_enrol_npc(others, &address);
    if (address.brain != here)
        send_away(conceived, &address);
    term_builder_free(&dna);
    return address.brain == here;
}

bool abroad_reclaims(const npc *restored) {
    platform *others = restored->kind->all->platform;
    const placed_kind *kind = abroad_kind(restored->kind);
    uint32_t index = restored->mind.index, here = platform_here(others);
    npc_address address;
    bool is_known = platform_find_npc(others, restored->name, &address);
    /* Only a node's own word gives an address DNA. */
    if (is_known && (address.brain == here || address.dna))
        return address.brain == here;
    term_builder dna = {0};
    platform_enrol_npc(others, &(npc_address){restored->name, kind, index, here,
                                              placement_body(platform_places(others), kind, index),
                                              dna_of(restored, &dna)});
    term_builder_free(&dna);
    return true;
}

static void hear_birth(void *context, const char *from, const term *note) {
    brains *all = context;
    const term *luck = term_slot(note, "luck"), *beliefs = term_slot(note, "beliefs");
    npc_address address;
    (void)from;
    if (!platform_read_address(all->platform, note, &address) || !address.dna || !luck ||
        map_find_named(&all->npcs_by_name, address.name))
        return;
    npc *child = npc_new(kind_of(all, &address), address.name, address.index);
    child->mind.luck.state = (uint64_t)luck->integer;
    read_dna(child->kind, address.dna, child->dna);
    if (beliefs && beliefs->type == TERM_LIST)
        child->mind.first_beliefs = term_copy(beliefs);
    platform_enrol_npc(all->platform, &address);
    npc_give_life(child);
}

const npc_kind *abroad_dna(const brains *all, const char *name, arena *store, const double **dna) {
    npc_address address;
    if (!platform_find_npc(all->platform, name, &address))
        return NULL;
    const npc_kind *kind = kind_of(all, &address);
    double *values = arena_new(store, double, kind->book.traits.count);
    random_stream luck = random_start(node_settings(all->home)->seed, name);
    if (address.dna)
        read_dna(kind, address.dna, values);
    else
        dna_draw(&kind->book.traits, &luck, values);
    *dna = values;
    return kind;
}

static void on_loss(void *context, uint32_t which) {
    brains *all = context;
    (void)which;
    for (npc_kind *kind = all->kinds; kind < all->kinds + all->def.kind_count; kind++)
        list_each (member, &kind->members, npc, member)
            mail_expect_losses(&member->mind);
}

static void renew_standing(npc *self) {
    if (self->standing)
        agent_defer(&self->mind.agent, standing_renew, self);
}

static void on_arrival(void *context, uint32_t which) {
    brains *all = context;
    if (which != platform_places(all->platform)->directory)
        return;
    for (npc_kind *kind = all->kinds; kind < all->kinds + all->def.kind_count; kind++) {
        if (kind->members.first)
            directory_announce_from(&list_item(kind->members.first, npc, member)->mind);
        list_each (member, &kind->members, npc, member)
            renew_standing(member);
    }
}

static void embody_again(const npc *self) {
    const brains_def *def = &self->kind->all->def;
    if (self->mind.has_body && def->embody)
        def->embody(def->context, self->name, self->kind->name, &self->kind->words);
}

void abroad_rejoin(void *latecomer) {
    npc *self = latecomer;
    embody_again(self);
    mail_expect_losses(&self->mind);
    directory_announce_from(&self->mind);
    renew_standing(self);
}

void brains_rejoin(brains *all) {
    uint32_t directory = platform_places(all->platform)->directory;
    on_loss(all, NO_NODE);
    if (platform_has_kept_ties(all->platform))
        return;
    for (npc_kind *kind = all->kinds; kind < all->kinds + all->def.kind_count; kind++)
        list_each (member, &kind->members, npc, member)
            embody_again(member);
    if (directory != platform_here(all->platform))
        on_arrival(all, directory);
}

void brains_join(brains *all, platform *others) {
    all->platform = others;
    rank_spawners(all);
    mover_join(all);
    platform_on(others, BIRTH, hear_birth, all);
    platform_watch(others, &(peer_watcher){all, on_arrival, on_loss});
}
