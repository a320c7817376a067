/* diary.h: all that the NPC under test has done, and how a failure tells of it. */
#ifndef WITS_APP_TESTING_DIARY_H
#define WITS_APP_TESTING_DIARY_H

#include "app/testing/patterns.h"

typedef struct {
    event happened;
    const term *observation; /* NULL until it is needed */
} diary_entry;

/* Set the first two, and leave the rest as zeroes. */
typedef struct {
    const char *npc;
    const phrasebook *phrases;
    VEC(diary_entry) entries;
    unifier bound;
} diary;

/* False if it is another's, or is between the brain and its body, the AMS or the test. That a
 * `holds` has come true is entered as EVENT_RULE_FIRED. */
bool diary_add(diary *self, const event *happened);
/* Whether the entry at that index is the observation. */
bool diary_matches(diary *self, uint32_t at, const term *pattern);

/* Each appends whole lines. The first: one entry, as what happened instead. The second: the last
 * entries from `from` on that resemble the observation. */
void diary_write_actual(const diary *self, uint32_t at, text *out);
void diary_write_near_misses(const diary *self, uint32_t from, const form *observation, text *out);
void diary_write_decisions(const diary *self, text *out);
void diary_free(diary *self);

#endif
