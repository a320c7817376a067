#include "bridge/conform/session.h"

#include <inttypes.h>
#include <signal.h>
#include <string.h>

#include "bridge/conform/shapes.h"

enum {
    TURN_MS = 20,
    TEAR_MS = 150,
    AWAY_MS = 400,
    SILENCE_MS = 20000,
    FAREWELL_MS = 5000,
    MOST_SEEN = 100000, /* in one step, which asks for a hundredth of that at most */
};

typedef struct {
    int64_t id;
    bool has_ended;
} action;

static void add_json(text *out, const char *json) {
    size_t start = out->length;
    text_add(out, json);
    for (char *at = out->chars + start; at < out->chars + out->length; at++)
        if (*at == '\'')
            *at = '"';
}

const term *session_read(session *self, const char *json) {
    text chars = {0}, why = {0};
    add_json(&chars, json);
    const term *value = json_read(chars.chars, chars.length, &self->reader, &why);
    if (!value)
        abort(); /* a slip in a point's own JSON */
    text_free(&chars);
    return term_keep(value, &self->store);
}

/* Only the first breach of each rule is kept. */
static void breach(session *self, lasting_rule rule, const char *format, ...) PRINTF_LIKE(3, 4);
static void breach(session *self, lasting_rule rule, const char *format, ...) {
    va_list args;
    va_start(args, format);
    if (!self->breaches[rule].length)
        text_format_list(&self->breaches[rule], format, args);
    va_end(args);
}

static void check_result(session *self, const term *result) {
    const term *id = json_member(result, "id");
    if (!json_is_integer(id) || !json_member(result, "ok"))
        return;
    action *given;
    map_each_match (given, &self->given, hash_mix(0, (uint64_t)id->integer))
        if (given->id == id->integer)
            break;
    if (!given || given->has_ended)
        breach(self, RULE_ONE_RESULT, "the action %" PRId64 " %s", id->integer,
               given ? "was ended twice" : "got a result, but was not given on that connection");
    else
        given->has_ended = true;
}

static void check_time(session *self, const term *time) {
    if (!json_is_number(time))
        return;
    double now = term_number(time);
    if (now < self->time)
        breach(self, RULE_CLOCK, "\"time\" went back from %.9g to %.9g", self->time, now);
    self->has_time_advanced |= self->time > 0 && now > self->time;
    self->time = now;
}

static void take_frame(session *self, const term *frame) {
    text why = {0};
    if (!shape_check_frame(frame, &why))
        breach(self, RULE_FRAMES, "%s", why.chars);
    text_free(&why);
    check_time(self, json_member(frame, "time"));
    term_each (slot, frame) {
        if (!json_is_array(term_children(slot)))
            continue;
        const char *list = arena_string(&self->store, term_text(slot), slot->length);
        term_each (item, term_children(slot)) {
            if (strcmp(list, "results") == 0)
                check_result(self, item);
            if (self->seen.count < MOST_SEEN)
                vec_push(&self->seen,
                         (sighting){list, term_keep(item, &self->store), self->frames});
        }
    }
}

static const term *read_message(session *self, const char *chars, size_t length) {
    text why = {0};
    const term *message = chars ? json_read(chars, length, &self->reader, &why) : NULL;
    if (!json_is_object(message) && !self->garbled.length) {
        text_format(&self->garbled, "a message %s%s",
                    !chars    ? "is over 16 MiB"
                    : message ? "is not a JSON object"
                              : "cannot be read: ",
                    text_string(&why));
        if (chars) {
            text_add(&self->garbled, ", in ");
            shape_write_text(chars, length, &self->garbled);
        }
        breach(self, RULE_FRAMES, "%s", self->garbled.chars);
    }
    text_free(&why);
    return json_is_object(message) ? message : NULL;
}

static void take_message(void *context, port_peer *from, const char *chars, size_t length) {
    session *self = context;
    if (self->peer && from != self->peer) {
        port_drop(from);
        return;
    }
    self->peer = from;
    self->heard_at = uv_now(&self->loop);
    const term *message = read_message(self, chars, length);
    if (!self->hello) {
        self->hello = message ? term_keep(message, &self->store) : session_read(self, "{}");
        return;
    }
    self->frames++;
    self->owed++;
    if (message)
        take_frame(self, message);
}

static void note_hang_up(void *context, port_peer *peer) {
    session *self = context;
    if (peer == self->peer) {
        self->peer = NULL;
        self->has_hung_up = true;
        self->is_welcomed = false;
    }
}

static void do_nothing(uv_timer_t *timer) {
    (void)timer;
}

static void run_loop_until(session *self, uint64_t deadline) {
    while (uv_now(&self->loop) < deadline)
        uv_run(&self->loop, UV_RUN_ONCE);
}

static void note_actions(session *self, const text *answer) {
    text why = {0};
    const term *whole = json_read(answer->chars, answer->length, &self->reader, &why);
    const term *actions = json_member(whole, "actions");
    if (!whole)
        abort(); /* a slip in a point's own JSON */
    if (!actions)
        return;
    term_each (order, actions) {
        action *given = arena_new(&self->store, action, 1);
        given->id = json_member(order, "id")->integer;
        map_add(&self->given, hash_mix(0, (uint64_t)given->id), given);
    }
}

static void send_answer(session *self) {
    text answer = {0};
    text_format(&answer, "{%s%s\"time\":%.17g}\n", text_string(&self->next_answer),
                self->next_answer.length ? "," : "", self->time);
    note_actions(self, &answer);
    size_t sent = self->def->kind == PORT_TCP ? self->tear_at : 0;
    text_cut(&self->next_answer, 0);
    self->tear_at = 0;
    if (sent) {
        port_send(self->peer, answer.chars, sent);
        run_loop_until(self, uv_now(&self->loop) + TEAR_MS);
    }
    if (self->peer)
        port_send(self->peer, answer.chars + sent, answer.length - sent);
    text_free(&answer);
}

void session_turn(session *self) {
    uv_run(&self->loop, UV_RUN_ONCE);
    for (; self->owed && self->is_welcomed && !self->is_holding; self->owed--)
        send_answer(self);
}

void session_pass(session *self, uint64_t milliseconds) {
    for (uint64_t end = uv_now(&self->loop) + milliseconds; uv_now(&self->loop) < end;)
        session_turn(self);
}

void session_answer(session *self, const char *members) {
    text_cut(&self->next_answer, 0);
    add_json(&self->next_answer, members);
}

void session_welcome(session *self) {
    session_answer(self, "'welcome':1,'npcs':[{'npc':'tester-1','kind':'tester'},"
                         "{'npc':'tester-2','kind':'tester'}],"
                         "'kinds':[{'kind':'tester','traits':[],'beliefs':['started','cancelled',"
                         "'tick','thing','seen','held','bell','spoilt','appeared','vanished',"
                         "'complaint'],'actions':['echo','refuse','work','count','sense','spoil',"
                         "'breed','cull','quit']}]");
    self->is_welcomed = self->peer != NULL;
    if (self->peer)
        send_answer(self);
}

void session_forget(session *self) {
    self->seen.count = 0;
    text_cut(&self->garbled, 0);
}

const char *session_trouble(const session *self) {
    if (self->game.failure.length)
        return self->game.failure.chars;
    if (self->has_hung_up)
        return "the adapter closed the connection";
    if (self->hello && uv_now(&self->loop) > self->heard_at + SILENCE_MS)
        return "the adapter stopped sending frames, without which it can be told nothing";
    return NULL;
}

static bool listen_at(session *self, const char *address, text *why) {
    text cause = {0};
    self->port = port_open(&(port_def){.loop = &self->loop,
                                       .kind = self->def->kind,
                                       .address = address,
                                       .context = self,
                                       .message = take_message,
                                       .gone = note_hang_up},
                           &cause);
    if (!self->port)
        text_format(why, "cannot listen on %s: %s", address, cause.chars);
    text_free(&cause);
    return self->port != NULL;
}

static void stop_listening(session *self) {
    port_close(self->port);
    self->port = NULL;
    self->peer = NULL;
    self->hello = NULL;
    self->is_welcomed = self->is_holding = false;
    self->owed = 0;
    self->time = 0;
    map_free(&self->given);
}

bool session_restart(session *self, text *why) {
    const char *address = arena_copy_string(&self->store, port_address(self->port));
    stop_listening(self);
    session_pass(self, AWAY_MS);
    return listen_at(self, address, why);
}

bool session_open(session *self, const conform_def *def, text *why) {
    *self = (session){.def = def};
    uv_loop_init(&self->loop);
    uv_timer_init(&self->loop, &self->timer);
    uv_timer_start(&self->timer, do_nothing, TURN_MS, TURN_MS);
    if (!listen_at(self, def->address, why))
        return false;
    const char *address = port_address(self->port);
    def->listening(def->context, address);
    return !def->command || game_start(&self->game, &self->loop, def->command, address, why);
}

static void await_end(session *self) {
    uint64_t deadline = uv_now(&self->loop) + FAREWELL_MS;
    while ((self->game.is_running || (self->is_welcomed && self->next_answer.length)) &&
           uv_now(&self->loop) < deadline)
        session_turn(self);
}

void session_close(session *self) {
    if (self->is_welcomed) {
        session_answer(self, "'actions':[{'id':9999,'npc':'tester-1','action':'quit','args':{}}]");
        await_end(self);
    }
    stop_listening(self);
    game_signal(&self->game, SIGTERM);
    await_end(self);
    game_signal(&self->game, SIGKILL);
    uv_close((uv_handle_t *)&self->timer, NULL);
    uv_run(&self->loop, UV_RUN_DEFAULT);
    uv_loop_close(&self->loop);
    game_free(&self->game);
    arena_free(&self->store);
    term_builder_free(&self->reader);
    vec_free(&self->seen);
    text_free(&self->next_answer);
    text_free(&self->garbled);
    for (size_t rule = 0; rule < RULE_COUNT; rule++)
        text_free(&self->breaches[rule]);
}
