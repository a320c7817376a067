/* link.h: a node's one XMPP login, and over it an ordered, exactly-once channel of records to each
 * other node. Use from the thread of its loop, on which the callbacks run too: never from
 * within link_send, link_flush or link_close. The process must ignore SIGPIPE. */
#ifndef WITS_RUNTIME_LINK_H
#define WITS_RUNTIME_LINK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <uv.h>

#include "runtime/record.h"

typedef struct xmpp_link xmpp_link;
typedef struct stanza stanza; /* runtime/link/stanza.h */

typedef struct {
    const char *domain, *password;
    const char *const *hosts; /* tried in turn, as for a cluster */
    uint32_t host_count;
    uint16_t port;
    const char *authority;      /* a file of certificates to trust besides the system's, or NULL */
    const char *const *trusted; /* other domains whose accounts may write as outsiders */
    uint32_t trusted_count;
} link_server;

typedef struct {
    uv_loop_t *loop;
    link_server server;
    const char *node;         /* logs in as NODE@DOMAIN */
    const char *const *nodes; /* all of the platform's; no other account is ever a peer */
    uint32_t node_count;
    /* A tool, such as `wits status`, that borrows the account of `node` without disturbing it.
     * Every node, that one too, is its peer, and knows it by a name with a slash in it. */
    bool is_visitor;
    uint32_t patience_ms; /* how long a peer may be absent before it is down; 30,000 by default */
    void *context;
    /* A channel has opened. It stays open across lost connections and restarts of the server. */
    void (*peer_up)(void *context, const char *peer);
    /* The peer has left, restarted (peer_up follows) or been absent too long; or records have
     * waited that long for one that never came. What it has not acknowledged is dropped. Both ends
     * see it. */
    void (*peer_down)(void *context, const char *peer, const char *why);
    /* One record, byte for byte. */
    void (*receive)(void *context, const char *peer, const char *record, size_t length);
    /* link_backlog has fallen below LINK_CONGESTED_BYTES again. */
    void (*relieved)(void *context, const char *peer);
    /* One clear line for the user, not repeated while its cause lasts. After a fatal one (wrong
     * password, bad certificate, duplicate node, no server within some seconds of starting) the
     * link does no more. */
    void (*trouble)(void *context, const char *message, bool is_fatal);
    /* Optional. Before peer_down, each record that is dropped. It may have arrived all the same. */
    void (*take_back)(void *context, const char *peer, const char *record, size_t length);
    /* Optional. The node has logged in, for the first time or again, and is no duplicate. */
    void (*online)(void *context);
    /* Optional. A stanza, but no request, from an account that is not a node's. */
    void (*stranger)(void *context, const stanza *message);
} link_def;

enum { LINK_CONGESTED_BYTES = 4 << 20, LINK_FULL_BYTES = 64 << 20, LINK_RECORD_BYTES = 32 << 20 };

/* All that `def` points to must outlive the link. */
xmpp_link *link_open(const link_def *def);
/* Queues any bytes, also for a node that is not up yet. False if the record is too large, or if
 * its author has used up its small share of what may go beyond a full backlog. With a null author,
 * the backlog does not count. */
bool link_send(xmpp_link *self, const char *peer, const char *author, const char *record,
               size_t length);
/* Sends what is queued, as one stanza for each peer, split near 32 KB. Called after each round. */
void link_flush(xmpp_link *self);
/* Asked before anything leaves, acknowledgements included. What it holds back goes with the next.
 */
typedef bool link_guard(void *context);
void link_guard_with(xmpp_link *self, link_guard *may_write, void *context);
/* Asks the guard, for what leaves by another login. */
bool link_may_write(xmpp_link *self);
/* Rises whenever the link has something new to say to another node: a batch, an acknowledgement or
 * a token. link_note_change counts what is said to anyone else. */
uint64_t link_count_changes(const xmpp_link *self);
void link_note_change(xmpp_link *self);

/* The channels to other nodes. Restore them before the loop has run. A peer that has heard more
 * than the save holds closes the channel. */
void link_save(const xmpp_link *self, record_writer *out);
void link_restore(xmpp_link *self, record_reader *in, const record_set *saved);
/* While it waits, no peer counts as absent. */
void link_wait_for_peers(xmpp_link *self, bool is_waiting);
/* From now on it ignores other nodes, and link_close leaves their channels open. */
void link_suspend(xmpp_link *self);

/* Bytes that the peer has not acknowledged. */
size_t link_backlog(const xmpp_link *self, const char *peer);
/* Queues a well-formed stanza as it is, until link_flush. False while the node is not logged in. */
bool link_write(xmpp_link *self, const char *xml, size_t length);
/* Not from a callback of the loop. Runs the loop, briefly at most, until the backlogs are
 * acknowledged; says goodbye; frees it. */
void link_close(xmpp_link *self);

#endif
