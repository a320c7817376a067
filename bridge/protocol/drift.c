/* Poses that Wits sets: along a move that a body resolves, in a straight line, and on a rollback.
 * Until the engine has been told, its own are out of date and are passed over. */
#include <math.h>

#include "bridge/protocol/state.h"

#define DEGREES_PER_RADIAN 57.29577951308232

const char *drift_aim(void *context, void *actor, const char *name, vector3 *to) {
    const guest *self = context;
    const puppet *mover = actor;
    to->z = mover->pose[2];
    if (!mover->has_pose)
        return "cannot-move";
    return !name || poses_find_object(self->hub, name, to) ? NULL : "unknown-object";
}

const char *drift_chart(void *context, void *actor, vector3 to, double *length) {
    puppet *mover = actor;
    (void)context;
    *length = hypot(hypot(to.x - mover->pose[0], to.y - mover->pose[1]), to.z - mover->pose[2]);
    mover->is_gliding = true;
    puppet_stand_still(mover);
    return NULL;
}

static void move(puppet *self, const double pose[4]) {
    pose_note(self, pose);
    self->is_displaced = true;
    if (self->detail > 0)
        pose_tell_engine(self);
}

const char *drift_glide(void *context, void *actor, vector3 to, double share, bool tells_mind) {
    puppet *mover = actor;
    const double *from = mover->pose;
    double x = to.x - from[0], y = to.y - from[1], left = 1 - share;
    double heading = x || y ? fmod(atan2(y, x) * DEGREES_PER_RADIAN + 360, 360) : from[3];
    (void)context;
    mover->is_gliding = true;
    move(mover,
         (double[]){to.x - x * left, to.y - y * left, to.z - (to.z - from[2]) * left, heading});
    if (tells_mind)
        pose_offer(mover);
    return NULL;
}

static void tell_mind_now(puppet *self) {
    self->pose_due = 0;
    if (self->has_pose)
        pose_offer(self);
}

void drift_halt(void *context, void *actor) {
    puppet *mover = actor;
    (void)context;
    mover->is_gliding = false;
    if (body_senses_surroundings(mover->body))
        pose_tell_engine(mover);
    tell_mind_now(mover);
}

/* The engine will end the approach, and so must know where a far quarry has gone. */
bool drift_find(void *context, void *actor, const char *name, vector3 *out) {
    const guest *self = context;
    body *other = engine_find(self->link, name);
    if (!((const puppet *)actor)->has_pose)
        return false;
    if (!other)
        return poses_find_object(self->hub, name, out);
    puppet *quarry = body_actor(other);
    body_catch_up(other);
    pose_tell_engine(quarry);
    *out = (vector3){quarry->pose[0], quarry->pose[1], quarry->pose[2]};
    return quarry->has_pose;
}

bool drift_pose(void *context, void *actor, engine_pose *out) {
    const puppet *self = actor;
    (void)context;
    *out = (engine_pose){{self->pose[0], self->pose[1], self->pose[2]}, self->pose[3]};
    return self->has_pose;
}

void drift_place(void *context, void *actor, const engine_pose *pose) {
    (void)context;
    move(actor, (double[]){pose->at.x, pose->at.y, pose->at.z, pose->heading});
    pose_tell_engine(actor);
    tell_mind_now(actor);
}

void pose_tell_engine(puppet *self) {
    if (self->is_displaced)
        outbox_post_latest(self, NOTICE_PLACED);
}
