#include "app/cli/reports.h"

static bool refuse(const run_def *run, const report *one, const char *reason) {
    console_say(run->user, "cannot write %s to '%s': %s; choose another file", one->option,
                one->path, reason);
    return false;
}

static bool open_report(const run_def *run, report *one) {
    if (!one->path)
        return true;
    if (disk_is_authors_file(run->inputs, one->path))
        return refuse(run, one, "that is a rule file or a scenario");
    return output_open(&one->file, one->path) || refuse(run, one, output_failure(&one->file));
}

static bool empty_report(const run_def *run, report *one) {
    return !one->path || output_empty(&one->file) || refuse(run, one, output_failure(&one->file));
}

/* An earlier run's reports stay whole unless this one can begin. */
static bool open_both(reports *self, const run_def *run) {
    bool trace = open_report(run, &self->trace), figures = open_report(run, &self->figures);
    if (!trace || !figures)
        return false;
    if (self->trace.path && self->figures.path &&
        disk_is_same_file(self->trace.path, self->figures.path))
        return refuse(run, &self->figures, "--trace goes there");
    return empty_report(run, &self->trace) && empty_report(run, &self->figures);
}

static bool close_report(console *user, report *one) {
    if (output_close(&one->file) || output_lost_reader(&one->file))
        return true;
    console_say(user, "the %s file '%s' is incomplete: %s", one->option, one->path,
                output_failure(&one->file));
    return false;
}

bool reports_open(reports *self, const run_def *run) {
    *self = (reports){
        .trace = {.option = "--trace", .path = run->asked->trace},
        .figures = {.option = "--stats", .path = run->asked->stats},
    };
    if (open_both(self, run))
        return true;
    output_close(&self->trace.file);
    output_close(&self->figures.file);
    *self = (reports){0};
    return false;
}

bool reports_close(reports *self, console *user) {
    bool traced = close_report(user, &self->trace), counted = close_report(user, &self->figures);
    return traced && counted;
}
