/* Levels of detail by distance. A review asks the engine's spatial index for the bodies around each
 * observer, and looks at those that were near before, so far ones cost nothing. */
#include <math.h>

#include "agents/body/body.h"
#include "runtime/distance.h"
#include "runtime/question.h"

/* A body keeps its level until it is this much further off than the range that gave it. */
#define HYSTERESIS 1.1

typedef struct {
    const char *name;
    char *npc; /* whom it goes with, or NULL */
    vector3 at;
    double ranges[FULL_DETAIL];
    list_link link;
} observer;

static void observer_free(observers *all, observer *self) {
    map_remove_named(&all->by_name, self);
    list_remove(&all->in_order, &self->link);
    free((char *)self->name);
    free(self->npc);
    free(self);
}

void engine_observe(engine *self, const engine_observer *given) {
    observers *all = &self->observers;
    observer *known = map_find_named(&all->by_name, given->name);
    if (!known) {
        all->is_stale |= !all->in_order.first;
        known = memory_new(observer);
        known->name = memory_copy_string(given->name);
        map_add_named(&all->by_name, known);
        list_append(&all->in_order, &known->link);
    }
    free(known->npc);
    known->npc = given->npc ? memory_copy_string(given->npc) : NULL;
    known->at = given->at;
    memcpy(known->ranges, given->ranges, sizeof known->ranges);
}

void engine_forget_observer(engine *self, const char *name) {
    observer *known = map_find_named(&self->observers.by_name, name);
    if (!known)
        return;
    observer_free(&self->observers, known);
    self->observers.is_stale |= !self->observers.in_order.first;
}

void observers_free(engine *world) {
    observers *all = &world->observers;
    list_each (each, &all->in_order, observer, link)
        observer_free(all, each);
    map_free(&all->by_name);
    vec_free(&all->observed);
    vec_free(&all->changed);
}

static vector3 position_of(const body *self) {
    const engine_def *def = &self->world->def;
    return def->position ? def->position(def->context, self->actor) : (vector3){NAN, 0, 0};
}

static vector3 viewpoint(const engine *world, const observer *self) {
    const body *bearer = self->npc ? engine_find(world, self->npc) : NULL;
    return bearer ? position_of(bearer) : self->npc ? (vector3){NAN, 0, 0} : self->at;
}

void engine_mark_observers(const engine *self, record_writer *out) {
    list_each (each, &self->observers.in_order, observer, link) {
        vector3 at = viewpoint(self, each);
        if (isnan(at.x))
            continue;
        mark_open(out, "observer", each->name, "", at.x, at.y);
        for (size_t i = 0; i < FULL_DETAIL; i++)
            mark_add(out, each->ranges[i]);
        record_close(out);
    }
}

static void enlist(body *self) {
    observers *all = &self->world->observers;
    if (self->detail.place_among_observed)
        return;
    vec_push(&all->observed, self);
    self->detail.place_among_observed = all->observed.count;
    self->detail.level_due = 0;
}

void observers_forget(body *self) {
    uint32_t place = self->detail.place_among_observed;
    if (!place)
        return;
    observers *all = &self->world->observers;
    body *last = vec_pop(&all->observed);
    all->observed.items[place - 1] = last;
    last->detail.place_among_observed = place;
    self->detail.place_among_observed = 0;
}

static void note_sighting(void *context, body *seen, double squared) {
    const observer *self = context;
    if (seen->detail.is_pinned)
        return;
    enlist(seen);
    for (int level = seen->detail.level_due; level < FULL_DETAIL; level++) {
        bool has_it = seen->detail.is_known && seen->detail.level > level;
        double range = self->ranges[level] * (has_it ? HYSTERESIS : 1);
        if (squared <= range * range)
            seen->detail.level_due = (uint8_t)(level + 1);
    }
}

/* Settles level_due, once every observer has looked. One that has no position is left as it is. */
static bool must_change(body *self) {
    body_level *own = &self->detail;
    bool is_observed = self->world->observers.in_order.first != NULL;
    bool is_judged = is_observed && (own->level_due || !isnan(position_of(self).x));
    if (!is_judged)
        own->level_due = is_observed ? own->level : FULL_DETAIL;
    if (!is_observed || (is_judged && !own->level_due))
        observers_forget(self);
    return own->level_due != own->level || (is_judged && !own->is_known);
}

static double distance_squared_from(const observer *one, const body *seen) {
    return distance_squared(viewpoint(seen->world, one), position_of(seen));
}

double observers_gap(const body *self) {
    double gap = INFINITY;
    if (!self->detail.is_pinned)
        list_each (each, &self->world->observers.in_order, observer, link)
            gap = fmin(gap, sqrt(distance_squared_from(each, self)) - each->ranges[0]);
    return gap;
}

void observers_assess(body *self) {
    enlist(self);
    list_each (each, &self->world->observers.in_order, observer, link)
        note_sighting(each, self, distance_squared_from(each, self));
    if (must_change(self))
        detail_change(self, self->detail.level_due);
}

void observers_welcome(body *self, bool is_restored) {
    observers *all = &self->world->observers;
    if (self->detail.is_pinned)
        return;
    if (is_restored)
        all->is_stale = true;
    else if (all->in_order.first)
        observers_assess(self);
}

static int compare_names(const void *left, const void *right) {
    return strcmp((*(body *const *)left)->npc, (*(body *const *)right)->npc);
}

/* By name, since the order in which they were found is not kept in a save. */
static void apply_changes(observers *all) {
    for (uint32_t at = all->observed.count; at--;) {
        body *each = all->observed.items[at];
        if (must_change(each))
            vec_push(&all->changed, each);
    }
    vec_sort(&all->changed, compare_names);
    vec_each (each, &all->changed)
        detail_change(*each, (*each)->detail.level_due);
    all->changed.count = 0;
}

void engine_review_detail(engine *self) {
    observers *all = &self->observers;
    if (all->is_stale)
        list_each (member, &self->all->members, body, link)
            if (member->world == self && !member->detail.is_pinned)
                enlist(member);
    all->is_stale = false;
    vec_each (each, &all->observed)
        (*each)->detail.level_due = 0;
    list_each (each, &all->in_order, observer, link) {
        vector3 from = viewpoint(self, each);
        if (!isnan(from.x))
            self->def.gather(self->def.context, from, each->ranges[0] * HYSTERESIS, note_sighting,
                             each);
    }
    apply_changes(all);
}
