/* matching.h: when a description fits a template, and the keys that find it. Both are as frames.h
 * leaves them. Case never matters, nor whether a text is quoted or a number whole. */
#ifndef WITS_AGENTS_DIRECTORY_MANAGEMENT_MATCHING_H
#define WITS_AGENTS_DIRECTORY_MANAGEMENT_MATCHING_H

#include "runtime/base/vec.h"
#include "runtime/term.h"

typedef VEC(uint64_t) key_vec;

/* The key of the list that has every agent. */
enum { KEY_OF_ALL = 1 };

bool same_word(const char *left, const char *right);
/* Whether it is a compound of that name. NULL is not. */
bool is_call_of(const term *value, const char *name);
/* A set or a sequence. */
bool is_collection(const term *value);
/* `stored` may be NULL, which fits nothing. */
bool template_fits(const term *wanted, const term *stored);

/* Appends the keys of a frame, without those of its services. What fits a template has all of the
 * template's keys. */
void keys_of_frame(const term *frame, key_vec *out);
/* The one that an agent's description has for its name. */
uint64_t key_of_agent(const char *name);
/* Of a text or a number. Those that fit each other have the same. */
uint64_t key_of_word(const term *word);

#endif
