/* Objects: where they come from, and what hands can do with them. */
#include "bridge/sandbox/world.h"

enum { TRIES_FOR_AN_EMPTY_CELL = 8 };

static void put_on_ground(sandbox *self, thing *item, vector3 at) {
    item->at = at;
    item->figure.version++;
    spatial_place(&self->thing_index, &item->figure.point, at);
    thing_locate(self, item);
    if (item->type->is_depot)
        spatial_place(&self->depot_index, &item->depot_point, at);
    if (self->link)
        vec_push(&self->thing_changes, (change){at, self->widest_sight});
}

/* Takes it from the ground, or from whoever carries it. */
static void lift(sandbox *self, thing *item) {
    pawn *holder = item->holder;
    if (!holder) {
        spatial_remove(&self->thing_index, &item->figure.point);
        vec_push(&self->thing_changes, (change){item->at, self->widest_sight});
        return;
    }
    uint32_t at = holder->load.count - 1;
    while (holder->load.items[at] != item)
        at--;
    thing *last = vec_pop(&holder->load);
    holder->load.items[at] = last;
    item->holder = NULL;
    pawn_add_news(self, holder, NEWS_LOAD);
}

static void hand_to(sandbox *self, thing *item, pawn *receiver) {
    lift(self, item);
    item->holder = receiver;
    vec_push(&receiver->load, item);
    thing_locate(self, item);
    pawn_add_news(self, receiver, NEWS_LOAD);
}

static void use_up(sandbox *self, thing *item) {
    lift(self, item);
    thing_locate(self, item);
    if (item->type->respawn >= 0)
        heap_set(&self->respawns, &item->respawn,
                 game_time_after(self->last_step, item->type->respawn),
                 (uint64_t)(item - self->things));
}

static vector3 draw_spot(sandbox *self, const place *area) {
    spatial_query here = {.radius = 0};
    for (int tries = 0; tries < TRIES_FOR_AN_EMPTY_CELL; tries++) {
        here.centre = layout_draw_spot(&self->plan, area, &self->scatter);
        spatial_nearest(&self->thing_index, &here, 1, &self->hits);
        if (!self->hits.count)
            break;
    }
    return here.centre;
}

static double draw_value(sandbox *self, const object_type *type) {
    double span = type->most - type->least;
    return type->least + (type->is_whole_value
                              ? (double)random_below(&self->scatter, (uint64_t)span + 1)
                              : span * random_unit(&self->scatter));
}

static void spawn(sandbox *self, thing *item) {
    item->value = draw_value(self, item->type);
    put_on_ground(self, item, item->origin ? *item->origin : draw_spot(self, item->type->area));
}

static void name_things(sandbox *self, const object_type *type, thing *first) {
    for (uint32_t i = 0; i < type->on_map.count + type->count; i++) {
        thing *item = first + i;
        item->type = type;
        item->origin = i < type->on_map.count ? &type->on_map.items[i] : NULL;
        item->figure.name = type->is_numbered
                                ? arena_format(&self->plan.store, "%s-%u", type->name, i + 1)
                                : type->name;
        map_add_named(&self->things_by_id, item);
    }
}

void things_create(sandbox *self) {
    size_t count = 0;
    vec_each (type, &self->plan.objects)
        count += (*type)->on_map.count + (*type)->count;
    thing *next = self->things = memory_zeroed(count + 1, sizeof(thing));
    vec_each (type, &self->plan.objects) {
        name_things(self, *type, next);
        next += (*type)->on_map.count + (*type)->count;
    }
    /* Those with a place of their own go first, so that the scattered ones avoid them. */
    for (thing *item = self->things; item < next; item++)
        if (item->origin || item->type->area)
            spawn(self, item);
    for (thing *item = self->things; item < next; item++)
        if (!thing_is_on_ground(item))
            spawn(self, item);
}

void things_respawn(sandbox *self, game_time now) {
    for (heap_entry *due; (due = heap_first(&self->respawns)) && due->key <= now;) {
        heap_remove(&self->respawns, due);
        spawn(self, container_of(due, thing, respawn));
    }
}

void pawn_spill_load(sandbox *self, pawn *actor) {
    while (actor->load.count) {
        thing *item = vec_last(&actor->load);
        lift(self, item);
        put_on_ground(self, item, actor->at);
    }
}

const char *pawn_cannot_reach(const sandbox *self, const pawn *actor, vector3 at) {
    if (ground_distance_squared(actor->at, at) > actor->build->reach * actor->build->reach)
        return "too-far";
    return terrain_lets_through(&self->plan.land, actor->at, at, STOPS_WALK) ? NULL : "blocked";
}

bool pawn_can_reach(const sandbox *self, const pawn *actor, vector3 at) {
    return !pawn_cannot_reach(self, actor, at);
}

static const char *find_thing(const sandbox *self, const term *frame, thing **out) {
    const char *id = skill_argument_name(frame, "id");
    if (!id)
        return "bad-argument";
    *out = map_find_named(&self->things_by_id, id);
    return *out ? NULL : "unknown-object";
}

static const char *find_carried(const sandbox *self, const pawn *actor, const term *frame,
                                thing **out) {
    const char *failure = find_thing(self, frame, out);
    if (failure)
        return failure;
    return (*out)->holder == actor ? NULL : "not-carrying";
}

static const char *cannot_take(const sandbox *self, const pawn *actor, const thing *item) {
    if (!item->type->is_portable)
        return "not-portable";
    if (!thing_is_on_ground(item))
        return item->holder ? "taken" : "gone";
    return pawn_cannot_reach(self, actor, item->at);
}

const char *deed_pick_up(sandbox *self, pawn *actor, const term *frame, const char **value) {
    thing *item = NULL;
    const char *failure = find_thing(self, frame, &item);
    (void)value;
    if (failure || item->holder == actor)
        return failure;
    if (!actor->build->capacity)
        return "cannot-carry";
    failure = cannot_take(self, actor, item);
    if (failure)
        return failure;
    if (actor->load.count == actor->build->capacity)
        return "full";
    hand_to(self, item, actor);
    return NULL;
}

const char *deed_consume(sandbox *self, pawn *actor, const term *frame, const char **value) {
    thing *item = NULL;
    const char *failure = find_thing(self, frame, &item);
    (void)value;
    if (!failure && item->holder != actor)
        failure = cannot_take(self, actor, item);
    if (!failure)
        use_up(self, item);
    return failure;
}

typedef struct {
    const sandbox *world;
    const pawn *actor;
    const thing *item;
} delivery;

static spatial_verdict takes_delivery(void *context, spatial_point *point, const vector3 *at) {
    const delivery *offer = context;
    const thing *depot = container_of(point, thing, depot_point);
    bool takes = kind_set_has(&depot->type->accepts, offer->item->type->kind) &&
                 pawn_can_reach(offer->world, offer->actor, *at);
    return takes ? SPATIAL_TAKE : SPATIAL_SKIP;
}

const char *deed_drop(sandbox *self, pawn *actor, const term *frame, const char **value) {
    thing *item = NULL;
    const char *failure = find_carried(self, actor, frame, &item);
    if (failure)
        return failure;
    delivery offer = {self, actor, item};
    spatial_query depots = {actor->at, actor->build->reach, takes_delivery, &offer};
    spatial_nearest(&self->depot_index, &depots, 1, &self->hits);
    if (self->hits.count) {
        *value = container_of(self->hits.items[0].point, thing, depot_point)->figure.name;
        use_up(self, item);
    } else {
        lift(self, item);
        put_on_ground(self, item, actor->at);
    }
    return NULL;
}

static const char *give_to_thing(sandbox *self, const pawn *actor, thing *item,
                                 const thing *depot) {
    if (!kind_set_has(&depot->type->accepts, item->type->kind))
        return "not-accepted";
    const char *failure = pawn_cannot_reach(self, actor, depot->at);
    if (!failure)
        use_up(self, item);
    return failure;
}

static const char *give_to_pawn(sandbox *self, const pawn *actor, thing *item, pawn *receiver) {
    const char *failure = pawn_cannot_reach(self, actor, receiver->at);
    if (failure || receiver == actor)
        return failure;
    if (receiver->load.count == receiver->build->capacity)
        return "receiver-full";
    hand_to(self, item, receiver);
    return NULL;
}

const char *deed_give(sandbox *self, pawn *actor, const term *frame, const char **value) {
    thing *item = NULL;
    const char *to = skill_argument_name(frame, "to");
    const char *failure = to ? find_carried(self, actor, frame, &item) : "bad-argument";
    (void)value;
    if (failure)
        return failure;
    const thing *depot = map_find_named(&self->things_by_id, to);
    if (depot)
        return give_to_thing(self, actor, item, depot);
    pawn *receiver = world_find_pawn(self, to);
    return receiver ? give_to_pawn(self, actor, item, receiver) : "unknown-receiver";
}
