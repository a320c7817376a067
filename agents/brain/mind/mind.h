/* mind.h: the state of one NPC's brain, shared by the files of this folder. All of it belongs to
 * the thread that runs the mind's pool, and most functions need the mind to be in place. */
#ifndef WITS_AGENTS_BRAIN_MIND_MIND_H
#define WITS_AGENTS_BRAIN_MIND_MIND_H

#include "agents/brain/language/program.h"
#include "agents/brain/planning/sweeper.h"
#include "runtime/base/lists.h"
#include "runtime/base/spares.h"
#include "runtime/node.h"
#include "runtime/services.h"

/* Up to this size, the limits on the number of messages are enough. */
enum { SMALL_CONTENT_BYTES = 512 };

typedef struct mind mind;
typedef struct goal goal;
typedef struct frame frame;
typedef struct strand strand;

/* One NPC's facts of one relation. While the mind is in place, CLIPS has the ends of the list. */
typedef struct {
    fact *first, *last;
    uint32_t count;
    bool is_reported; /* the body has sent a percept of it */
    bool is_unshown;  /* it has changed since the engine was last shown it */
    bool is_lore;     /* the facts are the workshop's */
    struct fact_index *indexes;
} shelf;

typedef struct timer {
    heap_entry entry;
    void (*ring)(mind *self, struct timer *due);
} timer;

/* Something to look at again when a relation that it reads has changed. */
typedef struct watch {
    const struct watch_type *type;
    list_link link;    /* among the mind's watches; or, with cues, among those stirred */
    change_mask reads; /* 0 while it is not watching */
    uint64_t order;    /* in which it joined the list, or was filed */
    struct cue *cues;
    uint32_t cue_count;
    bool is_stirred;
} watch;

/* A tremor that has gone off, with the value, held, that its fact had. */
typedef struct {
    const tremor *source;
    datum value;
} shock;

/* The minds that share one program, and the room that whichever is in place works in. */
typedef struct {
    program *program;        /* NULL until a mind needs it */
    mind *resident;          /* whose facts are in the engine */
    change_mask left_behind; /* what the last resident had stocked */
    VEC(fact *) news;        /* held; asserted since the triggers last looked */
    VEC(fact *) events;      /* held; to retract once all have seen them */
    VEC(shock) shocks;
    VEC(struct lore) lore; /* by relation */
    VEC(datum) outputs;    /* of the last `holds` */
    VEC(strand *) walk;
    spares blocks;             /* for goals and conversations */
    spares frames;             /* which are returned clean */
    int32_t lowest_layer;      /* of the program's goals */
    int64_t bytes_when_loaded; /* of its engine */
    int64_t gauge_at;          /* its bytes, at which to look at the process's */
    int64_t resident_bytes;    /* those, at the last look */
    datum body_symbol;
    agent_id services[SERVICE_COUNT];
    map address_book; /* the agents lately written to, by the symbols of their names */
    arena addresses;
    const goal_type *last_requested;
    vocabulary_memo last_heard; /* among the relations */
    VEC(term *) settings;       /* as keeping/settings.h notes them */
    term_builder terms;         /* only while no expression is evaluated; otherwise borrow it */
    text words;
    sweeper sweeper; /* of large searches */
} workshop;

/* Lends the builder's storage, empty, to one who evaluates expressions while using it. */
static inline term_builder workshop_lend_builder(workshop *shop) {
    term_builder lent;
    lent.bytes = shop->terms.bytes;
    lent.capacity = shop->terms.capacity;
    shop->terms.bytes = NULL;
    shop->terms.capacity = 0;
    term_begin(&lent);
    return lent;
}

static inline void workshop_return_builder(workshop *shop, const term_builder *lent) {
    if (shop->terms.bytes)
        term_builder_free(&shop->terms);
    shop->terms.bytes = lent->bytes;
    shop->terms.capacity = lent->capacity;
}

struct mind {
    agent agent;
    workshop *shop;
    program *program;
    engine *engine;
    const quotas *quotas;
    const double *dna;
    game_time now, birth;
    bool is_born;
    bool is_dying;       /* its plans are being wound up */
    bool must_yield;     /* it has filled a mailbox, or stopped the run */
    bool is_throttled;   /* a link cannot keep up with it */
    bool has_losses;     /* a node has been lost since its last turn */
    bool has_subscribed; /* so its own news may come back to it */
    bool has_body;
    bool files_parties;
    bool has_reviewed;               /* its tracked triggers, and none is due to be swept */
    bool is_watched;                 /* by its engine */
    bool is_silenced;                /* it is being cleared or restored, so nothing is sent */
    bool has_unshown;                /* shelves */
    bool is_resting;                 /* it is far, and its last turn put its thinking off */
    uint8_t remoteness;              /* how far its level of detail is below the full one */
    halt_cause farewell;             /* HALT_END or HALT_RUNAWAY once it must end */
    uint32_t firings, messages_sent; /* in this turn */
    int64_t audit_at, room;          /* in bytes: see holdings.h */

    /* Beliefs. */
    datum owner;
    datum source; /* of the facts now being added, unless they are its own */
    fact *first_fact, *last_fact;
    long long next_fact_index;
    uint32_t fact_count, watch_count;
    uint32_t lore_count; /* of shelves */
    VEC(shelf) shelves;
    change_mask stocked; /* covers every shelf that has facts */
    DATA_OBJECT *globals;
    uint64_t change_count, changes_on_entering;
    change_mask changed, watched;
    list watches; /* those that are not filed under cues */
    struct cue_index *cues;
    heap timers;
    game_time first_due; /* kept here, since the timer itself is seldom in the cache */
    uint64_t sequence;   /* orders timers, goals and conversations */

    /* Desires. */
    list goals; /* all that are held, subgoals with options too */
    uint32_t goal_count;
    uint32_t strand_count; /* frames and branches */
    list few_goals;        /* those that are filed, until they need goals_by_arguments */
    map goals_by_arguments;
    list newcomers, verdicts;
    struct match_memory *tracked;
    heap foreground, background; /* goals that wait to be chosen */
    list restless;               /* those of them whose place can change with time */
    struct tournament *urgency;  /* or, of very many with deadlines, these */
    struct experience *learned;  /* by plan */

    /* Intentions. */
    list focused;
    uint32_t focused_count;
    heap runnable;
    int64_t pass;      /* over the runnable intentions */
    uint64_t last_run; /* the order of the last to run in this pass */
    goal *running;
    strand *strand; /* whose step or plan conditions are being evaluated */

    /* Conversations. */
    agent_id body;
    list errands, subscribers;
    map errands_by_number;   /* empty while they are few */
    list unacknowledged;     /* the duties of this turn */
    list subscribers_behind; /* those for whom there is news */

    /* From here on is what most turns do not touch, and so is not fetched ahead of them. */
    const char *kind_name;
    uint32_t index;
    uint32_t seat; /* different for each mind of a workshop */
    random_stream luck;
    datum name;
    fact *anchor;
    unsigned long long next_symbol;
    uint64_t watches_set;
    map goals_by_key;
    source_place failed_at;
    int64_t weight; /* in bytes, when it was last weighed */
    game_time weighed_at;
    uint32_t items_weighed;                       /* facts and goals */
    int64_t weight_when_short, growth_when_short; /* see holdings_gauge */
    list duties;
    map duties_by_conversation, duties_by_initiator;
    uint32_t duty_count;
    map parties;
    unsigned services_used; /* a bit for each */
    map subscribers_by_conversation, subscribers_by_value;
    const acl_message *news; /* of a subscription, while it is being believed */
    map relayed;             /* hashes of the news met lately */
    game_time relayed_at;
    uint64_t news_told;
    struct vouchers *vouchers;
    datum asker, best_bid;    /* while a bid or a proposal is weighed */
    game_time thought_at;     /* when it last ran a plan of its own accord, while far */
    uint64_t last_report;     /* its hash */
    term *first_beliefs;      /* a list, from its spawn until its birth; may be NULL */
    text unfinished_lines[2]; /* by output_channel */
};

enum { MIND_BUSY_BYTES = offsetof(mind, kind_name) };

/* Whether a step has left anything for the rules or the goals to react to. */
static inline bool mind_is_unsettled(const mind *self) {
    return (self->changed & self->watched) || self->shop->news.count || self->shop->events.count ||
           self->newcomers.first || self->subscribers_behind.first ||
           *self->engine->activation_count;
}

static inline bool mind_must_end(const mind *self) {
    return __builtin_expect(self->farewell != HALT_NONE, false) &&
           (self->farewell == HALT_RUNAWAY || !self->is_dying);
}

#endif
