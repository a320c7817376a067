/* Sight and hearing: who may have noticed a change, and what is new to each of them. */
#include <math.h>

#include "bridge/sandbox/world.h"

#define MOST_LOUDNESS 1000.0

/* A pawn gives up after passing over this many that it cannot sense, and a few more for each that
 * it may report. Otherwise a crowd behind a wall would cost its size to each who faces it. Before
 * it gives up on sight it looks again, only within its cone. */
enum { PATIENCE = 64, PATIENCE_EACH = 8 };
/* Fewer surveys do not repay waking a thread. */
enum { PAWNS_PER_SURVEY = 128, FEWEST_SURVEYS = 6 };

static const char *emit(sandbox *self, const pawn *actor, const term *frame, double loudness) {
    const term *what = term_slot(frame, "what");
    if (!what || loudness < 0 || loudness > MOST_LOUDNESS)
        return "bad-argument";
    sound made = {.source = actor, .at = actor->at, .loudness = loudness};
    made.percept = percept_of_sound(self, actor, what);
    vec_push(&self->sounds, made);
    vec_push(&self->sound_changes, (change){actor->at, self->widest_hearing * loudness});
    self->loudest = fmax(self->loudest, loudness);
    return NULL;
}

const char *deed_say(sandbox *self, pawn *actor, const term *frame, const char **value) {
    (void)value;
    return emit(self, actor, frame, 1);
}

const char *deed_make_sound(sandbox *self, pawn *actor, const term *frame, const char **value) {
    double loudness = 0;
    (void)value;
    return skill_argument_number(frame, "loudness", &loudness) ? emit(self, actor, frame, loudness)
                                                               : "bad-argument";
}

/* A sound does not last until a glance. */
static void alert_one(sandbox *self, pawn *actor, uint8_t news) {
    if (actor->is_far && news != NEWS_SOUNDS)
        glance_put_off(self, actor, news);
    else
        pawn_add_news(self, actor, news);
}

/* False if that would cost more than letting every pawn sense. */
static bool alert_those_near(sandbox *self, const changes *all, uint8_t news) {
    if (all->count > self->pawns.count / 2)
        return false;
    size_t alerted = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        spatial_query near = {.centre = all->items[i].at, .radius = all->items[i].radius};
        spatial_within(&self->pawn_index, &near, &self->hits);
        alerted += self->hits.count;
        if (alerted > self->pawns.count)
            return false;
        vec_each (hit, &self->hits)
            alert_one(self, container_of(hit->point, pawn, figure.point), news);
    }
    return true;
}

static void alert(sandbox *self, changes *all, uint8_t news) {
    if (news & self->news_wanted && !alert_those_near(self, all, news))
        vec_each (actor, &self->pawns)
            alert_one(self, *actor, news);
    all->count = 0;
}

typedef struct {
    const pawn *actor;
    const terrain *land;
    uint32_t patience;
    bool is_pruned; /* so that those outside the cone are few, and take no patience */
} attention;

static spatial_verdict pass_over(attention *self) {
    return --self->patience ? SPATIAL_SKIP : SPATIAL_STOP;
}

/* The apex is drawn back by a far pawn's stride, so that it sees what it has passed. */
static vector3 from_apex(const pawn *actor, const vector3 *at) {
    return (vector3){at->x - actor->at.x + actor->ahead_x * actor->swept,
                     at->y - actor->at.y + actor->ahead_y * actor->swept, 0};
}

static spatial_verdict is_visible(void *context, spatial_point *point, const vector3 *at) {
    attention *self = context;
    const pawn *actor = self->actor;
    if (point == &actor->figure.point)
        return SPATIAL_SKIP;
    vector3 way = from_apex(actor, at);
    double distance = sqrt(way.x * way.x + way.y * way.y);
    bool is_in_cone =
        way.x * actor->ahead_x + way.y * actor->ahead_y >= actor->build->cone_cosine * distance ||
        (actor->swept ? sqrt(ground_distance_squared(actor->at, *at)) : distance) <=
            actor->build->reach;
    if (is_in_cone && terrain_lets_through(self->land, actor->at, *at, STOPS_SIGHT))
        return SPATIAL_TAKE;
    return !is_in_cone && self->is_pruned ? SPATIAL_SKIP : pass_over(self);
}

/* By the circle around the cube's square. */
static bool meets_cone(void *context, const vector3 *centre, double half) {
    const pawn *actor = ((const attention *)context)->actor;
    vector3 way = from_apex(actor, centre);
    double x = way.x, y = way.y;
    double distance = sqrt(x * x + y * y), radius = half * 1.4143;
    if (distance <= radius + actor->build->reach + actor->swept)
        return true;
    double aside = atan2(fabs(x * actor->ahead_y - y * actor->ahead_x),
                         x * actor->ahead_x + y * actor->ahead_y);
    return aside <= acos(fmax(actor->build->cone_cosine, -1)) + asin(radius / distance);
}

static spatial_verdict is_audible(void *context, spatial_point *point, const vector3 *at) {
    attention *self = context;
    const pawn *actor = self->actor;
    const sound *noise = container_of(point, sound, point);
    if (noise->source == actor)
        return SPATIAL_SKIP;
    double range = actor->build->hearing * noise->loudness;
    if (ground_distance_squared(actor->at, *at) <= range * range &&
        terrain_lets_through(self->land, actor->at, *at, STOPS_SOUND))
        return SPATIAL_TAKE;
    return pass_over(self);
}

/* Leaves the nearest `most` that the pawn can sense in `hits`. */
static void sense(const sandbox *self, const pawn *actor, const spatial_index *index,
                  spatial_query query, uint32_t most, spatial_hits *hits) {
    uint32_t patience = PATIENCE + PATIENCE_EACH * most;
    attention mind = {actor, &self->plan.land, patience, false};
    query.centre = actor->at;
    query.context = &mind;
    spatial_nearest(index, &query, query.radius > 0 ? most : 0, hits);
    if (mind.patience || query.filter != is_visible)
        return;
    mind = (attention){actor, &self->plan.land, patience, true};
    spatial_nearest_pruned(index, &query, meets_cone, most, hits);
}

typedef enum { VIEW_OF_THINGS, VIEW_OF_PAWNS, VIEW_COUNT } view;

static const uint8_t news_of_view[VIEW_COUNT] = {NEWS_THINGS, NEWS_PAWNS};

static void take_view(const sandbox *self, const pawn *actor, view which, spatial_hits *hits) {
    const physique *build = actor->build;
    spatial_query cone = {.radius = build->sight, .filter = is_visible};
    if (which == VIEW_OF_THINGS)
        sense(self, actor, &self->thing_index, cone, build->most_objects, hits);
    else
        sense(self, actor, &self->pawn_index, cone, build->most_npcs, hits);
}

/* The views of some pawns in a row, which any thread can take, since looking changes nothing. */
typedef struct {
    const sandbox *world;
    spatial_hits hits;
    uint32_t starts[PAWNS_PER_SURVEY * VIEW_COUNT + 1]; /* in `hits`, by pawn and view */
} survey;

static void take_survey(void *surveys, uint32_t part) {
    survey *taken = (survey *)surveys + part;
    const sandbox *self = taken->world;
    uint32_t first = part * PAWNS_PER_SURVEY, *start = taken->starts;
    spatial_hits one = {0}, all = {0};
    for (uint32_t i = first; i < first + PAWNS_PER_SURVEY && i < self->with_news.count; i++) {
        const pawn *actor = self->with_news.items[i];
        pawns_fetch_ahead(&self->with_news.items[i], self->with_news.count - i);
        for (view which = 0; which < VIEW_COUNT; which++) {
            one.count = 0;
            if (actor->body && (actor->news & news_of_view[which]))
                take_view(self, actor, which, &one);
            vec_each (hit, &one)
                vec_push(&all, *hit);
            *++start = all.count;
        }
    }
    taken->hits = all;
    vec_free(&one);
}

static figure *figure_of(const spatial_hit *hit) {
    return container_of(hit->point, figure, point);
}

/* Tells the brain how self->hits differs from what it knows, and makes that what it knows. */
static void tell_differences(sandbox *self, const pawn *actor, sightings *known,
                             const figure_belief *kind) {
    uint64_t was_known = ++self->stamp;
    uint64_t is_known = ++self->stamp;
    vec_each (old, known) {
        old->seen->stamp = was_known;
        old->seen->stamped_version = old->version;
    }
    vec_each (hit, &self->hits) {
        figure *seen = figure_of(hit);
        if (seen->stamp != was_known || seen->stamped_version != seen->version)
            seen->stamped_version = seen->version - 1;
        seen->stamp = is_known;
    }
    /* Losses go first, because a newborn may have the name of one who has just left. */
    vec_each (old, known)
        if (old->seen->stamp == was_known)
            percept_lost(self, actor, kind, old->seen);
    known->count = 0;
    vec_each (hit, &self->hits) {
        figure *seen = figure_of(hit);
        if (seen->stamped_version != seen->version)
            kind->tell(self, actor, seen);
        vec_push(known, (sighting){seen, seen->version});
    }
}

/* From its place in a survey, if there is one. */
static void look(sandbox *self, pawn *actor, const survey *taken, uint32_t place) {
    for (view which = 0; which < VIEW_COUNT; which++) {
        if (!(actor->news & news_of_view[which]))
            continue;
        const uint32_t *start = taken ? &taken->starts[place * VIEW_COUNT + which] : NULL;
        self->hits.count = 0;
        if (start)
            for (uint32_t at = start[0]; at < start[1]; at++)
                vec_push(&self->hits, taken->hits.items[at]);
        else
            take_view(self, actor, which, &self->hits);
        actor->put_off &= (uint8_t)~news_of_view[which];
        if (which == VIEW_OF_THINGS && actor->is_far)
            glance_narrow(self, actor);
        if (which == VIEW_OF_THINGS)
            tell_differences(self, actor, &actor->seen_things, &belief_sees);
        else
            tell_differences(self, actor, &actor->seen_pawns, &belief_sees_npc);
    }
}

static void listen_for_sounds(sandbox *self, const pawn *actor) {
    spatial_query sphere = {.radius = actor->build->hearing * self->loudest, .filter = is_audible};
    sense(self, actor, &self->sound_index, sphere, actor->build->most_sounds, &self->hits);
    vec_each (hit, &self->hits)
        body_add_percept(actor->body, container_of(hit->point, sound, point)->percept);
}

static void feel_load(sandbox *self, pawn *actor) {
    self->hits.count = 0;
    vec_each (item, &actor->load)
        vec_push(&self->hits, (spatial_hit){.point = &(*item)->figure.point});
    tell_differences(self, actor, &actor->known_load, &belief_carrying);
}

static void tell_news(sandbox *self, pawn *actor, const survey *taken, uint32_t place) {
    if (actor->news & NEWS_POSITION)
        percept_position(self, actor);
    if (actor->news & NEWS_MOVING)
        percept_moving(self, actor);
    if (actor->news & NEWS_LOAD)
        feel_load(self, actor);
    look(self, actor, taken, place);
    if (actor->news & NEWS_SOUNDS)
        listen_for_sounds(self, actor);
    actor->news = 0;
    actor->swept = 0;
    engine_flush(self->link);
}

void senses_tell(sandbox *self, pawn *actor) {
    tell_news(self, actor, NULL, 0);
}

static void fetch_for_telling(const pawn *actor) {
    __builtin_prefetch(actor->seen_things.items);
    __builtin_prefetch(actor->seen_pawns.items);
    if (actor->body)
        body_prefetch(actor->body);
}

/* NULL if each pawn had better look for itself. */
static survey *take_surveys(sandbox *self, uint32_t count) {
    survey *surveys = count >= FEWEST_SURVEYS ? memory_zeroed(count, sizeof *surveys) : NULL;
    for (uint32_t part = 0; surveys && part < count; part++)
        surveys[part].world = self;
    if (surveys && engine_share_out(self->link, count, take_survey, surveys))
        return surveys;
    free(surveys);
    return NULL;
}

static void tell_all_with_news(sandbox *self) {
    uint32_t count = self->with_news.count,
             parts = (count + PAWNS_PER_SURVEY - 1) / PAWNS_PER_SURVEY;
    survey *surveys = take_surveys(self, parts);
    for (uint32_t i = 0; i < count; i++) {
        const pawn *soon = pawns_fetch_ahead(&self->with_news.items[i], count - i);
        if (soon)
            fetch_for_telling(soon);
        if (self->with_news.items[i]->body)
            tell_news(self, self->with_news.items[i],
                      surveys ? &surveys[i / PAWNS_PER_SURVEY] : NULL, i % PAWNS_PER_SURVEY);
    }
    for (uint32_t part = 0; surveys && part < parts; part++)
        vec_free(&surveys[part].hits);
    free(surveys);
    self->with_news.count = 0;
}

static void let_sounds_die(sandbox *self) {
    spatial_free(&self->sound_index);
    vec_each (noise, &self->sounds)
        free(noise->percept);
    self->sounds.count = 0;
    self->loudest = 0;
}

void senses_step(sandbox *self) {
    vec_each (noise, &self->sounds)
        spatial_place(&self->sound_index, &noise->point, noise->at);
    alert(self, &self->thing_changes, NEWS_THINGS);
    alert(self, &self->pawn_changes, NEWS_PAWNS);
    alert(self, &self->sound_changes, NEWS_SOUNDS);
    glances_step(self);
    tell_all_with_news(self);
    let_sounds_die(self);
}
