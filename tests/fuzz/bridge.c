/* An engine's messages, one a line. A blank line is a new connection. */
#include "app/engines.h"
#include "tests/fuzz/bundle.h"
#include "tests/fuzz/targets.h"

enum { ROUNDS_PER_MESSAGE = 20 };

static const char game[] =
    "-- scenario.yaml --\n"
    "npcs:\n"
    "  smith: {kb: [a.clp]}\n"
    "  wolf: {kb: [a.clp], count: 2}\n"
    "-- a.clp --\n"
    "(use b2b)\n"
    "(deftrait bravery (default 0.5) (range 0 1))\n"
    "(defbelief price (slot item) (slot coins (type INTEGER)) (key item) (public))\n"
    "(defbelief sees (slot id) (slot x (type FLOAT)) (slot name (type STRING)) (multislot tags))\n"
    "(defevent noise (slot x) (slot y))\n"
    "(defaction bite (?whom ?how) (timeout 2))\n"
    "(deffacts stock (price (item axe) (coins 12)))\n"
    "(defgoal sell (?item) (public))\n"
    "(defplan sell (for (sell ?item)) (price (item ?item) (coins ?n)) =>\n"
    "  (do (bite ?item ?n)) (return ?n))\n"
    "(defgoal hunt (?id) (when (sees (id ?id))))\n"
    "(defplan hunt (for (hunt ?id)) (sees (id ?id) (tags $?tags)) =>\n"
    "  (do (steer 1 0)) (bind ?how (do (bite ?id ?tags))) (printout t ?how crlf))\n"
    "(defgoal flee (?x ?y) (when (noise (x ?x) (y ?y))))\n"
    "(defplan flee (for (flee ?x ?y)) (position (x ?here)) => (do (move-to ?x ?y)) (despawn))\n";

static void take_answer(void *context, const char *chars, size_t length) {
    bool *is_owed = context;
    promise(*is_owed, "an answer came unasked: %.*s", (int)length, chars);
    promise(length > 2 && *chars == '{' && memchr(chars, '\n', length) == chars + length - 1 &&
                slice_is_utf8((slice){chars, length}),
            "an answer is not one line of UTF-8: %.*s", (int)length, chars);
    *is_owed = false;
}

/* Plays the messages of one connection. */
static void converse(bundle *files, bridge *hub, slice *rest) {
    bool is_owed = false;
    guest *engine = guest_open(hub, &(guest_def){.context = &is_owed, .answer = take_answer});
    for (slice message; (message = take_line(rest)).length;) {
        is_owed = true;
        if (!guest_take(engine, message.chars, message.length))
            break;
        bool has_caught_up = bundle_run(files, ROUNDS_PER_MESSAGE);
        guest_answer(engine);
        /* A welcome waits for the last connection's frames, however far ahead they lie. */
        if (is_owed && !has_caught_up)
            break;
        promise(!is_owed, "a message got no answer");
    }
    guest_close(engine);
    bundle_run(files, ROUNDS_PER_MESSAGE);
}

void fuzz_bridge(slice input) {
    bundle files;
    bundle_open(&files, slice_of(game), (simulation_role){.has_engine = true});
    promise(files.loaded, "%s", files.loaded ? "" : files.found.all.items[0].message);
    bridge *hub = engines_bridge(files.loaded, &files.plan, false, false);
    simulation_populate(files.loaded);
    while (input.length)
        converse(&files, hub, &input);
    simulation_show_engines(files.loaded, NULL);
    bridge_destroy(hub);
    bundle_close(&files);
}
