/* Bodies on a platform, whose brains or world may be on other nodes. A node makes the bodies of the
 * first NPCs from the census. For a later one, word goes from brain to body to figure, each time
 * ahead of the first mail. */
#include "agents/body/body.h"
#include "runtime/names.h"
#include "runtime/platform.h"

#define EMBODY "embody"

static const placement *places_of(const bodies *all) {
    return platform_places(all->abroad.platform);
}

static uint32_t here_of(const bodies *all) {
    return platform_here(all->abroad.platform);
}

static bool has_own_world(const bodies *all, uint32_t which) {
    return which == places_of(all)->world ||
           platform_peer(all->abroad.platform, which).has_engine_port;
}

static void send_word(bodies *all, uint32_t to, const npc_address *address) {
    term_builder *out = &all->scratch;
    term_begin(out);
    term_open(out, EMBODY);
    platform_write_address(all->abroad.platform, address, out);
    term_close(out);
    platform_tell(all->abroad.platform, places_of(all)->nodes.items[to], term_built(out));
}

static void reach_body(bodies *all, const char *npc) {
    text name = {0};
    platform_reach(all->abroad.platform, name_of_body(npc, false, &name));
    text_free(&name);
}

static void make_body(bodies *all, const npc_address *address, bool is_figure) {
    const body *known = map_find_named(&all->by_npc, address->name);
    if (is_figure)
        reach_body(all, address->name);
    else
        platform_reach(all->abroad.platform, address->name);
    if (known && (is_figure || node_has(all->home, known->brain)))
        return;
    body_give(all, address->name, address->kind->name,
              all->abroad.words_of(all->abroad.context, address->kind->name), is_figure);
}

/* Makes whatever this node has of the NPC's body. */
static void embody_here(void *context, const npc_address *address) {
    bodies *all = context;
    uint32_t here = here_of(all), world = places_of(all)->world;
    if (address->body == here && has_own_world(all, here))
        make_body(all, address, false);
    else if (address->body == here && !map_find_named(&all->relays, address->name) &&
             relay_create(all, address->name))
        send_word(all, world, address);
    else if (address->body != here && here == world && !has_own_world(all, address->body) &&
             platform_peer(all->abroad.platform, address->body).is_up)
        make_body(all, address, true);
}

void bodies_embody_abroad(void *context, const char *npc, const char *kind,
                          const vocabulary *words) {
    bodies *all = context;
    npc_address address;
    (void)kind, (void)words;
    if (!platform_find_npc(all->abroad.platform, npc, &address))
        return;
    reach_body(all, npc);
    if (address.body != here_of(all) &&
        (!npc_address_is_first(&address) || platform_has_begun(all->abroad.platform)))
        send_word(all, address.body, &address);
    embody_here(all, &address);
}

static void hear_word(void *context, const char *from, const term *note) {
    bodies *all = context;
    npc_address address;
    if (placement_node_named(places_of(all), from) == NO_NODE ||
        !platform_read_address(all->abroad.platform, note, &address))
        return;
    /* Word from a third node may overtake the birth, but this node's own may only have ended. */
    if (address.brain != here_of(all) ||
        platform_find_npc(all->abroad.platform, address.name, &(npc_address){0}))
        embody_here(all, &address);
}

typedef struct {
    bodies *all;
    uint32_t node;
} change;

static void welcome(void *context, const npc_address *address) {
    const change *arrival = context;
    bodies *all = arrival->all;
    if (address->brain == arrival->node)
        embody_here(all, address);
    else if (arrival->node == places_of(all)->world && map_find_named(&all->relays, address->name))
        send_word(all, arrival->node, address);
}

static void mourn(void *context, const npc_address *address) {
    const change *loss = context;
    body *own = map_find_named(&loss->all->by_npc, address->name);
    relay *between = map_find_named(&loss->all->relays, address->name);
    if (own && (address->brain == loss->node || address->body == loss->node))
        body_end(own);
    if (between && address->brain == loss->node)
        relay_end(between);
    else if (between && loss->node == places_of(loss->all)->world)
        relay_fail_actions(between);
}

static void on_arrival(void *context, uint32_t which) {
    bodies *all = context;
    node_settle(all->home);
    platform_each_npc(all->abroad.platform, NULL, welcome, &(change){all, which});
}

static void on_loss(void *context, uint32_t which) {
    bodies *all = context;
    platform_each_npc(all->abroad.platform, NULL, mourn, &(change){all, which});
}

void bodies_join(bodies *all, platform *others, vocabulary_finder *words_of, void *context) {
    all->abroad = (foreign_ties){others, words_of, context};
    platform_on(others, EMBODY, hear_word, all);
    platform_watch(others, &(peer_watcher){all, on_arrival, on_loss});
}

void bodies_populate(bodies *all) {
    platform_each_npc(all->abroad.platform, NULL, embody_here, all);
}
