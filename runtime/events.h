/* events.h: the one stream of what agents do, which feeds the console, trace and statistics. */
#ifndef WITS_RUNTIME_EVENTS_H
#define WITS_RUNTIME_EVENTS_H

#include <stdint.h>

#include "runtime/game_time.h"
#include "runtime/mistakes.h"

/* X(enumerator, name in the trace and the statistics) */
#define EVENT_TABLE(X)                                                                         \
    X(EVENT_PRINT, "print")     /* what: one line, without its end */                          \
    X(EVENT_NOTICE, "notice")   /* what: no error, but worth a line on stderr */               \
    X(EVENT_ERROR, "error")     /* what: a run-time error */                                   \
    X(EVENT_SCORE, "score")     /* what: its name; amount */                                   \
    X(EVENT_BORN, "born")       /* what: the kind */                                           \
    X(EVENT_ENDED, "ended")     /* why */                                                      \
    X(EVENT_MESSAGE, "message") /* what: performative, receiver and content */                 \
    X(EVENT_BELIEF_ADDED, "belief-added")                                                      \
    X(EVENT_BELIEF_REMOVED, "belief-removed")                                                  \
    X(EVENT_RULE_FIRED, "rule-fired")                                                          \
    X(EVENT_GOAL_ADOPTED, "goal-adopted")                                                      \
    X(EVENT_GOAL_SUCCEEDED, "goal-succeeded")                                                  \
    X(EVENT_GOAL_FAILED, "goal-failed")                                                        \
    X(EVENT_GOAL_DROPPED, "goal-dropped")                                                      \
    X(EVENT_GOAL_INTERRUPTED, "goal-interrupted")                                              \
    X(EVENT_PLAN_CHOSEN, "plan-chosen") /* what: the plan; why: its goal; amount: its score */ \
    X(EVENT_PLAN_FAILED, "plan-failed")                                                        \
    X(EVENT_PLANNED, "planned")     /* what: the actions; why: their goal; amount: the cost */ \
    X(EVENT_SURPRISED, "surprised") /* what: what should have held; why: when */               \
    X(EVENT_ACTION_STARTED, "action-started")                                                  \
    X(EVENT_ACTION_DONE, "action-done")                                                        \
    X(EVENT_ACTION_FAILED, "action-failed")                                                    \
    X(EVENT_ACTION_CANCELLED, "action-cancelled")

typedef enum {
#define EVENT_ENUMERATOR(kind, name) kind,
    EVENT_TABLE(EVENT_ENUMERATOR)
#undef EVENT_ENUMERATOR
        EVENT_KIND_COUNT
} event_kind;

typedef uint32_t event_mask;
#define EVENT_BIT(kind) ((event_mask)1 << (kind))
#define EVENT_ALL (EVENT_BIT(EVENT_KIND_COUNT) - 1)

const char *event_kind_name(event_kind kind);

/* A listener's strings are never NULL, but for place.file, and last only for its call. */
typedef struct {
    event_kind kind;
    game_time time;  /* filled in by the node */
    const char *who; /* filled in by the node */
    const char *what, *why;
    double amount;
    source_place place;        /* its file must outlive the round */
    const struct term *detail; /* of a plan that is chosen: its rivals. May be NULL */
} event;

typedef void event_listener(void *context, const event *happened);

#endif
