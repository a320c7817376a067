/* bridge.h: outside engines, as docs/bridge.md describes them. It knows no socket: a guest takes
 * messages and gives answers. Call from the node's thread, between rounds. */
#ifndef WITS_BRIDGE_PROTOCOL_BRIDGE_H
#define WITS_BRIDGE_PROTOCOL_BRIDGE_H

#include "agents/body/engine.h"
#include "runtime/record.h"

enum { BRIDGE_VERSION = 1, BRIDGE_LARGEST_MESSAGE = 16 << 20 };

typedef struct bridge bridge;
/* One engine's connection. */
typedef struct guest guest;

typedef struct {
    const char *name;
    const vocabulary *words;
} bridge_kind;

typedef enum { KEEPING_SAVE, KEEPING_LOAD, KEEPING_RESET } keeping_verb;
typedef enum { KEEPING_FAILED, KEEPING_DONE, KEEPING_UNDER_WAY } keeping_outcome;

typedef struct {
    node *home;
    bodies *bodies;
    const bridge_kind *kinds;
    uint32_t kind_count;
    /* The host runs the node within a budget, so frames are applied in slices, never at once. */
    bool is_embedded;
    void *context;
    /* Each is false, with the cause added to `why`, to refuse. `order` is as for
     * brains_order_birth, and its body may appear at any later time. */
    bool (*check_name)(void *context, const char *npc, text *why);
    bool (*order_birth)(void *context, const term *order, text *why);
    /* The last engine has gone, and the minds have reacted to its frames. May be NULL. */
    void (*deserted)(void *context);
    /* Saves or loads the game of that name, or resets it. If it fails, it says `why`. */
    keeping_outcome (*keep)(void *context, keeping_verb verb, const char *name, text *why);
} bridge_def;

/* Takes over the node's clock, and holds the node until the first frame. Copies `kinds`. */
bridge *bridge_create(const bridge_def *def);
/* Gives every answer that is owed, with whatever is ready. For when the run is over. */
void bridge_answer_all(bridge *self);
/* For what `keep` has left under way; no frame is applied until then. NULL: it is done. */
void bridge_conclude_keeping(bridge *self, const char *fault);
/* Around a load or a reset: the first while the old bodies still exist, and the second once the
 * new ones do. The engines then hear that `name` has been loaded. */
void bridge_let_go(bridge *self);
void bridge_take_up(bridge *self, bodies *fresh, const char *name);
/* Answers for the scene's things and npcs, as runtime/question.h says, with the engines' poses. */
void bridge_describe_scene(const bridge *self, const term *question, record_writer *out);
/* Frees every guest too. Before node_destroy; the node cannot run again. */
void bridge_destroy(bridge *self);

typedef struct {
    const char *token; /* that `hello` must give; may be NULL. Borrowed */
    void *context;
    /* One line of JSON with its newline, lasting for the call. It must not call the guest. */
    void (*answer)(void *context, const char *chars, size_t length);
} guest_def;

guest *guest_open(bridge *hub, const guest_def *def);
/* Takes one message; NULL `chars` stand for one that was too large to keep. Its answer comes during
 * this call or later, and the next message must wait for it. False if the connection must close. */
bool guest_take(guest *self, const char *chars, size_t length);
/* Answers now, with whatever is ready, if an answer is owed. */
void guest_answer(guest *self);
/* It gives no more answers, and is freed once its frames have been applied. */
void guest_close(guest *self);

#endif
