/* platform.h: one node's part in a platform of several. It carries mail for agents that are
 * elsewhere, keeps game time in step, and knows which NPCs live where. Call from the node's thread
 * between rounds; a turn may call the functions that take it as const. */
#ifndef WITS_RUNTIME_PLATFORM_H
#define WITS_RUNTIME_PLATFORM_H

#include "runtime/link.h"
#include "runtime/node.h"
#include "runtime/outsiders.h"
#include "runtime/placement.h"

typedef struct platform platform;

typedef struct {
    node *home;
    const placement *places;
    uint32_t here;
    link_server server;
    uint32_t patience_ms; /* how long a node may be absent before it counts as lost */
    uint32_t wait_ms;     /* how long to wait for the others before beginning without them */
    bool has_engine_port;
    bool ends_when_idle;       /* when nothing is left to happen on any node */
    const npc_login *accounts; /* of the NPCs whose brains are here */
    uint32_t account_count;
    void *context;
    void (*say)(void *context, const char *message);
} platform_def;

/* Logs in, and holds the node. All that `def` points to must outlive the platform. */
platform *platform_open(const platform_def *def);
/* Runs the loop until every node is up, one has begun already or the wait is over. Game time is
 * then the platform's. False if the link has failed or the node was stopped. */
bool platform_gather(platform *self);
/* Once the node has its agents, which will run until that time. */
void platform_begin(platform *self, game_time until);
/* When the run is over, and before any last save. */
void platform_wind_up(platform *self);
/* Takes leave of the others. False if the link had failed. */
bool platform_close(platform *self);
/* After platform_close and node_destroy. NULL is ignored. */
void platform_destroy(platform *self);

const placement *platform_places(const platform *self);
bool platform_has_begun(const platform *self);
uint32_t platform_here(const platform *self);
xmpp_link *platform_link(platform *self);

typedef struct {
    bool is_up, is_lost; /* neither: not seen yet, so its mail waits */
    bool has_engine_port;
    size_t backlog; /* bytes that it has not acknowledged */
} peer_state;

/* This node too is up. */
peer_state platform_peer(const platform *self, uint32_t which);

typedef struct {
    void *context;
    /* Optional. It has come, late or again. */
    void (*arrived)(void *context, uint32_t which);
    /* Optional. Its NPCs are still listed. The ids of its agents go stale straight afterwards. */
    void (*lost)(void *context, uint32_t which);
} peer_watcher;

void platform_watch(platform *self, const peer_watcher *watcher);
/* Withdraws the watcher that has this context. */
void platform_forget(platform *self, const void *context);

/* Notes pass between the nodes themselves, in order with the mail. A note is a compound, whose name
 * picks the handler. `from` names a node or a visitor. */
typedef void note_handler(void *context, const char *from, const term *note);
/* `topic_name` must outlive the platform. It replaces any earlier handler of that topic. */
void platform_on(platform *self, const char *topic_name, note_handler *handler, void *context);
/* With a null `to`, every other node that is up. One for a lost node is dropped. */
void platform_tell(platform *self, const char *to, const term *note);

/* The same for a note that must arrive exactly once, even if that node is lost and comes back. */
void platform_consign(platform *self, uint32_t which, const term *note);

/* If an agent of that name would live on another node, it has a stand-in from now on. */
void platform_reach(platform *self, const char *name);
/* Has another node deliver a message, by its names. False if that node is lost. */
bool platform_pass_on(platform *self, uint32_t which, const acl_message *message);

typedef struct {
    const char *name;
    const placed_kind *kind;
    uint32_t index;       /* from 1, within its kind */
    uint32_t brain, body; /* nodes */
    const term *dna;      /* a list of its traits' values; NULL: as the seed draws them */
} npc_address;

static inline bool npc_address_is_first(const npc_address *address) {
    return address->index && address->index <= address->kind->count;
}

/* As slots of a note. What is read borrows from it; false if it is malformed. */
void platform_write_address(const platform *self, const npc_address *address, term_builder *out);
bool platform_read_address(const platform *self, const term *note, npc_address *out);

/* The census: the NPCs that live, on nodes that are not lost. */
bool platform_find_npc(const platform *self, const char *name, npc_address *out);
typedef void npc_visitor(void *context, const npc_address *found);
/* Its first NPCs in order, and then the others as they became known. With a null kind, all kinds.
 */
void platform_each_npc(const platform *self, const placed_kind *kind, npc_visitor *visit,
                       void *context);
/* The highest index below SPARE_INDICES that any node has given out. */
enum { SPARE_INDICES = 900000000 };
uint32_t platform_last_index(const platform *self, const placed_kind *kind);
/* Records, or replaces, where an NPC lives. If that is here, the other nodes are told. */
void platform_enrol_npc(platform *self, const npc_address *address);
/* For one of this node's that has ended. The others hear of it after its last mail. */
void platform_strike_npc(platform *self, const char *name);

/* Moves an NPC's brain, which `parcel` holds. Its agent is released at once, without bouncing its
 * mail, and every id of it stays valid. Gives NULL, or a symbol that says why nothing was done. */
const char *platform_move_npc(platform *self, agent *leaver, uint32_t to, const term *parcel);
/* Adds that agent to the node, before any other. If its new node is lost on the way, this is called
 * on the old one. Set it on every node, before platform_begin. One that `is_late` has been counted
 * as lost in the meantime. */
typedef void npc_unpacker(void *context, const npc_address *address, const term *parcel,
                          bool is_late);
void platform_unpack_with(platform *self, npc_unpacker *unpack, void *context);
/* Takes back the brains whose parcels are still here. */
void platform_call_off_moves(platform *self);

#endif
