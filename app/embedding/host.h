/* host.h: the game that has opened wits.h, as the source of files and the reader of the log. */
#ifndef WITS_APP_EMBEDDING_HOST_H
#define WITS_APP_EMBEDDING_HOST_H

#include "app/disk.h"
#include "app/reporting/repeats.h"
#include "app/wits.h"
#include "runtime/events.h"

#define HOST_EVENTS (EVENT_BIT(EVENT_PRINT) | EVENT_BIT(EVENT_NOTICE) | EVENT_BIT(EVENT_ERROR))

/* Set `options`, and zero the rest. */
typedef struct {
    wits_options options;
    disk fallback;
    repeats notices, errors;
    text line;
} host;

file_source host_files(host *self);
/* The file to load for the options' scenario. */
const char *host_scenario_file(const host *self, arena *store);
void host_log(host *self, wits_log_level level, const char *format, ...) PRINTF_LIKE(3, 4);
void host_log_mistakes(host *self, mistakes *found);
/* An event_listener for HOST_EVENTS, whose context is the host. */
void host_log_event(void *context, const event *happened);
/* Logs the counts of the repeats that were held back. */
void host_close(host *self);

#endif
