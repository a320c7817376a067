/* yaml_source.h: finds things in the text of a YAML file, where the parser tells only where a
 * value begins and ends. Lines and columns are counted as YAML 1.1 counts them. */
#ifndef WITS_APP_SCENARIO_YAML_SOURCE_H
#define WITS_APP_SCENARIO_YAML_SOURCE_H

#include "runtime/settings.h"

/* A position in NUL-terminated text. It only moves forward, and stops at the end. */
typedef struct {
    const char *at;
    source_place place;
} yaml_cursor;

/* Past one character or line break. */
void yaml_cursor_step(yaml_cursor *cursor);
void yaml_cursor_seek(yaml_cursor *cursor, uint32_t line, uint32_t column);

/* Sets the place and runs of a scalar whose text is set. `start` is at its anchor or tag, if it has
 * one, or else at its quote, block header or first character. */
void yaml_locate_scalar(setting *scalar, yaml_cursor start, arena *store);

#endif
