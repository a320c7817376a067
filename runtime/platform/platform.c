/* A node's time on the platform: logging in, waiting for the others, and taking leave. */
#include "runtime/platform/state.h"
#include "runtime/system.h"

enum { PULSE_MS = 50, PULSES_PER_TIME_CHECK = 100, ROUNDS_PER_FLUSH = 16 };

void platform_say(platform *self, const char *format, ...) {
    text message = {0};
    va_list args;
    va_start(args, format);
    text_format_list(&message, format, args);
    va_end(args);
    self->def.say(self->def.context, text_string(&message));
    text_free(&message);
}

void platform_fail(platform *self) {
    self->has_failed = true;
    node_stop(self->def.home);
}

int64_t platform_next_serial(platform *self) {
    int64_t by_clock = wall_clock_us();
    return self->last_serial = by_clock > self->last_serial ? by_clock : self->last_serial + 1;
}

static void report_trouble(void *context, const char *message, bool is_fatal) {
    platform_say(context, "%s", message);
    if (is_fatal)
        platform_fail(context);
}

static void pass_on_stranger(void *context, const stanza *message) {
    const platform *self = context;
    if (self->outsiders)
        outsiders_hear(self->outsiders, message);
}

static bool pass_on_reply(void *context, uint32_t which, const acl_message *reply) {
    return platform_pass_on(context, which, reply);
}

static void warn_outsiders(void *context, uint32_t lost) {
    const platform *self = context;
    (void)lost;
    if (self->outsiders)
        outsiders_expect_losses(self->outsiders);
}

static void admit_outsiders(platform *self) {
    const link_def *own = &self->login;
    self->outsiders = outsiders_open(&(outsiders_def){.home = self->def.home,
                                                      .link = self->link,
                                                      .server = &own->server,
                                                      .node = own->node,
                                                      .node_index = self->def.here,
                                                      .node_count = own->node_count,
                                                      .accounts = self->def.accounts,
                                                      .account_count = self->def.account_count,
                                                      .context = self,
                                                      .pass_to = pass_on_reply,
                                                      .trouble = report_trouble});
    platform_watch(self, &(peer_watcher){self, .lost = warn_outsiders});
}

static void stop_waiting(uv_timer_t *wait) {
    platform *self = wait->data;
    text missing = {0};
    each_peer (each, self)
        if (each->stage != PEER_UP || (self->is_regathering && !each->has_answered))
            text_format(&missing, "%s'%s'", missing.length ? ", " : "", each->name);
    platform_say(self, "going on without %s, which can join later", text_string(&missing));
    text_free(&missing);
    self->is_gathered = true;
    node_rouse(self->def.home);
}

static void start_waiting(void *context) {
    platform *self = context;
    if (self->outsiders)
        outsiders_go_online(self->outsiders);
    self->is_online = true;
    node_rouse(self->def.home);
    if (!self->is_gathered && (self->is_regathering || !peers_are_gathered(self)) &&
        !uv_is_active((uv_handle_t *)&self->wait))
        uv_timer_start(&self->wait, stop_waiting, self->def.wait_ms, 0);
}

/* No two machines' clocks run quite alike, and all follow the fastest. They compare through the
 * first node, since each with each would swamp the server. */
static void on_pulse(uv_timer_t *pulse) {
    platform *self = pulse->data;
    /* A check asks every node. */
    self->may_check_idleness |= ++self->pulses % (1 + self->def.places->nodes.count / 4) == 0;
    if (self->meeting.is_halted ||
        (self->def.ends_when_idle && self->pulses % PULSES_PER_TIME_CHECK))
        return;
    lanes_remind(self);
    uint32_t first = peers_first_living(self);
    each_peer (each, self)
        if (each->stage == PEER_UP && (first == self->def.here || first == each->index))
            timekeeping_tell_time(self, each, node_due(self->def.home));
}

static void after_settling(void *context) {
    platform *self = context;
    if (node_was_stopped_by_agent(self->def.home))
        quiet_end_run(self, ENDING_STOPPED);
    quiet_stop_if_due(self);
    census_tell_ends(self);
    post_drain(self, false);
    lanes_proceed(self);
    /* A stanza costs a server more than many messages do, so all until the next pause shares one.
     */
    if (self->needs_flush && ++self->rounds_unflushed >= ROUNDS_PER_FLUSH)
        post_flush(self);
}

static void before_pausing(void *context) {
    summit_proceed(context);
    post_flush(context);
}

platform *platform_open(const platform_def *def) {
    platform *self = memory_new(platform);
    const placement *places = def->places;
    self->def = *def;
    self->until = GAME_NEVER;
    self->given_seed = (int64_t)node_settings(def->home)->seed;
    self->login = (link_def){.loop = node_loop(def->home),
                             .server = def->server,
                             .node = places->nodes.items[def->here],
                             .nodes = places->nodes.items,
                             .node_count = places->nodes.count,
                             .patience_ms = def->patience_ms,
                             .context = self,
                             .peer_up = peers_greet,
                             .peer_down = peers_lose,
                             .receive = post_receive,
                             .take_back = post_take_back,
                             .relieved = post_relieved,
                             .trouble = report_trouble,
                             .online = start_waiting,
                             .stranger = pass_on_stranger};
    uv_timer_init(self->login.loop, &self->pulse);
    uv_timer_init(self->login.loop, &self->wait);
    self->pulse.data = self->wait.data = self;
    peers_open(self);
    census_open(self);
    stand_ins_open(self);
    lanes_open(self);
    timekeeping_open(self);
    quiet_open(self);
    consignments_open(self);
    resuming_open(self);
    timekeeping_hold(self, &self->is_unready, true);
    node_keep_open(def->home, true);
    node_hook(def->home, NODE_SETTLED, after_settling, self);
    node_hook(def->home, NODE_PAUSE, before_pausing, self);
    self->link = link_open(&self->login);
    admit_outsiders(self);
    return self;
}

bool platform_gather(platform *self) {
    while (!self->is_gathered && node_wait(self->def.home))
        self->is_gathered |= self->end || (self->is_online && peers_are_gathered(self));
    uv_timer_stop(&self->wait);
    return self->is_gathered && !self->has_failed;
}

void platform_begin(platform *self, game_time until) {
    uint64_t period = self->def.ends_when_idle ? PULSE_MS : PULSE_MS * PULSES_PER_TIME_CHECK;
    self->has_begun = true;
    self->until = until;
    each_peer (each, self)
        if (each->stage == PEER_UP && !each->has_begun)
            timekeeping_hold(self, &each->holds_us, true);
    timekeeping_hold(self, &self->is_unready, false);
    timekeeping_tell_pace(self, NULL);
    outsiders_begin(self->outsiders);
    uv_timer_start(&self->pulse, on_pulse, period, period);
}

void platform_wind_up(platform *self) {
    lanes_give_way(self);
    platform_call_off_moves(self);
    each_peer (each, self)
        if (each->stage == PEER_UP)
            timekeeping_tell_time(self, each, node_now(self->def.home));
}

bool platform_close(platform *self) {
    bool has_worked = !self->has_failed;
    node *home = self->def.home;
    post_flush(self);
    self->is_closing = true;
    node_unhook(home, self);
    node_widen_quiet(home, NULL, NULL);
    uv_close((uv_handle_t *)&self->pulse, NULL);
    uv_close((uv_handle_t *)&self->wait, NULL);
    outsiders *leaving = self->outsiders;
    self->outsiders = NULL;
    outsiders_close(leaving);
    link_close(self->link);
    self->link = NULL;
    return has_worked;
}

void platform_destroy(platform *self) {
    if (!self)
        return;
    post_discard(self, NULL);
    each_peer (each, self)
        post_send_kept(self, each);
    lanes_clear(self);
    census_free(self);
    moving_free(self);
    summit_free(self);
    consignments_free(self);
    wire_free(&self->reading);
    wire_free(&self->writing);
    term_builder_free(&self->note);
    map_free(&self->peers_by_name);
    map_free(&self->topics);
    vec_free(&self->watchers);
    arena_free(&self->store);
    free(self);
}

void platform_forget(platform *self, const void *context) {
    vec_each (watcher, &self->watchers) {
        if (watcher->context == context) {
            memmove(watcher, watcher + 1,
                    (size_t)(&vec_last(&self->watchers) - watcher) * sizeof *watcher);
            self->watchers.count--;
            return;
        }
    }
}

const placement *platform_places(const platform *self) {
    return self->def.places;
}

bool platform_has_begun(const platform *self) {
    return self->has_begun;
}

uint32_t platform_here(const platform *self) {
    return self->def.here;
}

xmpp_link *platform_link(platform *self) {
    return self->link;
}
