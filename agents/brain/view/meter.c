#include "agents/brain/view/meter.h"

#include <string.h>
#include <uv.h>

static const char *kept(meter *self, const char *string) {
    return string ? arena_copy_string(&self->store, string) : NULL;
}

static bool is_same_place(source_place left, source_place right) {
    return left.line == right.line &&
           strcmp(left.file ? left.file : "", right.file ? right.file : "") == 0;
}

meter_account *meter_account_for(meter *self, meter_sort sort, const char *name,
                                 source_place place) {
    uint64_t hash = hash_mix(hash_string(name), sort);
    meter_account *known;
    map_each_match (known, &self->accounts, hash)
        if (known->sort == sort && strcmp(known->name, name) == 0 &&
            is_same_place(known->place, place))
            return known;
    known = arena_new(&self->store, meter_account, 1);
    place.file = kept(self, place.file);
    *known = (meter_account){kept(self, name), sort, .place = place};
    map_add(&self->accounts, hash, known);
    return known;
}

static void charge(meter *self) {
    uint64_t now_ns = uv_hrtime();
    if (self->open.count)
        vec_last(&self->open)->ns += now_ns - self->since_ns;
    self->since_ns = now_ns;
}

void meter_enter(meter *self, meter_sort sort, const char *name, source_place place) {
    meter_account *entered = meter_account_for(self, sort, name, place);
    charge(self);
    entered->runs++;
    vec_push(&self->open, entered);
}

void meter_leave(meter *self) {
    charge(self);
    self->open.count -= self->open.count > 0;
}

void meter_destroy(meter *self) {
    if (!self)
        return;
    map_free(&self->accounts);
    vec_free(&self->open);
    arena_free(&self->store);
    free(self);
}
