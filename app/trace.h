/* trace.h: an event as one line of the trace. */
#ifndef WITS_APP_TRACE_H
#define WITS_APP_TRACE_H

#include "runtime/events.h"
#include "runtime/json.h"

void trace_write(json_writer *out, const event *happened);

#endif
