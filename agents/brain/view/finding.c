/* Solves conditions that a user has typed. */
#include "agents/brain/language/scope.h"
#include "agents/brain/mind/solver.h"
#include "agents/brain/mind/voice.h"
#include "agents/brain/view/mind_view.h"
#include "agents/brain/view/purity.h"
#include "agents/brain/view/why.h"

typedef struct {
    search search;
    const char *const *names;
    uint32_t count, most;
    record_writer *out;
} finder;

static bool put_solution(search *solved) {
    finder *self = container_of(solved, finder, search);
    if (self->count++ >= self->most)
        return false;
    record_open(self->out, NULL, "solution");
    why_bindings(self->names, solved->variables, solved->variable_count, self->out);
    record_close(self->out);
    return false;
}

static void put_solutions(mind *self, const conditions *wanted, scope *names, uint32_t most,
                          record_writer *out) {
    const char **listed = arena_new(scope_scratch(names), const char *, names->variables.count);
    for (uint32_t i = 0; i < names->variables.count; i++)
        listed[i] = names->variables.items[i].name;
    finder asked = {{self, wanted, names->variables.count, .found = put_solution},
                    listed,
                    .most = most,
                    .out = out};
    record_open_list(out, "solutions");
    self->engine->print = why_stay_silent;
    solve(&asked.search, NULL, 0);
    self->engine->print = voice_print;
    record_close(out);
    record_put_integer(out, "solution-count", asked.count);
}

/* What is compiled stays with the program, a few hundred bytes for each question. */
void view_find(mind *self, const char *source, uint32_t most, record_writer *out) {
    program *loaded = self->program;
    mistakes found = {0};
    loader load = {
        .program = loaded, .engine = self->engine, .book = loaded->book, .found = &found};
    scope names = scope_open(&load, SCOPE_CONDITION, NULL);
    const form *all =
        reader_read(source, strlen(source), (source_place){"", 1, 1}, &loaded->store, &found);
    conditions wanted = conditions_compile(&names, all, 0, all->count);
    const char *effect = found.errors ? NULL : side_effect_of(loaded, &wanted, NULL);
    if (!found.errors && !effect)
        put_solutions(self, &wanted, &names, most, out);
    if (engine_halted(self->engine))
        loader_report_halt(&load, all->place);
    if (found.errors)
        answer_refuse(out, "%s", found.all.items[0].message);
    else if (effect)
        answer_refuse(out, "that calls %s, which would change the run; evaluate it instead",
                      effect);
    scope_close(&names);
    loader_free(&load);
    mistakes_free(&found);
}
