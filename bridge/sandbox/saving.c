#include "bridge/sandbox/saving.h"

#include "bridge/sandbox/doors.h"
#include "runtime/unsaved.h"

const char *const gait_names[GAIT_COUNT] = {
    [GAIT_STILL] = "still", [GAIT_TURN] = "turn", [GAIT_FACE] = "face",
    [GAIT_STEER] = "steer", [GAIT_WALK] = "walk", [GAIT_APPROACH] = "approach"};
const char *const news_bit_names[NEWS_KIND_COUNT] = {"position", "moving", "load",
                                                     "things",   "pawns",  "sounds"};

static void save_thing(const thing *item, record_writer *out) {
    record_begin(out, "thing");
    record_put_text(out, "name", item->figure.name);
    record_put_integer(out, "version", item->figure.version);
    record_put_vector(out, "at", item->at);
    record_put_real(out, "value", item->value);
    record_put_flag(out, "is-on-ground", thing_is_on_ground(item));
    record_put_time(out, "respawn", item->respawn.position ? item->respawn.key : GAME_NEVER);
    record_end(out);
}

static void put_sightings(record_writer *out, const char *key, const sightings *known,
                          bool are_pawns) {
    if (!known->count)
        return;
    record_open_list(out, key);
    vec_each (each, known) {
        record_open(out, NULL, "seen");
        if (are_pawns)
            record_put_integer(out, "pawn", container_of(each->seen, pawn, figure)->index);
        else
            record_put_text(out, "thing", each->seen->name);
        record_put_integer(out, "version", each->version);
        record_close(out);
    }
    record_close(out);
}

static void put_legs(record_writer *out, const pawn *actor) {
    const legs *own = &actor->legs;
    record_open(out, "legs", "legs");
    record_put_bits(out, "action", own->action);
    record_put_text(out, "gait", gait_names[own->gait]);
    record_put_integer(out, "moved-at", own->moved_at);
    record_put_vector(out, "goal", own->goal);
    record_put_text(out, "quarry", own->quarry);
    record_put_flag(out, "has-arrived", own->has_arrived);
    record_put_real(out, "velocity-x", actor->feet.velocity.x);
    record_put_real(out, "velocity-y", actor->feet.velocity.y);
    record_put_real(out, "held-up", actor->feet.held_up);
    record_put_real(out, "jammed", actor->feet.jammed);
    record_put_real(out, "standing-back", actor->feet.standing_back);
    record_put_real(out, "jammed-x", actor->feet.jammed_at.x);
    record_put_real(out, "jammed-y", actor->feet.jammed_at.y);
    if (own->is_planned) {
        record_put_real(out, "to-next-point", own->to_next_point);
        record_open_list(out, "route");
        vec_each (point, &own->route)
            record_put_vector(out, NULL, *point);
        record_close(out);
    }
    record_close(out);
}

static void save_pawn(const pawn *actor, record_writer *out) {
    record_begin(out, "pawn");
    record_put_integer(out, "number", actor->index + 1);
    record_put_text(out, "name", actor->figure.name);
    record_put_flag(out, "has-left", !actor->body);
    record_put_integer(out, "version", actor->figure.version);
    record_put_vector(out, "at", actor->at);
    record_put_vector(out, "shown-at", actor->shown_at);
    record_put_vector(out, "ahead", (vector3){actor->ahead_x, actor->ahead_y, 0});
    record_put_real(out, "heading", actor->heading);
    record_put_real(out, "swept", actor->swept);
    record_put_flag(out, "is-known-moving", actor->is_known_moving);
    record_open(out, "reads", "beliefs");
    for (int i = 0; i < PERCEPT_SOURCE_COUNT; i++)
        record_put_flag(out, percept_sources[i].belief, actor->reads >> i & 1);
    record_close(out);
    put_legs(out, actor);
    record_open_list(out, "load");
    vec_each (item, &actor->load)
        record_put_text(out, NULL, (*item)->figure.name);
    record_close(out);
    put_sightings(out, "seen-things", &actor->seen_things, false);
    put_sightings(out, "known-load", &actor->known_load, false);
    put_sightings(out, "seen-pawns", &actor->seen_pawns, true);
    record_end(out);
}

static void save_news(const char *name, const pawn *actor, uint8_t news, record_writer *out) {
    record_begin(out, name);
    record_put_integer(out, "pawn", actor->index);
    for (int bit = 0; bit < NEWS_KIND_COUNT; bit++)
        record_put_flag(out, news_bit_names[bit], news >> bit & 1);
    record_end(out);
}

/* What waits for the next step. */
static void save_queues(const sandbox *self, record_writer *out) {
    vec_each (actor, &self->with_news)
        save_news("news", *actor, (*actor)->news, out);
    vec_each (actor, &self->glancers)
        save_news("glance", *actor, (*actor)->put_off, out);
    vec_each (waiting, &self->influences) {
        record_begin(out, "influence");
        record_put_bits(out, "action", waiting->action);
        record_put_integer(out, "pawn", waiting->actor->index);
        record_put_term(out, "frame", waiting->frame);
        record_end(out);
    }
    vec_each (result, &self->outcomes) {
        record_begin(out, "outcome");
        record_put_bits(out, "action", result->action);
        record_put_text(out, "failure", result->failure);
        record_end(out);
    }
}

static void put_changes(record_writer *out, const char *key, const changes *all) {
    record_open_list(out, key);
    vec_each (each, all) {
        record_open(out, NULL, "change");
        record_put_vector(out, "at", each->at);
        record_put_real(out, "radius", each->radius);
        record_close(out);
    }
    record_close(out);
}

static const char *name_of_figure(const spatial_point *point) {
    return container_of(point, figure, point)->name;
}

static const char *name_of_depot(const spatial_point *point) {
    return container_of(point, thing, depot_point)->figure.name;
}

static void save_world(const sandbox *self, record_writer *out) {
    record_begin(out, "world");
    record_put_bits(out, "layout", self->plan.fingerprint);
    record_put_bits(out, "seed", self->seed);
    record_put_bits(out, "conflicts", self->conflicts.state);
    record_put_bits(out, "scatter", self->scatter.state);
    record_put_bits(out, "misfortune", self->misfortune.state);
    record_put_time(out, "next-step", self->next_step);
    record_put_integer(out, "last-step", self->last_step);
    record_put_flag(out, "is-located", self->is_located);
    record_put_real(out, "widest-sight", self->widest_sight);
    record_put_real(out, "widest-hearing", self->widest_hearing);
    record_put_integer(out, "steps-with-many-walkers", self->steps_with_many_walkers);
    record_put_bits(out, "wasted-visits", self->paths.wasted_visits);
    record_put_flag(out, "has-landmarks", self->paths.landmarks);
    record_open_list(out, "walkers");
    vec_each (actor, &self->walkers)
        record_put_integer(out, NULL, (*actor)->index);
    record_close(out);
    put_changes(out, "thing-changes", &self->thing_changes);
    put_changes(out, "pawn-changes", &self->pawn_changes);
    record_end(out);
}

static void save_arrangement(const char *of, const spatial_index *index, spatial_namer *name_of,
                             record_writer *out) {
    record_begin(out, "arrangement");
    record_put_text(out, "of", of);
    record_put_arrangement(out, "is", index, name_of);
    record_end(out);
}

static void save_thing_arrangements(const sandbox *self, bool amends, record_writer *out) {
    if (amends)
        record_instead(out);
    save_arrangement("things", &self->thing_index, name_of_figure, out);
    if (amends)
        record_instead(out);
    save_arrangement("depots", &self->depot_index, name_of_depot, out);
}

static uint32_t count_pawns(const sandbox *self) {
    return self->pawns.count + self->departed.count;
}

static pawn *pawn_at(const sandbox *self, uint32_t number) {
    return number < self->pawns.count ? self->pawns.items[number]
                                      : self->departed.items[number - self->pawns.count];
}

static void save_the_rest(sandbox *self, record_writer *out) {
    for (uint32_t at = self->pawns.count; at < count_pawns(self); at++)
        pawn_at(self, at)->index = at;
    save_world(self, out);
    doors_save(self, out);
    save_queues(self, out);
    traffic_save(self, out);
}

#define hash_items(print, vec)                                                                     \
    ((vec)->count ? hash_mix(print, hash_bytes((vec)->items, (vec)->count * sizeof *(vec)->items)) \
                  : (print))

/* A step may change any pawn. So their memory is compared, which takes a small part of the time
 * that writing them would. What a pawn points to, and is saved with it, needs a line here. */
static uint64_t fingerprint_pawn(const pawn *actor) {
    uint64_t print = hash_mix(hash_bytes(actor, sizeof *actor), hash_string(actor->figure.name));
    if (actor->legs.quarry)
        print = hash_mix(print, hash_string(actor->legs.quarry));
    print = hash_items(print, &actor->legs.route);
    print = hash_items(print, &actor->load);
    const sightings *const views[] = {&actor->seen_things, &actor->known_load, &actor->seen_pawns};
    for (size_t view = 0; view < count_of(views); view++)
        vec_each (each, views[view])
            print = hash_mix(hash_mix(print, (uintptr_t)each->seen), each->version);
    vec_each (each, &actor->seen_pawns)
        print = hash_mix(print, container_of(each->seen, pawn, figure)->index);
    return print;
}

/* Each of these renews the fingerprints, and writes amendments unless `out` is NULL. */
static void compare_things(sandbox *self, record_writer *out) {
    bool has_any = false;
    while (self->saved.things.count < self->things_by_id.count)
        vec_push(&self->saved.things, 0);
    for (uint32_t at = 0; at < self->things_by_id.count; at++) {
        const thing *item = &self->things[at];
        if (!fingerprint_renew(&self->saved.things.items[at], hash_bytes(item, sizeof *item)) ||
            !out)
            continue;
        has_any = true;
        record_instead(out);
        save_thing(item, out);
    }
    if (has_any)
        save_thing_arrangements(self, true, out);
}

static void compare_pawns(sandbox *self, record_writer *out) {
    fingerprints *saved = &self->saved;
    for (; saved->pawns.count > count_pawns(self); saved->pawns.count--)
        if (out)
            record_forget_numbered(out, "pawn", saved->pawns.count);
    while (saved->pawns.count < count_pawns(self))
        vec_push(&saved->pawns, 0);
    for (uint32_t at = 0; at < saved->pawns.count; at++) {
        const pawn *actor = pawn_at(self, at);
        if (!fingerprint_renew(&saved->pawns.items[at], fingerprint_pawn(actor)) || !out)
            continue;
        record_instead(out);
        save_pawn(actor, out);
    }
    if (!fingerprint_renew(&saved->pawn_arrangement,
                           spatial_fingerprint(&self->pawn_index, name_of_figure)) ||
        !out)
        return;
    record_instead(out);
    save_arrangement("pawns", &self->pawn_index, name_of_figure, out);
}

void sandbox_save(sandbox *self, record_writer *out) {
    save_the_rest(self, out);
    for (uint32_t at = 0; at < self->things_by_id.count; at++)
        save_thing(&self->things[at], out);
    for (uint32_t at = 0; at < count_pawns(self); at++)
        save_pawn(pawn_at(self, at), out);
    save_thing_arrangements(self, false, out);
    save_arrangement("pawns", &self->pawn_index, name_of_figure, out);
    if (!out->is_kept_up)
        return;
    compare_things(self, NULL);
    compare_pawns(self, NULL);
}

void sandbox_save_changes(sandbox *self, record_writer *out) {
    record_forget_all_but(out, (const char *[]){"thing", "pawn", "arrangement", NULL});
    save_the_rest(self, out);
    compare_things(self, out);
    compare_pawns(self, out);
}
