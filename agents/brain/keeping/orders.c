/* What `wits move` and `wits drain` ask of the node that has the brains. */
#include "runtime/platform/orders.h"

#include "agents/brain/keeping/moving.h"
#include "runtime/platform.h"

/* So that a crowd's parcels never fill a link. */
enum { MOST_UNDER_WAY = 64 };

typedef struct {
    const char *visitor;
    uint32_t to; /* NO_NODE: the other nodes in turn */
    uint32_t last_chosen;
    VEC(const char *) names; /* still to go, last first */
    uint32_t under_way, moved, stayed;
    const char *reason;
    list_link link;
    arena store;
} order;

typedef struct {
    const char *name;
    order *part_of;
    uint32_t to;
} departure;

static void send_note(platform *others, const char *to, record_writer *note) {
    record_close(note);
    platform_tell(others, to, term_built(&note->terms));
    record_writer_free(note);
}

static void hear_locate(void *context, const char *from, const term *note) {
    platform *others = ((mover *)context)->all->platform;
    const term *name = term_slot(note, "npc");
    record_writer answer = {0};
    npc_address address;
    record_begin(&answer, "located");
    if (name && platform_find_npc(others, term_text(name), &address))
        record_put_text(&answer, "node", platform_places(others)->nodes.items[address.brain]);
    send_note(others, from, &answer);
}

static void list_everyone(order *self, const brains *all) {
    for (uint32_t i = all->def.kind_count; i--;)
        for (list_link *link = all->kinds[i].members.last; link; link = link->previous)
            vec_push(&self->names,
                     arena_copy_string(&self->store, list_item(link, npc, member)->name));
}

static void hear_move(void *context, const char *from, const term *note) {
    mover *self = context;
    const term *name = term_slot(note, "npc"), *to = term_slot(note, "to");
    order *given = memory_new(order);
    given->visitor = arena_copy_string(&given->store, from);
    given->to =
        to ? placement_node_named(platform_places(self->all->platform), term_text(to)) : NO_NODE;
    if (name)
        vec_push(&given->names, arena_copy_string(&given->store, term_text(name)));
    else
        list_everyone(given, self->all);
    list_append(&self->orders, &given->link);
    orders_proceed(self);
}

static bool is_meant_for_brains(const placement *places, uint32_t which) {
    vec_each (kind, &places->kinds)
        vec_each (each, &kind->brains)
            if (*each == which)
                return true;
    return false;
}

/* Nodes that the scenario gives brains to are preferred. */
static uint32_t next_refuge(order *self, const platform *others) {
    const placement *places = platform_places(others);
    uint32_t count = places->nodes.count;
    for (uint32_t tried = 0; tried < 2 * count; tried++) {
        uint32_t which = self->last_chosen = (self->last_chosen + 1) % count;
        if (which != platform_here(others) && platform_peer(others, which).is_up &&
            (tried >= count || is_meant_for_brains(places, which)))
            return which;
    }
    return NO_NODE;
}

static void note_failure(order *self, const char *reason) {
    self->stayed++;
    self->reason = reason;
}

static void send_next(mover *self, order *given) {
    const char *name = vec_pop(&given->names);
    npc *leaver = map_find_named(&self->all->npcs_by_name, name);
    if (!leaver) {
        if (given->to != NO_NODE)
            note_failure(given, "unknown-agent");
        return;
    }
    uint32_t to = given->to != NO_NODE ? given->to : next_refuge(given, self->all->platform);
    const char *refusal = to == NO_NODE ? REASON_DISCONNECTED : npc_move(leaver, to, true);
    if (refusal) {
        note_failure(given, refusal);
        return;
    }
    given->under_way++;
    map_add_named(&self->awaited,
                  arena_copy(&given->store, &(departure){name, given, to}, sizeof(departure)));
}

static void order_free(mover *self, order *done) {
    list_remove(&self->orders, &done->link);
    vec_free(&done->names);
    arena_free(&done->store);
    free(done);
}

/* Those that were born, or came, during a drain go too. */
static bool is_done(mover *self, order *given) {
    if (given->to == NO_NODE && !given->names.count && !given->under_way && !given->stayed)
        list_everyone(given, self->all);
    return !given->names.count && !given->under_way;
}

void orders_proceed(mover *self) {
    list_each (given, &self->orders, order, link) {
        while (!is_done(self, given) && given->names.count && given->under_way < MOST_UNDER_WAY)
            send_next(self, given);
        if (given->names.count || given->under_way)
            continue;
        record_writer answer = {0};
        record_begin(&answer, "moved");
        record_put_integer(&answer, "moved", given->moved);
        record_put_integer(&answer, "stayed", given->stayed);
        record_put_text(&answer, "reason", given->reason);
        send_note(self->all->platform, given->visitor, &answer);
        order_free(self, given);
    }
}

void orders_note_arrival(mover *self, const char *name, uint32_t where) {
    departure *gone = map_find_named(&self->awaited, name);
    if (!gone)
        return;
    map_remove_named(&self->awaited, gone);
    gone->part_of->under_way--;
    if (where == gone->to)
        gone->part_of->moved++;
    else
        note_failure(gone->part_of, REASON_DISCONNECTED);
}

static void hear_arrival(void *context, const char *from, const term *note) {
    mover *self = context;
    const term *name = term_slot(note, "npc");
    if (name)
        orders_note_arrival(self, term_text(name),
                            placement_node_named(platform_places(self->all->platform), from));
    orders_proceed(self);
}

static void on_loss(void *context, uint32_t which) {
    mover *self = context;
    VEC(const char *) lost = {0};
    const departure *each;
    map_each (each, &self->awaited)
        if (each->to == which)
            vec_push(&lost, each->name);
    vec_each (name, &lost)
        orders_note_arrival(self, *name, NO_NODE);
    vec_free(&lost);
}

void orders_join(mover *self) {
    platform *others = self->all->platform;
    platform_on(others, LOCATE_TOPIC, hear_locate, self);
    platform_on(others, MOVE_TOPIC, hear_move, self);
    platform_on(others, ARRIVAL_TOPIC, hear_arrival, self);
    platform_watch(others, &(peer_watcher){self, .lost = on_loss});
}

void orders_free(mover *self) {
    list_each (given, &self->orders, order, link)
        order_free(self, given);
    map_free(&self->awaited);
}
