#include "tests/fuzz/bundle.h"

#include "app/builtins.h"
#include "tests/fuzz/targets.h"

enum { MOST_OF_A_KIND = 4, MOST_NPCS = 40, MOST_OF_ANYTHING = 300, LONGEST_SECONDS = 600 };

/* Absent if the line is no heading. */
static slice name_in(slice line) {
    bool is_heading = line.length > 6 && slice_begins(line, "-- ") &&
                      slice_is(slice_from(line, line.length - 3), " --");
    return is_heading ? (slice){line.chars + 3, line.length - 6} : (slice){0};
}

section take_section(slice *rest) {
    slice ahead = *rest, name = name_in(take_line(&ahead));
    if (name.chars)
        *rest = ahead;
    const char *start = rest->chars;
    for (ahead = *rest; ahead.length && !name_in(take_line(&ahead)).chars;)
        *rest = ahead;
    return (section){name.chars ? name : slice_of("a.clp"), {start, (size_t)(rest->chars - start)}};
}

static slice file_named(slice input, const char *path) {
    while (input.length) {
        section each = take_section(&input);
        if (slice_equal(each.name, slice_of(path)))
            return each.content;
    }
    return (slice){0};
}

static const char *read_section(void *context, const char *path, text *content, text *identity) {
    slice found = file_named(((const bundle *)context)->input, path);
    if (!found.chars)
        return "no such file";
    text_add_bytes(content, found.chars, found.length);
    text_add(identity, path);
    return NULL;
}

static void lower(uint32_t *limit, uint32_t most) {
    *limit = *limit < most ? *limit : most;
}

static void shrink(scenario *plan) {
#define QUOTA_LOWER(field, key, usual) lower(&plan->quotas.field, MOST_OF_ANYTHING);
    QUOTA_TABLE(QUOTA_LOWER)
#undef QUOTA_LOWER
    lower(&plan->quotas.npcs, MOST_NPCS);
    vec_each (kind, &plan->kinds.all)
        lower(&kind->count, MOST_OF_A_KIND);
}

void check_mistakes(mistakes *found) {
    text shown = {0};
    mistakes_sort(found);
    vec_each (one, &found->all) {
        mistake_write(one, &shown);
        promise(*one->message, "a mistake has no message: %s", text_string(&shown));
    }
    text_free(&shown);
}

static void read_event(void *context, const event *happened) {
    (void)context;
    size_t said = strlen(happened->what) + strlen(happened->why);
    promise(said || happened->kind != EVENT_ERROR, "an error of %s says nothing", happened->who);
}

void bundle_open(bundle *self, slice input, simulation_role role) {
    *self = (bundle){input, .files = {read_section, self, builtin_files, builtin_file_count}};
    const char *path = file_named(input, "scenario.yaml").chars ? "scenario.yaml" : "a.clp";
    scenario_load(&self->plan, &path, 1, &self->files, &self->found);
    shrink(&self->plan);
    node_def def = node_def_default();
    def.workers = 1;
    def.fast = true;
    def.stack_bytes = 256 << 10;
    self->loaded = simulation_create(&self->plan, def, role, &self->files, &self->found);
    check_mistakes(&self->found);
    if (!self->loaded)
        return;
    simulation_keep_scores(self->loaded, &self->totals);
    node_listen(simulation_node(self->loaded), EVENT_ALL, read_event, NULL);
}

typedef struct {
    node *home;
    uint64_t last_round;
} countdown;

static void stop_in_time(void *context) {
    const countdown *self = context;
    if (node_count(self->home).rounds >= self->last_round)
        node_stop(self->home);
}

bool bundle_run(bundle *self, uint64_t rounds) {
    node *home = simulation_node(self->loaded);
    countdown timer = {home, node_count(home).rounds + rounds};
    game_time span = (game_time)LONGEST_SECONDS * 1000000, now = node_now(home);
    node_hook(home, NODE_SETTLED, stop_in_time, &timer);
    node_outcome outcome =
        node_run_within(home, span < GAME_NEVER - now ? now + span : GAME_NEVER, NODE_NO_BUDGET);
    node_unhook(home, &timer);
    return outcome == NODE_IDLE;
}

void bundle_close(bundle *self) {
    simulation_destroy(self->loaded);
    stats_free(&self->totals);
    mistakes_free(&self->found);
    scenario_free(&self->plan);
}
