/* Where an engine's NPCs and objects are: for `near`, for the space and for the minds. */
#include <math.h>
#include <string.h>

#include "bridge/protocol/state.h"
#include "runtime/distance.h"
#include "runtime/question.h"

const char *const pose_keys[] = {"x", "y", "z", "heading"};

/* Objects outlive an engine's connection, as the minds do. */
typedef struct {
    const char *id;
    char *kind, *carrier;
    vector3 at;
    list_link link;
} world_object;

static vector3 point_of(const double *pose) {
    return (vector3){pose[0], pose[1], pose[2]};
}

static bool check_pose(guest *self, const double pose[4]) {
    return isfinite(pose[0] + pose[1] + pose[2] + pose[3]) ||
           guest_refuse(self, "a pose needs finite numbers");
}

bool guest_pose(guest *self, const char *npc, const double pose[4]) {
    puppet *who = puppet_find(self, npc);
    if (!who || !check_pose(self, pose))
        return false;
    if (!puppet_is_adrift(who))
        memcpy(queue_order(self, ORDER_POSE, who, NO_TERM)->numbers, pose, 4 * sizeof *pose);
    return true;
}

bool guest_place_object(guest *self, const char *id, const char *kind, const char *carrier,
                        const double pose[4]) {
    term_builder *out = &self->frame->terms;
    puppet *who = kind && carrier ? puppet_find(self, carrier) : NULL;
    if (kind && (carrier ? !who : !check_pose(self, pose)))
        return false;
    order *added = queue_order(self, ORDER_OBJECT, who, out->used);
    if (kind && !carrier)
        memcpy(added->numbers, pose, sizeof added->numbers);
    term_open(out, id);
    if (kind)
        term_add_symbol(out, kind);
    term_close(out);
    return true;
}

void pose_note(puppet *self, const double pose[4]) {
    memcpy(self->pose, pose, sizeof self->pose);
    self->has_pose = true;
    body_locate(self->body, point_of(pose));
    if (self->owner->is_indexed)
        spatial_place(&self->owner->positions, &self->point, point_of(pose));
}

void pose_note_percept(puppet *self, const term *position) {
    double pose[4] = {0};
    if (!position)
        return;
    term_each (slot, position)
        for (size_t i = 0; i < count_of(pose_keys); i++)
            if (*term_text(slot) == *pose_keys[i] && term_is_number(term_children(slot)) &&
                strcmp(term_text(slot), pose_keys[i]) == 0)
                pose[i] = term_number(term_children(slot));
    pose_note(self, pose);
}

static void tell_pose(puppet *self) {
    const vocabulary_belief *position = map_find_named(&self->kind->words->beliefs, "position");
    term_builder *out = &self->owner->hub->scratch;
    self->pose_due = engine_now(self->owner->link) + detail_interval(self->detail);
    if (!position || position->is_unread)
        return;
    term_begin(out);
    term_open(out, position->name);
    for (const vocabulary_slot *slot = position->slots;
         slot < position->slots + position->slot_count; slot++)
        for (size_t i = 0; i < count_of(pose_keys); i++) {
            double value = self->pose[i];
            if (*slot->name != *pose_keys[i] || strcmp(slot->name, pose_keys[i]) != 0)
                continue;
            term_key(out, slot->name);
            if (slot->is_float || value != floor(value) || fabs(value) >= 0x1p63)
                term_add_float(out, value);
            else
                term_add_integer(out, (int64_t)value);
        }
    term_close(out);
    body_add_percept(self->body, term_built(out));
}

static void set_owing(puppet *self, bool owes) {
    if (owes && !self->owes_pose)
        list_append(&self->owner->owed_poses, &self->in_owed_poses);
    else if (!owes && self->owes_pose)
        list_remove(&self->owner->owed_poses, &self->in_owed_poses);
    self->owes_pose = owes;
}

void pose_offer(puppet *self) {
    set_owing(self, self->pose_due > engine_now(self->owner->link));
    if (!self->owes_pose)
        tell_pose(self);
}

void pose_pay(puppet *self) {
    if (self->owes_pose)
        tell_pose(self);
    set_owing(self, false);
}

void poses_pay_due(guest *self) {
    list_each (each, &self->owed_poses, puppet, in_owed_poses)
        pose_offer(each);
}

void pose_forget(puppet *self) {
    set_owing(self, false);
    spatial_remove(&self->owner->positions, &self->point);
}

bool pose_is_near(const puppet *self, const double near[4]) {
    vector3 at = {self->pose[0], self->pose[1], self->pose[2]},
            centre = {near[0], near[1], near[2]};
    return self->has_pose && distance_squared(at, centre) <= near[3] * near[3];
}

void poses_find_near(guest *self, const double near[4]) {
    if (!self->is_indexed)
        list_each (each, &self->puppets, puppet, in_guest)
            if (each->has_pose)
                spatial_place(&self->positions, &each->point, point_of(each->pose));
    self->is_indexed = true;
    spatial_within(&self->positions, &(spatial_query){point_of(near), .radius = near[3]},
                   &self->hub->hits);
}

bool poses_find_object(const bridge *hub, const char *id, vector3 *out) {
    const world_object *thing = map_find_named(&hub->objects_by_id, id);
    if (thing && !thing->carrier)
        *out = thing->at;
    return thing && !thing->carrier;
}

static void locate_object(guest *self, const world_object *thing) {
    body *carrier = thing->carrier ? engine_find(self->link, thing->carrier) : NULL;
    if (carrier)
        body_locate_load(carrier, thing->id, thing->kind);
    else if (!thing->carrier)
        engine_locate_object(self->link, thing->id, thing->kind, thing->at);
}

static void object_free(bridge *hub, world_object *thing) {
    map_remove_named(&hub->objects_by_id, thing);
    list_remove(&hub->objects, &thing->link);
    free((char *)thing->id);
    free(thing->kind);
    free(thing->carrier);
    free(thing);
}

void poses_place_object(guest *self, const order *given, const term *names) {
    bridge *hub = self->hub;
    world_object *thing = map_find_named(&hub->objects_by_id, term_text(names));
    if (thing)
        object_free(hub, thing);
    if (!names->count) {
        engine_forget_object(self->link, term_text(names));
        return;
    }
    thing = memory_new(world_object);
    thing->id = memory_copy_string(term_text(names));
    thing->kind = memory_copy_string(term_text(term_children(names)));
    thing->carrier = given->who ? memory_copy_string(given->who->npc) : NULL;
    thing->at = point_of(given->numbers);
    map_add_named(&hub->objects_by_id, thing);
    list_append(&hub->objects, &thing->link);
    locate_object(self, thing);
}

void poses_locate_all(void *context) {
    guest *self = context;
    list_each (each, &self->puppets, puppet, in_guest)
        if (each->has_pose)
            body_locate(each->body, point_of(each->pose));
    list_each (thing, &self->hub->objects, world_object, link)
        locate_object(self, thing);
}

static void mark_objects(const bridge *self, record_writer *out) {
    record_open_list(out, "things");
    list_each (thing, &self->objects, world_object, link) {
        if (thing->carrier)
            continue;
        mark_open(out, "object", thing->id, thing->kind, thing->at.x, thing->at.y);
        record_close(out);
    }
    record_close(out);
}

static void mark_npcs(const bridge *self, record_writer *out) {
    record_open_list(out, "npcs");
    list_each (host, &self->guests, guest, in_bridge) {
        list_each (each, &host->puppets, puppet, in_guest) {
            if (!each->has_pose || each->has_ended)
                continue;
            mark_open(out, "npc", each->npc, each->kind->name, each->pose[0], each->pose[1]);
            mark_add(out, each->pose[3]);
            record_close(out);
        }
        if (host->link)
            engine_mark_observers(host->link, out);
    }
    record_close(out);
}

void bridge_describe_scene(const bridge *self, const term *question, record_writer *out) {
    if (question_is_scene(question, "things"))
        mark_objects(self, out);
    else if (question_is_scene(question, "npcs"))
        mark_npcs(self, out);
}

void poses_free(bridge *hub) {
    list_each (thing, &hub->objects, world_object, link)
        object_free(hub, thing);
    map_free(&hub->objects_by_id);
    vec_free(&hub->hits);
}
