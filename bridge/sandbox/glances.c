/* How a far pawn sees. It takes note of what others change only at a glance now and then, and of
 * objects a few at a time, since each one that it notices sets its mind to work. */
#include "bridge/sandbox/world.h"

#define GLANCE_INTERVAL (2 * GAME_SECOND)

void glance_put_off(sandbox *self, pawn *actor, uint8_t news) {
    news &= actor->wants;
    if (news && !actor->is_glancer) {
        actor->is_glancer = true;
        vec_push(&self->glancers, actor);
    }
    actor->put_off |= news;
}

game_time glances_due(const sandbox *self) {
    return self->glancers.count ? (self->last_step / GLANCE_INTERVAL + 1) * GLANCE_INTERVAL
                                : GAME_NEVER;
}

/* When an action ends, what the mind believes of its surroundings must be current. */
static void rouse_those_who_acted(sandbox *self) {
    vec_each (result, &self->outcomes) {
        const body *performer = engine_performer(self->link, result->action);
        pawn *actor = performer ? body_actor(performer) : NULL;
        if (actor)
            pawn_add_news(self, actor, actor->put_off);
    }
}

/* Nobody may go on seeing a pawn that has left, since that is freed at the end of the step. */
void glances_step(sandbox *self) {
    if (!self->glancers.count)
        return;
    if (self->last_step % GLANCE_INTERVAL >= self->plan.period && !self->departed.count) {
        rouse_those_who_acted(self);
        return;
    }
    vec_each (actor, &self->glancers) {
        (*actor)->is_glancer = false;
        pawn_add_news(self, *actor, (*actor)->put_off);
    }
    self->glancers.count = 0;
}

static thing *thing_of(const spatial_hit *hit) {
    return container_of(hit->point, thing, figure.point);
}

void glance_narrow(sandbox *self, pawn *actor) {
    uint64_t noticed = ++self->stamp;
    bool is_walking = actor->legs.is_planned;
    bool wants_more = !is_walking && !actor->is_glancer && !(actor->news & NEWS_POSITION);
    double reach = actor->build->reach;
    uint32_t kept = 0;
    vec_each (old, &actor->seen_things)
        old->seen->stamp = noticed;
    vec_each (hit, &self->hits)
        if (!wants_more && thing_of(hit)->figure.stamp == noticed)
            self->kind_stamps[thing_of(hit)->type->kind_number] = noticed;
    vec_each (hit, &self->hits) {
        const thing *item = thing_of(hit);
        uint64_t *of_kind = &self->kind_stamps[item->type->kind_number];
        if (item->figure.stamp != noticed) {
            if (*of_kind == noticed && hit->distance_squared > reach * reach)
                continue;
            *of_kind = noticed;
        }
        self->hits.items[kept++] = *hit;
    }
    if (kept < self->hits.count && !is_walking)
        glance_put_off(self, actor, NEWS_THINGS);
    self->hits.count = kept;
}

void glances_follow_level(void *context, void *own, int level) {
    pawn *actor = own;
    bool was_far = actor->is_far;
    actor->is_far = level == 0;
    if (!was_far || actor->is_far)
        return;
    pawn_add_news(context, actor, NEWS_THINGS | NEWS_PAWNS);
    world_stir(context);
}
