#include "app/saving/state_file.h"

#include <uv.h>

#include "app/saving/saving.h"
#include "app/simulation_parts.h"
#include "runtime/store.h"

struct state_file {
    state_file_def def;
    node *home;
    save_store *store;
    resumption *resuming;
    uv_timer_t timer;
    uint64_t saved_rounds;
    game_time saved_time;
    bool has_begun, is_saving, has_failed;
    bool guards_space; /* what the space does is on the disk before any other node hears of it */
};

static void complain(const state_file *self, const char *verb, text *why) {
    text message = {0};
    text_format(&message, "cannot %s '%s': %s", verb, self->def.path, text_string(why));
    self->def.complain(self->def.context, message.chars);
    text_free(&message);
    text_free(why);
}

/* A failure is told once, however long it lasts. */
static bool note_outcome(state_file *self, bool is_written, text *why) {
    if (!is_written && !self->has_failed)
        complain(self, "save to", why);
    text_free(why);
    self->has_failed = !is_written;
    return is_written;
}

static bool save(state_file *self) {
    snapshot whole = {0};
    text why = {0};
    self->is_saving = true;
    simulation_save(self->def.kept, &whole);
    self->def.flush(self->def.context);
    bool is_written = save_store_write(self->store, &whole, &why);
    snapshot_free(&whole);
    self->is_saving = false;
    self->saved_rounds = node_count(self->home).rounds;
    self->saved_time = node_now(self->home);
    if (is_written && self->guards_space)
        space_begin_journal(self->home);
    return note_outcome(self, is_written, &why);
}

static void on_interval(uv_timer_t *timer) {
    state_file *self = timer->data;
    if (self->has_failed || node_count(self->home).rounds != self->saved_rounds ||
        node_now(self->home) != self->saved_time)
        save(self);
    uv_update_time(timer->loop);
    uv_timer_start(timer, on_interval, self->def.interval_ms, 0);
}

static bool commit_space(state_file *self) {
    space_changes changes = space_journal(self->home);
    text why = {0};
    if (changes.needs_save)
        return save(self);
    if (!changes.records->length)
        return true;
    bool is_written = save_store_append(self->store, SAVE_JOURNAL, changes.records, &why);
    if (is_written)
        text_cut(changes.records, 0);
    return note_outcome(self, is_written, &why);
}

/* A node that cannot keep its word stops. */
static bool may_write(void *context) {
    state_file *self = context;
    if (self->is_saving)
        return false;
    if (commit_space(self))
        return true;
    node_stop(self->home);
    return false;
}

static bool hold_back(void *context) {
    (void)context;
    return false;
}

state_file *state_file_open(const state_file_def *def) {
    state_file *self = memory_new(state_file);
    snapshot saved = {0};
    text why = {0};
    self->def = *def;
    self->home = simulation_node(def->kept);
    self->store = save_store_open(def->path, STORE_TO_WRITE, &why);
    if (self->store && save_store_read(self->store, &saved, &why) && saved.count)
        self->resuming = resumption_check(def->kept, &saved, &why);
    if (self->resuming)
        resumption_set_clock(self->resuming, &why);
    snapshot_free(&saved);
    if (!why.length)
        return self;
    complain(self, "use", &why);
    state_file_close(self);
    return NULL;
}

static bool resume(state_file *self) {
    text why = {0};
    bool has_resumed = resumption_finish(self->resuming, &why);
    if (!has_resumed)
        complain(self, "use", &why);
    resumption_free(self->resuming);
    self->resuming = NULL;
    return has_resumed;
}

/* A first save shows at once that the file can be written, and gives a journal its start. */
bool state_file_begin(state_file *self) {
    platform *others = simulation_platform(self->def.kept);
    bool is_new = !self->resuming;
    if (is_new)
        simulation_populate(self->def.kept);
    else if (!resume(self))
        return false;
    self->guards_space = others && simulation_has_space(self->def.kept);
    if (self->guards_space)
        link_guard_with(platform_link(others), may_write, self);
    if ((is_new || self->guards_space) && !save(self))
        return false;
    self->has_begun = true;
    self->timer.data = self;
    uv_timer_init(node_loop(self->home), &self->timer);
    uv_update_time(self->timer.loop);
    uv_timer_start(&self->timer, on_interval, self->def.interval_ms, 0);
    return true;
}

static void on_closed(uv_handle_t *timer) {
    free(timer->data);
}

bool state_file_close(state_file *self) {
    if (!self)
        return true;
    bool is_saved = self->has_begun && save(self);
    if (self->guards_space)
        link_guard_with(platform_link(simulation_platform(self->def.kept)),
                        is_saved ? NULL : hold_back, NULL);
    resumption_free(self->resuming);
    save_store_close(self->store);
    if (self->has_begun)
        uv_close((uv_handle_t *)&self->timer, on_closed);
    else
        free(self);
    return is_saved;
}
