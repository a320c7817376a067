/* status.h: what a node tells a visitor about itself. The note (status) is answered by
 *
 *   (status :begun 1 :time MICROSECONDS :agents N :mail N
 *           :busiest (sequence (agent :name "NAME" :mail N)...) :peers N :unsent BYTES)
 */
#ifndef WITS_RUNTIME_PLATFORM_STATUS_H
#define WITS_RUNTIME_PLATFORM_STATUS_H

#include "runtime/platform.h"

#define STATUS_TOPIC "status"

/* Those with the most mail waiting, and then the oldest. */
enum { STATUS_MOST_AGENTS = 20 };

void status_answer_on(platform *self);

#endif
