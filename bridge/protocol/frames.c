/* Reads the lists of a frame, item by item. */
#include "bridge/protocol/state.h"

typedef bool item_reader(guest *self, const term *item);

static const char *name_in(const term *item, const char *key) {
    return string_of(json_member(item, key));
}

static bool read_spawn(guest *self, const term *item) {
    return guest_spawn(self, name_in(item, "npc"), name_in(item, "kind"), json_member(item, "dna"),
                       json_member(item, "beliefs"));
}

static bool read_despawn(guest *self, const term *item) {
    return string_of(item) ? guest_despawn(self, string_of(item))
                           : guest_refuse(self, "this must be the name of an NPC");
}

static bool read_dna(guest *self, const term *item) {
    const term *dna = json_member(item, "dna");
    return dna ? guest_tune(self, name_in(item, "npc"), dna)
               : guest_refuse(self, "this needs 'dna', an object of traits");
}

static bool read_detail(guest *self, const term *item) {
    const term *level = json_member(item, "level");
    bool is_by_distance = !level && term_slot(item, "level"),
         is_level = json_is_integer(level) && level->integer >= 0;
    return guest_set_detail(self, name_in(item, "npc"),
                            is_by_distance ? DETAIL_BY_DISTANCE
                            : is_level     ? level->integer
                                           : INT64_MAX);
}

static bool read_watch(guest *self, const term *item) {
    const term *is_on = json_member(item, "on");
    if (is_on && !json_is_boolean(is_on))
        return guest_refuse(self, "'on' must be true or false");
    return guest_watch(self, name_in(item, "npc"), !is_on || json_is_true(is_on));
}

static bool read_coordinates(guest *self, const term *item, double pose[4]) {
    for (size_t i = 0; i < count_of(pose_keys); i++) {
        const term *number = json_member(item, pose_keys[i]);
        if (number && !term_is_number(number))
            return guest_refuse(self, "'%s' must be a number", pose_keys[i]);
        pose[i] = number ? term_number(number) : 0;
    }
    return true;
}

static bool read_observer(guest *self, const term *item) {
    const term *ranges = json_member(item, "ranges");
    engine_observer given = {name_in(item, "observer"), name_in(item, "npc"), .ranges = {-1, -1}};
    double at[4];
    if (!read_coordinates(self, item, at))
        return false;
    given.at = (vector3){at[0], at[1], at[2]};
    for (uint32_t i = 0; json_is_array(ranges) && ranges->count == FULL_DETAIL && i < FULL_DETAIL;
         i++)
        if (term_is_number(term_child(ranges, i)))
            given.ranges[i] = term_number(term_child(ranges, i));
    return guest_observe(self, &given, json_is_true(json_member(item, "gone")));
}

static bool read_pose(guest *self, const term *item) {
    double pose[4];
    if (!read_coordinates(self, item, pose))
        return false;
    if (!json_member(item, "object"))
        return guest_pose(self, name_in(item, "npc"), pose);
    const char *id = name_in(item, "object"), *kind = name_in(item, "kind");
    bool has_gone = json_is_true(json_member(item, "gone"));
    if (!id || (!kind && !has_gone))
        return guest_refuse(self, "an object needs 'object' and 'kind', each a name");
    return guest_place_object(self, id, has_gone ? NULL : kind, name_in(item, "carrier"), pose);
}

static bool read_near(const term *given, double near[4]) {
    if (!json_is_array(given) || given->count != 4)
        return false;
    term_each (number, given) {
        if (!term_is_number(number))
            return false;
        *near++ = term_number(number);
    }
    return true;
}

static bool read_percept(guest *self, const term *item) {
    static const char *const verbs[] = {
        [PERCEPT_ADD] = "add", [PERCEPT_REMOVE] = "remove", [PERCEPT_SET] = "set"};
    const term *given_near = json_member(item, "near");
    double near[4];
    percept_item percept = {name_in(item, "npc"), .near = given_near ? near : NULL};
    while (!(percept.belief = name_in(item, verbs[percept.verb])))
        if (++percept.verb == count_of(verbs))
            return guest_refuse(self, "a percept needs 'add', 'remove' or 'set', with a name");
    if (given_near && !read_near(given_near, near))
        return guest_refuse(self, "'near' must be [x, y, z, radius]");
    percept.content = json_member(item, percept.verb == PERCEPT_SET ? "facts" : "slots");
    return guest_perceive(self, &percept);
}

static bool read_id(guest *self, const term *item, int64_t *id) {
    const term *given = json_member(item, "id");
    *id = json_is_integer(given) ? given->integer : 0;
    return json_is_integer(given) || guest_refuse(self, "'id' must be a whole number");
}

static bool read_result(guest *self, const term *item) {
    const term *ok = json_member(item, "ok"), *eta = ok ? NULL : json_member(item, "eta");
    int64_t id;
    if (!read_id(self, item, &id))
        return false;
    if (eta)
        return guest_estimate(self, (action_id)id, term_is_number(eta) ? term_number(eta) : -1);
    if (json_is_true(ok))
        return guest_succeed(self, (action_id)id, term_slot(item, "value"));
    if (json_is_boolean(ok))
        return guest_fail(self, (action_id)id, name_in(item, "reason"));
    return guest_refuse(self, "a result needs 'ok', true or false, or else an 'eta'");
}

static bool read_approval(guest *self, const term *item) {
    const term *ok = json_member(item, "ok");
    int64_t id;
    if (!read_id(self, item, &id))
        return false;
    return json_is_boolean(ok) ? guest_approve(self, (action_id)id, json_is_true(ok))
                               : guest_refuse(self, "an approval needs 'ok', true or false");
}

typedef bool asker(guest *self, int64_t id, const char *npc, const char *name, const term *content);

static bool read_ask(guest *self, const term *item, asker *ask, const char *name_key,
                     const char *content_key) {
    const char *name = name_in(item, name_key);
    int64_t id;
    if (!read_id(self, item, &id))
        return false;
    if (json_is_true(json_member(item, "cancel")))
        return guest_cancel_request(self, id);
    if (!name)
        guest_refuse(self, "'%s' must be a name", name_key);
    else if (ask(self, id, name_in(item, "npc"), name, json_member(item, content_key)))
        return true;
    ask_reply_invalid(self, id);
    return false;
}

static bool read_request(guest *self, const term *item) {
    return read_ask(self, item, guest_request, "goal", "args");
}

static bool read_query(guest *self, const term *item) {
    return read_ask(self, item, guest_query, "query", "slots");
}

/* In the order in which they are applied. */
static const struct {
    const char *key;
    item_reader *read;
} lists[] = {
    {"spawn", read_spawn},        {"dna", read_dna},          {"observers", read_observer},
    {"poses", read_pose},         {"percepts", read_percept}, {"results", read_result},
    {"approvals", read_approval}, {"detail", read_detail},    {"requests", read_request},
    {"queries", read_query},      {"watch", read_watch},      {"despawn", read_despawn},
};

static void read_list(guest *self, const char *key, item_reader *read, const term *items) {
    uint32_t index = 0;
    if (!is_array_or_empty(items)) {
        outbox_post_error(self, "%s: this must be an array", key);
        return;
    }
    term_each (item, items) {
        if (read != read_despawn && !json_is_object(item))
            outbox_post_error(self, "%s[%u]: this must be an object", key, index);
        else if (!read(self, item))
            outbox_post_error(self, "%s[%u]: %s", key, index, guest_refusal(self));
        index++;
    }
}

void frame_read(guest *self, const term *message) {
    const term *time = json_member(message, "time");
    if (time && !guest_set_time(self, term_is_number(time) ? term_number(time) : -1))
        outbox_post_error(self, "time: %s", guest_refusal(self));
    for (size_t i = 0; i < count_of(lists); i++) {
        const term *items = json_member(message, lists[i].key);
        if (items)
            read_list(self, lists[i].key, lists[i].read, items);
    }
    keeping_read(self, message);
}
