/* names.h: what agents may be called, and the names that follow from others. They serve as CLIPS
 * symbols, FIPA words and parts of XMPP addresses. */
#ifndef WITS_RUNTIME_NAMES_H
#define WITS_RUNTIME_NAMES_H

#include <stdbool.h>
#include <stdint.h>

#include "runtime/base/text.h"

enum { NAME_MAX_BYTES = 64 };

/* A name is a lower-case letter, then any of those, digits, - and _. */
bool name_may_begin_with(char byte);
bool name_may_hold(char byte);
bool name_is_well_formed(const char *name);
/* Words that already stand for someone, or for no one, where a rule expects a name. */
bool name_is_reserved(const char *name);

/* Appends STEM-INDEX or, for the first of a kind that is not numbered, STEM. */
void name_write_member(const char *stem, bool is_numbered, uint32_t index, text *out);
/* The INDEX of STEM-INDEX, with the length of its stem; 0 for any other name. */
uint32_t name_read_index(const char *name, size_t *stem_length);

/* The name of an NPC's body, or of its figure, as all that `out` holds. */
const char *name_of_body(const char *npc, bool is_figure, text *out);

#endif
