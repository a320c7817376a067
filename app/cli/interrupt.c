#include "app/cli/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <time.h>

static _Atomic(node *) target;
static _Atomic(uv_async_t *) sleeper;
static atomic_llong first_came; /* in seconds since the epoch; 0: not yet */

/* NOLINTBEGIN(bugprone-signal-handler,cert-sig30-c): all that it calls is signal-safe */
static void on_signal(int number) {
    long long now = time(NULL), first = 0;
    /* Tools such as timeout(1) send theirs twice in a row. */
    if (!atomic_compare_exchange_strong(&first_came, &first, now) && now > first + 1) {
        (void)signal(number, SIG_DFL);
        (void)raise(number);
    }
    node *home = target;
    if (home)
        node_stop(home);
    uv_async_t *handle = sleeper;
    if (handle)
        uv_async_send(handle);
}

void interrupt_stops(node *home) {
    target = home;
    (void)signal(SIGINT, on_signal);
    (void)signal(SIGTERM, on_signal);
}
/* NOLINTEND(bugprone-signal-handler,cert-sig30-c) */

void interrupt_wakes(uv_async_t *handle) {
    sleeper = handle;
    interrupt_stops(NULL);
}

bool interrupt_came(void) {
    return first_came != 0;
}
