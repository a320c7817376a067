/* The questions of agents/brain/view.h. */
#include "agents/brain/clips/garbage.h"
#include "agents/brain/clips/guards.h"
#include "agents/brain/mind/residence.h"
#include "agents/brain/population.h"
#include "agents/brain/view.h"
#include "agents/brain/view/meter.h"
#include "agents/brain/view/mind_view.h"
#include "runtime/node_saving.h"

#define each_kind(kind, all) \
    for (npc_kind *kind = (all)->kinds; kind < (all)->kinds + (all)->def.kind_count; kind++)

static void keep_origins(program *loaded) {
    if (!loaded)
        return;
    loaded->asks_about_origins = true;
    vec_each (type, &loaded->relations)
        (*type)->is_dated = true;
}

uint32_t brains_count(const brains *all) {
    return all->npc_count;
}

void brains_keep_origins(brains *all) {
    all->def.keeps_origins = true;
    each_kind(kind, all) {
        keep_origins(kind->checked);
        vec_each (pool, &kind->pools)
            keep_origins((*pool)->shop.program);
    }
}

static void put_kind(npc_kind *kind, const char *wanted, uint32_t most, record_writer *out) {
    uint32_t count = 0;
    record_open(out, NULL, "kind");
    answer_text(out, "kind", kind->name);
    record_open_list(out, "npcs");
    list_each (member, &kind->members, npc, member) {
        if (!strstr(member->name, wanted) || count++ >= most)
            continue;
        record_open(out, NULL, "npc");
        answer_text(out, "npc", member->name);
        view_doing(&member->mind, out);
        record_close(out);
    }
    record_close(out);
    record_put_integer(out, "count", count);
    record_close(out);
}

static void answer_roster(brains *all, const term *question, record_writer *out) {
    record_open_list(out, "kinds");
    each_kind(kind, all)
        put_kind(kind, question_text(question, "match"), question_most(question), out);
    record_close(out);
}

static bool is_rule_file(const brains *all, const char *path) {
    each_kind(kind, all)
        vec_each (each, &kind->book.constructs) if (strcmp((*each)->source->place.file, path) ==
                                                    0) return true;
    return false;
}

static void answer_source(brains *all, const term *question, record_writer *out) {
    const char *path = question_text(question, "file");
    if (is_rule_file(all, path))
        answer_file(out, &all->def.files, path);
}

static void add_up(meter *total, engine *host) {
    const meter_account *each;
    if (!host->meter)
        host->meter = memory_new(meter);
    map_each (each, &host->meter->accounts) {
        meter_account *sum = meter_account_for(total, each->sort, each->name, each->place);
        sum->runs += each->runs;
        sum->ns += each->ns;
    }
}

static void answer_costs(brains *all, const term *question, record_writer *out) {
    static const char *const sorts[] = {
        [METER_RULE] = "rule", [METER_STEP] = "steps", [METER_CONDITIONS] = "conditions"};
    meter *total = memory_new(meter);
    const meter_account *each;
    (void)question;
    each_kind(kind, all) vec_each (pool, &kind->pools) if ((*pool)->shop.program)
        add_up(total, &(*pool)->shop.program->engine);
    record_open_list(out, "costs");
    map_each (each, &total->accounts) {
        record_open(out, NULL, "cost");
        answer_text(out, "name", each->name);
        answer_text(out, "sort", sorts[each->sort]);
        answer_place(out, each->place);
        record_put_bits(out, "runs", each->runs);
        record_put_real(out, "seconds", (double)each->ns / 1e9);
        record_close(out);
    }
    record_close(out);
    meter_destroy(total);
}

void brains_stop_metering(brains *all) {
    each_kind(kind, all) {
        vec_each (pool, &kind->pools) {
            program *loaded = (*pool)->shop.program;
            if (!loaded)
                continue;
            meter_destroy(loaded->engine.meter);
            loaded->engine.meter = NULL;
        }
    }
}

static void answer_doing(mind *self, const term *question, record_writer *out) {
    (void)question;
    view_doing(self, out);
}

static void answer_mind(mind *self, const term *question, record_writer *out) {
    (void)question;
    view_dna(self, out);
    view_goals(self, out);
}

static void answer_beliefs(mind *self, const term *question, record_writer *out) {
    view_beliefs(self, question_text(question, "match"), question_most(question), out);
}

static void answer_find(mind *self, const term *question, record_writer *out) {
    view_find(self, question_text(question, "text"), question_most(question), out);
}

static void answer_tune(mind *self, const term *question, record_writer *out) {
    text why_not = {0};
    if (!view_tune(self, question_text(question, "trait"), question_number(question, "value", NAN),
                   &why_not))
        answer_refuse(out, "%s", text_string(&why_not));
    text_free(&why_not);
}

static void answer_eval(mind *self, const term *question, record_writer *out) {
    view_evaluate(self, question_text(question, "text"), out);
}

typedef void mind_answerer(mind *self, const term *question, record_writer *out);

/* A mind knows only the time of its last turn. */
static void visit(brains *all, mind_answerer *answer, const term *question, record_writer *out) {
    npc *found = map_find_named(&all->npcs_by_name, question_text(question, "npc"));
    if (!found)
        return;
    mind *self = &found->mind;
    answer_text(out, "npc", found->name);
    answer_text(out, "kind", found->kind->name);
    if (!self->is_born) {
        answer_refuse(out, "%s has not had its first turn yet; let the run go on", found->name);
        return;
    }
    game_time last_turn = self->now;
    agent_touch(&self->agent);
    mind_enter(self);
    guards_arm(self->engine, self->quotas->loop_passes);
    self->now = node_now(all->home);
    answer(self, question, out);
    self->now = last_turn;
    garbage_collect(self->engine);
}

static const struct {
    const char *name;
    void (*of_all)(brains *all, const term *question, record_writer *out);
    mind_answerer *of_one;
} questions[] = {
    {"roster", answer_roster, NULL}, {"source", answer_source, NULL},
    {"costs", answer_costs, NULL},   {"doing", NULL, answer_doing},
    {"mind", NULL, answer_mind},     {"beliefs", NULL, answer_beliefs},
    {"find", NULL, answer_find},     {"tune", NULL, answer_tune},
    {"eval", NULL, answer_eval},
};

void brains_answer(brains *all, const term *question, record_writer *out) {
    for (size_t i = 0; i < count_of(questions); i++) {
        if (!term_is(question, questions[i].name))
            continue;
        if (questions[i].of_all)
            questions[i].of_all(all, question, out);
        else
            visit(all, questions[i].of_one, question, out);
    }
}
