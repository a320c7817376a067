/* `wits status`: the nodes of a running platform, their agents and their backlogs. */
#include "runtime/platform/status.h"

#include <inttypes.h>

#include "app/cli/visiting.h"
#include "runtime/base/utf8.h"

enum { LEAST_NAME_WIDTH = 5 };

typedef struct {
    visiting visitor;
    const term **answers; /* by node; NULL where there was none */
    int64_t agents;
    text *out;
    int width; /* of a column of names */
} survey;

static int64_t figure_of(const term *frame, const char *key) {
    const term *value = term_slot(frame, key);
    return value && value->type == TERM_INTEGER ? value->integer : 0;
}

static const char *name_of(const term *listed) {
    return term_slot(listed, "name") ? term_text(term_slot(listed, "name")) : "";
}

static void keep_answer(void *context, const char *from, const term *note) {
    survey *self = container_of(context, survey, visitor);
    if (term_slot(note, "busiest") && term_slot(note, "busiest")->type == TERM_LIST)
        self->answers[placement_node_named(&self->visitor.places, from)] =
            term_keep(note, &self->visitor.store);
}

static int width_of(const char *name) {
    return (int)utf8_count(name, strlen(name));
}

static void widen(survey *self, const char *name) {
    if (width_of(name) > self->width)
        self->width = width_of(name);
}

static void add_name(survey *self, const char *name) {
    text_format(self->out, "%s%*s", name, self->width + 2 - width_of(name), "");
}

static void write_node(survey *self, const char *name, const term *answer) {
    add_name(self, name);
    if (!answer) {
        text_add(self->out, "down\n");
        return;
    }
    self->agents += figure_of(answer, "agents");
    text_format(
        self->out, "%-7s %9.1f %7s %8" PRId64 " %8" PRId64 " %10" PRId64 "\n",
        figure_of(answer, "begun") ? "up" : "waiting", game_time_seconds(figure_of(answer, "time")),
        arena_format(&self->visitor.store, "%" PRId64 "/%u", figure_of(answer, "peers"),
                     self->visitor.places.nodes.count - 1),
        figure_of(answer, "agents"), figure_of(answer, "mail"), figure_of(answer, "unsent"));
}

static void write_agents(survey *self, const char *name, const term *answer) {
    const term *listed = term_slot(answer, "busiest");
    term_each (one, listed) {
        add_name(self, name_of(one));
        add_name(self, name);
        text_format(self->out, "%8" PRId64 "\n", figure_of(one, "mail"));
    }
    int64_t rest = figure_of(answer, "agents") - listed->count;
    if (rest > 0)
        text_format(self->out, "and %" PRId64 " more on %s\n", rest, name);
}

/* Whether every node that was asked has answered. */
static bool write_tables(survey *self) {
    const placement *places = &self->visitor.places;
    for (uint32_t i = 0; i < places->nodes.count; i++) {
        widen(self, places->nodes.items[i]);
        if (self->answers[i])
            term_each (one, term_slot(self->answers[i], "busiest"))
                widen(self, name_of(one));
    }
    add_name(self, "NODE");
    text_add(self->out, "STATE        TIME   PEERS   AGENTS     MAIL     UNSENT\n");
    bool are_all_up = true;
    for (uint32_t i = 0; i < places->nodes.count; i++) {
        if (self->visitor.visit.only != NO_NODE && self->visitor.visit.only != i)
            continue;
        write_node(self, places->nodes.items[i], self->answers[i]);
        are_all_up &= self->answers[i] != NULL;
    }
    if (self->agents) {
        text_add(self->out, "\n");
        add_name(self, "AGENT");
        add_name(self, "NODE");
        text_add(self->out, "    MAIL\n");
    }
    for (uint32_t i = 0; i < places->nodes.count; i++)
        if (self->answers[i])
            write_agents(self, places->nodes.items[i], self->answers[i]);
    return are_all_up;
}

static bool take_survey(survey *self) {
    visit_def *visit = &self->visitor.visit;
    term_builder question = {0};
    term_open(&question, STATUS_TOPIC);
    term_close(&question);
    visit->question = term_built(&question);
    visit->answer = keep_answer;
    self->answers = arena_new(&self->visitor.store, const term *, visit->places->nodes.count);
    bool has_logged_in = platform_visit(visit);
    term_builder_free(&question);
    if (!has_logged_in)
        return false;
    text_add(self->out, "Server ");
    for (uint32_t i = 0; i < visit->server.host_count; i++)
        text_format(self->out, "%s, ", visit->server.hosts[i]);
    text_format(self->out, "port %u, domain %s\n\n", visit->server.port, visit->server.domain);
    return write_tables(self);
}

exit_status show_status(const options *asked, console *user, mistakes *found) {
    survey self = {.out = &user->out.pending, .width = LEAST_NAME_WIDTH};
    exit_status status =
        visiting_prepare(&self.visitor, asked, asked->paths.items, asked->paths.count, user, found);
    if (status == STATUS_FINE && !take_survey(&self))
        status = STATUS_FAILED;
    visiting_free(&self.visitor);
    return status;
}
