#include "app/saving/state_file.h"

#include <uv.h>

#include "app/saving/audit.h"
#include "app/saving/saving.h"
#include "app/simulation_parts.h"
#include "runtime/node_saving.h"
#include "runtime/platform/resuming.h"
#include "runtime/store.h"
#include "runtime/system.h"

enum { SLOW_SAVE_MS = 250, SLOW_SAVES_TO_TELL = 20, NS_PER_MS = 1000000 };
/* A node that has not saved for a while may do so for this long before it must rest. */
enum { SPURT_NS = 10 * NS_PER_MS };
enum { SMALL_SAVE_BYTES = 512 << 10, LEISURELY_INTERVAL_MS = 1000 };

struct state_file {
    state_file_def def;
    node *home;
    save_store *store;
    resumption *resuming;
    platform *others; /* once it has begun; or NULL */
    uv_timer_t timer;
    uint64_t saved_rounds, saved_changes, saved_moves;
    uint64_t rested_at_ns; /* saves take at most half of the time */
    uint32_t slow_saves;   /* in a row */
    size_t whole_bytes;    /* of the last save that was read, or written to stand alone */
    game_time saved_time;
    bool has_begun, is_saving, has_failed;
    bool is_awaited; /* the link holds something back until the next save */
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

static void audit(state_file *self) {
    text why = {0};
    if (audit_save(self->def.kept, self->store, &why))
        return;
    complain(self, "trust", &why);
    abort();
}

/* One file is easier to copy than two, and a small game loses no time by it. */
static bool can_afford_whole_saves(const state_file *self) {
    return !self->others && !self->def.audit_rounds && self->whole_bytes < SMALL_SAVE_BYTES &&
           self->def.interval_ms >= LEISURELY_INTERVAL_MS;
}

/* A save that does not stand alone adds to a base, while that has room. */
static bool write_save(state_file *self, bool is_last, text *why) {
    simulation *kept = self->def.kept;
    snapshot made = {0};
    bool stands_alone = is_last || can_afford_whole_saves(self);
    bool adds =
        !stands_alone && save_store_has_room(self->store) && simulation_save_changes(kept, &made);
    if (stands_alone) {
        simulation_save(kept, kept->saves_ties, &made);
        self->whole_bytes = snapshot_bytes(&made);
    } else if (!adds) {
        simulation_save_base(kept, &made);
    }
    self->def.flush(self->def.context);
    bool is_written = (adds           ? save_store_append
                       : stands_alone ? save_store_write
                                      : save_store_write_base)(self->store, &made, why);
    snapshot_free(&made);
    if (is_written && adds && self->def.audit_rounds)
        audit(self);
    return is_written;
}

static bool save(state_file *self, bool is_last) {
    text why = {0};
    self->is_saving = true;
    if (self->def.kept->saves_ties)
        platform_settle(self->others);
    bool is_written = write_save(self, is_last, &why);
    self->is_saving = false;
    self->saved_rounds = node_count(self->home).rounds;
    self->saved_time = node_now(self->home);
    if (is_written && self->others) {
        self->saved_changes = link_count_changes(platform_link(self->others));
        self->saved_moves = platform_count_moves(self->others);
    }
    return note_outcome(self, is_written, &why);
}

static void pace_saves(state_file *self, uint64_t began_ns) {
    uint64_t took_ns = uv_hrtime() - began_ns;
    if (self->rested_at_ns + 2 * SPURT_NS < began_ns)
        self->rested_at_ns = began_ns - 2 * SPURT_NS;
    self->rested_at_ns += 2 * took_ns;
    if (self->slow_saves == SLOW_SAVES_TO_TELL)
        return;
    self->slow_saves = took_ns / NS_PER_MS >= SLOW_SAVE_MS ? self->slow_saves + 1 : 0;
    if (self->slow_saves == SLOW_SAVES_TO_TELL)
        self->def.complain(self->def.context,
                           "mail to other nodes waits for saves, and each takes over 0.25 s; deal "
                           "this node's NPCs over more nodes, or give --save-every");
}

/* A node that cannot keep its word stops. */
static void on_due(uv_timer_t *timer) {
    state_file *self = timer->data;
    uint64_t began_ns = uv_hrtime();
    if (self->is_awaited || self->has_failed ||
        node_count(self->home).rounds != self->saved_rounds ||
        node_now(self->home) != self->saved_time)
        save(self, false);
    self->is_awaited = false;
    uv_update_time(timer->loop);
    uv_timer_start(timer, on_due, self->def.interval_ms, 0);
    if (!self->def.kept->saves_ties)
        return;
    pace_saves(self, began_ns);
    if (self->has_failed)
        node_stop(self->home);
    else
        platform_send_saved(self->others);
}

/* The link may ask in the middle of a batch, so the save is left to the loop. */
static bool is_all_saved(void *context) {
    state_file *self = context;
    if (link_count_changes(platform_link(self->others)) == self->saved_changes)
        return true;
    uint64_t now_ns = uv_hrtime();
    if (!self->is_awaited && !self->is_saving && !self->has_failed) {
        self->is_awaited = true;
        uv_timer_start(&self->timer, on_due,
                       self->rested_at_ns > now_ns ? (self->rested_at_ns - now_ns) / NS_PER_MS : 0,
                       0);
    }
    return false;
}

/* Between saves at intervals, only tuples and moving brains are kept from harm. */
static bool commit_essentials(void *context) {
    state_file *self = context;
    if (self->is_saving)
        return false;
    bool is_due = self->has_failed || platform_count_moves(self->others) != self->saved_moves ||
                  (simulation_has_space(self->def.kept) && space_needs_save(self->home));
    if (!is_due || save(self, false))
        return true;
    node_stop(self->home);
    return false;
}

/* Every module reacts when a node comes or goes, and not in an agent's turn. */
static void outdate(void *context, uint32_t which) {
    (void)which;
    node_outdate_save(((state_file *)context)->home);
}

static void save_after_rounds(void *context) {
    state_file *self = context;
    if (node_count(self->home).rounds - self->saved_rounds >= self->def.audit_rounds)
        save(self, false);
}

static bool hold_back(void *context) {
    (void)context;
    return false;
}

static void guard_with(state_file *self, link_guard *guard) {
    if (self->others)
        link_guard_with(platform_link(self->others), guard, self);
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
    self->whole_bytes = snapshot_bytes(&saved);
    snapshot_free(&saved);
    def->kept->resuming = self->resuming;
    def->kept->saves_ties = def->keeps_ties && def->kept->part.places;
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
    self->def.kept->resuming = self->resuming = NULL;
    return has_resumed;
}

/* Their save may only have been renamed. */
static bool spare_strays(state_file *self) {
    text new_path = {0}, why = {0}, message = {0};
    bool are_safe = save_store_set_strays_aside(self->store, &new_path, &why);
    if (!are_safe) {
        complain(self, "use", &why);
    } else if (new_path.length) {
        text_format(&message,
                    "the changes beside '%s' were those of another save, and are now '%s'",
                    self->def.path, new_path.chars);
        self->def.complain(self->def.context, message.chars);
    }
    text_free(&new_path);
    text_free(&message);
    return are_safe;
}

/* A first save shows at once that the file can be written. */
bool state_file_begin(state_file *self) {
    simulation *kept = self->def.kept;
    bool is_new = !self->resuming;
    self->others = simulation_platform(kept);
    guard_with(self, hold_back);
    if (is_new)
        simulation_populate(kept);
    else if (!resume(self))
        return false;
    if (!spare_strays(self) || ((is_new || self->others) && !save(self, false)))
        return false;
    self->has_begun = true;
    self->timer.data = self;
    uv_timer_init(node_loop(self->home), &self->timer);
    uv_update_time(self->timer.loop);
    uv_timer_start(&self->timer, on_due, self->def.interval_ms, 0);
    if (!self->others && self->def.audit_rounds)
        node_hook(self->home, NODE_SETTLED, save_after_rounds, self);
    if (!self->others)
        return true;
    platform_watch(self->others, &(peer_watcher){self, outdate, outdate});
    guard_with(self, kept->saves_ties ? is_all_saved : commit_essentials);
    platform_send_saved(self->others);
    return !platform_has_kept_ties(self->others) || platform_regather(self->others);
}

typedef struct {
    uint32_t here;
    bool has_any;
} search;

static void note_npc(void *context, const npc_address *found) {
    search *self = context;
    self->has_any |= found->brain == self->here || found->body == self->here;
}

/* Nobody should wait for a node that has been drained. */
static bool is_missed(const platform *others) {
    const placement *places = platform_places(others);
    uint32_t here = platform_here(others);
    search own = {here,
                  here == places->space || here == places->directory || here == places->world};
    platform_each_npc(others, NULL, note_npc, &own);
    return own.has_any;
}

bool state_file_close(state_file *self) {
    if (!self)
        return true;
    bool is_saved = self->has_begun && save(self, !self->def.audit_rounds);
    guard_with(self, is_saved ? NULL : hold_back);
    if (self->others && self->def.kept->saves_ties && is_missed(self->others)) {
        platform_send_saved(self->others);
        platform_suspend(self->others);
    }
    if (self->others)
        platform_forget(self->others, self);
    node_unhook(self->home, self);
    self->def.kept->resuming = NULL;
    resumption_free(self->resuming);
    save_store_close(self->store);
    if (self->has_begun)
        uv_close((uv_handle_t *)&self->timer, handle_free_data);
    else
        free(self);
    return is_saved;
}
