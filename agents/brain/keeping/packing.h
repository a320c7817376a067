/* packing.h: what the files that turn one mind into a record, and back, share. The mind is in
 * place throughout.
 *
 * Within the record, goals, strands and the like refer to one another by their position in their
 * list, from 1. Unpacking never stops half way: after a fault it goes on with harmless values, so
 * that the mind can be cleared. */
#ifndef WITS_AGENTS_BRAIN_KEEPING_PACKING_H
#define WITS_AGENTS_BRAIN_KEEPING_PACKING_H

#include <uv.h>

#include "agents/brain/keeping/edition.h"
#include "agents/brain/mind/strands.h"
#include "agents/brain/mind/timers.h"

typedef VEC(void *) things;

typedef struct {
    things all;
    map positions;
} numbering;

typedef struct {
    mind *mind;
    record_writer *out;
    const catalogue *names;
    numbering gone, instances, matches, goals, strands, errands;
    arena store;
} packer;

typedef struct {
    watch *watcher;
    change_mask reads;
    uint64_t order;
    bool is_filed;
} saved_watch;

typedef struct {
    mind *mind;
    record_reader *in;
    catalogue *names;
    const revision *changes;
    uv_mutex_t *gate; /* to hold while the node is used; NULL if there is no other thread */
    map facts_by_index;
    /* NULL where the rules no longer have a place for one. The facts and matches are held. */
    things facts, gone, instances, matches, goals, strands, errands;
    things unsupported; /* facts whose every support was in a rule that has changed */
    things newcomers;   /* goals */
    things uncaused;    /* goals whose match was with a trigger that has changed */
    things outdated;    /* frames whose plans have changed */
    map outdated_set;
    VEC(saved_watch) watches;
} unpacker;

static inline void gate_lock(uv_mutex_t *gate) {
    if (gate)
        uv_mutex_lock(gate);
}

static inline void gate_unlock(uv_mutex_t *gate) {
    if (gate)
        uv_mutex_unlock(gate);
}

/* minds.c */

/* Adds the whole mind to the record at hand. */
void mind_pack(mind *self, const catalogue *names, record_writer *out);
/* For a mind that has a seat in an open workshop, and has had no turn there. If the rules have
 * changed, it then reacts to that. */
void mind_unpack(unpacker *state, const term *saved);
/* Gives a notice, as in: a goal 'x' is dropped. */
void note_undeclared(unpacker *self, const char *sort, const char *name, const char *fate);

/* The plan with that :goal and :plan, unless it has changed. */
const listed_plan *unpack_kept_plan(unpacker *self, const term *from);

/* values.c */

typedef enum {
    FIELD_FLAG,
    FIELD_COUNT,
    FIELD_SMALL,
    FIELD_BITS,
    FIELD_TIME,
    FIELD_REAL,
    FIELD_VALUE,
} field_type;

/* A member that is saved as it stands. A table of them ends with an empty row. */
typedef struct {
    const char *key;
    field_type type;
    size_t offset;
} plain_field;

/* clang-format off */
#define FIELD(owner, member, key)                                              \
    {key,                                                                      \
     _Generic(((owner *)0)->member, bool: FIELD_FLAG, uint32_t: FIELD_COUNT,   \
              int32_t: FIELD_SMALL, uint64_t: FIELD_BITS, int64_t: FIELD_TIME, \
              double: FIELD_REAL, datum: FIELD_VALUE),                         \
     offsetof(owner, member)}
/* clang-format on */

void pack_fields(packer *self, const plain_field *table, const void *owner);
void unpack_fields(unpacker *self, const term *from, const plain_field *table, void *owner);

/* Gives the thing the next position, unless it has one. */
uint32_t number_of(packer *self, numbering *among, const void *thing);
void pack_reference(packer *self, const char *key, numbering *among, const void *thing);
void *unpack_reference(unpacker *self, const term *from, const char *key, const things *among);

/* Unpacking gives a value that is not held. */
void pack_value(packer *self, const char *key, datum value);
datum unpack_value(unpacker *self, const term *from, const char *key);
/* Unpacking stores as many as there is room for, held. */
void pack_values(packer *self, const char *key, const datum *values, uint32_t count);
void unpack_values(unpacker *self, const term *from, const char *key, datum *values,
                   uint32_t count);

void pack_timer(packer *self, const char *key, const timer *alarm);
/* False if none was set. */
bool unpack_timer(unpacker *self, const term *from, const char *key, timer *alarm,
                  timer_handler *ring);
void pack_mask(packer *self, const char *key, change_mask mask);
change_mask unpack_mask(unpacker *self, const term *from, const char *key);
void pack_watch(packer *self, const watch *watcher);
/* If it was watching, it begins to again at resume_watches, also for `more`. */
void unpack_watch(unpacker *self, const term *from, watch *watcher, change_mask more);
void resume_watches(unpacker *self);

/* beliefs.c */

/* The slots that have values, as a frame. */
void pack_slots(packer *self, const char *key, const relation *type, const datum *slots);
/* Fills in, not held, those that the relation still has and that can hold their values. */
void unpack_slots(unpacker *self, const term *frame_term, const relation *type, datum *slots);
void pack_beliefs(packer *self);
/* Last, since packing anything else may add to them. */
void pack_gone_facts(packer *self);
/* Facts, globals and instances can hold one another's addresses, so all exist before any is filled.
 */
void draft_beliefs(unpacker *self, const term *saved);
void unpack_beliefs(unpacker *self, const term *saved);

/* matches.c: Rete's partial matches, which hold logical support and the agenda. */
void pack_network(packer *self);
void unpack_network(unpacker *self, const term *saved);

/* stock.c: globals, and what only an engine of one NPC's own has. */
void pack_stock(packer *self);
void prepare_engine(unpacker *self, const term *saved);
void unpack_stock(unpacker *self, const term *saved);
void unpack_focus(unpacker *self, const term *saved);
/* Makes that module, or with no name MAIN, the current one. False if there is none. */
bool enter_module(unpacker *self, const term *from, const char *key);

/* goals.c */
extern const char *const outcome_names[OUTCOME_CANCELLED + 1];
/* The type with that :name and that many :arguments, or NULL. */
const goal_type *unpack_goal_type(unpacker *self, const term *saved);
void pack_goals(packer *self);
void unpack_goals(unpacker *self, const term *saved);

/* intentions.c */
void pack_intentions(packer *self);
void unpack_intentions(unpacker *self, const term *saved);
/* Once the errands are back. */
void resume_intentions(unpacker *self);
bool is_outdated(const unpacker *self, const frame *running);

/* errands.c, and debts.c: duties and subscribers. */
void pack_errands(packer *self);
void unpack_errands(unpacker *self, const term *saved);
void pack_debts(packer *self);
void unpack_debts(unpacker *self, const term *saved);

/* adapting.c */
void adapt_to_changes(unpacker *self);

#endif
