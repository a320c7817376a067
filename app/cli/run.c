#include "app/cli/run.h"

#include <uv.h>

#include "app/cli/attachments.h"
#include "app/cli/interrupt.h"
#include "app/cli/keeping.h"
#include "app/cli/reports.h"
#include "app/reporting/stats.h"
#include "app/reporting/trace.h"

typedef struct {
    run_def def;
    node *home;
    reports files;
    json_writer *tracer;
    scene_camera camera;
    stats totals;
    state_file *kept; /* or NULL */
} runner;

static void show_event(void *context, const event *happened) {
    runner *self = context;
    if (!console_show_event(self->def.user, happened))
        node_stop(self->home);
}

static void trace_event(void *context, const event *happened) {
    runner *self = context;
    trace_write(self->tracer, happened);
    if (!output_spill(&self->files.trace.file))
        node_stop(self->home);
}

static void trace_scene(void *context, game_time time, scene_part part, const term *marks) {
    trace_write_scene(((runner *)context)->tracer, time, part, marks);
}

/* Once the attachments have set the clock. */
static void film_world(runner *self) {
    self->camera = (scene_camera){self->def.loaded, trace_scene, .context = self};
    trace_write_terrain(self->tracer, self->def.loaded);
    scene_camera_start(&self->camera);
}

static void flush_outputs(void *context) {
    runner *self = context;
    bool printed = output_flush(&self->def.user->out),
         traced = output_flush(&self->files.trace.file);
    if (!printed || !traced)
        node_stop(self->home);
}

static bool has_had_its_rounds(const runner *self) {
    return node_count(self->home).rounds >= self->def.asked->rounds;
}

static void stop_after_rounds(void *context) {
    runner *self = context;
    if (has_had_its_rounds(self))
        node_stop(self->home);
}

static void listen_to_node(runner *self) {
    node_listen(self->home, CONSOLE_EVENTS, show_event, self);
    if (self->files.trace.path) {
        self->tracer = json_writer_create(&self->files.trace.file.pending, false);
        node_listen(self->home, EVENT_ALL, trace_event, self);
        brains_keep_origins(simulation_brains(self->def.loaded));
    }
    if (self->files.figures.path || self->kept)
        simulation_keep_scores(self->def.loaded, &self->totals);
    if (self->def.asked->rounds != UINT64_MAX)
        node_hook(self->home, NODE_SETTLED, stop_after_rounds, self);
}

static const char *cause_of_end(const runner *self, node_outcome outcome) {
    if (outcome != NODE_STOPPED)
        return outcome == NODE_IDLE ? "idle" : "time";
    if (self->def.user->out.error || self->files.trace.file.error)
        return "output";
    if (interrupt_came())
        return "signal";
    return has_had_its_rounds(self) && !node_was_stopped_by_agent(self->home) ? "rounds"
                                                                              : "stop-run";
}

double run_seconds_so_far(const run_def *def) {
    uint64_t microseconds = (uv_hrtime() - def->began) / 1000;
    return (double)microseconds / 1e6;
}

static bool populate(runner *self) {
    if (self->kept)
        return state_file_begin(self->kept);
    simulation_populate(self->def.loaded);
    return true;
}

static exit_status give_up(runner *self, attachments *attached) {
    interrupt_stops(NULL);
    state_file_close(self->kept);
    attachments_close(attached, NODE_STOPPED);
    return interrupt_came() ? STATUS_FINE : STATUS_BAD_INPUT;
}

/* A line that has no end yet is saved as it is, unless the story is over. */
static bool wind_up(runner *self, attachments *attached, node_outcome outcome) {
    if (simulation_platform(self->def.loaded))
        platform_wind_up(simulation_platform(self->def.loaded));
    if (self->kept && (outcome == NODE_IDLE || node_was_stopped_by_agent(self->home)))
        simulation_finish(self->def.loaded);
    bool is_saved = !self->kept || state_file_close(self->kept);
    bool detached = attachments_close(attached, outcome);
    if (!self->kept)
        simulation_finish(self->def.loaded);
    return is_saved && detached;
}

static exit_status play(runner *self) {
    attachments attached = {0};
    listen_to_node(self);
    interrupt_stops(self->home);
    if (!attachments_open(&attached, &self->def) || !populate(self))
        return give_up(self, &attached);
    /* After the attachments' hooks, so that what was sent before a line has left before it shows.
     */
    node_hook(self->home, NODE_PAUSE, flush_outputs, self);
    if (self->tracer)
        film_world(self);
    game_time span = self->def.asked->until, now = node_now(self->home);
    game_time until = span < GAME_NEVER - now ? now + span : GAME_NEVER;
    if (simulation_platform(self->def.loaded))
        platform_begin(simulation_platform(self->def.loaded), until);
    self->totals.startup_seconds = run_seconds_so_far(&self->def);
    node_outcome outcome = node_run(self->home, until);
    interrupt_stops(NULL);
    if (self->tracer)
        scene_camera_stop(&self->camera);
    bool is_wound_up = wind_up(self, &attached, outcome);
    self->totals.wall_seconds = run_seconds_so_far(&self->def);
    self->totals.ended_by = cause_of_end(self, outcome);
    if (self->files.figures.path)
        stats_write(&self->totals, self->home, &self->files.figures.file.pending);
    if (outcome == NODE_IDLE)
        simulation_each_waiting(self->def.loaded, console_add_waiting, self->def.user);
    console_sum_up(self->def.user);
    return is_wound_up ? STATUS_FINE : STATUS_FAILED;
}

exit_status run_to_end(const run_def *def) {
    runner self = {.def = *def, .home = simulation_node(def->loaded)};
    if (!keeping_open(def, &self.kept) || !reports_open(&self.files, def)) {
        state_file_close(self.kept);
        return STATUS_BAD_INPUT;
    }
    exit_status status = play(&self);
    output_flush(&def->user->out);
    bool reported = reports_close(&self.files, def->user);
    json_writer_destroy(self.tracer);
    stats_free(&self.totals);
    return reported && def->user->errors.total == 0 ? status : STATUS_FAILED;
}
