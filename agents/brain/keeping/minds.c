/* A whole mind, from its parts. */
#include "agents/brain/keeping/network.h"

#include <limits.h>

#include "agents/brain/clips/garbage.h"
#include "agents/brain/clips/guards.h"
#include "agents/brain/mind/merit.h"
#include "agents/brain/mind/residence.h"
#include "agents/brain/mind/settle.h"
#include "agents/brain/mind/triggers.h"
#include "agents/brain/mind/turn.h"
#include "agents/brain/mind/voice.h"

static const plain_field mind_fields[] = {
    FIELD(mind, now, "now"),
    FIELD(mind, birth, "birth"),
    FIELD(mind, sequence, "sequence"),
    FIELD(mind, change_count, "changes"),
    FIELD(mind, last_run, "last-run"),
    FIELD(mind, has_subscribed, "has-subscribed"),
    FIELD(mind, has_losses, "has-losses"),
    FIELD(mind, is_resting, "is-resting"),
    FIELD(mind, thought_at, "thought-at"),
    FIELD(mind, relayed_at, "relayed-at"),
    FIELD(mind, news_told, "news-told"),
    {0},
};

static const plain_field experience_fields[] = {
    FIELD(experience, disappointment, "disappointment"),
    FIELD(experience, since, "since"),
    {0},
};

static const char *const line_keys[] = {[OUTPUT_STORY] = "line", [OUTPUT_ASIDE] = "aside"};

static void pack_learning(packer *self) {
    const mind *owner = self->mind;
    if (!owner->learned)
        return;
    record_open_list(self->out, "learned");
    for (uint32_t i = 0; i < owner->program->plan_count; i++) {
        if (owner->learned[i].disappointment == 0)
            continue;
        record_open(self->out, NULL, "experience");
        record_put_text(self->out, "goal", self->names->plans[i].goal->name);
        record_put_text(self->out, "plan", self->names->plans[i].plan->name);
        pack_fields(self, experience_fields, &owner->learned[i]);
        record_close(self->out);
    }
    record_close(self->out);
}

static void unpack_learning(unpacker *self, const term *saved) {
    mind *owner = self->mind;
    term_each (each, record_list(self->in, saved, "learned")) {
        const listed_plan *entry = unpack_kept_plan(self, each);
        if (entry && !owner->learned)
            owner->learned = memory_zeroed(owner->program->plan_count, sizeof *owner->learned);
        if (entry)
            unpack_fields(self, each, experience_fields, &owner->learned[entry->plan->number]);
    }
}

const listed_plan *unpack_kept_plan(unpacker *self, const term *from) {
    const goal_type *type =
        map_find_named(&self->mind->program->goals_by_name, record_text(self->in, from, "goal"));
    const listed_plan *entry =
        type ? catalogue_plan(self->names, type, record_text(self->in, from, "plan")) : NULL;
    return revision_keeps_plan(self->changes, entry) ? entry : NULL;
}

/* Files are known by their order, since the same ones may be reached by other paths. */
static const char *next_file(const rulebook *book, uint32_t *at) {
    const char *file =
        *at < book->constructs.count ? book->constructs.items[*at]->source->place.file : NULL;
    while (*at < book->constructs.count && book->constructs.items[*at]->source->place.file == file)
        ++*at;
    return file;
}

/* A goal's failure is reported only when every finally has run, which can take time. */
static void pack_failure(packer *self) {
    source_place place = self->mind->failed_at;
    uint32_t at = 0, number = 1;
    if (!place.file)
        return;
    for (const char *file; (file = next_file(self->mind->program->book, &at)) != place.file;
         number++)
        if (!file)
            return;
    record_open(self->out, "failed-at", "place");
    record_put_integer(self->out, "file", number);
    record_put_integer(self->out, "line", place.line);
    record_put_integer(self->out, "column", place.column);
    record_close(self->out);
}

static source_place unpack_failure(unpacker *self, const term *from) {
    const term *saved = self->changes->is_empty ? record_optional_term(from, "failed-at") : NULL;
    source_place place = {NULL, record_count(self->in, saved, "line"),
                          record_count(self->in, saved, "column")};
    uint32_t at = 0, number = record_count(self->in, saved, "file");
    while (number-- && (place.file = next_file(self->mind->program->book, &at)))
        continue;
    return place;
}

static void numbering_free(numbering *self) {
    vec_free(&self->all);
    map_free(&self->positions);
}

void mind_pack(mind *self, const catalogue *names, record_writer *out) {
    packer state = {self, out, .names = names};
    mind_enter(self);
    pack_fields(&state, mind_fields, self);
    if (self->pass)
        record_put_integer(state.out, "pass", self->pass);
    pack_mask(&state, "changed", self->changed);
    pack_mask(&state, "watched", self->watched);
    for (size_t i = 0; i < count_of(line_keys); i++)
        if (self->unfinished_lines[i].length)
            record_put_text(out, line_keys[i], self->unfinished_lines[i].chars);
    pack_failure(&state);
    pack_learning(&state);
    pack_stock(&state);
    pack_beliefs(&state);
    pack_network(&state);
    pack_goals(&state);
    pack_intentions(&state);
    pack_errands(&state);
    pack_debts(&state);
    pack_gone_facts(&state);
    numbering_free(&state.gone);
    numbering_free(&state.instances);
    numbering_free(&state.matches);
    numbering_free(&state.goals);
    numbering_free(&state.strands);
    numbering_free(&state.errands);
    arena_free(&state.store);
}

void note_undeclared(unpacker *self, const char *sort, const char *name, const char *fate) {
    gate_lock(self->gate);
    voice_notice(self->mind, (source_place){0},
                 "a %s '%s' is %s: the rules no longer declare it as they did", sort, name, fate);
    gate_unlock(self->gate);
}

static void print_nothing(mind *speaker, output_channel channel, const char *chars) {
    (void)speaker, (void)channel, (void)chars;
}

/* Rete may test its conditions again, and nothing that they print or draw may count. */
static void recall_quietly(unpacker *self, const term *saved) {
    mind *owner = self->mind;
    engine *host = owner->engine;
    void (*print)(mind *, output_channel, const char *) = host->print;
    random_stream luck = owner->luck;
    host->print = print_nothing;
    owner->is_silenced = true;
    prepare_engine(self, saved);
    draft_beliefs(self, saved);
    verdicts *imposed = verdicts_impose(self, saved);
    unpack_beliefs(self, saved);
    verdicts_lift(imposed);
    /* A new rule may have proved a runaway. */
    if (!owner->farewell)
        unpack_network(self, saved);
    unpack_focus(self, saved);
    owner->is_silenced = false;
    owner->luck = luck;
    host->print = print;
}

static void let_go(things *facts) {
    vec_each (each, facts)
        if (*each)
            fact_release(*each);
    vec_free(facts);
}

static void unpacker_free(unpacker *self) {
    let_go(&self->facts);
    let_go(&self->gone);
    vec_each (each, &self->matches)
        match_release(self->mind, *each);
    map_free(&self->facts_by_index);
    vec_free(&self->instances);
    vec_free(&self->matches);
    vec_free(&self->goals);
    vec_free(&self->strands);
    vec_free(&self->errands);
    vec_free(&self->unsupported);
    vec_free(&self->newcomers);
    vec_free(&self->uncaused);
    vec_free(&self->outdated);
    map_free(&self->outdated_set);
    vec_free(&self->watches);
}

/* The engine may be shared, so whatever is on its agenda must fire before another mind enters. */
static void react(mind *self) {
    mind_settle(self);
    if (mind_must_end(self))
        mind_take_turn(self, NULL, self->now);
    else
        agent_continue(&self->agent);
}

static void unpack_thoughts(unpacker *self, const term *saved) {
    mind *owner = self->mind;
    owner->failed_at = unpack_failure(self, saved);
    for (size_t i = 0; i < count_of(line_keys); i++)
        if (record_optional_term(saved, line_keys[i]))
            text_add(&owner->unfinished_lines[i], record_text(self->in, saved, line_keys[i]));
    unpack_learning(self, saved);
    unpack_goals(self, saved);
    unpack_intentions(self, saved);
}

static void unpack_dealings(unpacker *self, const term *saved) {
    mind *owner = self->mind;
    unpack_errands(self, saved);
    unpack_debts(self, saved);
    resume_watches(self);
    resume_intentions(self);
    owner->changed |= unpack_mask(self, saved, "changed");
    owner->watched |= unpack_mask(self, saved, "watched");
}

void mind_unpack(unpacker *state, const term *saved) {
    mind *self = state->mind;
    const record_reader *in = state->in;
    mind_enter(self);
    guards_arm(self->engine, UINT32_MAX);
    /* What it took many turns to build comes back at once. */
    if (state->changes->is_empty)
        self->engine->guard.memory_ceiling = LONG_MAX;
    self->first_due = GAME_NEVER;
    unpack_fields(state, saved, mind_fields, self);
    self->pass = record_integer(state->in, saved, "pass", 0, INT64_MAX / 2);
    /* This mind's shelves must be looked at when it steps out, whatever its count says. */
    self->changes_on_entering = self->change_count - 1;
    recall_quietly(state, saved);
    self->is_born = true;
    unpack_thoughts(state, saved);
    gate_lock(state->gate);
    unpack_dealings(state, saved);
    bool must_react =
        record_ok(in) && (!state->changes->is_empty || state->outdated.count || self->farewell);
    if (must_react) {
        self->now = node_now(self->agent.node);
        guards_arm(self->engine, self->quotas->loop_passes);
        adapt_to_changes(state);
    }
    unpacker_free(state);
    agent_wake_at(&self->agent, self->first_due);
    if (!record_ok(in))
        mind_clear(self);
    else if (must_react)
        react(self);
    else if (!mind_go_on_resting(self) && self->runnable.count)
        agent_continue(&self->agent);
    gate_unlock(state->gate);
    if (self->program)
        garbage_collect(self->engine);
}
