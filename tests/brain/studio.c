#include "tests/brain/studio.h"

#include "tests/runtime/testing.h"

static const char *read_source(void *context, const char *path, text *content, text *identity) {
    text_add(content, text_string(&((studio *)context)->sources[*path - 'a']));
    text_add(identity, path);
    return NULL;
}

static void keep_line(void *context, const event *happened) {
    text_format(&((studio *)context)->said, "%s%s\n", happened->kind == EVENT_PRINT ? "" : "! ",
                happened->what);
}

static void fail_on_error(const mistakes *found) {
    vec_each (each, &found->all)
        if (each->level == MISTAKE_ERROR)
            fail_msg("%u:%u: %s", each->place.line, each->place.column, each->message);
}

static void ignore_mail(agent *self, const acl_message *mail, game_time now) {
    (void)self, (void)mail, (void)now;
}

static void stay(agent *self) {
    (void)self;
}

void studio_open(studio *self, const char *a, uint32_t count_of_a, const char *b) {
    static const placed_text files[] = {{.text = "a.clp"}, {.text = "b.clp"}};
    static const agent_class deaf = {ignore_mail, stay};
    node_def def = node_def_default();
    mistakes found = {0};
    def.fast = true;
    def.workers = 2;
    *self =
        (studio){node_create(&def),
                 .kinds = {{.name = {.text = "a"}, .count = count_of_a, .kb = files, .kb_count = 1},
                           {.name = {.text = "b"}, .count = 1, .kb = files + 1, .kb_count = 1}}};
    text_add(&self->sources[0], a);
    text_add(&self->sources[1], b ? b : "");
    self->all = brains_create(
        self->home,
        &(brains_def){self->kinds, b ? 2 : 1, .files = {.read = read_source, .context = self}},
        &found);
    fail_on_error(&found);
    mistakes_free(&found);
    node_listen(self->home,
                EVENT_BIT(EVENT_PRINT) | EVENT_BIT(EVENT_NOTICE) | EVENT_BIT(EVENT_ERROR),
                keep_line, self);
    node_add_agent(self->home, node_add_pool(self->home, &deaf), &self->ams, "ams");
    brains_populate(self->all);
}

void studio_run(studio *self, double until_seconds) {
    game_time until = game_time_after(0, until_seconds);
    if (node_run(self->home, until) == NODE_IDLE)
        node_set_time(self->home, until);
}

static void note_reload(void *context, const char *kind) {
    *(bool *)context = *kind == 'a';
}

bool studio_reload(studio *self, const char *a) {
    mistakes found = {0};
    text rules = {0};
    bool is_reloaded = false;
    text_format(&rules, "\n%s", a ? a : text_string(&self->sources[0]));
    text_free(&self->sources[0]);
    self->sources[0] = rules;
    brains_reload(self->all, note_reload, &is_reloaded, &found);
    if (is_reloaded)
        fail_on_error(&found);
    mistakes_free(&found);
    return is_reloaded;
}

void studio_close(studio *self) {
    node_destroy(self->home);
    brains_destroy(self->all);
    text_free(&self->sources[0]);
    text_free(&self->sources[1]);
    text_free(&self->said);
}
