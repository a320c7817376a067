/* Who carries an action out: the engine, or the body itself, from the action's declaration. That
 * can change in mid-action, with the level of detail. */
#include <math.h>

#include "agents/body/actions.h"

/* So that a plan which repeats an action lets time pass. */
#define SHORTEST_ACTION (GAME_SECOND / 10)

/* For a far body that has nothing to sense on its way. */
#define BLIND_STRIDE (10 * GAME_SECOND)
/* For one that has: the share of its range of sight that a stride covers. */
#define STRIDE_IN_SIGHTS 0.75
/* Once the space follows the bodies, whose regions and ranges a long stride would pass over. */
#define LOCATED_STRIDE (GAME_SECOND / 2)
/* How much faster than a far body the gap to an observer is taken to close. */
#define CLOSING_FACTOR 4.0

/* How often a resolved move shows, by level. At full detail it follows the engine's steps. */
static const game_time strides[] = {2 * GAME_SECOND, GAME_SECOND / 4, SHORTEST_ACTION};

static const char *const stage_names[] = {
    [COURSE_ENGINE] = "engine", [COURSE_ASKING] = "asking", [COURSE_RESOLVED] = "resolved"};

static game_time now_of(const action *self) {
    return node_now(self->owner->all->home);
}

static bool is_hidden(const action *self) {
    return self->owner->detail.level < self->declared->shown_from;
}

static const engine_skill *skill_for(const action *self) {
    const engine *world = self->owner->world;
    return skill_if_meant(world, map_find_named(&world->skills, term_text(action_frame(self))),
                          self->declared);
}

bool course_can_resolve(const body *self, const vocabulary_action *declared) {
    return self->detail.level < declared->shown_from ||
           (declared->is_modelled && self->world->def.improvises);
}

static double seconds_spent(const action *self) {
    return game_time_seconds(now_of(self) - self->course->began);
}

/* NAN unless it is declared. */
static double declared_duration(const action *self) {
    const term *given = action_particular(self, B2B_DURATION);
    return given && term_is_number(given) ? term_number(given) : NAN;
}

/* Those about beliefs that are not shown at the body's level are left out. */
static const term *shown_part(const action *self, const char *key, term_builder *out) {
    const term *literals = action_particular(self, key);
    const body *owner = self->owner;
    if (!literals)
        return NULL;
    term_open_list(out);
    term_each (literal, literals) {
        const vocabulary_belief *belief =
            map_find_named(&owner->words->beliefs, term_text(b2b_fact_of(literal)));
        if (!belief || belief->shown_from <= owner->detail.level)
            term_add(out, literal);
    }
    term_close(out);
    return term_built(out)->count ? term_built(out) : NULL;
}

static void hand_to_engine(action *self) {
    body *owner = self->owner;
    const engine_skill *skill = skill_for(self);
    term_builder needs = {0}, effects = {0};
    self->course->stage = COURSE_ENGINE;
    if (!skill) {
        action_refuse(self, "unsupported");
        return;
    }
    engine_particulars more = {shown_part(self, B2B_NEEDS, &needs),
                               shown_part(self, B2B_EFFECTS, &effects), declared_duration(self),
                               seconds_spent(self), self->declared->rolls_back};
    action_allow(self, more.duration - more.elapsed);
    owner->world->def.start(owner->world->def.context, owner->actor,
                            &(engine_action){self->id, skill->index, action_frame(self), &more});
    percepts_flush(owner->all);
    term_builder_free(&needs);
    term_builder_free(&effects);
}

static const term *move_argument(const action *self, uint32_t index) {
    const term *computed = action_particular(self, B2B_MOVES);
    const char *parameter = self->declared->move_parameters[index];
    if (computed)
        return term_child(computed, index);
    return parameter ? term_slot(action_frame(self), parameter) : NULL;
}

/* NULL, with the course's destination set, or why the body cannot make the move by itself. */
static const char *aim(action *self) {
    const body *owner = self->owner;
    const engine_def *def = &owner->world->def;
    const term *x = move_argument(self, 0), *y = move_argument(self, 1);
    bool is_point = x && y && term_is_number(x) && term_is_number(y);
    if (is_point ? !isfinite(term_number(x) + term_number(y)) : !x || y || !*term_text(x))
        return "bad-argument";
    if (!def->aim || (isnan(declared_duration(self)) && !(owner->detail.abilities.speed > 0)))
        return "cannot-move";
    self->course->destination =
        is_point ? (vector3){term_number(x), term_number(y), 0} : (vector3){0};
    return def->aim(def->context, owner->actor, is_point ? NULL : term_text(x),
                    &self->course->destination);
}

/* Far bodies act on a common beat, so that many share each round. */
static game_time on_the_beat(const action *self, game_time time) {
    if (self->owner->detail.level > 0 || time > GAME_NEVER - SHORTEST_ACTION)
        return time;
    return (time + SHORTEST_ACTION - 1) / SHORTEST_ACTION * SHORTEST_ACTION;
}

static bool is_pursuing(const action *self) {
    return self->course->is_moving && !self->declared->moves;
}

static game_time stride_covering(const action *self, double length) {
    double seconds = length / self->course->speed;
    if (!(seconds < game_time_seconds(BLIND_STRIDE)))
        return BLIND_STRIDE;
    game_time stride = game_time_after(0, fmax(seconds, 0));
    return stride > strides[1] ? stride : strides[1];
}

/* Of a far body. For one that senses, short enough that it overlooks little on its way. */
static game_time telling_interval(const action *self) {
    double sight = self->owner->detail.abilities.sight;
    if (!body_senses_surroundings(self->owner))
        return BLIND_STRIDE;
    return sight ? stride_covering(self, sight * STRIDE_IN_SIGHTS) : strides[0];
}

/* Short enough that it cannot stride into an observer's range, or through it, unnoticed. */
static game_time far_stride(const action *self) {
    game_time longest = self->owner->all->locator.is_wanted ? LOCATED_STRIDE
                        : is_pursuing(self)                 ? strides[0]
                                                            : BLIND_STRIDE;
    game_time unnoticed = stride_covering(self, observers_gap(self->owner) / CLOSING_FACTOR);
    return game_time_earlier(game_time_earlier(longest, unnoticed), telling_interval(self));
}

static void plan_next_look(action *self) {
    const course *own = self->course;
    const body *owner = self->owner;
    game_time period = owner->world->def.period, stride = strides[owner->detail.level];
    if (period && (owner->detail.level == FULL_DETAIL || period > stride))
        stride = period;
    if (own->is_moving && owner->detail.level == 0)
        stride = far_stride(self);
    action_set_limit(self, own->is_moving ? game_time_earlier(
                                                own->stop, on_the_beat(self, now_of(self) + stride))
                                          : own->stop);
}

/* One that is to fail does so half way. One that is to overrun is unfinished at its limit. */
static void set_times(action *self, double seconds) {
    course *own = self->course;
    game_time now = now_of(self);
    seconds = fmax(seconds, game_time_seconds(SHORTEST_ACTION));
    own->moved_at = now;
    own->due = own->stop = on_the_beat(self, game_time_after(now, seconds));
    if (own->mishap && strcmp(own->mishap, ENGINE_OVERRUN) == 0) {
        own->stop = game_time_after(now, seconds * ESTIMATE_ALLOWANCE);
        own->due = game_time_after(own->stop, seconds);
    } else if (own->mishap) {
        own->stop = game_time_after(now, seconds / 2);
    }
}

/* A move is spared, since the length of its way stands for an engine's estimate. */
static void apply_timeout(action *self) {
    course *own = self->course;
    double timeout = self->declared->timeout;
    game_time limit = game_time_after(now_of(self), timeout - seconds_spent(self));
    if (timeout == 0 || own->is_moving || limit >= own->stop)
        return;
    own->stop = limit;
    free(own->mishap);
    own->mishap = memory_copy_string(ENGINE_OVERRUN);
}

static void resolve(action *self, bool moves) {
    body *owner = self->owner;
    const engine_def *def = &owner->world->def;
    course *own = self->course;
    double seconds = declared_duration(self) - seconds_spent(self), length = 0;
    const char *failure =
        moves ? def->chart(def->context, owner->actor, own->destination, &length) : NULL;
    own->stage = COURSE_RESOLVED;
    own->is_moving = moves && !failure;
    self->patience = GAME_NEVER;
    if (failure) { /* as from an engine, the answer takes a moment */
        free(own->mishap);
        own->mishap = memory_copy_string(failure);
        seconds = 2 * game_time_seconds(SHORTEST_ACTION);
    }
    set_times(self,
              isnan(seconds) && length > 0 ? length / owner->detail.abilities.speed : seconds);
    apply_timeout(self);
    own->speed = length / game_time_seconds(own->due - own->moved_at);
    plan_next_look(self);
    percepts_flush(owner->all);
}

/* It stops short by its reach. False if there is no way. */
static bool pursue(action *self, vector3 quarry) {
    const body *owner = self->owner;
    const engine_def *def = &owner->world->def;
    const body_abilities *able = &owner->detail.abilities;
    course *own = self->course;
    double length = 0;
    if (def->chart(def->context, owner->actor, quarry, &length))
        return false;
    own->stage = COURSE_RESOLVED;
    own->is_moving = true;
    own->destination = quarry;
    own->speed = able->speed;
    self->patience = GAME_NEVER;
    set_times(self, length / able->speed);
    own->stop = on_the_beat(
        self, game_time_after(own->moved_at, fmax(length - able->reach, 0) / able->speed));
    plan_next_look(self);
    percepts_flush(owner->all);
    return true;
}

void course_set_out(action *self) {
    body *owner = self->owner;
    const engine_def *def = &owner->world->def;
    course *own = self->course;
    const char *name = term_text(action_frame(self));
    const char *mishap = def->mishap ? def->mishap(def->context, name) : NULL;
    bool is_skill = skill_for(self) != NULL, moves = self->declared->moves;
    own->began = now_of(self);
    own->has_origin = self->declared->rolls_back && def->pose &&
                      def->pose(def->context, owner->actor, &own->origin);
    if (is_skill && !mishap && !is_hidden(self)) {
        vector3 quarry;
        if (!pursuit_aim(self, &quarry) || !pursue(self, quarry))
            hand_to_engine(self);
        return;
    }
    const char *obstacle = moves ? aim(self) : NULL;
    if (obstacle && is_skill && !mishap) {
        hand_to_engine(self);
        return;
    }
    own->mishap = obstacle || mishap ? memory_copy_string(obstacle ? obstacle : mishap) : NULL;
    resolve(self, moves && !obstacle);
}

void course_open(action *self) {
    double patience = self->declared->approve_within;
    self->course = memory_new(course);
    if (patience > 0 && self->owner->detail.level == FULL_DETAIL)
        approval_ask(self, game_time_after(now_of(self), patience));
    else
        course_set_out(self);
}

/* Waking a mind costs more than moving its body. */
static bool is_worth_telling(const action *self, game_time now) {
    if (now >= self->course->stop || self->owner->detail.level > 0)
        return now < self->course->stop;
    game_time interval = telling_interval(self);
    return now / interval != self->course->moved_at / interval;
}

/* NULL, or why the body can go no further. */
static const char *glide(const action *self) {
    const body *owner = self->owner;
    course *own = self->course;
    game_time now = game_time_earlier(now_of(self), own->stop);
    if (!own->is_moving || now <= own->moved_at || !owner->world || !owner->world->def.glide)
        return NULL;
    double share = (double)(now - own->moved_at) / (double)(own->due - own->moved_at);
    bool tells_mind = is_worth_telling(self, now);
    own->moved_at = now;
    return owner->world->def.glide(owner->world->def.context, owner->actor, own->destination, share,
                                   tells_mind);
}

static void halt(const action *self) {
    const engine *world = self->owner->world;
    if (self->course->is_moving && world && world->def.halt)
        world->def.halt(world->def.context, self->owner->actor);
    self->course->is_moving = false;
}

void course_break_off(const action *ended) {
    glide(ended);
    halt(ended);
}

static void give_back_to_engine(action *self) {
    halt(self);
    action_renumber(self);
    hand_to_engine(self);
}

/* If its way has ended and it is still not there, a crowd keeps it off: a job for the engine. */
static void keep_up_pursuit(action *self, game_time now) {
    const course *own = self->course;
    vector3 quarry;
    bool goes_on = !glide(self) && pursuit_aim(self, &quarry);
    bool is_unmoved = goes_on && quarry.x == own->destination.x && quarry.y == own->destination.y &&
                      quarry.z == own->destination.z;
    if (is_unmoved && now < own->stop)
        plan_next_look(self);
    else if (!goes_on || is_unmoved || !pursue(self, quarry))
        give_back_to_engine(self);
    percepts_flush(self->owner->all);
}

void course_attend(action *self, game_time now) {
    if (self->course->stage == COURSE_ASKING) {
        approval_decide(self, false);
        return;
    }
    if (self->owner->world && is_pursuing(self)) {
        keep_up_pursuit(self, now);
        return;
    }
    const char *failure = self->owner->world ? glide(self) : REASON_DISCONNECTED;
    if (!failure && now < self->course->stop) {
        plan_next_look(self);
        percepts_flush(self->owner->all);
        return;
    }
    halt(self);
    if (failure || self->course->mishap)
        action_fail(self, failure ? failure : self->course->mishap);
    else
        action_succeed(self, NULL);
}

/* A way that has been cut is found to be so again at the next stride. */
void body_catch_up(body *self) {
    list_each (each, &self->actions, action, link) {
        if (action_stage(each) != COURSE_RESOLVED)
            continue;
        game_time moved_at = each->course->moved_at;
        if (glide(each))
            each->course->moved_at = moved_at;
    }
}

static void withdraw_from_engine(action *self) {
    const engine_def *def = &self->owner->world->def;
    action_id withdrawn = self->id;
    action_renumber(self);
    def->cancel(def->context, self->owner->actor, withdrawn);
}

static void take_from_engine(action *self) {
    vector3 quarry = {0};
    if (!is_hidden(self) && !pursuit_aim(self, &quarry))
        return;
    if (!self->course) {
        self->course = memory_new(course);
        self->course->began = now_of(self);
    }
    if (self->declared->moves && aim(self))
        return;
    withdraw_from_engine(self);
    if (is_hidden(self))
        resolve(self, self->declared->moves);
    else if (!pursue(self, quarry))
        hand_to_engine(self);
}

static void follow_level(action *self) {
    const course *own = self->course;
    if (action_stage(self) == COURSE_ENGINE) {
        if (skill_for(self))
            take_from_engine(self);
    } else if (own->stage == COURSE_ASKING || own->stop <= now_of(self)) {
        return;
    } else if (is_hidden(self) || pursuit_is_meant(self) || own->mishap || !skill_for(self)) {
        plan_next_look(self);
    } else {
        give_back_to_engine(self);
    }
}

void courses_follow_level(body *self) {
    list_each (each, &self->actions, action, link)
        follow_level(each);
}

void course_issue_again(action *self) {
    const engine_def *def = &self->owner->world->def;
    action_renumber(self);
    if (self->course->stage == COURSE_ASKING)
        approval_ask(self, self->limit);
    else if (self->course->stage == COURSE_ENGINE)
        hand_to_engine(self);
    else if (self->course->is_moving && def->chart) /* a failure shows at the next stride */
        def->chart(def->context, self->owner->actor, self->course->destination, &(double){0});
}

void course_roll_back(const action *ended) {
    body *owner = ended->owner;
    const engine_def *def = owner->world ? &owner->world->def : &(engine_def){0};
    if (ended->course->stage == COURSE_ENGINE && def->roll_back)
        def->roll_back(def->context, owner->actor, ended->id);
    if (ended->course->has_origin && def->place)
        def->place(def->context, owner->actor, &ended->course->origin);
    effects_undo(ended);
}

void course_free(course *self) {
    if (self)
        free(self->mishap);
    free(self);
}

void course_save(const course *self, record_writer *out) {
    record_open(out, "course", "course");
    record_put_text(out, "stage", stage_names[self->stage]);
    record_put_time(out, "began", self->began);
    record_put_time(out, "due", self->due);
    record_put_time(out, "stop", self->stop);
    record_put_time(out, "moved-at", self->moved_at);
    record_put_real(out, "speed", self->speed);
    record_put_bits(out, "reported", self->reported);
    record_put_text(out, "mishap", self->mishap);
    if (self->is_moving)
        pose_save(&(engine_pose){self->destination, 0}, "destination", out);
    if (self->has_origin)
        pose_save(&self->origin, "origin", out);
    record_close(out);
}

course *course_restore(record_reader *in, const term *saved_action) {
    const term *saved = record_optional_term(saved_action, "course");
    if (!saved)
        return NULL;
    course *self = memory_new(course);
    const char *mishap = record_optional_text(in, saved, "mishap");
    engine_pose destination = {0};
    self->stage = record_choice(in, saved, "stage", stage_names, count_of(stage_names));
    self->began = record_time(in, saved, "began");
    self->due = record_time(in, saved, "due");
    self->stop = game_time_earlier(record_time(in, saved, "stop"), self->due);
    self->moved_at = record_time(in, saved, "moved-at");
    self->speed = record_real(in, saved, "speed");
    self->reported = record_bits(in, saved, "reported");
    self->mishap = mishap ? memory_copy_string(mishap) : NULL;
    self->is_moving = pose_restore(in, saved, "destination", &destination);
    self->destination = destination.at;
    self->has_origin = pose_restore(in, saved, "origin", &self->origin);
    return self;
}
