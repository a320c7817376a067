#include "app/cli/keeping.h"

enum { USUAL_INTERVAL_MS = 30000 };

static void flush(void *user) {
    output_flush(&((console *)user)->out);
}

static void complain(void *user, const char *message) {
    console_say(user, "%s", message);
}

static bool refuse(const run_def *run, const char *reason) {
    console_say(run->user, "cannot use '%s': %s; choose another file", run->asked->state, reason);
    return false;
}

bool keeping_open(const run_def *run, state_file **out) {
    const options *asked = run->asked;
    const char *audit = getenv("WITS_AUDIT_SAVES");
    *out = NULL;
    if (!asked->state)
        return true;
    if (disk_is_authors_file(run->inputs, asked->state))
        return refuse(run, "that is a rule file or a scenario");
    *out = state_file_open(&(state_file_def){
        run->loaded, asked->state, asked->save_every_ms ? asked->save_every_ms : USUAL_INTERVAL_MS,
        !asked->save_every_ms, run->user, flush, complain, audit ? strtoull(audit, NULL, 10) : 0});
    if (*out && ((asked->trace && disk_is_same_file(asked->state, asked->trace)) ||
                 (asked->stats && disk_is_same_file(asked->state, asked->stats))))
        return refuse(run, "--trace or --stats goes there");
    return *out != NULL;
}
