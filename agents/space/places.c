/* The requests about places: regions, bags, and who is where. */
#include "agents/space/keeper.h"

static vector3 vector_of(const term *numbers) {
    const term *x = term_children(numbers);
    return (vector3){term_number(x), term_number(x + 1),
                     numbers->count > 2 ? term_number(x + 2) : 0};
}

static site *site_or_asker(keeper *self, const request *asked, const term *name) {
    return site_find(&self->world, name ? term_text(name) : asked->message->sender_name);
}

bool place_find(keeper *self, const request *asked, const term *within, place *out) {
    const term *at = asked->order.options[LINDA_AT];
    *out = (place){.is_region = linda_is_name(within)};
    if (out->is_region) {
        out->centre = site_find(&self->world, term_text(within));
        if (!out->centre || out->centre->sort != SITE_REGION)
            return false;
        out->extent = out->centre->extent;
        return true;
    }
    out->extent.radius = within ? term_number(within) : 0;
    if (at && at->type == TERM_LIST) {
        out->extent.centre = vector_of(at);
        return true;
    }
    out->centre = site_or_asker(self, asked, at);
    if (out->centre)
        out->extent.centre = out->centre->extent.centre;
    return out->centre != NULL;
}

static uint64_t bytes_of_site(const request *asked) {
    return sizeof(site) + asked->message->content->size;
}

static uint64_t bytes_of_copy(const tuple *original) {
    return sizeof *original + original->value->size;
}

static const char *cannot_declare(keeper *self, const request *asked, const site *known,
                                  site_sort sort, const tuple_vec *copied) {
    uint64_t bytes = bytes_of_site(asked);
    if (known && known->sort != sort)
        return REASON_NAME_TAKEN;
    vec_each (original, copied)
        bytes += bytes_of_copy(*original);
    if (known && bytes <= (uint64_t)known->paid.bytes)
        bytes = 0;
    return tuples_have_room(self, asked, (uint64_t)copied->count + !known, bytes)
               ? NULL
               : REASON_OVERLOADED;
}

/* Without a tag of its own, it keeps the one that it has, or gets the action's name. */
static site *declare(keeper *self, const request *asked, site *known, site_sort sort) {
    const linda_order *order = &asked->order;
    const char *tag = known ? known->tag->name : linda_action_defs[order->action].name;
    if (order->options[LINDA_TAG])
        tag = term_text(order->options[LINDA_TAG]);
    if (!known)
        known = site_add(&self->world, term_text(order->subjects[0]), sort);
    site_set_tag(&self->world, known, tag);
    accounts_refund(&self->tuples.spending, known->paid);
    known->paid = tuples_charge(self, asked, bytes_of_site(asked));
    return known;
}

static area extent_of(const linda_order *order) {
    if (order->options[LINDA_RADIUS])
        return (area){.radius = term_number(order->options[LINDA_RADIUS])};
    vector3 edges = vector_of(order->options[LINDA_BOX]);
    vector3 half = {edges.x / 2, edges.y / 2, edges.z / 2};
    return (area){.radius = radius_reaching(distance_squared((vector3){0, 0, 0}, half)),
                  .is_box = true,
                  .half = half};
}

const char *places_region(keeper *self, const request *asked) {
    site *known = site_find(&self->world, term_text(asked->order.subjects[0]));
    const char *refusal = cannot_declare(self, asked, known, SITE_REGION, &(tuple_vec){0});
    place spot;
    if (refusal)
        return refusal;
    if (!place_find(self, asked, NULL, &spot))
        return REASON_NO_POSITION;
    site *region = declare(self, asked, known, SITE_REGION);
    area before = region->extent;
    region->extent = extent_of(&asked->order);
    site_place(&self->world, region, spot.extent.centre);
    if (known)
        positions_review(self, before);
    positions_review(self, region->extent);
    positions_settle(self);
    request_done(self, asked);
    return NULL;
}

/* A tuple that is taken is not copied: it may never come back. */
static void list_free_tuples(const space *owner, tuple_vec *out) {
    uint32_t kept = 0;
    space_list_tuples(owner, out);
    vec_each (item, out)
        if (!(*item)->is_taken)
            out->items[kept++] = *item;
    out->count = kept;
}

static void copy_space(keeper *self, const request *asked, const space *from,
                       const tuple_vec *originals, space *to) {
    vec_each (each, originals) {
        const tuple *item = *each;
        tuple *copy = store_add(&self->tuples, to, item->value, item->is_placed ? &item->at : NULL,
                                tuple_expiry(item));
        copy->paid = tuples_charge(self, asked, bytes_of_copy(item));
        waiters_offer(self, copy);
    }
    waiters_share(self, from, to);
}

static const char *hang_bag(keeper *self, const request *asked, const tuple_vec *copied) {
    const linda_order *order = &asked->order;
    site *known = site_find(&self->world, term_text(order->subjects[0]));
    const char *refusal = cannot_declare(self, asked, known, SITE_BAG, copied);
    site *carrier = site_or_asker(self, asked, order->options[LINDA_ON]);
    place spot;
    if (refusal)
        return refusal;
    if (order->options[LINDA_AT]) {
        if (!place_find(self, asked, NULL, &spot))
            return REASON_NO_POSITION;
        site_place(&self->world, declare(self, asked, known, SITE_BAG), spot.extent.centre);
        return NULL;
    }
    if (!carrier)
        return REASON_NO_POSITION;
    if (carrier->sort >= SITE_BAG)
        return "cannot-carry";
    site_attach(&self->world, declare(self, asked, known, SITE_BAG), carrier);
    return NULL;
}

const char *places_bag(keeper *self, const request *asked) {
    const term *copied = asked->order.options[LINDA_COPY];
    space *own = store_space(&self->tuples, term_text(asked->order.subjects[0]));
    const space *original = copied ? store_space(&self->tuples, term_text(copied)) : own;
    tuple_vec originals = {0};
    if (original != own)
        list_free_tuples(original, &originals);
    const char *refusal = hang_bag(self, asked, &originals);
    if (!refusal) {
        positions_settle(self);
        if (original != own)
            copy_space(self, asked, original, &originals, own);
        request_done(self, asked);
    }
    vec_free(&originals);
    return refusal;
}

const char *places_remove(keeper *self, const request *asked) {
    const char *name = term_text(asked->order.subjects[0]);
    site *known = site_find(&self->world, name);
    space_list_tuples(store_space(&self->tuples, name), &self->listed);
    vec_each (item, &self->listed)
        store_withdraw(&self->tuples, *item);
    if (known && known->sort >= SITE_BAG)
        positions_forget(self, known);
    request_done(self, asked);
    return NULL;
}

static term_builder *begin_list(keeper *self) {
    term_begin(&self->reply);
    term_open_list(&self->reply);
    return &self->reply;
}

static void answer_list(keeper *self, const request *asked) {
    term_close(&self->reply);
    conversation_answer(&self->agent, &asked->talk, ACL_INFORM, term_built(&self->reply));
}

const char *places_position(keeper *self, const request *asked) {
    const linda_order *order = &asked->order;
    const site *found =
        site_or_asker(self, asked, order->subject_count ? order->subjects[0] : NULL);
    if (!found)
        return REASON_NO_POSITION;
    term_builder *out = begin_list(self);
    term_add_float(out, found->extent.centre.x);
    term_add_float(out, found->extent.centre.y);
    term_add_float(out, found->extent.centre.z);
    answer_list(self, asked);
    return NULL;
}

const char *places_nearby(keeper *self, const request *asked) {
    const linda_order *order = &asked->order;
    const char *tag = order->subject_count > 1 ? term_text(order->subjects[1]) : TAG_OF_ALL;
    place spot;
    if (!place_find(self, asked, order->subjects[0], &spot))
        return REASON_NO_POSITION;
    sites_within(&self->world, store_tag(&self->tuples, tag), &spot.extent, &self->sites);
    site_hits_sort(&self->sites);
    term_builder *out = begin_list(self);
    vec_each (hit, &self->sites)
        if (hit->found != spot.centre)
            term_add_symbol(out, hit->found->name);
    answer_list(self, asked);
    return NULL;
}
