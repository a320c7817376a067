#include "agents/brain/language/fuzzy.h"

static void compile_each(scope *names, rulebook *book, construct_kind kind) {
    vec_each (each, &book->constructs) {
        if ((*each)->kind != kind)
            continue;
        if (!book->fuzzy)
            book->fuzzy = arena_new(&book->store, fuzzy_library, 1);
        fuzzy_library *library = book->fuzzy;
        if (kind == CONSTRUCT_CONTROLLER) {
            map_add_named(&library->controllers,
                          fuzzy_controller_compile(names, *each, &book->store));
            continue;
        }
        fuzzy_variable *made = fuzzy_variable_compile(names, *each, &book->store);
        made->number = library->variables.count;
        vec_push(&library->variables, made);
        map_add_named(&library->variables_by_name, made);
    }
}

/* They hold no expression, so they need no engine. */
void fuzzy_library_compile(rulebook *book, mistakes *found) {
    loader load = {.book = book, .found = found};
    scope names = scope_open(&load, SCOPE_CONDITION, NULL);
    compile_each(&names, book, CONSTRUCT_FUZZY);
    compile_each(&names, book, CONSTRUCT_CONTROLLER);
    scope_close(&names);
    loader_free(&load);
}

void fuzzy_library_free(fuzzy_library *self) {
    if (!self)
        return;
    vec_free(&self->variables);
    map_free(&self->variables_by_name);
    map_free(&self->controllers);
}

const named_controller *controller_named(const rulebook *book, const char *name) {
    return book->fuzzy ? map_find_named(&book->fuzzy->controllers, name) : NULL;
}

const form *fuzzy_sources_of(const rulebook *book, const form *call) {
    const named_controller *called = controller_named(book, form_head(call));
    if (called)
        return called->sources;
    if (!book->fuzzy || call->count < 2 ||
        !(form_has_head(call, "degree") || form_has_head(call, "best-set")))
        return NULL;
    const form *named = call->items[1];
    const fuzzy_variable *of = map_find_named(&book->fuzzy->variables_by_name,
                                              named->count ? form_head(named) : named->text);
    return of ? of->source : NULL;
}
