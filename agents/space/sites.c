#include "agents/space/sites.h"

#include <string.h>

static void detach(site *carried) {
    if (carried->carrier)
        list_remove(&carried->carrier->load, &carried->in_load);
    carried->carrier = NULL;
}

static void leave_tag(atlas *self, site *member) {
    if (!member->tag)
        return;
    spatial_remove(&member->tag->members, &member->in_tag.point);
    store_doubt_space(self->tuples, member->tag);
}

site *site_add(atlas *self, const char *name, site_sort sort) {
    site *added = memory_new(site);
    added->sort = sort;
    self->made_count += sort >= SITE_BAG;
    added->name = memory_copy_string(name);
    added->in_tag.owner = added->in_all.owner = added->in_regions.owner = added;
    map_add_named(&self->by_name, added);
    if (!self->everyone)
        self->everyone = store_tag(self->tuples, TAG_OF_ALL);
    return added;
}

void site_set_tag(atlas *self, site *member, const char *tag) {
    if (member->tag && strcmp(member->tag->name, tag) == 0)
        return;
    leave_tag(self, member);
    member->tag = store_tag(self->tuples, tag);
}

static void move(atlas *self, site *moving, vector3 at) {
    moving->extent.centre = at;
    spatial_place(&moving->tag->members, &moving->in_tag.point, at);
    spatial_place(&self->everyone->members, &moving->in_all.point, at);
    if (moving->sort == SITE_REGION) {
        spatial_place(&self->regions, &moving->in_regions.point, at);
        self->widest_region = fmax(self->widest_region, moving->extent.radius);
    }
    if (!moving->has_moved)
        vec_push(&self->moved, moving);
    moving->has_moved = true;
    list_each (carried, &moving->load, site, in_load)
        move(self, carried, at);
}

void site_place(atlas *self, site *placed, vector3 at) {
    detach(placed);
    move(self, placed, at);
}

void site_attach(atlas *self, site *carried, site *carrier) {
    site_place(self, carried, carrier->extent.centre);
    carried->carrier = carrier;
    list_append(&carrier->load, &carried->in_load);
}

static void site_free(atlas *self, site *leaving) {
    accounts_refund(&self->tuples->spending, leaving->paid);
    vec_free(&leaving->regions);
    free((char *)leaving->name);
    free(leaving);
}

void site_remove(atlas *self, site *leaving) {
    self->made_count -= leaving->sort >= SITE_BAG;
    spatial_remove(&self->regions, &leaving->in_regions.point);
    if (!spatial_count(&self->regions))
        self->widest_region = 0;
    detach(leaving);
    list_each (carried, &leaving->load, site, in_load)
        detach(carried);
    leave_tag(self, leaving);
    spatial_remove(&self->everyone->members, &leaving->in_all.point);
    map_remove_named(&self->by_name, leaving);
    if (!self->by_name.count) {
        store_doubt_space(self->tuples, self->everyone);
        self->everyone = NULL;
    }
    site_free(self, leaving);
}

static site *site_at(const spatial_hit *hit) {
    return container_of(hit->point, site_mark, point)->owner;
}

void sites_within(atlas *self, const space *tag, const area *range, site_hits *out) {
    spatial_query asked = {.radius = INFINITY};
    if (range)
        asked = (spatial_query){.centre = range->centre, .radius = range->radius};
    spatial_within(&tag->members, &asked, &self->hits);
    out->count = 0;
    vec_each (hit, &self->hits)
        if (!range || !range->is_box || area_contains(range, site_at(hit)->extent.centre))
            vec_push(out, (site_hit){site_at(hit), range ? hit->distance_squared : 0});
}

void regions_around(atlas *self, vector3 at, site_hits *out) {
    spatial_within(&self->regions, &(spatial_query){.centre = at, .radius = self->widest_region},
                   &self->hits);
    out->count = 0;
    vec_each (hit, &self->hits)
        if (area_contains(&site_at(hit)->extent, at))
            vec_push(out, (site_hit){site_at(hit), hit->distance_squared});
}

static int compare_hits(const void *left, const void *right) {
    const site_hit *first = left, *second = right;
    if (first->distance_squared != second->distance_squared)
        return first->distance_squared < second->distance_squared ? -1 : 1;
    return strcmp(first->found->name, second->found->name);
}

void site_hits_sort(site_hits *hits) {
    vec_sort(hits, compare_hits);
}

void atlas_free(atlas *self) {
    site *leaving;
    space *tag;
    map_each (tag, &self->tuples->tags) {
        spatial_free(&tag->members);
        store_doubt_space(self->tuples, tag);
    }
    map_each (leaving, &self->by_name)
        site_free(self, leaving);
    map_free(&self->by_name);
    spatial_free(&self->regions);
    vec_free(&self->moved);
    vec_free(&self->hits);
}
