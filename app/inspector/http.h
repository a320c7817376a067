/* http.h: an HTTP server on a libuv loop. The one user of libmicrohttpd. */
#ifndef WITS_APP_INSPECTOR_HTTP_H
#define WITS_APP_INSPECTOR_HTTP_H

#include <stdbool.h>
#include <uv.h>

#include "runtime/base/text.h"

enum { HTTP_LONGEST_BODY = 1 << 20 };

typedef struct http_server http_server;
typedef struct http_request http_request;

typedef struct {
    const struct sockaddr *address;
    /* Names and values in turn, and then NULL, for every reply. They must outlive the server. */
    const char *const *headers;
    /* Gets each request once it is whole. It must be replied to, now or before http_close. */
    void (*handle)(void *context, http_request *request);
    void *context;
} http_def;

/* NULL, with the reason in `why`, if it cannot listen there. */
http_server *http_open(uv_loop_t *loop, const http_def *def, text *why);
int http_port(const http_server *self);
/* It is freed when the loop next runs. */
void http_close(http_server *self);

/* These last until the reply. */
const char *http_method(const http_request *self);
const char *http_path(const http_request *self);
/* NULL if there is no such header. */
const char *http_header(const http_request *self, const char *name);
/* NULL if it was longer than HTTP_LONGEST_BODY. */
const text *http_body(const http_request *self);
/* Copies the body. */
void http_reply(http_request *self, unsigned status, const char *type, const char *body,
                size_t length);

#endif
