#include "agents/brain/language/rule_files.h"

#include "agents/brain/planning/spelling.h"

#define IMPLICIT_FILE "events"

enum { DEEPEST_USE = 100 };

typedef struct {
    const file_source *files;
    arena *store;
    top_level_forms *forms;
    proto_library *scripts;
    rulebook *book;
    gaps *unread;
    mistakes *found;
    map seen; /* of identities */
    uint32_t depth;
} reading;

static void use_form(reading *self, const form *use);

static bool is_first_use(reading *self, const char *identity) {
    return map_add_name(&self->seen, identity, self->store);
}

static void take_domain(reading *self, const char *path, const char *source, size_t length) {
    rulebook *book = self->book;
    pddl_domain *read = pddl_domain_read(source, length, path, self->found);
    self->unread->has_unread_file |= !read;
    if (!read)
        return;
    vec_each (other, &book->domains)
        if (strcmp((*other)->name, read->name) == 0)
            mistake_at(self->found, read->place,
                       "domain '%s' is already defined at %s:%u; rename one of them", read->name,
                       (*other)->place.file, (*other)->place.line);
    vec_push(&book->domains, read);
    book->domains_hash =
        hash_mix(hash_mix(book->domains_hash, hash_string(path)), hash_bytes(source, length));
}

static void take_source(reading *self, const char *path, const char *source, size_t length,
                        bool is_builtin) {
    const char *ending = strrchr(path, '.');
    if (ending && strcmp(ending, ".proto") == 0) {
        proto_library_read(self->scripts, source, length, path, is_builtin, self->found);
        return;
    }
    if (ending && is_spelling_of(ending, ".pddl")) {
        take_domain(self, path, source, length);
        return;
    }
    uint32_t errors = self->found->errors;
    const form *all =
        reader_read(source, length, (source_place){path, 1, 1}, self->store, self->found);
    if (errors != self->found->errors)
        gaps_add_text(self->unread, source, self->store);
    self->depth++;
    form_each (item, all) {
        if (form_has_head(item, "use"))
            use_form(self, item);
        else if (!form_has_head(item, "deftest"))
            vec_push(self->forms, (top_level_form){item, is_builtin});
    }
    self->depth--;
}

/* The built-in file that the author may have meant by a path such as kb/sentry.clp, or NULL. */
static const builtin_file *builtin_like(const reading *self, const char *written) {
    const char *slash = strrchr(written, '/'), *name = slash ? slash + 1 : written;
    for (size_t i = 0; i < self->files->builtin_count; i++)
        if (strcmp(strrchr(self->files->builtins[i].path, '/') + 1, name) == 0)
            return &self->files->builtins[i];
    return NULL;
}

static void use_file(reading *self, const char *written, source_place place) {
    const char *path = place.file ? path_beside(place.file, written, self->store) : written;
    text content = {0}, identity = {0};
    const char *problem = self->files->read(self->files->context, path, &content, &identity);
    self->unread->has_unread_file |= problem != NULL;
    const builtin_file *meant = problem && place.file ? builtin_like(self, written) : NULL;
    if (meant)
        mistake_at(self->found, place, "cannot read '%s': %s; for the built-in one, write %s alone",
                   path, problem, meant->name);
    else if (problem && place.file)
        mistake_at(self->found, place, "cannot read '%s': %s; paths are relative to this file",
                   path, problem);
    else if (problem)
        mistake_at(self->found, ((source_place){.file = path}), "cannot read it: %s", problem);
    else if (is_first_use(self, text_string(&identity)))
        take_source(self, path, text_string(&content), content.length, false);
    text_free(&content);
    text_free(&identity);
}

static void use_builtin(reading *self, const char *name, source_place place) {
    suggestion nearest = {.wanted = name};
    for (size_t i = 0; i < self->files->builtin_count; i++) {
        const builtin_file *file = &self->files->builtins[i];
        suggestion_offer(&nearest, file->name);
        if (strcmp(file->name, name) != 0)
            continue;
        if (is_first_use(self, file->path))
            take_source(self, file->path, file->source, strlen(file->source), true);
        return;
    }
    self->unread->has_unread_file = true;
    const char *otherwise =
        arena_format(self->store, "name a file of your own with its ending, as \"%s.clp\"", name);
    mistake_at(self->found, place, "there is no stereotype or ontology '%s'; %s", name,
               suggestion_advice(&nearest, otherwise));
}

static bool names_a_file(const char *name) {
    return strpbrk(name, "./\\") != NULL;
}

static void use_form(reading *self, const form *use) {
    if (use->count < 2)
        mistake_at(self->found, use->place,
                   "use names nothing; write (use NAME) or (use \"FILE\")");
    form_each_from (item, use, 1) {
        if (item->type != FORM_STRING && item->type != FORM_SYMBOL)
            mistake_at(self->found, item->place,
                       "this is not a name; write (use NAME) or (use \"FILE\")");
        else if (self->depth > DEEPEST_USE)
            mistake_at(self->found, item->place, "files use one another over %d deep; flatten them",
                       DEEPEST_USE);
        else if (names_a_file(item->text))
            use_file(self, item->text, item->place);
        else
            use_builtin(self, item->text, item->place);
    }
}

typedef struct {
    bool with_slots, as_ordered;
} mentions;

static void find_mentions(const form *source, const char *name, mentions *found) {
    if (form_has_head(source, name)) {
        bool is_ordered = source->count > 1 && source->items[1]->type != FORM_LIST;
        found->as_ordered |= is_ordered;
        found->with_slots |= !is_ordered;
    }
    form_each (item, source)
        if (item->count)
            find_mentions(item, name, found);
}

/* They go last, where they cannot keep an author from defining the module MAIN. An ordered fact of
 * the same name is the author's own, and hides the event. */
static void add_mentioned_events(reading *self) {
    top_level_forms *forms = self->forms;
    uint32_t authored = forms->count, kept = authored;
    for (size_t i = 0; i < self->files->builtin_count; i++)
        if (strcmp(self->files->builtins[i].name, IMPLICIT_FILE) == 0)
            use_builtin(self, IMPLICIT_FILE, (source_place){0});
    for (uint32_t i = authored; i < forms->count; i++) {
        mentions found = {0};
        for (uint32_t user = 0; user < authored; user++)
            find_mentions(forms->items[user].source, forms->items[i].source->items[1]->text,
                          &found);
        if (found.with_slots && !found.as_ordered)
            forms->items[kept++] = forms->items[i];
    }
    forms->count = kept;
}

/* All the brain that a body with a script needs. */
static void add_script_runner(reading *self, placed_text script) {
    static const char runner[] = "(defgoal run-script () (at-start))"
                                 "(defplan run-script (for (run-script)) => (do (behave)))";
    const form *given =
        reader_read(script.text, strlen(script.text), script.place, self->store, self->found);
    const form *made = reader_read(runner, strlen(runner), script.place, self->store, self->found);
    if (given->count == 1 && given->items[0]->count)
        given = given->items[0];
    const form *plan = made->items[1];
    form *action = plan->items[plan->count - 1]->items[1], *head = action->items[0];
    action->place = script.place;
    action->count = given->count + 1;
    action->items = arena_new(self->store, form *, action->count);
    action->items[0] = head;
    for (uint32_t at = 0; at < given->count; at++)
        action->items[at + 1] = given->items[at];
    use_builtin(self, "b2b", script.place);
    form_each (item, made)
        vec_push(self->forms, (top_level_form){item, false});
}

void rule_files_read(rulebook *book, top_level_forms *forms, mistakes *found) {
    const kind_def *kind = book->kind;
    reading self = {.files = &book->cast->files,
                    .store = &book->store,
                    .forms = forms,
                    .scripts = &book->proto,
                    .book = book,
                    .unread = &book->gaps,
                    .found = found};
    for (const placed_text *entry = kind->kb; entry < kind->kb + kind->kb_count; entry++)
        (names_a_file(entry->text) ? use_file : use_builtin)(&self, entry->text, entry->place);
    if (kind->script.text)
        add_script_runner(&self, kind->script);
    if (kind->more_constructs)
        form_each (item, kind->more_constructs)
            vec_push(forms, (top_level_form){item, false});
    add_mentioned_events(&self);
    map_free(&self.seen);
}
