#include "app/inspector/inspector.h"

#include "app/inspector/server.h"
#include "app/inspector/witness.h"
#include "runtime/base/list.h"
#include "runtime/question.h"
#include "runtime/system.h"

#define QUESTIONS_NOTE "inspect"
#define ANSWERS_NOTE "inspected"

enum { PATIENCE_MS = 3000, CHECK_MS = 250 };

/* A request that waits for other nodes. */
typedef struct {
    list_link link;
    page_reply *reply;
    uint64_t number, deadline_ms;
    uint32_t awaited_count;
    bool has_answered[]; /* by node */
} survey;

struct inspector {
    node *home;
    platform *others; /* NULL in a lone process */
    witness *own;
    page_server *server;
    list surveys; /* oldest first */
    uint64_t last_number;
    uv_timer_t timer;
};

static void tell(inspector *self, const char *to, const char *topic, uint64_t number,
                 const term *items) {
    record_writer note = {0};
    record_begin(&note, topic);
    record_put_bits(&note, "number", number);
    record_put_term(&note, "items", items);
    record_close(&note);
    platform_tell(self->others, to, term_built(&note.terms));
    record_writer_free(&note);
}

static void finish(inspector *self, survey *open) {
    const placement *places = platform_places(self->others);
    for (uint32_t which = 0; which < places->nodes.count; which++)
        if (!open->has_answered[which])
            page_reply_add(open->reply, places->nodes.items[which], NULL);
    page_reply_send(open->reply);
    list_remove(&self->surveys, &open->link);
    free(open);
}

static void give_up_on_late(uv_timer_t *timer) {
    inspector *self = timer->data;
    list_each (open, &self->surveys, survey, link)
        if (open->deadline_ms <= uv_now(timer->loop))
            finish(self, open);
    if (!self->surveys.first)
        uv_timer_stop(timer);
}

/* The others get the questions first, so that they let go of a breakpoint before the pace changes.
 */
static void ask_all(inspector *self, const term *questions, page_reply *reply) {
    const placement *places = platform_places(self->others);
    uint32_t here = platform_here(self->others);
    survey *open = memory_zeroed(1, sizeof(survey) + places->nodes.count * sizeof(bool));
    open->reply = reply;
    open->number = ++self->last_number;
    open->deadline_ms = uv_now(self->timer.loop) + PATIENCE_MS;
    open->has_answered[here] = true;
    list_append(&self->surveys, &open->link);
    for (uint32_t which = 0; which < places->nodes.count; which++) {
        if (which == here || !platform_peer(self->others, which).is_up)
            continue;
        tell(self, places->nodes.items[which], QUESTIONS_NOTE, open->number, questions);
        open->awaited_count++;
    }
    page_reply_add(reply, places->nodes.items[here], witness_answer(self->own, questions, true));
    if (!open->awaited_count)
        finish(self, open);
    else if (!uv_is_active((uv_handle_t *)&self->timer))
        uv_timer_start(&self->timer, give_up_on_late, CHECK_MS, CHECK_MS);
}

static void take_questions(void *context, const term *questions, page_reply *reply) {
    inspector *self = context;
    if (self->others) {
        ask_all(self, questions, reply);
        return;
    }
    page_reply_add(reply, "", witness_answer(self->own, questions, true));
    page_reply_send(reply);
}

static void hear_questions(void *context, const char *from, const term *note) {
    inspector *self = context;
    record_reader in = {0};
    tell(self, from, ANSWERS_NOTE, record_bits(&in, note, "number"),
         witness_answer(self->own, record_list(&in, note, "items"), false));
}

static void hear_answers(void *context, const char *from, const term *note) {
    inspector *self = context;
    record_reader in = {0};
    uint32_t which = placement_node_named(platform_places(self->others), from);
    list_each (open, &self->surveys, survey, link) {
        if (open->number != record_bits(&in, note, "number") || which == NO_NODE ||
            open->has_answered[which])
            continue;
        open->has_answered[which] = true;
        page_reply_add(open->reply, from, record_list(&in, note, "items"));
        if (--open->awaited_count == 0)
            finish(self, open);
    }
}

inspector *inspector_create(simulation *watched, const char *title) {
    inspector *self = memory_new(inspector);
    self->home = simulation_node(watched);
    self->others = simulation_platform(watched);
    self->own = witness_create(watched, title);
    uv_timer_init(node_loop(self->home), &self->timer);
    self->timer.data = self;
    if (self->others) {
        platform_on(self->others, QUESTIONS_NOTE, hear_questions, self);
        platform_on(self->others, ANSWERS_NOTE, hear_answers, self);
    }
    return self;
}

const char *inspector_serve(inspector *self, const char *address, const char *token, text *why) {
    self->server = page_server_open(
        &(page_server_def){node_loop(self->home), address, token, take_questions, self}, why);
    if (!self->server)
        return NULL;
    node_keep_open(self->home, true);
    return page_server_url(self->server);
}

void inspector_pause(inspector *self) {
    witness_pause(self->own);
}

void inspector_destroy(inspector *self) {
    list_each (open, &self->surveys, survey, link)
        finish(self, open);
    if (self->server)
        node_keep_open(self->home, false);
    page_server_close(self->server);
    witness_destroy(self->own);
    uv_close((uv_handle_t *)&self->timer, handle_free_data);
}
