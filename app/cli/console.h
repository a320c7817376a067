/* console.h: all that the command tells its user: NPCs' lines on stdout and the rest on stderr, in
 * the order in which it happened. Use from the node's thread. */
#ifndef WITS_APP_CLI_CONSOLE_H
#define WITS_APP_CLI_CONSOLE_H

#include "app/cli/output.h"
#include "app/reporting/repeats.h"
#include "runtime/events.h"

#define CONSOLE_EVENTS (EVENT_BIT(EVENT_PRINT) | EVENT_BIT(EVENT_NOTICE) | EVENT_BIT(EVENT_ERROR))

typedef struct {
    output out, err;
    repeats notices, errors, waiting;
} console;

console console_open(int out_file, int err_file);
/* One line on stderr, after "wits: ". */
void console_say(console *self, const char *format, ...) PRINTF_LIKE(2, 3);
/* Sorts and shows the mistakes that are at least as grave as `mildest`. */
void console_show_mistakes(console *self, mistakes *found, mistake_level mildest);
/* Takes one of CONSOLE_EVENTS. False once stdout has failed. */
bool console_show_event(console *self, const event *happened);
/* A waiting_visitor, whose context is the console. */
void console_add_waiting(void *context, const char *npc, source_place place, const char *what);
/* Shows the counts of what was folded, and the goals that wait. */
void console_sum_up(console *self);
/* False, and a message, if output was lost for any reason but its reader's leaving. */
bool console_close(console *self);

#endif
