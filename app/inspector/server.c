#include "app/inspector/server.h"

#include <stdlib.h>
#include <string.h>

#include "app/disk.h"
#include "app/inspector/http.h"
#include "app/inspector/page.h"
#include "runtime/address.h"
#include "runtime/json.h"
#include "runtime/json_reader.h"

#define JSON_TYPE "application/json"
#define BEARER "Bearer "

enum { MOST_QUESTIONS = 32 };

struct page_server {
    page_server_def def;
    http_server *http;
    text token, url;
};

struct page_reply {
    http_request *request;
    text body;
    json_writer *out;
};

static const char *const headers[] = {
    "Content-Security-Policy",
    "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy",
    "same-origin",
    "X-Content-Type-Options",
    "nosniff",
    "Cache-Control",
    "no-store",
    NULL,
};

static const struct {
    const char *extension, *type;
} file_types[] = {
    {".html", "text/html; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".svg", "image/svg+xml"},
};

static void refuse(http_request *request, unsigned status, const char *reason) {
    http_reply(request, status, "text/plain; charset=utf-8", reason, strlen(reason));
}

/* Another site can point a name of its own at this machine, but not one of these. */
static bool is_loopback_host(const char *host) {
    size_t length = *host == '[' ? strcspn(host, "]") + 1 : strcspn(host, ":");
    return (length == strlen("localhost") && strncmp(host, "localhost", length) == 0) ||
           (length == strlen("[::1]") && strncmp(host, "[::1]", length) == 0) ||
           (strncmp(host, "127.", 4) == 0 && strspn(host, "0123456789.") == length);
}

static bool is_from_own_page(const page_server *self, const http_request *request) {
    const char *host = http_header(request, "Host"), *origin = http_header(request, "Origin");
    const char *site = origin ? strstr(origin, "://") : NULL;
    if (!host || (!self->token.length && !is_loopback_host(host)))
        return false;
    return !origin || (site && strcmp(site + strlen("://"), host) == 0);
}

static bool has_token(const page_server *self, const http_request *request) {
    const char *given = http_header(request, "Authorization");
    if (!self->token.length)
        return true;
    return given && strncmp(given, BEARER, strlen(BEARER)) == 0 &&
           is_secret(self->token.chars, given + strlen(BEARER), strlen(given) - strlen(BEARER));
}

static void send_file(http_request *request) {
    const char *path = strcmp(http_path(request), "/") == 0 ? "/index.html" : http_path(request);
    for (const builtin_file *file = page_files; file < page_files + page_file_count; file++) {
        for (size_t i = 0; i < count_of(file_types); i++) {
            if (strcmp(file->path + strlen(PAGE_FOLDER), path) != 0 ||
                !path_has_extension(path, file_types[i].extension))
                continue;
            http_reply(request, 200, file_types[i].type, file->source, strlen(file->source));
            return;
        }
    }
    refuse(request, 404, "there is no such page");
}

/* {"ask": "mind", "npc": "a"} becomes (mind :npc "a"). */
static bool read_questions(const term *given, term_builder *out) {
    if (!json_is_array(given) || given->count > MOST_QUESTIONS)
        return false;
    term_open_list(out);
    term_each (question, given) {
        const term *name = json_member(question, "ask");
        if (!json_is_string(name) || !name->length)
            return false;
        term_open(out, term_text(name));
        term_each (slot, question) {
            const term *value = term_children(slot);
            if (json_is_string(value) || json_is_number(value))
                term_add(out, slot);
        }
        term_close(out);
    }
    term_close(out);
    return true;
}

static void take_questions(page_server *self, http_request *request, const text *body) {
    term_builder parsed = {0}, questions = {0};
    text why = {0};
    const term *all = json_read(text_string(body), body->length, &parsed, &why);
    if (read_questions(json_member(all, "questions"), &questions)) {
        page_reply *reply = memory_new(page_reply);
        reply->request = request;
        reply->out = json_writer_create(&reply->body, false);
        json_open(reply->out, NULL);
        json_open_array(reply->out, "nodes");
        self->def.take(self->def.context, term_built(&questions), reply);
    } else {
        refuse(request, 400, "send {\"questions\": [{\"ask\": NAME, ...}]}, with at most 32");
    }
    text_free(&why);
    term_builder_free(&parsed);
    term_builder_free(&questions);
}

static void handle(void *context, http_request *request) {
    page_server *self = context;
    const char *method = http_method(request), *type = http_header(request, "Content-Type");
    if (!is_from_own_page(self, request))
        refuse(request, 403,
               "this is for the inspector's own page; open the address that wits gave");
    else if (strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0)
        send_file(request);
    else if (strcmp(method, "POST") != 0 || strcmp(http_path(request), "/ask") != 0)
        refuse(request, 405, "POST questions to /ask");
    else if (!has_token(self, request))
        refuse(request, 401, "the token is missing or wrong");
    else if (!type || strncmp(type, JSON_TYPE, strlen(JSON_TYPE)) != 0)
        refuse(request, 415, "send " JSON_TYPE);
    else if (!http_body(request))
        refuse(request, 413, "a request is at most 1 MiB");
    else
        take_questions(self, request, http_body(request));
}

void page_reply_add(page_reply *self, const char *node_name, const term *answers) {
    json_open(self->out, NULL);
    json_add_string(self->out, "node", node_name);
    if (answers)
        json_add_term(self->out, "answers", answers);
    json_close(self->out);
}

void page_reply_send(page_reply *self) {
    json_close_array(self->out);
    json_close(self->out);
    http_reply(self->request, 200, JSON_TYPE, self->body.chars, self->body.length);
    json_writer_destroy(self->out);
    text_free(&self->body);
    free(self);
}

static void write_url(page_server *self, const struct sockaddr_storage *where) {
    text *url = &self->url;
    text_add(url, "http://");
    address_write(where, url);
    text_cut(url, (size_t)(strrchr(url->chars, ':') - url->chars));
    text_format(url, ":%d/", http_port(self->http));
    if (self->token.length && !self->def.token)
        text_format(url, "#token=%s", self->token.chars);
}

page_server *page_server_open(const page_server_def *def, text *why) {
    struct sockaddr_storage where = {0};
    if (!address_resolve(def->loop, def->address, &where, why))
        return NULL;
    page_server *self = memory_new(page_server);
    int error = 0;
    self->def = *def;
    if (def->token)
        text_add(&self->token, def->token);
    else if (!address_is_loopback(&where))
        error = secret_draw(&self->token);
    if (error)
        text_add(why, uv_strerror(error));
    else
        self->http = http_open(def->loop,
                               &(http_def){(struct sockaddr *)&where, headers, handle, self}, why);
    if (!self->http) {
        page_server_close(self);
        return NULL;
    }
    write_url(self, &where);
    return self;
}

const char *page_server_url(const page_server *self) {
    return self->url.chars;
}

void page_server_close(page_server *self) {
    if (!self)
        return;
    if (self->http)
        http_close(self->http);
    text_free(&self->token);
    text_free(&self->url);
    free(self);
}
