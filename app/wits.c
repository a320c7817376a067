/* The host is one more engine of the bridge, with calls in place of a socket. */
#include "app/wits.h"

#include <string.h>

#include "app/embedding/host.h"
#include "app/embedding/values.h"
#include "app/engines.h"
#include "app/saving/slots.h"
#include "bridge/protocol/items.h"
#include "runtime/base/plain_locale.h"

/* A thread on Windows has 1 MiB in all. */
enum { USUAL_STACK_BYTES = 512 << 10 };

#define LONGEST_BUDGET_SECONDS 1e9

struct wits {
    host game;
    file_source files;
    scenario plan;
    simulation *loaded;
    bridge *hub;
    guest *own;
    VEC(const char *) skills;
    bool has_joined, has_stopped;
    text answer; /* empty until one has been given */
    term_builder given;
    value_store values, particulars;
    const term *more; /* of the last event */
};

static void keep_answer(void *context, const char *chars, size_t length) {
    wits *self = context;
    text_cut(&self->answer, 0);
    text_add_bytes(&self->answer, chars, length - 1);
}

static bool load(wits *self) {
    const wits_options *options = &self->game.options;
    node_def def = node_def_default();
    def.seed = options->seed ? options->seed : def.seed;
    def.workers = options->workers ? options->workers : 1;
    def.stack_bytes = options->stack_bytes ? options->stack_bytes : USUAL_STACK_BYTES;
    mistakes found = {0};
    const char *path = host_scenario_file(&self->game, &found.strings);
    self->files = host_files(&self->game);
    scenario_load(&self->plan, &path, 1, &self->files, &found);
    self->loaded = simulation_create(&self->plan, def, (simulation_role){.has_engine = true},
                                     &self->files, &found);
    host_log_mistakes(&self->game, &found);
    mistakes_free(&found);
    return self->loaded != NULL;
}

static void start(wits *self) {
    for (const char *const *skill = self->game.options.skills; skill && *skill; skill++)
        vec_push(&self->skills, arena_copy_string(&self->plan.store, *skill));
    node_listen(simulation_node(self->loaded), HOST_EVENTS, host_log_event, &self->game);
    self->hub = engines_bridge(self->loaded, &self->plan, true, false);
    self->own = guest_open(self->hub, &(guest_def){.context = self, .answer = keep_answer});
    simulation_populate(self->loaded);
    brains_warm_up(simulation_brains(self->loaded));
}

wits *wits_open(const wits_options *options) {
    wits *self = memory_new(wits);
    void *locale = plain_locale_enter();
    self->game.options = *options;
    if (!options->scenario)
        host_log(&self->game, WITS_ERROR, "wits_open: the options name no scenario");
    else if (load(self))
        start(self);
    plain_locale_leave(locale);
    if (self->loaded)
        return self;
    wits_close(self);
    return NULL;
}

void wits_close(wits *self) {
    if (!self)
        return;
    void *locale = plain_locale_enter();
    if (self->loaded) {
        node_finish_round(simulation_node(self->loaded));
        bridge_destroy(self->hub);
        simulation_finish(self->loaded);
    }
    host_close(&self->game);
    simulation_destroy(self->loaded);
    plain_locale_leave(locale);
    scenario_free(&self->plan);
    vec_free(&self->skills);
    text_free(&self->answer);
    term_builder_free(&self->given);
    vec_free(&self->values);
    vec_free(&self->particulars);
    free(self);
}

/* It joins at its first call, unless that is a hello. */
static guest *joined(wits *self) {
    if (!self->has_joined)
        guest_join(self->own, self->skills.items, self->skills.count, self->game.options.steering);
    self->has_joined = true;
    return self->own;
}

static bool logged(wits *self, const char *call, bool is_taken) {
    if (!is_taken)
        host_log(&self->game, WITS_ERROR, "%s: %s", call, guest_refusal(self->own));
    return is_taken;
}

static bool refuse_values(wits *self, const char *call) {
    host_log(&self->game, WITS_ERROR,
             "%s: each slot needs a key, each number must be finite, and a list cannot hold a list",
             call);
    return false;
}

static bool perceive(wits *self, const char *call, percept_item item) {
    item.belief = item.belief ? item.belief : "";
    return item.content ? logged(self, call, guest_perceive(joined(self), &item))
                        : refuse_values(self, call);
}

bool wits_add(wits *self, const char *npc, const char *belief, const wits_value *slots,
              size_t count) {
    const term *content = slots_to_term(slots, count, &self->given);
    return perceive(self, __func__, (percept_item){npc, PERCEPT_ADD, belief, content, NULL});
}

bool wits_remove(wits *self, const char *npc, const char *belief, const wits_value *slots,
                 size_t count) {
    const term *content = slots_to_term(slots, count, &self->given);
    return perceive(self, __func__, (percept_item){npc, PERCEPT_REMOVE, belief, content, NULL});
}

bool wits_set(wits *self, const char *npc, const char *belief, const wits_value *facts,
              size_t count) {
    const term *content = facts_to_term(facts, count, &self->given);
    return perceive(self, __func__, (percept_item){npc, PERCEPT_SET, belief, content, NULL});
}

bool wits_pose(wits *self, const char *npc, double x, double y, double z, double heading) {
    return logged(self, __func__, guest_pose(joined(self), npc, (double[]){x, y, z, heading}));
}

bool wits_succeed(wits *self, int64_t action, const wits_value *value) {
    const term *content = value ? value_to_term(value, &self->given) : NULL;
    if (value && !content)
        return refuse_values(self, __func__);
    return logged(self, __func__, guest_succeed(joined(self), (action_id)action, content));
}

bool wits_fail(wits *self, int64_t action, const char *reason) {
    return logged(self, __func__, guest_fail(joined(self), (action_id)action, reason));
}

bool wits_estimate(wits *self, int64_t action, double seconds) {
    return logged(self, __func__, guest_estimate(joined(self), (action_id)action, seconds));
}

bool wits_spawn(wits *self, const char *npc, const char *kind, const wits_value *dna,
                size_t count) {
    const term *traits = slots_to_term(dna, count, &self->given);
    return traits ? logged(self, __func__, guest_spawn(joined(self), npc, kind, traits, NULL))
                  : refuse_values(self, __func__);
}

bool wits_despawn(wits *self, const char *npc) {
    return logged(self, __func__, guest_despawn(joined(self), npc));
}

bool wits_detail(wits *self, const char *npc, int level) {
    return logged(self, __func__, guest_set_detail(joined(self), npc, level));
}

bool wits_observe(wits *self, const char *observer, double x, double y, double z, double wide,
                  double near_by) {
    engine_observer given = {observer, NULL, {x, y, z}, {wide, near_by}};
    return logged(self, __func__, guest_observe(joined(self), &given, false));
}

bool wits_forget_observer(wits *self, const char *observer) {
    return logged(self, __func__,
                  guest_observe(joined(self), &(engine_observer){.name = observer}, true));
}

bool wits_approve(wits *self, int64_t id, bool is_approved) {
    return logged(self, __func__, guest_approve(joined(self), (action_id)id, is_approved));
}

bool wits_send(wits *self, const char *json) {
    void *locale = plain_locale_enter();
    bool is_taken = guest_add_frame(joined(self), json, strlen(json));
    plain_locale_leave(locale);
    return logged(self, __func__, is_taken);
}

static wits_progress think(wits *self, double budget) {
    bool is_limited = budget > 0 && budget < LONGEST_BUDGET_SECONDS;
    if (self->has_stopped)
        return WITS_STOPPED;
    node_outcome outcome = node_run_within(simulation_node(self->loaded), GAME_NEVER,
                                           is_limited ? (uint64_t)(budget * 1e9) : NODE_NO_BUDGET);
    self->has_stopped = outcome == NODE_STOPPED;
    return self->has_stopped ? WITS_STOPPED : outcome == NODE_BUSY ? WITS_BEHIND : WITS_DONE;
}

wits_progress wits_step(wits *self, double time, double budget) {
    void *locale = plain_locale_enter();
    logged(self, __func__, guest_set_time(joined(self), time));
    if (self->has_stopped)
        guest_drop_frame(self->own);
    else if (guest_has_news(self->own))
        guest_end_frame(self->own);
    wits_progress progress = think(self, budget);
    plain_locale_leave(locale);
    return progress;
}

static bool keep(wits *self, const char *call, keeping_verb verb, const char *path) {
    void *locale = plain_locale_enter();
    text why = {0};
    joined(self);
    if (verb == KEEPING_SAVE)
        think(self, 0);
    node_finish_round(simulation_node(self->loaded));
    bool is_done = verb == KEEPING_SAVE ? slot_save(self->loaded, path, 0, &why)
                                        : slot_load(self->loaded, path, path ? path : "", &why);
    if (!is_done)
        host_log(&self->game, WITS_ERROR, "%s: %s", call, text_string(&why));
    self->has_stopped &= verb == KEEPING_SAVE || !is_done;
    text_free(&why);
    plain_locale_leave(locale);
    return is_done;
}

bool wits_save(wits *self, const char *path) {
    return keep(self, __func__, KEEPING_SAVE, path ? path : "");
}

bool wits_load(wits *self, const char *path) {
    return keep(self, __func__, KEEPING_LOAD, path ? path : "");
}

bool wits_reset(wits *self) {
    return keep(self, __func__, KEEPING_RESET, NULL);
}

double wits_time(const wits *self) {
    return game_time_seconds(node_now(simulation_node(self->loaded)));
}

bool wits_next(wits *self, wits_event *event) {
    static const wits_event_kind kinds[NOTICE_KIND_COUNT] = {
        [NOTICE_SPAWN] = WITS_SPAWN,       [NOTICE_CANCEL] = WITS_CANCEL,
        [NOTICE_ACTION] = WITS_ACTION,     [NOTICE_STEER] = WITS_STEER,
        [NOTICE_REPLY] = WITS_REPLY,       [NOTICE_WATCH] = WITS_WATCH,
        [NOTICE_STOPPED] = WITS_RUNAWAY,   [NOTICE_DESPAWN] = WITS_DESPAWN,
        [NOTICE_ERROR] = WITS_BAD_ITEM,    [NOTICE_SAVED] = WITS_SAVED,
        [NOTICE_LOADED] = WITS_LOADED,     [NOTICE_DETAIL] = WITS_DETAIL,
        [NOTICE_ROLLBACK] = WITS_ROLLBACK, [NOTICE_PLACED] = WITS_PLACED,
        [NOTICE_SHOWN] = WITS_SHOWN,       [NOTICE_APPROVAL] = WITS_APPROVAL};
    notice next;
    self->more = NULL;
    if (!guest_next_notice(joined(self), &next))
        return false;
    *event = (wits_event){kinds[next.kind], next.npc ? next.npc : "", "", .id = next.id};
    self->more = next.more;
    if (next.kind == NOTICE_SPAWN)
        event->name = next.npc_kind;
    else if (next.kind == NOTICE_ACTION || next.kind == NOTICE_APPROVAL ||
             (next.content && next.content->type == TERM_STRING))
        event->name = term_text(next.content);
    if (next.content && next.content->count) {
        event->values = values_of(next.content, &self->values);
        event->count = next.content->count;
    }
    return true;
}

const wits_value *wits_particulars(wits *self, size_t *count) {
    *count = self->more ? self->more->count : 0;
    return *count ? values_of(self->more, &self->particulars) : NULL;
}

const char *wits_exchange(wits *self, const char *json, double budget) {
    void *locale = plain_locale_enter();
    text_cut(&self->answer, 0);
    if (!self->has_joined && !bridge_is_hello(self->hub, json, strlen(json)))
        joined(self);
    if (!self->has_stopped && guest_take(self->own, json, strlen(json)))
        self->has_joined = true;
    if (!self->answer.length) {
        /* A second hello is welcomed only once the minds have taken every earlier frame. */
        think(self, guest_owes_answer(self->own) ? budget : 0);
        guest_answer(self->own);
    }
    plain_locale_leave(locale);
    return self->answer.length ? self->answer.chars : "{\"errors\":[\"the run has been stopped\"]}";
}
