/* record.h: saved state, as terms. A record is a frame such as (waiter :who scout-1 :since
 * 2500000).
 *
 * Later releases must open what this one writes, so a record holds names and quantities: never an
 * enumerator's number, an agent's id or a struct's bytes. A value that is zero, false, NULL, never
 * or nobody is left out, and an absent one reads as that, so a new slot needs no new version.
 *
 * A NULL `key` writes a bare value, as an item of a list, and reads `from` itself. */
#ifndef WITS_RUNTIME_RECORD_H
#define WITS_RUNTIME_RECORD_H

#include "runtime/base/arena.h"
#include "runtime/base/map.h"
#include "runtime/base/vec.h"
#include "runtime/conversation.h"

/* Raise it when a release writes what an earlier one would misread. */
enum { RECORD_VERSION = 2 };

/* A record of one agent's names another, which makes it out of date once that other has ended. */
typedef struct {
    agent_id of, by;
} mention;

/* Start with {.home = node}, and release with record_writer_free. */
typedef struct {
    const node *home;
    term_builder terms; /* the record at hand, which term_key and term_add... may extend */
    text bytes;         /* the finished records, in the stored format */
    bool stays_home;    /* this same node reads them back, where mail may still bear a stale id */
    map names;          /* those spelt out in `bytes`, which may be emptied but not otherwise cut */
    arena spellings;
    bool is_kept_up;  /* changes will be added to this save, so they count from here */
    agent_id subject; /* whose records are being written then, unless every save repeats them */
    VEC(mention) mentions;
} record_writer;

/* A record is under 4 GiB, so what can grow without bound is better written as many. */
void record_begin(record_writer *out, const char *name);
void record_end(record_writer *out);
/* A frame or a list within the record. Each needs a record_close. */
void record_open(record_writer *out, const char *key, const char *name);
void record_open_list(record_writer *out, const char *key);
void record_close(record_writer *out);
void record_writer_free(record_writer *out);

void record_put_integer(record_writer *out, const char *key, int64_t value);
/* Any 64 bits: a serial number, a stamp, the state of a random stream. */
void record_put_bits(record_writer *out, const char *key, uint64_t value);
void record_put_real(record_writer *out, const char *key, double value);
void record_put_flag(record_writer *out, const char *key, bool value);
void record_put_time(record_writer *out, const char *key, game_time value);
/* Also for an enumerator, by its name. */
void record_put_text(record_writer *out, const char *key, const char *value);
void record_put_bytes(record_writer *out, const char *key, const char *bytes, size_t length);
void record_put_term(record_writer *out, const char *key, const term *value);
/* By name. One that has ended reads as a stale id, equal to its other mentions in that save. */
void record_put_agent(record_writer *out, const char *key, agent_id who);
void record_put_conversation(record_writer *out, const char *key, const conversation *open);
void record_put_message(record_writer *out, const char *key, const acl_message *message);

/* Amendments to the records that come earlier in the same part. A record's key is the value of its
 * first slot. The first says that the next record replaces the one of its name and key, or else
 * goes last. The others void records. `spared` ends with NULL, or is NULL. */
void record_instead(record_writer *out);
void record_forget(record_writer *out, const char *name);
void record_forget_all_but(record_writer *out, const char *const *spared);
void record_forget_named(record_writer *out, const char *name, const char *key);
void record_forget_numbered(record_writer *out, const char *name, uint64_t key);

/* All zeroes is an empty one. */
typedef struct {
    VEC(term *) all;
} record_set;

/* Adds the records in what a writer made. False if the bytes are malformed. */
bool record_set_decode(record_set *records, const char *bytes, size_t length);
/* Carries out the amendments, and removes them. False if there were none. */
bool record_set_fold(record_set *records);
void record_set_free(record_set *records);

typedef struct {
    const char *chars;
    size_t length;
} record_name;

/* The same one at a time, for more records than should be held at once. */
typedef struct {
    const char *at, *end;
    VEC(record_name) names;
    VEC(char) record;
    bool is_malformed;
} record_stream;

record_stream record_stream_open(const char *bytes, size_t length);
/* Valid until the next call. NULL at the end, or where the bytes are malformed. */
const term *record_stream_next(record_stream *in);
/* False if they were. */
bool record_stream_close(record_stream *in);

/* Start with {.home = node}. A value of the wrong type or range is a fault: the first is kept, and
 * the call returns a value that is safe to use. Once there is one, stop soon, leaving things fit
 * to be destroyed. What is returned points into `from`, which may be NULL. */
typedef struct {
    node *home;
    bool has_lost_strangers; /* agents of other nodes read as ended */
    bool has_lost_outsiders; /* those with an XMPP address do */
    char fault[200];         /* "" while all is well */
} record_reader;

static inline bool record_ok(const record_reader *in) {
    return !in->fault[0];
}

/* For what only the caller can check. Returns false. */
bool record_fault(record_reader *in, const char *format, ...) PRINTF_LIKE(2, 3);

/* `least` after a fault. */
int64_t record_integer(record_reader *in, const term *from, const char *key, int64_t least,
                       int64_t most);
/* From 0 to UINT32_MAX. */
uint32_t record_count(record_reader *in, const term *from, const char *key);
uint64_t record_bits(record_reader *in, const term *from, const char *key);
double record_real(record_reader *in, const term *from, const char *key);
bool record_flag(record_reader *in, const term *from, const char *key);
/* Not negative. */
game_time record_time(record_reader *in, const term *from, const char *key);
/* Its absence is a fault, and gives "". */
const char *record_text(record_reader *in, const term *from, const char *key);
const char *record_optional_text(record_reader *in, const term *from, const char *key);
/* Appends them. */
void record_bytes(record_reader *in, const term *from, const char *key, text *out);
/* Which of the names the text is. 0 after a fault. */
uint32_t record_choice(record_reader *in, const term *from, const char *key,
                       const char *const *names, uint32_t count);
/* Its absence is a fault, and gives the symbol nil. */
const term *record_term(record_reader *in, const term *from, const char *key);
const term *record_optional_term(const term *from, const char *key);
/* For term_each. Never NULL: an absent list is empty. */
const term *record_list(record_reader *in, const term *from, const char *key);
/* These look names up in the node, so every agent must exist first. A name that nobody has gives
 * a stale id. */
agent_id record_agent(record_reader *in, const term *from, const char *key);
conversation record_conversation(record_reader *in, const term *from, const char *key);
acl_message record_message(record_reader *in, const term *from, const char *key);
/* The same, but neither of its names is NULL. */
acl_message record_arrived_message(record_reader *in, const term *from, const char *key);

/* The first record of that name. Its absence is a fault, and gives the symbol nil. */
const term *record_single(record_reader *in, const record_set *saved, const char *name);
/* Declares `record`, a pointer to each of that name in turn, until there is a fault. */
#define record_each(record, in, saved, name) \
    vec_each (record, &(saved)->all)         \
        if (record_ok(in) && term_is(*(record), name))

#endif
