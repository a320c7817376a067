#include "app/inspector/client.h"

#include <string.h>

#include "runtime/address.h"
#include "runtime/json.h"
#include "runtime/json_reader.h"

#define SCHEME "http://"
#define TOKEN_MARK "#token="

enum { PATIENCE_MS = 30000, PIECE_BYTES = 16 << 10 };

/* One request, in HTTP/1.0: its reply is whatever comes until the connection closes. */
typedef struct {
    uv_tcp_t socket;
    uv_timer_t timer;
    uv_connect_t connecting;
    uv_write_t writing;
    text request, *received;
    int error;
    char piece[PIECE_BYTES];
} exchange;

static void finish(exchange *self, int error) {
    if (uv_is_closing((uv_handle_t *)&self->socket))
        return;
    self->error = error == UV_EOF ? 0 : error;
    uv_close((uv_handle_t *)&self->socket, NULL);
    uv_close((uv_handle_t *)&self->timer, NULL);
}

static void lend_piece(uv_handle_t *socket, size_t wanted, uv_buf_t *piece) {
    (void)wanted;
    *piece = uv_buf_init(((exchange *)socket->data)->piece, PIECE_BYTES);
}

static void on_read(uv_stream_t *socket, ssize_t count, const uv_buf_t *piece) {
    exchange *self = socket->data;
    if (count < 0)
        finish(self, (int)count);
    else
        text_add_bytes(self->received, piece->base, (size_t)count);
}

static void on_connected(uv_connect_t *connecting, int error) {
    exchange *self = connecting->handle->data;
    uv_buf_t bytes = uv_buf_init(self->request.chars, (unsigned)self->request.length);
    if (!error)
        error = uv_write(&self->writing, connecting->handle, &bytes, 1, NULL);
    if (!error)
        error = uv_read_start(connecting->handle, lend_piece, on_read);
    if (error)
        finish(self, error);
}

static void on_timeout(uv_timer_t *timer) {
    finish(timer->data, UV_ETIMEDOUT);
}

static void write_request(const inspector_client *self, const term *question, text *out) {
    text body = {0};
    json_writer *json = json_writer_create(&body, false);
    json_open(json, NULL);
    json_open_array(json, "questions");
    json_open(json, NULL);
    json_add_string(json, "ask", term_text(question));
    term_each (slot, question)
        json_add_term(json, term_text(slot), term_children(slot));
    json_close(json);
    json_close_array(json);
    json_close(json);
    json_writer_destroy(json);
    text_add(out, "POST /ask HTTP/1.0\r\nHost: ");
    address_write(&self->where, out);
    text_format(out,
                "\r\nAuthorization: Bearer %s\r\nContent-Type: application/json\r\n"
                "Content-Length: %zu\r\n\r\n%s",
                text_string(&self->token), body.length, body.chars);
    text_free(&body);
}

static int post(inspector_client *self, const term *question) {
    exchange talk = {.received = &self->received};
    text_cut(&self->received, 0);
    write_request(self, question, &talk.request);
    uv_tcp_init(&self->loop, &talk.socket);
    uv_timer_init(&self->loop, &talk.timer);
    talk.socket.data = talk.timer.data = &talk;
    uv_update_time(&self->loop);
    uv_timer_start(&talk.timer, on_timeout, PATIENCE_MS, 0);
    int error = uv_tcp_connect(&talk.connecting, &talk.socket, (struct sockaddr *)&self->where,
                               on_connected);
    if (error)
        finish(&talk, error);
    uv_run(&self->loop, UV_RUN_DEFAULT);
    text_free(&talk.request);
    return talk.error;
}

static const term *merge(inspector_client *self, const term *nodes) {
    term_begin(&self->merged);
    term_open(&self->merged, "answer");
    term_each (each, nodes) {
        const term *answers = json_member(each, "answers");
        const term *answer = json_is_array(answers) ? term_child(answers, 0) : NULL;
        if (json_is_object(answer))
            term_each (slot, answer)
                term_add(&self->merged, slot);
    }
    term_close(&self->merged);
    return term_built(&self->merged);
}

const term *inspector_client_ask(inspector_client *self, const term *question, text *why) {
    int error = post(self, question);
    const char *reply = text_string(&self->received), *body = strstr(reply, "\r\n\r\n");
    const char *status = reply + strcspn(reply, " ");
    text fault = {0};
    const term *nodes =
        body ? json_member(json_read(body, strlen(body), &self->parsed, &fault), "nodes") : NULL;
    text_free(&fault);
    if (!error && json_is_array(nodes))
        return merge(self, nodes);
    text_add(why, error                             ? uv_strerror(error)
                  : strncmp(status, " 401", 4) == 0 ? "the token is missing or wrong"
                                                    : "what answers there is not an inspector");
    return NULL;
}

bool inspector_client_open(inspector_client *self, const char *address, const char *token,
                           text *why) {
    const char *mark = strstr(address, TOKEN_MARK);
    int error = uv_loop_init(&self->loop);
    self->has_loop = !error;
    if (error) {
        text_add(why, uv_strerror(error));
        return false;
    }
    token = mark ? mark + strlen(TOKEN_MARK) : token ? token : "";
    text_add_bytes(&self->token, token, strcspn(token, "\r\n"));
    if (strncmp(address, SCHEME, strlen(SCHEME)) == 0)
        address += strlen(SCHEME);
    text host = {0};
    text_add_bytes(&host, address, strcspn(address, "/#"));
    bool is_known = address_resolve(&self->loop, text_string(&host), &self->where, why);
    text_free(&host);
    return is_known;
}

void inspector_client_close(inspector_client *self) {
    if (self->has_loop)
        uv_loop_close(&self->loop);
    text_free(&self->token);
    text_free(&self->received);
    term_builder_free(&self->parsed);
    term_builder_free(&self->merged);
}
