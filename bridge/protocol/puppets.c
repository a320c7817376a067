/* An engine's NPCs, and what their bodies say to it. The callbacks may run during a round. */
#include <math.h>
#include <string.h>

#include "bridge/protocol/state.h"
#include "runtime/conversation.h"

#define STEER "steer"

puppet *puppet_create(guest *owner, const char *npc, const bridge_kind *kind) {
    size_t size = strlen(npc) + 1;
    puppet *self = memory_zeroed(1, sizeof *self + size);
    self->npc = memcpy(self + 1, npc, size);
    self->owner = owner;
    self->kind = kind;
    self->serial = ++owner->hub->last_serial;
    self->detail = FULL_DETAIL;
    self->holds = 2; /* for its name, and until it ends */
    self->is_named = true;
    map_add_named(&owner->hub->puppets, self);
    list_append(&owner->puppets, &self->in_guest);
    return self;
}

void puppet_free(puppet *self) {
    free(self->doing);
    free(self);
}

puppet *puppet_find(guest *self, const char *npc) {
    /* A host often answers an action with the very name that it came with. */
    puppet *found = self->out.last_taken;
    if (!found || found->npc != npc || !found->is_named)
        found = npc ? map_find_named(&self->hub->puppets, npc) : NULL;
    if (found && found->owner == self)
        return found;
    if (!npc)
        guest_refuse(self, "'npc' must be the name of an NPC");
    else if (found)
        guest_refuse(self, "'%s' belongs to another engine", npc);
    else
        guest_refuse(self, "this engine has no NPC '%.80s'", npc);
    return NULL;
}

void puppet_unname(puppet *self) {
    if (!self->is_named)
        return;
    self->is_named = false;
    map_remove_named(&self->owner->hub->puppets, self);
    puppet_release(self);
}

static void wake(puppet *self) {
    if (self && self->backlog)
        vec_push(&self->owner->hub->waking, puppet_hold(self));
}

static void wake_namesakes(bridge *hub, const char *npc) {
    puppet *other;
    wake(map_find_named(&hub->puppets, npc));
    map_each_match (other, &hub->leavers, hash_string(npc))
        wake(other);
}

static void retire(puppet *self, const char *reason_for_asks) {
    bridge *hub = self->owner->hub;
    asks_fail(self, reason_for_asks);
    pose_forget(self);
    self->has_ended = true;
    self->body = NULL;
    if (self->backlog)
        batch_release(hub, self->backlog);
    self->backlog = NULL;
    list_remove(&self->owner->puppets, &self->in_guest);
    if (self->is_dismissed) {
        map_remove(&hub->leavers, hash_string(self->npc), self);
        wake_namesakes(hub, self->npc);
    }
}

void puppet_end(puppet *self, const char *reason) {
    term_builder *out = &self->owner->out.scratch;
    self->body = NULL;
    retire(self, "unknown-agent");
    if (reason) {
        term_begin(out);
        term_open(out, "");
        term_key(out, "reason");
        term_add_symbol(out, reason);
        term_close(out);
        outbox_post(self->owner, NOTICE_STOPPED, self, 0, term_built(out));
    }
    if (!self->is_dismissed)
        outbox_post(self->owner, NOTICE_DESPAWN, self, 0, NULL);
    puppet_release(self);
}

/* Those that have ended lose their names with the outbox. */
void puppets_forget(guest *self) {
    list_each (each, &self->puppets, puppet, in_guest) {
        if (each->body && each->is_watched)
            body_watch(each->body, false);
        retire(each, REASON_DISCONNECTED);
        if (each->is_named)
            map_remove_named(&self->hub->puppets, each);
        each->holds -= each->is_named;
        each->is_named = false;
        puppet_release(each);
    }
    spatial_free(&self->positions);
    self->is_indexed = false;
}

/* The puppet that an engine has spawned and that this body is for, if any. */
static puppet *awaiting(bridge *hub, const char *npc) {
    puppet *found;
    map_each_match (found, &hub->leavers, hash_string(npc))
        if (found->is_awaited && !found->body && strcmp(found->npc, npc) == 0)
            return found;
    found = map_find_named(&hub->puppets, npc);
    return found && !found->has_ended && !found->body ? found : NULL;
}

static void *appear(void *context, body *newcomer) {
    guest *self = context;
    const bridge_kind *kind = map_find_named(&self->hub->kinds, body_kind(newcomer));
    puppet *actor = awaiting(self->hub, body_npc(newcomer));
    if (actor ? actor->owner != self : self->farewells || !hello_wants(self, newcomer))
        return NULL;
    if (!actor) {
        puppet *ended = map_find_named(&self->hub->puppets, body_npc(newcomer));
        if (ended)
            puppet_unname(ended);
        actor = puppet_create(self, body_npc(newcomer), kind);
        outbox_post(self, NOTICE_SPAWN, actor, 0, NULL);
    }
    actor->body = newcomer;
    actor->kind = kind;
    actor->is_awaited = actor->is_due = true;
    wake(actor);
    return actor;
}

static void vanish(void *context, void *actor) {
    puppet *self = actor;
    (void)context;
    puppet_end(self, body_stop_reason(self->body));
}

static void set_velocity(puppet *self, double x, double y) {
    self->velocity[0] = x;
    self->velocity[1] = y;
    outbox_post_latest(self, NOTICE_STEER);
}

void puppet_stand_still(puppet *self) {
    if (self->velocity[0] || self->velocity[1])
        set_velocity(self, 0, 0);
}

static void steer(puppet *self, const engine_action *action) {
    const term *x = term_slot(action->frame, "x"), *y = term_slot(action->frame, "y");
    if (!json_is_number(x) || !json_is_number(y)) {
        engine_fail(self->owner->link, action->id, "bad-argument");
        return;
    }
    set_velocity(self, term_number(x), term_number(y));
    engine_succeed(self->owner->link, action->id, NULL);
}

static vector3 position_of(void *context, void *actor) {
    const puppet *self = actor;
    (void)context;
    return (vector3){self->has_pose ? self->pose[0] : NAN, self->pose[1], self->pose[2]};
}

static void steer_by_script(void *context, void *actor, const vector3 *velocity) {
    puppet *self = actor;
    vector3 wanted = velocity ? *velocity : (vector3){0};
    (void)context;
    pose_tell_engine(self);
    if (!self->is_dismissed && (wanted.x != self->velocity[0] || wanted.y != self->velocity[1]))
        set_velocity(self, wanted.x, wanted.y);
}

static bool uses_legs(const puppet *self, const term *frame) {
    const vocabulary_action *declared =
        map_find_named(&self->kind->words->actions, term_text(frame));
    for (uint32_t i = 0; i < declared->use_count; i++)
        if (strcmp(declared->uses[i], "legs") == 0)
            return true;
    return false;
}

static void start(void *context, void *actor, const engine_action *action) {
    guest *owner = context;
    puppet *self = actor;
    if (self->is_dismissed) /* the engine no longer has anyone to do it */
        return;
    if (self->is_displaced)
        pose_tell_engine(self);
    if (owner->steers && term_is(action->frame, STEER)) {
        steer(self, action);
        return;
    }
    if (owner->steers && (self->velocity[0] || self->velocity[1]) && uses_legs(self, action->frame))
        set_velocity(self, 0, 0);
    self->last_action = action->id;
    outbox_post(owner, NOTICE_ACTION, self, (int64_t)action->id, action->frame);
    if (action->particulars)
        detail_add_particulars(owner, action->particulars);
}

static void cancel(void *context, void *actor, action_id id) {
    puppet *self = actor;
    if (id <= self->last_action && !outbox_withdraw_action(context, id))
        outbox_post(context, NOTICE_CANCEL, self, (int64_t)id, NULL);
}

static void report(void *context, void *actor, const term *doing) {
    puppet *self = actor;
    (void)context;
    if (!self->is_watched)
        return;
    free(self->doing);
    self->doing = term_copy(doing);
    outbox_post_latest(self, NOTICE_WATCH);
}

void puppets_reconnect(guest *self) {
    engine_connect(self->hub->def.bodies,
                   &(engine_def){(const char *const *)self->skills.items,
                                 self->skills.count,
                                 self,
                                 appear,
                                 vanish,
                                 start,
                                 cancel,
                                 .locate = poses_locate_all,
                                 .reply = ask_hear,
                                 .report = report,
                                 .position = position_of,
                                 .steer = self->steers ? steer_by_script : NULL,
                                 .detail = detail_note_change,
                                 .show = detail_show,
                                 .gather = detail_gather,
                                 .ask = detail_ask,
                                 .roll_back = detail_roll_back,
                                 .pose = drift_pose,
                                 .place = drift_place,
                                 .aim = drift_aim,
                                 .chart = drift_chart,
                                 .glide = drift_glide,
                                 .halt = drift_halt,
                                 .find = drift_find},
                   &self->link);
}

void puppets_free_skills(guest *self) {
    while (self->skills.count)
        free(vec_pop(&self->skills));
    vec_free(&self->skills);
}

void puppets_connect(guest *self, const char *const *skills, uint32_t skill_count, bool steers) {
    puppets_free_skills(self);
    for (uint32_t i = 0; i < skill_count; i++)
        vec_push(&self->skills, memory_copy_string(skills[i]));
    if (steers)
        vec_push(&self->skills, memory_copy_string(STEER));
    self->steers = steers;
    puppets_reconnect(self);
}
