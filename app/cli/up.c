/* `wits up`: a private server, and each node as a child process. */
#include <signal.h>
#include <string.h>

#include "app/cli/forwarding.h"
#include "app/cli/interrupt.h"
#include "app/cli/reports.h"
#include "app/deploy/joint_stats.h"
#include "app/deploy/private_server.h"
#include "app/scenario/deployment.h"

enum { STATS_OUTPUT = 3, TRACE_OUTPUT = 4, PATH_BYTES = 4096 };
/* How long the others get once one node has ended the run, and then to obey SIGTERM. */
enum { FOLLOW_MS = 15000, OBEY_MS = 60000 };

#define PEER_NEWS "wits: node '"

typedef struct overseer overseer;

typedef struct {
    overseer *owner;
    const char *name;
    child *process; /* NULL unless it runs */
    int process_id;
    text figures;
} member;

struct overseer {
    const run_def *run;
    console *user;
    mistakes *found;
    arena store;
    placement places;
    uv_loop_t loop;
    uv_async_t interrupted;
    uv_timer_t deadline;
    private_server server;
    bool awaits_outsiders, is_stopping;
    member *members;
    uint32_t running;
    map warnings; /* the lines that have been shown, which each node will repeat */
    text last_news;
    reports files;
    joint_stats totals;
    double launched_at;
    exit_status status;
};

static void signal_all(overseer *self, int signal) {
    for (uint32_t i = 0; i < self->places.nodes.count; i++)
        if (self->members[i].process)
            child_signal(self->members[i].process, signal);
}

static void close_handles(overseer *self) {
    interrupt_wakes(NULL);
    uv_close((uv_handle_t *)&self->interrupted, NULL);
    uv_close((uv_handle_t *)&self->deadline, NULL);
}

static void finish(overseer *self) {
    self->is_stopping = true;
    private_server_stop(&self->server);
    close_handles(self);
}

static void fail(overseer *self, exit_status status) {
    if (status > self->status)
        self->status = status;
}

static void kill_stragglers(uv_timer_t *timer) {
    overseer *self = timer->data;
    console_say(self->user, "killing the %u node%s that would not stop", self->running,
                plural(self->running));
    fail(self, STATUS_FAILED);
    signal_all(self, SIGKILL);
}

static void stop(overseer *self) {
    if (self->is_stopping)
        return;
    self->is_stopping = true;
    signal_all(self, SIGTERM);
    uv_timer_start(&self->deadline, kill_stragglers, OBEY_MS, 0);
    if (!self->running)
        finish(self);
}

static void on_interrupt(uv_async_t *handle) {
    stop(handle->data);
}

static void on_overdue(uv_timer_t *timer) {
    stop(timer->data);
}

/* Every node tells of another's loss or return, and while all are stopping that is no news. */
static bool is_news(overseer *self, const char *line) {
    if (strncmp(line, PEER_NEWS, strlen(PEER_NEWS)) != 0)
        return !map_find_named(&self->warnings, line);
    if (self->is_stopping || interrupt_came() || strcmp(line, text_string(&self->last_news)) == 0)
        return false;
    text_cut(&self->last_news, 0);
    text_add(&self->last_news, line);
    return true;
}

static void pass_on_complaints(overseer *self, const char *lines, const char *end) {
    text *out = &self->user->err.pending;
    for (const char *next; lines < end; lines = next) {
        next = (const char *)memchr(lines, '\n', (size_t)(end - lines)) + 1;
        size_t before = out->length;
        text_add_bytes(out, lines, (size_t)(next - lines));
        if (!is_news(self, out->chars + before))
            text_cut(out, before);
    }
    output_flush(&self->user->err);
}

static void on_output(void *context, int stream, const char *lines, size_t length) {
    member *from = context;
    overseer *self = from->owner;
    if (stream == OUTPUT_STDERR) {
        pass_on_complaints(self, lines, lines + length);
    } else if (stream == STATS_OUTPUT) {
        text_add_bytes(&from->figures, lines, length);
    } else {
        output *out = stream == OUTPUT_STDOUT ? &self->user->out : &self->files.trace.file;
        text_add_bytes(&out->pending, lines, length);
        if (!output_flush(out))
            stop(self);
    }
}

static void report_absence(overseer *self, const member *gone, int signal) {
    const char *fate =
        signal ? arena_format(&self->store, "killed by signal %d", signal) : "stopped";
    console_say(self->user, "node '%s' was %s%s", gone->name, fate,
                self->running ? "; the others go on" : "");
    if (self->running)
        console_say(self->user,
                    "wits run --node can bring it back, with WITS_XMPP_HOST=" PRIVATE_SERVER_HOST
                    " WITS_XMPP_PORT=%u WITS_XMPP_PASSWORD_FILE=%s",
                    self->server.port, self->server.password_file);
}

static void on_node_ended(void *context, int status, int signal) {
    member *gone = context;
    overseer *self = gone->owner;
    gone->process = NULL;
    self->running--;
    janitor_forget(&self->server.cleaner, gone->process_id);
    const char *cause = joint_stats_add(&self->totals, &gone->figures);
    text_free(&gone->figures);
    bool was_told = (self->is_stopping || interrupt_came()) &&
                    (!signal || signal == SIGTERM || signal == SIGINT);
    if (status || (signal && !was_told))
        fail(self, status == STATUS_BAD_INPUT ? STATUS_BAD_INPUT : STATUS_FAILED);

    if (!was_told && (signal || (cause && strcmp(cause, "signal") == 0))) {
        report_absence(self, gone, signal);
    } else if (!was_told && !cause) {
        console_say(self->user, "node '%s' failed, so all stop", gone->name);
        fail(self, STATUS_FAILED);
        if (self->running)
            stop(self);
    } else if (!uv_is_active((uv_handle_t *)&self->deadline)) {
        uv_timer_start(&self->deadline, on_overdue, FOLLOW_MS, 0);
    }
    if (!self->running)
        finish(self);
}

static strings arguments_of(overseer *self, const char *program, uint32_t which) {
    const options *asked = self->run->asked;
    strings out = {0};
    const char *fixed[] = {program, "run", "--node", self->places.nodes.items[which],
                           "--stats=/dev/fd/3"};
    for (size_t i = 0; i < count_of(fixed); i++)
        vec_push(&out, fixed[i]);
    if (asked->trace)
        vec_push(&out, "--trace=/dev/fd/4");
    if (asked->is_split)
        vec_push(&out, "--split");
    if (!self->awaits_outsiders)
        vec_push(&out, "--until-idle");
    given_options passed = forward_options(asked, &self->places, which, &self->store);
    forward_as_arguments(&passed, &out, &self->store);
    vec_free(&passed);
    vec_push(&out, "--");
    vec_each (path, &asked->paths)
        vec_push(&out, *path);
    vec_push(&out, NULL);
    return out;
}

static int launch(overseer *self, const char *program, uint32_t which) {
    member *one = &self->members[which];
    *one = (member){.owner = self, .name = self->places.nodes.items[which]};
    strings arguments = arguments_of(self, program, which);
    int error;
    one->process = child_start(
        &(child_def){.loop = &self->loop,
                     .arguments = arguments.items,
                     .last_output = self->run->asked->trace ? TRACE_OUTPUT : STATS_OUTPUT,
                     .context = one,
                     .wrote = on_output,
                     .ended = on_node_ended},
        &error);
    vec_free(&arguments);
    if (one->process) {
        self->running++;
        janitor_watch(&self->server.cleaner, one->process_id = child_id(one->process));
    }
    return error;
}

/* A node that is slow to start is not missing, so the others wait longer than they would. */
static void point_children_at_server(overseer *self) {
    uv_os_unsetenv("WITS_XMPP_PASSWORD");
    uv_os_setenv("WITS_XMPP_CA_FILE", self->server.authority_file);
    uv_os_setenv("WITS_XMPP_PASSWORD_FILE", self->server.password_file);
    uv_os_setenv("WITS_XMPP_HOST", PRIVATE_SERVER_HOST);
    uv_os_setenv("WITS_XMPP_PORT", arena_format(&self->store, "%u", self->server.port));
    if (!getenv("WITS_XMPP_WAIT"))
        uv_os_setenv("WITS_XMPP_WAIT", "120");
}

static void on_server_ready(void *context) {
    overseer *self = context;
    point_children_at_server(self);
    if (self->awaits_outsiders)
        console_say(self->user, "the XMPP server takes outsiders at " PRIVATE_SERVER_HOST ":%u",
                    self->server.port);
    self->launched_at = run_seconds_so_far(self->run);
    char program[PATH_BYTES];
    int error = uv_exepath(program, &(size_t){sizeof program});
    for (uint32_t i = 0; i < self->places.nodes.count && !error; i++)
        error = launch(self, program, i);
    if (!error)
        return;
    console_say(self->user, "cannot start the nodes: %s", uv_strerror(error));
    fail(self, STATUS_FAILED);
    stop(self);
}

static void on_server_lost(void *context, const char *log) {
    overseer *self = context;
    console_say(self->user, *log ? "prosody did not start; it said:"
                                 : "the XMPP server has ended, so all nodes stop");
    text_add(&self->user->err.pending, log);
    fail(self, STATUS_FAILED);
    stop(self);
}

static bool start_server(overseer *self, link_server address) {
    private_server_def def = {
        .loop = &self->loop,
        .scenario = self->run->asked->paths.items[0],
        .is_split = self->run->asked->is_split,
        .domain = address.domain,
        .port = address.port,
        .offers_tls = self->awaits_outsiders,
        .accounts = server_accounts(self->run->plan, &self->places),
        .context = self,
        .ready = on_server_ready,
        .lost = on_server_lost,
    };
    bool has_started = private_server_start(&self->server, &def, &self->store, self->found);
    vec_free(&def.accounts);
    return has_started;
}

static void remember_warnings(overseer *self, const mistakes *shown) {
    text line = {0};
    vec_each (one, &shown->all) {
        text_cut(&line, 0);
        text_add(&line, one->place.file ? "" : "wits: ");
        mistake_write(one, &line);
        text_add(&line, "\n");
        map_add_name(&self->warnings, line.chars, &self->store);
    }
    text_free(&line);
}

static void write_stats(overseer *self) {
    figure *cause = joint_stats_figure(&self->totals, "ended_by");
    if (self->user->out.error || self->files.trace.file.error)
        cause->word = "output";
    else if (!cause->word)
        cause->word = "signal";
    joint_stats_figure(&self->totals, "startup_seconds")->value += self->launched_at;
    joint_stats_figure(&self->totals, "wall_seconds")->value = run_seconds_so_far(self->run);
    joint_stats_write(&self->totals, self->run->asked->node.seed,
                      &self->files.figures.file.pending);
}

static void oversee(overseer *self, link_server address) {
    self->members = arena_new(&self->store, member, self->places.nodes.count);
    uv_async_init(&self->loop, &self->interrupted, on_interrupt);
    uv_timer_init(&self->loop, &self->deadline);
    self->interrupted.data = self->deadline.data = self;
    interrupt_wakes(&self->interrupted);
    bool has_started = start_server(self, address);
    if (!has_started) {
        close_handles(self);
    } else if (!reports_open(&self->files, self->run)) {
        fail(self, STATUS_BAD_INPUT);
        stop(self);
    }
    uv_run(&self->loop, UV_RUN_DEFAULT);
    uv_loop_close(&self->loop);
    if (self->files.figures.path && self->status != STATUS_BAD_INPUT)
        write_stats(self);
    if (!reports_close(&self->files, self->user))
        fail(self, STATUS_FAILED);
}

static exit_status bring_up(const run_def *run) {
    mistakes found = {0};
    overseer self = {.run = run, .user = run->user, .found = &found};
    remember_warnings(&self, run->warnings);
    deployment_place(&self.places, run->plan, run->asked->is_split, &found);
    link_server address = deployment_address(run->plan, 0, &self.store, &found);
    accounts_check_domain(&run->plan->kinds.accounts, address.domain, &found);
    self.awaits_outsiders = address.port || run->plan->xmpp || run->plan->kinds.accounts.count;
    int error = found.errors ? 0 : uv_loop_init(&self.loop);
    if (error)
        mistake_at(&found, (source_place){0}, "cannot start: %s", uv_strerror(error));
    if (!found.errors)
        oversee(&self, address);
    console_show_mistakes(self.user, &found, MISTAKE_ERROR);
    fail(&self, found.errors ? STATUS_BAD_INPUT : STATUS_FINE);
    joint_stats_free(&self.totals);
    map_free(&self.warnings);
    text_free(&self.last_news);
    placement_free(&self.places);
    arena_free(&self.store);
    mistakes_free(&found);
    return self.status;
}

exit_status up_scenario(const options *asked, console *user, mistakes *found) {
    return with_scenario(asked, user, found, bring_up);
}
