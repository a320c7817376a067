/* question.h: how a tool looks inside a node. A question is a frame, such as (mind :npc scout-1).
 * Whoever knows something of it adds slots to the open frame of the answer, and the others add
 * nothing. Times are in seconds, and a zero or false value is left out. */
#ifndef WITS_RUNTIME_QUESTION_H
#define WITS_RUNTIME_QUESTION_H

#include "runtime/files.h"
#include "runtime/record.h"

/* "" unless the slot holds a symbol or a string. */
const char *question_text(const term *question, const char *key);
double question_number(const term *question, const char *key, double otherwise);
/* How long a list may be: the question's :most, or else 200. */
uint32_t question_most(const term *question);

/* Adds a string, unless it is NULL. */
void answer_text(record_writer *out, const char *key, const char *value);
/* Adds :refused, with the reason. */
void answer_refuse(record_writer *out, const char *format, ...) PRINTF_LIKE(2, 3);
/* Adds :file and :line. */
void answer_place(record_writer *out, source_place place);
void answer_seconds(record_writer *out, const char *key, game_time time);
/* Adds the term as text for people to read. */
void answer_written(record_writer *out, const char *key, const term *value);
/* Adds :text, if the file is built in or can be read. */
void answer_file(record_writer *out, const file_source *files, const char *path);

/* Whether the question is (scene :part PART), whose answer is the slot of that name. */
bool question_is_scene(const term *question, const char *part);
/* But for the terrain, a part is a list of marks, each of which is (SORT NAME KIND X Y MORE...).
 * Its numbers are whole thousandths, which are quick to write. Close a mark with record_close. */
void mark_open(record_writer *out, const char *sort, const char *name, const char *kind, double x,
               double y);
void mark_add(record_writer *out, double number);

#endif
