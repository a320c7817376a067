/* session.h: the node's end of the connection. It answers each message, keeps what the adapter
 * sends, and notes breaches of the rules that hold throughout. It runs only inside its waits. */
#ifndef WITS_BRIDGE_CONFORM_SESSION_H
#define WITS_BRIDGE_CONFORM_SESSION_H

#include "bridge/conform/conform.h"
#include "bridge/conform/game.h"
#include "runtime/base/arena.h"
#include "runtime/base/map.h"
#include "runtime/base/vec.h"
#include "runtime/json_reader.h"

typedef enum { RULE_FRAMES, RULE_CLOCK, RULE_ONE_RESULT, RULE_COUNT } lasting_rule;

/* One item of a frame. */
typedef struct {
    const char *list;
    const term *item;
    uint64_t frame;
} sighting;

typedef struct {
    const conform_def *def;
    uv_loop_t loop;
    uv_timer_t timer;
    port *port;
    port_peer *peer;
    test_game game;
    arena store;
    term_builder reader;

    const term *hello; /* of this connection */
    bool is_welcomed, has_hung_up;
    uint64_t heard_at; /* in the loop's ms */
    uint64_t frames;
    double time;
    bool has_time_advanced;

    text next_answer; /* its members, without the braces */
    size_t tear_at;   /* over TCP, pause after this many bytes of that answer */
    bool is_holding;  /* answers are withheld */
    uint32_t owed;    /* frames without an answer */
    map given;        /* the actions of this connection */

    VEC(sighting) seen;
    text garbled; /* why the first message that could not be read could not */
    text breaches[RULE_COUNT];
} session;

/* Listens, and starts the game. Always call session_close. */
bool session_open(session *self, const conform_def *def, text *why);
/* Tells the game to quit, and ends it if it does not. */
void session_close(session *self);
/* Goes away for a moment, as a node that restarts does. */
bool session_restart(session *self, text *why);
/* Answers the hello. */
void session_welcome(session *self);
/* Gives the members of the next answer, as JSON with ' for ". */
void session_answer(session *self, const char *members);
/* Forgets `seen` and `garbled`. */
void session_forget(session *self);
/* Reads JSON with ' for ". The term lasts as long as the session. */
const term *session_read(session *self, const char *json);

/* Serves the adapter for a few milliseconds at most. */
void session_turn(session *self);
void session_pass(session *self, uint64_t milliseconds);
/* NULL while more frames can be expected; otherwise why not. */
const char *session_trouble(const session *self);

#endif
