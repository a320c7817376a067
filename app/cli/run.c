#include "app/cli/run.h"

#include <uv.h>

#include "app/cli/attachments.h"
#include "app/cli/interrupt.h"
#include "app/stats.h"
#include "app/trace.h"

typedef struct {
    const char *option, *path; /* path: NULL when not asked for */
    output file;
} report;

typedef struct {
    run_def def;
    node *home;
    report trace, figures;
    json_writer *tracer;
    stats totals;
} runner;

static bool refuse(runner *self, const report *one, const char *reason) {
    console_say(self->def.user, "cannot write %s to '%s': %s; choose another file", one->option,
                one->path, reason);
    return false;
}

static bool open_report(runner *self, report *one) {
    if (!one->path)
        return true;
    if (disk_is_authors_file(self->def.inputs, one->path))
        return refuse(self, one, "that is a rule file or a scenario");
    return output_open(&one->file, one->path) || refuse(self, one, output_failure(&one->file));
}

static bool empty_report(runner *self, report *one) {
    return !one->path || output_empty(&one->file) || refuse(self, one, output_failure(&one->file));
}

/* An earlier run's reports stay whole unless this one can begin. */
static bool open_reports(runner *self) {
    bool trace = open_report(self, &self->trace), figures = open_report(self, &self->figures);
    if (!trace || !figures)
        return false;
    if (self->trace.path && self->figures.path &&
        disk_is_same_file(self->trace.path, self->figures.path))
        return refuse(self, &self->figures, "--trace goes there");
    return empty_report(self, &self->trace) && empty_report(self, &self->figures);
}

static bool close_report(runner *self, report *one) {
    if (output_close(&one->file) || output_lost_reader(&one->file))
        return true;
    console_say(self->def.user, "the %s file '%s' is incomplete: %s", one->option, one->path,
                output_failure(&one->file));
    return false;
}

static void show_event(void *context, const event *happened) {
    runner *self = context;
    if (!console_show_event(self->def.user, happened))
        node_stop(self->home);
}

static void trace_event(void *context, const event *happened) {
    runner *self = context;
    trace_write(self->tracer, happened);
    if (!output_spill(&self->trace.file))
        node_stop(self->home);
}

static void flush_outputs(void *context) {
    runner *self = context;
    bool printed = output_flush(&self->def.user->out), traced = output_flush(&self->trace.file);
    if (!printed || !traced)
        node_stop(self->home);
}

static void listen_to_node(runner *self) {
    node_listen(self->home, CONSOLE_EVENTS, show_event, self);
    if (self->trace.path) {
        self->tracer = json_writer_create(&self->trace.file.pending, false);
        node_listen(self->home, EVENT_ALL, trace_event, self);
    }
    if (self->figures.path)
        node_listen(self->home, EVENT_BIT(EVENT_SCORE), stats_add_score, &self->totals);
    node_hook(self->home, NODE_PAUSE, flush_outputs, self);
}

static const char *cause_of_end(const runner *self, node_outcome outcome) {
    if (outcome != NODE_STOPPED)
        return outcome == NODE_IDLE ? "idle" : "time";
    if (self->def.user->out.error || self->trace.file.error)
        return "output";
    return interrupt_came() ? "signal" : "stop-run";
}

static double seconds_so_far(const runner *self) {
    uint64_t microseconds = (uv_hrtime() - self->def.began) / 1000;
    return (double)microseconds / 1e6;
}

static exit_status play(runner *self) {
    attachments attached = {0};
    listen_to_node(self);
    interrupt_stops(self->home);
    if (!attachments_open(&attached, &self->def)) {
        interrupt_stops(NULL);
        attachments_close(&attached, NODE_STOPPED);
        return interrupt_came() ? STATUS_FINE : STATUS_BAD_INPUT;
    }
    game_time span = self->def.asked->until, now = node_now(self->home);
    game_time until = span < GAME_NEVER - now ? now + span : GAME_NEVER;
    simulation_populate(self->def.loaded);
    if (simulation_platform(self->def.loaded))
        platform_begin(simulation_platform(self->def.loaded), until);
    self->totals.startup_seconds = seconds_so_far(self);
    node_outcome outcome = node_run(self->home, until);
    interrupt_stops(NULL);
    bool detached = attachments_close(&attached, outcome);
    simulation_finish(self->def.loaded);
    self->totals.wall_seconds = seconds_so_far(self);
    self->totals.ended_by = cause_of_end(self, outcome);
    if (self->figures.path)
        stats_write(&self->totals, self->home, &self->figures.file.pending);
    if (outcome == NODE_IDLE)
        simulation_each_waiting(self->def.loaded, console_add_waiting, self->def.user);
    console_sum_up(self->def.user);
    return detached ? STATUS_FINE : STATUS_FAILED;
}

exit_status run_to_end(const run_def *def) {
    runner self = {
        .def = *def,
        .home = simulation_node(def->loaded),
        .trace = {.option = "--trace", .path = def->asked->trace},
        .figures = {.option = "--stats", .path = def->asked->stats},
    };
    if (!open_reports(&self)) {
        output_close(&self.trace.file);
        output_close(&self.figures.file);
        return STATUS_BAD_INPUT;
    }
    exit_status status = play(&self);
    output_flush(&def->user->out);
    bool traced = close_report(&self, &self.trace), counted = close_report(&self, &self.figures);
    json_writer_destroy(self.tracer);
    stats_free(&self.totals);
    return traced && counted && def->user->errors.total == 0 ? status : STATUS_FAILED;
}
