/* state.h: what the files of the link share. docs/xmpp.md describes the stanzas. */
#ifndef WITS_RUNTIME_LINK_STATE_H
#define WITS_RUNTIME_LINK_STATE_H

#include "runtime/base/map.h"
#include "runtime/link.h"
#include "runtime/link/channel.h"
#include "runtime/link/login.h"
#include "runtime/random.h"

#define LINK_NAMESPACE "urn:wits:link:1"

enum { OVERDRAFT_SHARES = 256, OVERDRAFT_SHARE_BYTES = 1 << 20 };

/* Times are of login_clock, and 0 is never. */
typedef struct {
    const char *name; /* NODE, or NODE/VISIT */
    list_link link, in_due;
    bool is_visitor, is_due, is_congested;
    bool is_resumed; /* its channel is from a save, and it has not been heard from since */
    text account;    /* NODE@DOMAIN */
    text address;    /* with the resource that it last spoke from */
    text recipient;  /* that, as an attribute */
    /* Each end names its side of a channel with a random token. `theirs` is 0 while it is down. */
    uint64_t ours, theirs, retired;
    channel channel;
    bool is_overdrawn;
    uint32_t overdrafts[OVERDRAFT_SHARES]; /* bytes beyond a full backlog, by an author's hash */
    uint64_t confirmed;                    /* the last batch that we have told it of receiving */
    bool is_reachable;       /* heard from since either end last lost its connection */
    uint64_t heard, moved;   /* its last stanza; the last progress of the batches in flight */
    uint64_t rivalled_since; /* another process has been speaking in its name */
    uint64_t absent_since, next_call, call_gap;
} link_peer;

/* A node holds its name once it has found no other process that does. */
typedef struct {
    uint64_t started; /* microseconds since 1970 */
    uint64_t deadline;
    uint32_t syncs_left;
    bool has_rival, is_held, is_lost;
} link_claim;

/* Every node has a channel to every other, so what each pair spends on upkeep costs the server the
 * square of their number. These grow with it. */
typedef struct {
    uint32_t confirm_ms; /* how long an acknowledgement waits for a batch to ride on */
    uint32_t stalled_ms; /* how long batches may go unacknowledged before a call */
    uint32_t quiet_ms;   /* how long a peer may be silent before a call */
    uint32_t slack_ms;   /* how much longer the server may take, when all write at once */
} link_timing;

struct xmpp_link {
    link_def def;
    login *login;
    text account, resource;
    uint64_t incarnation;
    random_stream tokens;
    link_timing timing;
    link_claim claim;
    list peers, due; /* due: those with something to send or to confirm */
    map by_name;
    uv_timer_t confirming;
    bool is_online, is_closing, is_suspended, is_waiting;
    uint64_t changes;
    bool is_announcing; /* it has gone online, and the server has yet to confirm that */
    bool has_calls_out; /* that the server has not got to yet */
    text out, sender;
    link_guard *may_write;
    void *guardian;
};

/* link.c */
void link_go_online(xmpp_link *self);
/* Writes `out`. */
void link_write_out(xmpp_link *self);

/* claim.c */
void claim_begin(xmpp_link *self);
void claim_on_synced(xmpp_link *self);
void claim_on_tick(xmpp_link *self);
/* Of a stanza from another resource of the node's own account. */
void claim_on_stanza(xmpp_link *self, const stanza *element);

/* peers.c */
link_peer *peer_add(xmpp_link *self, const char *name, const char *node);
void peer_free(xmpp_link *self, link_peer *peer);
/* Each writes to `out`. */
void peer_call(xmpp_link *self, link_peer *peer);
void peer_say_goodbye(xmpp_link *self, link_peer *peer);
void peer_on_stanza(xmpp_link *self, link_peer *peer, const stanza *element, const stanza *ours);
void peer_on_tick(xmpp_link *self, link_peer *peer);
void peer_lose_touch(xmpp_link *self, link_peer *peer);

/* traffic.c */
void traffic_note_due(xmpp_link *self, link_peer *peer);
/* Appends the start of the link's element, with the tokens and the acknowledgement. */
void traffic_begin_element(xmpp_link *self, link_peer *peer, const char *name);
void traffic_on_element(xmpp_link *self, link_peer *peer, const stanza *ours);
/* Empties the channel, and hands back what was in it. */
void traffic_drop(xmpp_link *self, link_peer *peer);
void traffic_check_relief(xmpp_link *self, link_peer *peer);
void traffic_send_due(xmpp_link *self);

#endif
