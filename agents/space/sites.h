/* sites.h: whatever has a name and a position. The space of that name is its space. */
#ifndef WITS_AGENTS_SPACE_SITES_H
#define WITS_AGENTS_SPACE_SITES_H

#include "agents/space/area.h"
#include "agents/space/store.h"

/* The tag that every site has besides its own. No author can write it. */
#define TAG_OF_ALL ""

/* A site carries only those of later sorts than its own, so nothing carries itself. */
typedef enum { SITE_NPC, SITE_OBJECT, SITE_BAG, SITE_REGION } site_sort;

typedef struct site site;
typedef VEC(site *) site_vec;

/* A site's place in one spatial index. */
typedef struct {
    spatial_point point;
    site *owner;
} site_mark;

struct site {
    const char *name;
    site_sort sort;
    bool has_moved; /* it is listed in atlas.moved */
    area extent;    /* only a region's has a size */
    space *tag;
    charge paid;
    site_mark in_tag, in_all, in_regions;
    site *carrier;
    list load;
    list_link in_load;
    site_vec regions; /* those that an NPC has been told that it is in */
    list followers;   /* the waiters whose range it is the centre of */
};

/* All zeroes, with `tuples` set, is an empty one. */
typedef struct {
    store *tuples;
    map by_name;
    space *everyone; /* the tag of all; NULL while there is no site */
    spatial_index regions;
    double widest_region; /* since there last was none */
    site_vec moved;       /* the caller empties it, and does so before it removes a site */
    uint32_t made_count;  /* of bags and regions */
    spatial_hits hits;
} atlas;

typedef struct {
    site *found;
    double distance_squared;
} site_hit;

typedef VEC(site_hit) site_hits;

/* Follow the first with the second, and the second with site_place or site_attach. */
site *site_add(atlas *self, const char *name, site_sort sort);
void site_set_tag(atlas *self, site *member, const char *tag);
/* Takes it from its carrier. What it carries goes with it. */
void site_place(atlas *self, site *placed, vector3 at);
void site_attach(atlas *self, site *carried, site *carrier);
/* It must have no followers, and no NPC may be in it. What it carries stays where it is. */
void site_remove(atlas *self, site *leaving);

/* Each replaces `out`, in no order. A null `range` is everywhere. */
void sites_within(atlas *self, const space *tag, const area *range, site_hits *out);
void regions_around(atlas *self, vector3 at, site_hits *out);
/* Nearest first, and then by name. */
void site_hits_sort(site_hits *hits);
void atlas_free(atlas *self);

static inline site *site_find(const atlas *self, const char *name) {
    return map_find_named(&self->by_name, name);
}

#endif
