/* shapes.h: whether JSON from an adapter is well formed, and whether it is what was wanted. */
#ifndef WITS_BRIDGE_CONFORM_SHAPES_H
#define WITS_BRIDGE_CONFORM_SHAPES_H

#include "runtime/json_reader.h"

/* Adds the first fault of the frame, which is an object, to `why`. */
bool shape_check_frame(const term *frame, text *why);
/* Keys may come in any order, and numbers may be rounded to a float's digits. The outermost object
 * may have keys besides those wanted, and may lack one whose value is {}. */
bool shape_matches(const term *wanted, const term *got);
/* Adds the value as JSON, or the text, shortened to fit a line or two. */
void shape_write(const term *value, text *out);
void shape_write_text(const char *chars, size_t length, text *out);

#endif
