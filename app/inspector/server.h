/* server.h: serves the inspector's page, and takes its questions from those who may ask.
 *
 *   POST /ask   {"questions": [{"ask": "mind", "npc": "scout-1"}, ...]}
 *               {"nodes": [{"node": "minds", "answers": [{...}, ...]}, {"node": "stage"}, ...]}
 *
 * A node without answers has given none in time. */
#ifndef WITS_APP_INSPECTOR_SERVER_H
#define WITS_APP_INSPECTOR_SERVER_H

#include <uv.h>

#include "runtime/term.h"

typedef struct page_server page_server;
/* The answers to one request, as they come in. */
typedef struct page_reply page_reply;

/* `questions` is a list, which lasts for the call. The reply must be sent, now or before closing.
 */
typedef void question_taker(void *context, const term *questions, page_reply *reply);

typedef struct {
    uv_loop_t *loop;
    const char *address; /* as for address_resolve */
    const char *token;   /* NULL: none on loopback, and a random one elsewhere */
    question_taker *take;
    void *context;
} page_server_def;

/* NULL, with the cause added to `why`, if it cannot listen there. */
page_server *page_server_open(const page_server_def *def, text *why);
/* What to open in a browser. It holds a token that was drawn, but not one that was given. */
const char *page_server_url(const page_server *self);
/* The loop must run once more. NULL is ignored. */
void page_server_close(page_server *self);

/* `answers` is a list of frames, one for each question, or NULL. */
void page_reply_add(page_reply *self, const char *node_name, const term *answers);
/* Frees it. */
void page_reply_send(page_reply *self);

#endif
