/* items.h: the items of frames and answers one at a time, for a host that needs no JSON. Values
 * are terms of the form that json_read gives. Call from the node's thread, while no round runs. */
#ifndef WITS_BRIDGE_PROTOCOL_ITEMS_H
#define WITS_BRIDGE_PROTOCOL_ITEMS_H

#include "bridge/protocol/bridge.h"

bool bridge_is_hello(bridge *self, const char *chars, size_t length);
/* In place of `hello`: takes every free body, each of which is then listed under NOTICE_SPAWN. */
void guest_join(guest *self, const char *const *skills, uint32_t skill_count, bool steers);

/* Each of these adds an item to the next frame, or is false, and guest_refusal says why. Items
 * are applied in the order given. */
bool guest_spawn(guest *self, const char *npc, const char *kind_name, const term *dna,
                 const term *beliefs);
bool guest_despawn(guest *self, const char *npc);
bool guest_tune(guest *self, const char *npc, const term *dna);
bool guest_set_detail(guest *self, const char *npc, int64_t level);
bool guest_observe(guest *self, const engine_observer *given, bool has_gone);
bool guest_approve(guest *self, action_id id, bool is_approved);
bool guest_watch(guest *self, const char *npc, bool is_on);

typedef enum { PERCEPT_ADD, PERCEPT_REMOVE, PERCEPT_SET } percept_verb;

typedef struct {
    const char *npc; /* "*": all that know the belief */
    percept_verb verb;
    const char *belief;
    const term *content; /* the slots, or for PERCEPT_SET an array of those; may be NULL */
    const double *near;  /* x, y, z and radius; may be NULL */
} percept_item;

bool guest_perceive(guest *self, const percept_item *item);

/* `pose` is in the order of these: x, y, z and heading. */
extern const char *const pose_keys[4];
bool guest_pose(guest *self, const char *npc, const double pose[4]);
/* With a `carrier`, `pose` is not read. With no `kind`, the object has gone. */
bool guest_place_object(guest *self, const char *id, const char *kind, const char *carrier,
                        const double pose[4]);

bool guest_succeed(guest *self, action_id id, const term *value /* may be NULL */);
bool guest_fail(guest *self, action_id id, const char *reason);
bool guest_estimate(guest *self, action_id id, double seconds);

bool guest_request(guest *self, int64_t id, const char *npc, const char *goal,
                   const term *arguments);
bool guest_query(guest *self, int64_t id, const char *npc, const char *belief, const term *slots);
bool guest_cancel_request(guest *self, int64_t id);

/* Adds every item of a message in JSON, and its time. Bad items become notices. */
bool guest_add_frame(guest *self, const char *chars, size_t length);

/* Sets the time of the next frame. */
bool guest_set_time(guest *self, double seconds);
/* Queues the frame. The node applies it when its time has come. */
void guest_end_frame(guest *self);
void guest_drop_frame(guest *self);
/* Whether that frame would do anything. */
bool guest_has_news(const guest *self);
bool guest_owes_answer(const guest *self);
/* Valid until the next call. */
const char *guest_refusal(const guest *self);

/* X(enumerator, the answer's list), in the order in which an engine applies them. */
#define NOTICE_TABLE(X)             \
    X(NOTICE_LOADED, "loaded")      \
    X(NOTICE_SPAWN, "spawn")        \
    X(NOTICE_DETAIL, "detail")      \
    X(NOTICE_CANCEL, "cancel")      \
    X(NOTICE_ROLLBACK, "rollback")  \
    X(NOTICE_PLACED, "placed")      \
    X(NOTICE_SHOWN, "shown")        \
    X(NOTICE_APPROVAL, "approvals") \
    X(NOTICE_ACTION, "actions")     \
    X(NOTICE_STEER, "steer")        \
    X(NOTICE_REPLY, "replies")      \
    X(NOTICE_WATCH, "watch")        \
    X(NOTICE_STOPPED, "stopped")    \
    X(NOTICE_DESPAWN, "despawn")    \
    X(NOTICE_SAVED, "saved")        \
    X(NOTICE_ERROR, "errors")

typedef enum {
#define NOTICE_ENUMERATOR(kind, list) kind,
    NOTICE_TABLE(NOTICE_ENUMERATOR)
#undef NOTICE_ENUMERATOR
        NOTICE_KIND_COUNT
} notice_kind;

typedef struct {
    notice_kind kind;
    const char *npc, *npc_kind; /* NULL in an error, and in the reply to an invalid item */
    int64_t id;                 /* of an action, a request for approval or a reply */
    /* An action's frame, an error's string, and a save's name. For the other kinds but spawn,
     * cancel, rollback and despawn, a frame of the item's other keys, such as (:ok TRUE :value 12).
     */
    const term *content;
    const term *more; /* the further keys of an action or a request for approval; may be NULL */
} notice;

/* Takes the next item that an answer would hold. It lasts until the next call, or round. */
bool guest_next_notice(guest *self, notice *taken);

#endif
