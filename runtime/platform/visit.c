#include "runtime/platform/visit.h"

#include "runtime/platform/wire.h"

typedef struct {
    const visit_def *def;
    uv_loop_t loop;
    uv_timer_t deadline;
    xmpp_link *link;
    wire codec;
    bool *owes_answer; /* by node */
    uint32_t awaited;
    bool has_failed;
} visit;

static bool *debt_of(visit *self, const char *peer) {
    uint32_t which = placement_node_named(self->def->places, peer);
    return which != NO_NODE && self->owes_answer[which] ? &self->owes_answer[which] : NULL;
}

static void ask(void *context, const char *peer) {
    visit *self = context;
    if (!debt_of(self, peer))
        return;
    slice record = wire_write_note(&self->codec, self->def->question);
    link_send(self->link, peer, NULL, record.chars, record.length);
    link_flush(self->link);
}

static void hear(void *context, const char *peer, const char *record, size_t length) {
    visit *self = context;
    bool *debt = debt_of(self, peer);
    acl_message note;
    if (!debt || !wire_read(&self->codec, (slice){record, length}, &note) || note.sender_name)
        return;
    *debt = false;
    self->def->answer(self->def->context, peer, note.content);
    if (!--self->awaited)
        uv_stop(&self->loop);
}

static void give_up(uv_timer_t *deadline) {
    uv_stop(deadline->loop);
}

static void begin_waiting(void *context) {
    visit *self = context;
    if (!uv_is_active((uv_handle_t *)&self->deadline))
        uv_timer_start(&self->deadline, give_up, self->def->patience_ms, 0);
}

static void report(void *context, const char *message, bool is_fatal) {
    visit *self = context;
    self->def->say(self->def->context, message);
    self->has_failed |= is_fatal;
    if (is_fatal)
        uv_stop(&self->loop);
}

static void pass_over_loss(void *context, const char *peer, const char *why) {
    (void)context, (void)peer, (void)why;
}

static void pass_over_relief(void *context, const char *peer) {
    (void)context, (void)peer;
}

bool platform_visit(const visit_def *def) {
    const placement *places = def->places;
    visit self = {.def = def};
    if (uv_loop_init(&self.loop) != 0) {
        def->say(def->context, "the system refused an event loop; allow more open files");
        return false;
    }
    uv_timer_init(&self.loop, &self.deadline);
    self.owes_answer = memory_zeroed(places->nodes.count, sizeof(bool));
    for (uint32_t which = 0; which < places->nodes.count; which++)
        self.awaited += self.owes_answer[which] = def->only == NO_NODE || def->only == which;
    link_def login = {.loop = &self.loop,
                      .server = def->server,
                      .node = places->nodes.items[def->only == NO_NODE ? 0 : def->only],
                      .nodes = places->nodes.items,
                      .node_count = places->nodes.count,
                      .is_visitor = true,
                      .context = &self,
                      .peer_up = ask,
                      .peer_down = pass_over_loss,
                      .receive = hear,
                      .relieved = pass_over_relief,
                      .trouble = report,
                      .online = begin_waiting};
    self.link = link_open(&login);
    uv_run(&self.loop, UV_RUN_DEFAULT);
    uv_close((uv_handle_t *)&self.deadline, NULL);
    link_close(self.link);
    uv_run(&self.loop, UV_RUN_DEFAULT);
    uv_loop_close(&self.loop);
    wire_free(&self.codec);
    free(self.owes_answer);
    return !self.has_failed;
}
