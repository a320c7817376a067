#include "runtime/platform/status.h"

#include <string.h>

#include "runtime/platform/state.h"

typedef struct {
    const char *name;
    uint32_t mail;
} listed_agent;

typedef struct {
    int64_t agents, mail;
    listed_agent busiest[STATUS_MOST_AGENTS + 1]; /* the last is room to fall out into */
} headcount;

static void count_agent(void *context, const agent *one) {
    headcount *self = context;
    uint32_t mail = node_backlog(one->node, one->id);
    int64_t at = self->agents < STATUS_MOST_AGENTS ? self->agents : STATUS_MOST_AGENTS;
    for (; at > 0 && self->busiest[at - 1].mail < mail; at--)
        self->busiest[at] = self->busiest[at - 1];
    self->busiest[at] = (listed_agent){one->name, mail};
    self->agents++;
    self->mail += mail;
}

static void add_agents(term_builder *out, const node *home) {
    headcount counted = {0};
    node_each_agent(home, count_agent, &counted);
    note_add_integer(out, "agents", counted.agents);
    note_add_integer(out, "mail", counted.mail);
    term_key(out, "busiest");
    term_open_list(out);
    for (int i = 0; i < counted.agents && i < STATUS_MOST_AGENTS; i++) {
        term_open(out, "agent");
        term_key(out, "name");
        term_add_text(out, TERM_STRING, counted.busiest[i].name, strlen(counted.busiest[i].name));
        note_add_integer(out, "mail", counted.busiest[i].mail);
        term_close(out);
    }
    term_close(out);
}

static void answer(void *context, const char *from, const term *question) {
    (void)question;
    platform *self = context;
    if (peer_named(self, from))
        return;
    term_builder *out = note_begin(self, STATUS_TOPIC);
    note_add_integer(out, "begun", self->has_begun);
    note_add_integer(out, "time", node_due(self->def.home));
    add_agents(out, self->def.home);
    int64_t reached = 0, unsent = 0;
    each_peer (each, self) {
        peer_state state = platform_peer(self, each->index);
        reached += state.is_up;
        unsent += (int64_t)state.backlog;
    }
    note_add_integer(out, "peers", reached);
    note_add_integer(out, "unsent", unsent);
    platform_tell(self, from, note_end(self));
    post_flush(self);
}

void status_answer_on(platform *self) {
    post_on_upkeep(self, STATUS_TOPIC, answer);
}
