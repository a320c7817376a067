/* A sender that changes lanes has its mail held until the old lane is clear. To learn that, its
 * node sends a `marker` down that lane, and each node that the marker reaches answers `clear`. In
 * the groups' lane a marker queues behind the sender's letters, and then goes on to every node. */
#include "runtime/detour.h"
#include "runtime/platform/state.h"
#include "runtime/services.h"

enum { HELD_BEFORE_SLOWING = 1000, IDLE_DRIVERS_PER_REMINDER = 64 };

typedef enum { LANE_STRAIGHT, LANE_GROUPS, LANE_COUNT, LANE_NONE } lane_kind;

typedef struct {
    bool *is_busy;  /* by node: mail in this lane may not have got there */
    int64_t marker; /* the first since the last mail; 0: none has been sent */
} lane;

typedef struct {
    const char *name;
    agent_id id;
    list_link in_all, in_stirred;
    bool is_stirred, is_leaving, is_slowed;
    game_time wrote_to_group;
    lane lanes[LANE_COUNT];
    text_list held;
    uint32_t released; /* of those held */
    int64_t held_bytes;
} driver;

typedef struct {
    lane_kind lane; /* none for mail to the directory's node that goes no further */
    uint32_t node;
} route;

static uint32_t node_total(const platform *self) {
    return self->def.places->nodes.count;
}

static uint32_t directory_node(const platform *self) {
    return self->def.places->directory;
}

static driver *find_driver(const platform *self, const char *name) {
    return self->ordering.drivers.count ? map_find_named(&self->ordering.drivers, name) : NULL;
}

static driver *add_driver(platform *self, const char *name) {
    driver *added = memory_new(driver);
    added->name = memory_copy_string(name);
    for (lane_kind kind = 0; kind < LANE_COUNT; kind++)
        added->lanes[kind].is_busy = memory_zeroed(node_total(self), sizeof(bool));
    map_add_named(&self->ordering.drivers, added);
    list_append(&self->ordering.all, &added->in_all);
    detour_open(&self->courier, true);
    return added;
}

static void stir(platform *self, driver *one) {
    if (!one->is_stirred)
        list_append(&self->ordering.stirred, &one->in_stirred);
    one->is_stirred = true;
    node_rouse(self->def.home);
}

static void drop_driver(platform *self, driver *done) {
    if (done->is_stirred)
        list_remove(&self->ordering.stirred, &done->in_stirred);
    map_remove_named(&self->ordering.drivers, done);
    list_remove(&self->ordering.all, &done->in_all);
    text_list_free(&done->held);
    for (lane_kind kind = 0; kind < LANE_COUNT; kind++)
        free(done->lanes[kind].is_busy);
    free((char *)done->name);
    free(done);
}

static bool is_busy(const platform *self, const lane *asked) {
    return memchr(asked->is_busy, true, node_total(self)) != NULL;
}

/* A group answers what opens a conversation with names, and passes on the rest. */
static bool goes_to_members(const platform *self, const acl_message *message) {
    npc_address npc;
    bool lives;
    if (message->ontology == ONTOLOGY_GROUPS)
        return term_is(message->content, "leave") || term_is(message->content, SERVICE_ENDED);
    return !message->conversation && !census_locate(self, message->receiver_name, &npc, &lives);
}

static route route_of(const platform *self, const agent *receiver, const acl_message *message) {
    uint32_t node = stand_ins_locate(self, receiver);
    if (node != directory_node(self))
        return (route){LANE_STRAIGHT, node};
    return (route){goes_to_members(self, message) ? LANE_GROUPS : LANE_NONE, node};
}

static bool has_written_straight(const platform *self, agent_id sender, uint32_t node) {
    const bitset *writers = &self->ordering.straight_to[node];
    return sender.slot < writers->words * BITSET_WORD_BITS && bitset_has(writers, sender.slot);
}

/* What a node has acknowledged can no longer be overtaken. */
static void recall_straight_mail(platform *self, driver *one) {
    lane *straight = &one->lanes[LANE_STRAIGHT];
    each_peer (each, self) {
        if (!has_written_straight(self, one->id, each->index))
            continue;
        bitset_remove(&self->ordering.straight_to[each->index], one->id.slot);
        if (peer_is_open(each) && link_backlog(self->link, each->name)) {
            straight->is_busy[each->index] = true;
            straight->marker = 0;
        }
    }
}

/* The lane that must clear first, or none. `one` may be NULL only for a straight way. */
static lane_kind obstacle(platform *self, driver *one, route way) {
    if (way.lane == LANE_STRAIGHT)
        return one && one->lanes[LANE_GROUPS].is_busy[way.node] ? LANE_GROUPS : LANE_NONE;
    if (way.lane == LANE_NONE)
        return LANE_NONE;
    recall_straight_mail(self, one);
    return is_busy(self, &one->lanes[LANE_STRAIGHT]) ? LANE_STRAIGHT : LANE_NONE;
}

/* A directory that has yet to join may never do so, and no group has members until then. */
static void occupy_groups_lane(platform *self, driver *one) {
    lane *taken = &one->lanes[LANE_GROUPS];
    if (!peer_is_open(&self->peers[directory_node(self)]))
        return;
    one->wrote_to_group = node_now(self->def.home);
    taken->marker = 0;
    taken->is_busy[self->def.here] = true;
    each_peer (each, self)
        taken->is_busy[each->index] = peer_is_open(each) && each->index != directory_node(self);
}

static void enter(platform *self, driver *one, agent_id sender, route way) {
    if (way.lane == LANE_GROUPS) {
        occupy_groups_lane(self, one);
    } else if (way.lane == LANE_STRAIGHT && way.node != self->def.here) {
        bitset_reserve(&self->ordering.straight_to[way.node], sender.slot + 1);
        bitset_add(&self->ordering.straight_to[way.node], sender.slot);
    }
}

static void hold(platform *self, driver *one, agent *receiver, const acl_message *message) {
    if (one->held_bytes > quotas_memory_bytes(&node_settings(self->def.home)->quotas)) {
        stand_ins_bounce(self, message, "overloaded");
        return;
    }
    if (!one->held.count)
        stir(self, one);
    text_list_add(&one->held, wire_write_mail(&self->writing, message));
    one->held_bytes += (int64_t)vec_last(&one->held).length;
    one->is_slowed |= one->held.count - one->released > HELD_BEFORE_SLOWING;
    if (one->is_slowed)
        agent_set_congested(receiver);
}

/* No group leads to a body or a service. */
static bool divert(agent *courier, const agent_pool *from, agent *receiver,
                   const acl_message *message) {
    platform *self = container_of(courier, platform, courier);
    if (from == self->stand_ins ||
        (message->ontology != ONTOLOGY_NONE && message->ontology != ONTOLOGY_GROUPS))
        return false;
    driver *one = find_driver(self, message->sender_name);
    route way = route_of(self, receiver, message);
    if (!one && way.lane == LANE_GROUPS)
        one = add_driver(self, message->sender_name);
    if (one)
        one->id = message->sender;
    if (one && (one->held.count || obstacle(self, one, way) != LANE_NONE)) {
        hold(self, one, receiver, message);
        return true;
    }
    enter(self, one, message->sender, way);
    return false;
}

static term_builder *begin_note(platform *self, const char *topic_name, const char *name,
                                int64_t serial) {
    term_builder *out = note_begin(self, topic_name);
    term_add_symbol(out, name);
    note_add_integer(out, "serial", serial);
    return out;
}

static void send_marker(platform *self, driver *one, lane_kind kind) {
    lane *asked = &one->lanes[kind];
    int64_t serial = platform_next_serial(self);
    asked->marker = asked->marker ? asked->marker : serial;
    node_settle(self->def.home);
    term_builder *out = begin_note(self, "marker", one->name, serial);
    note_add_integer(out, "lane", kind);
    note_add_integer(out, "from", self->def.here);
    term_key(out, "for");
    term_open_list(out);
    for (uint32_t node = 0; node < node_total(self); node++)
        if (asked->is_busy[node])
            term_add_integer(out, node);
    term_close(out);
    const term *marker = note_end(self);
    each_peer (each, self)
        if (kind == LANE_GROUPS ? each->index == directory_node(self) : asked->is_busy[each->index])
            platform_tell(self, each->name, marker);
}

/* The lane that its oldest message waits for, or none once all have gone. */
static lane_kind release(platform *self, driver *one, bool heeds_lanes) {
    node *home = self->def.home;
    for (acl_message message; one->released < one->held.count; one->released++) {
        text *oldest = &one->held.items[one->released];
        if (wire_read(&self->ordering.codec, slice_of_text(oldest), &message)) {
            platform_reach(self, message.receiver_name);
            const agent *receiver = node_agent(home, node_find(home, message.receiver_name));
            route way = receiver ? route_of(self, receiver, &message) : (route){.lane = LANE_NONE};
            lane_kind awaited = heeds_lanes ? obstacle(self, one, way) : LANE_NONE;
            if (awaited != LANE_NONE)
                return awaited;
            enter(self, one, one->id, way);
            message.sender = node_find(home, one->name);
            agent_relay(&self->courier, &message);
            /* So that the link's backlog shows it. */
            node_settle(home);
            oldest = &one->held.items[one->released];
        }
        one->held_bytes -= (int64_t)oldest->length;
        text_free(oldest);
    }
    return LANE_NONE;
}

static void forget_released(platform *self, driver *one) {
    uint32_t left = one->held.count - one->released;
    if (!one->released || left > one->released)
        return;
    memmove(one->held.items, one->held.items + one->released, left * sizeof(text));
    one->held.count = left;
    one->released = 0;
    if (one->is_slowed)
        node_relieve(self->def.home);
    one->is_slowed = false;
}

static void advance(platform *self, driver *one) {
    if (!one->id.generation)
        one->id = node_find(self->def.home, one->name);
    lane_kind awaited = release(self, one, true);
    forget_released(self, one);
    bool is_in_groups = is_busy(self, &one->lanes[LANE_GROUPS]);
    if (awaited == LANE_NONE && is_in_groups && one->is_leaving)
        awaited = LANE_GROUPS;
    if (awaited != LANE_NONE && !one->lanes[awaited].marker)
        send_marker(self, one, awaited);
    if (awaited != LANE_NONE || is_in_groups)
        return;
    if (one->is_leaving)
        moving_announce(self, one->name);
    drop_driver(self, one);
}

void lanes_proceed(platform *self) {
    list *stirred = &self->ordering.stirred;
    while (stirred->first && self->has_begun && !self->meeting.is_halted) {
        driver *one = list_item(stirred->first, driver, in_stirred);
        list_remove(stirred, &one->in_stirred);
        one->is_stirred = false;
        advance(self, one);
        detour_open(&self->courier, self->ordering.all.first != NULL);
    }
}

/* All who have ended are asked about, or they would pile up faster than they are forgotten. */
void lanes_remind(platform *self) {
    uint32_t idle = 0;
    list_each (one, &self->ordering.all, driver, in_all) {
        if (!one->held.count && !one->is_leaving && node_has(self->def.home, one->id) &&
            ++idle > IDLE_DRIVERS_PER_REMINDER)
            continue;
        for (lane_kind kind = 0; kind < LANE_COUNT; kind++)
            if (is_busy(self, &one->lanes[kind]))
                send_marker(self, one, kind);
        stir(self, one);
    }
}

void lanes_pass_over(platform *self, uint32_t lost) {
    list_each (one, &self->ordering.all, driver, in_all) {
        for (lane_kind kind = 0; kind < LANE_COUNT; kind++)
            one->lanes[kind].is_busy[lost] = false;
        if (lost == directory_node(self))
            memset(one->lanes[LANE_GROUPS].is_busy, false, node_total(self));
        stir(self, one);
    }
}

void lanes_give_way(platform *self) {
    list_each (one, &self->ordering.all, driver, in_all) {
        release(self, one, false);
        forget_released(self, one);
    }
}

void lanes_see_off(platform *self, const char *name) {
    driver *one = find_driver(self, name);
    if (!one) {
        moving_announce(self, name);
        return;
    }
    one->is_leaving = true;
    stir(self, one);
}

static void note_clear(platform *self, const term *marker, int64_t node) {
    driver *one = find_driver(self, term_text(term_child(marker, 0)));
    lane *cleared = one ? &one->lanes[note_integer(marker, "lane") == LANE_GROUPS] : NULL;
    if (!cleared || !cleared->marker || note_integer(marker, "serial") < cleared->marker ||
        node < 0 || node >= node_total(self))
        return;
    cleared->is_busy[node] = false;
    stir(self, one);
}

static bool is_marker(const platform *self, const term *note) {
    return note && term_is_text(term_child(note, 0)) && term_slot(note, "for") &&
           (uint64_t)note_integer(note, "from") < node_total(self);
}

static void say_clear(platform *self, const term *marker, uint32_t node) {
    term_builder *out =
        begin_note(self, "clear", term_text(term_child(marker, 0)), note_integer(marker, "serial"));
    note_add_integer(out, "lane", note_integer(marker, "lane"));
    note_add_integer(out, "node", node);
    platform_tell(self, self->peers[note_integer(marker, "from")].name, note_end(self));
}

/* As a cancel, it is never turned down. */
static void hear_marker(void *context, const char *from, const term *note) {
    platform *self = context;
    if (!peer_named(self, from) || !is_marker(self, note))
        return;
    if (self->def.here == directory_node(self))
        agent_relay(&self->courier,
                    &(acl_message){ACL_CANCEL, .sender_name = term_text(term_child(note, 0)),
                                   .receiver = self->courier.id, .content = note});
    else if (self->def.here == note_integer(note, "from"))
        note_clear(self, note, self->def.here);
    else
        say_clear(self, note, self->def.here);
}

void lanes_take_marker(platform *self, const acl_message *marker) {
    if (marker->performative != ACL_CANCEL || marker->written ||
        !term_is(marker->content, "marker") || !is_marker(self, marker->content))
        return;
    term_each (node, term_slot(marker->content, "for")) {
        if (node->type != TERM_INTEGER || (uint64_t)node->integer >= node_total(self))
            continue;
        if (peer_is_gone(&self->peers[node->integer]))
            say_clear(self, marker->content, (uint32_t)node->integer);
        else
            platform_tell(self, self->peers[node->integer].name, marker->content);
    }
}

static void hear_clear(void *context, const char *from, const term *note) {
    if (peer_named(context, from) && term_is_text(term_child(note, 0)))
        note_clear(context, note, note_integer(note, "node"));
}

void lanes_open(platform *self) {
    self->ordering.straight_to = memory_zeroed(node_total(self), sizeof(bitset));
    platform_on(self, "marker", hear_marker, self);
    platform_on(self, "clear", hear_clear, self);
    if (self->def.here != directory_node(self))
        detour_set(&self->courier, divert);
}

void lanes_clear(platform *self) {
    list_each (one, &self->ordering.all, driver, in_all)
        drop_driver(self, one);
    for (uint32_t node = 0; node < node_total(self); node++)
        bitset_free(&self->ordering.straight_to[node]);
    free(self->ordering.straight_to);
    map_free(&self->ordering.drivers);
    wire_free(&self->ordering.codec);
    self->ordering = (lanes){0};
}

void lanes_save(const platform *self, record_writer *out) {
    list_each (one, &self->ordering.all, driver, in_all) {
        if (!one->held.count && !one->is_leaving &&
            node_now(self->def.home) - one->wrote_to_group > GAME_SECOND)
            continue;
        text_list waiting = {.items = one->held.count ? one->held.items + one->released : NULL,
                             .count = one->held.count - one->released};
        record_begin(out, "driver");
        record_put_text(out, "name", one->name);
        record_put_flag(out, "is-leaving", one->is_leaving);
        text_list_save(&waiting, "held", out);
        record_end(out);
    }
}

/* Which lanes were clear is not saved, so none counts as clear. */
void lanes_restore(platform *self, record_reader *in, const record_set *saved) {
    record_each (record, in, saved, "driver") {
        const char *name = record_text(in, *record, "name");
        if (self->def.here == directory_node(self) || find_driver(self, name))
            continue;
        driver *one = add_driver(self, name);
        one->is_leaving = record_flag(in, *record, "is-leaving");
        text_list_restore(&one->held, in, *record, "held");
        vec_each (each, &one->held)
            one->held_bytes += (int64_t)each->length;
        occupy_groups_lane(self, one);
        each_peer (each, self)
            one->lanes[LANE_STRAIGHT].is_busy[each->index] =
                one->lanes[LANE_GROUPS].is_busy[each->index];
        stir(self, one);
    }
}
