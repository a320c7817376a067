/* `wits move` and `wits drain`: take brains from one running node to others. */
#include <string.h>

#include "app/cli/joining.h"
#include "app/cli/visiting.h"
#include "runtime/platform/orders.h"
#include "runtime/record.h"

enum { PATIENCE_FOR_MOVES_MS = 300000 };

typedef struct {
    visiting visitor;
    const term *answer;
    record_reader in;
} errand;

static void keep_answer(void *context, const char *from, const term *note) {
    errand *self = container_of(context, errand, visitor);
    (void)from;
    self->answer = term_keep(note, &self->visitor.store);
}

static const char *name_of(const errand *self, uint32_t which) {
    return which == NO_NODE ? NULL : self->visitor.places.nodes.items[which];
}

/* False, after telling the user, if no answer comes. */
static bool ask(errand *self, uint32_t which, const char *topic, const char *npc, uint32_t to) {
    visit_def visit = self->visitor.visit;
    record_writer question = {0};
    record_begin(&question, topic);
    record_put_text(&question, "npc", npc);
    record_put_text(&question, "to", name_of(self, to));
    record_close(&question);
    visit.only = which;
    visit.question = term_built(&question.terms);
    visit.answer = keep_answer;
    if (strcmp(topic, MOVE_TOPIC) == 0)
        visit.patience_ms = PATIENCE_FOR_MOVES_MS;
    self->answer = NULL;
    if (platform_visit(&visit) && !self->answer)
        console_say(self->visitor.user, "node '%s' does not answer; is it running?",
                    name_of(self, which));
    record_writer_free(&question);
    return self->answer != NULL;
}

static const char *explain(const char *reason) {
    if (strcmp(reason, "overloaded") == 0)
        return "its mind is too large, or the link is full";
    return strcmp(reason, "unknown-agent") == 0 ? "it has just ended, or moved"
                                                : "no node that could take it is up";
}

static exit_status move_one(errand *self, const char *npc, uint32_t to) {
    console *user = self->visitor.user;
    if (!ask(self, to, LOCATE_TOPIC, npc, NO_NODE))
        return STATUS_FAILED;
    const char *home = record_optional_text(&self->in, self->answer, "node");
    uint32_t from = home ? placement_node_named(&self->visitor.places, home) : NO_NODE;
    if (from == NO_NODE) {
        console_say(user, "no running node has an NPC '%s'; wits status lists them", npc);
        return STATUS_FAILED;
    }
    if (from == to) {
        console_say(user, "%s is on %s already", npc, home);
        return STATUS_FINE;
    }
    if (!ask(self, from, MOVE_TOPIC, npc, to))
        return STATUS_FAILED;
    if (!record_count(&self->in, self->answer, "moved")) {
        console_say(user, "%s has not moved: %s", npc,
                    explain(record_text(&self->in, self->answer, "reason")));
        return STATUS_FAILED;
    }
    console_say(user, "moved %s from %s to %s", npc, home, name_of(self, to));
    return STATUS_FINE;
}

static void say_what_stays(const errand *self, uint32_t which) {
    const placement *places = &self->visitor.places;
    bool has_bodies = places->world == which;
    vec_each (kind, &places->kinds)
        vec_each (each, &kind->bodies)
            has_bodies |= *each == which;
    if ((has_bodies && places->has_bodies) || places->space == which || places->directory == which)
        console_say(self->visitor.user, "%s keeps its bodies and services, which cannot move",
                    name_of(self, which));
}

static exit_status move_all(errand *self, const char *unused, uint32_t from) {
    (void)unused;
    if (!ask(self, from, LOCATE_TOPIC, NULL, NO_NODE) ||
        !ask(self, from, MOVE_TOPIC, NULL, NO_NODE))
        return STATUS_FAILED;
    uint32_t moved = record_count(&self->in, self->answer, "moved");
    uint32_t stayed = record_count(&self->in, self->answer, "stayed");
    console_say(self->visitor.user, "moved %u brain%s from %s", moved, plural(moved),
                name_of(self, from));
    if (stayed)
        console_say(self->visitor.user, "%u did not move; of the last, %s", stayed,
                    explain(record_text(&self->in, self->answer, "reason")));
    say_what_stays(self, from);
    return stayed ? STATUS_FAILED : STATUS_FINE;
}

/* The node is the last of the operands, and the scenario follows. */
static exit_status carry_out(const options *asked, uint32_t operands, const char *usage,
                             exit_status (*act)(errand *, const char *npc, uint32_t which),
                             console *user, mistakes *found) {
    static const char *const here[] = {"."};
    const char *const *words = asked->paths.items;
    errand self = {0};
    if (asked->paths.count < operands) {
        console_say(user, "%s", usage);
        return STATUS_BAD_INPUT;
    }
    uint32_t rest = asked->paths.count - operands;
    exit_status status = visiting_prepare(&self.visitor, asked, rest ? words + operands : here,
                                          rest ? rest : 1, user, found);
    if (status == STATUS_FINE) {
        uint32_t which = joining_find_node(&self.visitor.places, words[operands - 1], found);
        console_show_mistakes(user, found, MISTAKE_ERROR);
        status = found->errors ? STATUS_BAD_INPUT : act(&self, words[0], which);
    }
    visiting_free(&self.visitor);
    return status;
}

exit_status move_npc(const options *asked, console *user, mistakes *found) {
    return carry_out(asked, 2, "move needs an NPC and a node; write wits move NPC NODE [SCENARIO]",
                     move_one, user, found);
}

exit_status drain_node(const options *asked, console *user, mistakes *found) {
    return carry_out(asked, 1, "drain needs a node; write wits drain NODE [SCENARIO]", move_all,
                     user, found);
}
