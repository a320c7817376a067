/* Who may connect, when it is welcomed, and which bodies it gets. */
#include <string.h>

#include "bridge/protocol/state.h"
#include "runtime/address.h"

/* A restarted engine's hello can overtake the news that its old connection has gone. */
enum { GRACE_MS = 250, NS_PER_MS = 1000000 };

static bool is_token(const char *token, const term *given) {
    return json_is_string(given) && is_secret(token, term_text(given), given->length);
}

static bool check_names(guest *self, const term *hello, const char *key) {
    const term *names = json_member(hello, key);
    bool is_sound = is_array_or_empty(names);
    if (names && is_sound)
        term_each (name, names)
            is_sound &= string_of(name) != NULL;
    return is_sound || guest_refuse(self, "hello: '%s' must be a list of names", key);
}

static bool check_kinds(guest *self, const term *kinds) {
    if (kinds)
        term_each (name, kinds) {
            suggestion nearest = {.wanted = term_text(name)};
            if (!map_find_named(&self->hub->kinds, nearest.wanted))
                return guest_refuse(self, "hello: no kind '%.80s'; %s", nearest.wanted,
                                    values_advise(self, &nearest, &self->hub->kinds,
                                                  "add it under npcs: in the scenario"));
        }
    return true;
}

static bool check(guest *self, const term *hello) {
    const term *version = json_member(hello, "hello");
    if (self->def.token && !is_token(self->def.token, json_member(hello, "token")))
        return guest_refuse(self, "hello: the token is missing or wrong; give the one that "
                                  "Wits printed, or was given in WITS_BRIDGE_TOKEN");
    if (!json_is_integer(version) || version->integer != BRIDGE_VERSION)
        return guest_refuse(self, "hello: this Wits speaks version %d", BRIDGE_VERSION);
    return check_names(self, hello, "actions") && check_names(self, hello, "kinds") &&
           check_names(self, hello, "npcs") && check_kinds(self, json_member(hello, "kinds"));
}

static bool has_name(const map *names, const char *name) {
    const char *found;
    map_each_match (found, names, hash_string(name))
        if (strcmp(found, name) == 0)
            return true;
    return false;
}

static void gather_names(const term *names, map *out) {
    if (names)
        term_each (name, names)
            if (!has_name(out, term_text(name)))
                map_add(out, hash_string(term_text(name)), (void *)term_text(name));
}

bool hello_wants(const guest *self, const body *offered) {
    return !self->is_choosy || has_name(&self->wanted_kinds, body_kind(offered)) ||
           has_name(&self->wanted_npcs, body_npc(offered));
}

static const char *engine_name(const guest *self) {
    const char *name = string_of(json_member(self->hello, "engine"));
    return name ? name : "";
}

bool hello_succeeds(const guest *self, const guest *lost) {
    return self->greeted > lost->spoken && strcmp(engine_name(self), engine_name(lost)) == 0;
}

void hello_forget(guest *self) {
    map_free(&self->wanted_kinds);
    map_free(&self->wanted_npcs);
    free(self->hello);
    self->hello = NULL;
}

static bool is_choosy(const term *hello) {
    return json_member(hello, "kinds") || json_member(hello, "npcs");
}

static void welcome(guest *self) {
    const term *actions = json_member(self->hello, "actions");
    VEC(const char *) skills = {0};
    if (actions)
        term_each (name, actions)
            vec_push(&skills, term_text(name));
    self->is_lockstep = json_is_true(json_member(self->hello, "lockstep"));
    self->is_choosy = is_choosy(self->hello);
    gather_names(json_member(self->hello, "kinds"), &self->wanted_kinds);
    gather_names(json_member(self->hello, "npcs"), &self->wanted_npcs);
    guest_join(self, skills.items, skills.count,
               json_is_true(json_member(self->hello, "steering")));
    vec_free(&skills);
    answer_with_welcome(self);
}

void guest_join(guest *self, const char *const *skills, uint32_t skill_count, bool steers) {
    self->stage = GUEST_PLAYING;
    puppets_connect(self, skills, skill_count, steers);
}

static void end_grace(uv_timer_t *grace) {
    hello_welcome_waiting(grace->data);
}

static bool must_wait(guest *self) {
    bool is_in_grace = uv_hrtime() - self->greeted_at_ns < (uint64_t)GRACE_MS * NS_PER_MS;
    list_each (other, &self->hub->guests, guest, in_bridge) {
        if (other->farewells)
            return true;
        if (is_in_grace && !is_choosy(self->hello) && other->puppets.first &&
            hello_succeeds(self, other)) {
            uv_timer_start(&self->hub->grace, end_grace, GRACE_MS / 5, 0);
            return true;
        }
    }
    return false;
}

void hello_welcome_waiting(bridge *hub) {
    list_each (each, &hub->guests, guest, in_bridge)
        if (each->stage == GUEST_GREETING && !must_wait(each))
            welcome(each);
}

bool hello_take(guest *self, const term *message) {
    if (!check(self, message)) {
        answer_with_refusal(self);
        return false;
    }
    hello_forget(self);
    self->hello = term_copy(message);
    self->stage = GUEST_GREETING;
    self->greeted = self->spoken;
    self->greeted_at_ns = uv_hrtime();
    if (self->link)
        guest_say_farewell(self);
    hello_welcome_waiting(self->hub);
    return true;
}
