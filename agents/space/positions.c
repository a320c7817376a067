/* Following the bodies' positions, and what comes of a move: events, and waiters now in range. */
#include <string.h>

#include "agents/space/keeper.h"

enum { POSITIONS_CONVERSATION = 1 };

bool positions_are_needed(const linda_order *order) {
    const term *at = order->options[LINDA_AT], *within = order->options[LINDA_WITHIN];
    if (order->action >= LINDA_REGION)
        return order->action != LINDA_REMOVE_SPACE;
    return order->options[LINDA_TAG] || linda_is_name(at) || (within && !at);
}

void positions_ask(keeper *self) {
    term_builder *out = &self->reply;
    term_begin(out);
    term_open(out, "all");
    term_open(out, "position");
    term_close(out);
    term_close(out);
    agent_send(&self->agent,
               &(acl_message){ACL_SUBSCRIBE, ONTOLOGY_LINDA, .receiver_name = LINDA_LOCATOR,
                              .conversation = POSITIONS_CONVERSATION, .content = term_built(out),
                              .protocol = PROTOCOL_SUBSCRIBE});
    self->positions = POSITIONS_ASKED_FOR;
}

void positions_stop_waiting(keeper *self) {
    agent_relay(&self->agent,
                &(acl_message){ACL_FAILURE, ONTOLOGY_LINDA, .receiver = self->agent.id,
                               .sender_name = LINDA_LOCATOR, .conversation = POSITIONS_CONVERSATION,
                               .is_reply = true});
}

static void raise_event(keeper *self, const site *npc, const char *name, const site *region) {
    term_builder *out = &self->reply;
    term_begin(out);
    term_open(out, name);
    term_key(out, "name");
    term_add_symbol(out, region->name);
    term_key(out, "tag");
    term_add_symbol(out, region->tag->name);
    term_close(out);
    agent_send(&self->agent, &(acl_message){ACL_INFORM, ONTOLOGY_LINDA, .receiver_name = npc->name,
                                            .content = term_built(out)});
}

static bool is_in(const site *npc, const site *region) {
    vec_each (known, &npc->regions)
        if (*known == region)
            return true;
    return false;
}

/* `ending` may be NULL. */
static void leave_regions(keeper *self, site *npc, const site *ending) {
    uint32_t kept = 0;
    vec_each (region, &npc->regions) {
        if (area_contains(&(*region)->extent, npc->extent.centre) && *region != ending)
            npc->regions.items[kept++] = *region;
        else
            raise_event(self, npc, "left-region", *region);
    }
    npc->regions.count = kept;
}

static void review_npc(keeper *self, site *npc) {
    leave_regions(self, npc, NULL);
    regions_around(&self->world, npc->extent.centre, &self->regions);
    site_hits_sort(&self->regions);
    vec_each (hit, &self->regions) {
        if (is_in(npc, hit->found))
            continue;
        vec_push(&npc->regions, hit->found);
        raise_event(self, npc, "entered-region", hit->found);
    }
}

void positions_review(keeper *self, area changed) {
    sites_within(&self->world, self->world.everyone, &changed, &self->sites);
    vec_each (hit, &self->sites)
        if (hit->found->sort == SITE_NPC)
            review_npc(self, hit->found);
}

static bool is_awaited(const space *tag, const shelf *own) {
    const shelf *named = space_find_shelf(tag, own->head);
    return (named && named->waiter_count) || (tag->any_shelf && tag->any_shelf->waiter_count);
}

/* A full bag moves as cheaply as an empty one, unless someone waits for what is in it. */
static void offer_tuples_of(keeper *self, const site *holder) {
    const space *own = map_find_named(&self->tuples.spaces, holder->name);
    const shelf *each;
    if (!own)
        return;
    self->listed.count = 0;
    map_each (each, &own->shelves)
        if (is_awaited(holder->tag, each) || is_awaited(self->world.everyone, each))
            list_each (item, &each->tuples, tuple, link)
                vec_push(&self->listed, item);
    tuples_sort(&self->listed);
    vec_each (item, &self->listed)
        if (!(*item)->is_taken)
            waiters_offer(self, *item);
}

void positions_settle(keeper *self) {
    site_vec *moved = &self->world.moved;
    bool has_regions = spatial_count(&self->world.regions) != 0;
    vec_each (each, moved) {
        (*each)->has_moved = false;
        if (has_regions && (*each)->sort == SITE_NPC)
            review_npc(self, *each);
    }
    if (self->waiter_count)
        waiters_catch_up(self, moved);
    for (uint32_t i = 0; i < moved->count && self->tag_waiter_count; i++)
        offer_tuples_of(self, moved->items[i]);
    moved->count = 0;
}

void positions_forget(keeper *self, site *leaving) {
    positions_settle(self);
    if (leaving->sort == SITE_REGION) {
        sites_within(&self->world, self->world.everyone, &leaving->extent, &self->sites);
        vec_each (hit, &self->sites)
            leave_regions(self, hit->found, leaving);
    }
    list_each (follower, &leaving->followers, waiter, in_centre)
        waiter_follow(follower, NULL, false);
    site_remove(&self->world, leaving);
}

/* What the world has under a name displaces anything of another sort. */
static site *declare(keeper *self, const term *name, site_sort sort, const term *kind) {
    site *known = site_find(&self->world, term_text(name));
    if (!known || known->sort != sort) {
        if (known)
            positions_forget(self, known);
        known = site_add(&self->world, term_text(name), sort);
    }
    site_set_tag(&self->world, known, term_text(kind));
    return known;
}

static void read_move(keeper *self, const term *name, site_sort sort, const term *kind) {
    double at[3];
    const term *number = term_after(kind);
    for (size_t i = 0; i < count_of(at); i++, number++) {
        if (!term_is_number(number) || !(fabs(term_number(number)) <= SPATIAL_LIMIT))
            return;
        at[i] = term_number(number);
    }
    site_place(&self->world, declare(self, name, sort, kind), (vector3){at[0], at[1], at[2]});
}

static void read_carrier(keeper *self, const term *name, const term *kind) {
    site *carrier = site_find(&self->world, term_text(term_after(kind)));
    if (carrier && carrier->sort == SITE_NPC && strcmp(carrier->name, term_text(name)) != 0)
        site_attach(&self->world, declare(self, name, SITE_OBJECT, kind), carrier);
}

static void read_change(keeper *self, const term *change) {
    if (change->type != TERM_COMPOUND || !change->count || !linda_is_name(term_children(change)))
        return;
    const term *name = term_children(change), *kind = term_after(name);
    bool has_kind = change->count >= 3 && linda_is_name(kind);
    if (term_is(change, LINDA_GONE)) {
        site *known = site_find(&self->world, term_text(name));
        if (known && known->sort < SITE_BAG)
            positions_forget(self, known);
    } else if (has_kind && change->count == 5 && term_is(change, LINDA_NPC)) {
        read_move(self, name, SITE_NPC, kind);
    } else if (has_kind && change->count == 5 && term_is(change, LINDA_OBJECT)) {
        read_move(self, name, SITE_OBJECT, kind);
    } else if (has_kind && term_is(change, LINDA_CARRIED)) {
        read_carrier(self, name, kind);
    }
}

/* With no bodies the subscription comes back as a failure, and nothing has a position. */
bool positions_hear(keeper *self, const acl_message *reply) {
    if (self->positions == POSITIONS_UNWANTED || reply->conversation != POSITIONS_CONVERSATION ||
        reply->performative == ACL_AGREE || strcmp(reply->sender_name, LINDA_LOCATOR) != 0)
        return false;
    self->positions = POSITIONS_KNOWN;
    if (reply->performative == ACL_INFORM && reply->content && reply->content->type == TERM_LIST)
        term_each (change, reply->content)
            read_change(self, change);
    positions_settle(self);
    return true;
}
