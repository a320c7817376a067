/* The definitions of a set of files. */
#include "runtime/proto/compiler.h"

const char *parameter_name(const form *parameter) {
    return parameter->type == FORM_LIST ? form_head(parameter) : parameter->text;
}

static bool read_parameters(const form *parameters, uint32_t *required, mistakes *found) {
    uint32_t errors = found->errors;
    for (uint32_t at = 0; at < parameters->count; at++) {
        const form *each = parameters->items[at];
        bool has_default = each->count == 2 && *form_head(each);
        if (each->type != FORM_SYMBOL && !has_default)
            mistake_at(found, each->place, "this is no parameter; write NAME or (NAME DEFAULT)");
        else if (!has_default && (*required)++ != at)
            mistake_at(found, each->place, "'%s' has no default; put it before those that have",
                       each->text);
    }
    return found->errors == errors;
}

static void define(proto_library *self, const form *source, bool is_stock, mistakes *found) {
    bool is_definition = form_has_head(source, "def") || form_has_head(source, "macro");
    if (!is_definition || source->count <= DEFINITION_BODY ||
        source->items[1]->type != FORM_SYMBOL ||
        source->items[DEFINITION_PARAMETERS]->type != FORM_LIST) {
        mistake_at(found, source->place,
                   "this is no definition; write (def NAME (PARAMETER...) BODY), or the same with "
                   "macro");
        return;
    }
    proto_definition made = {.name = source->items[1]->text, .source = source};
    map *table = is_stock ? &self->stock : &self->own;
    const proto_definition *earlier = map_find_named(table, made.name);
    if (earlier)
        mistake_at(found, source->place, "'%s' is already defined at %s:%u; rename one of them",
                   made.name, earlier->source->place.file, earlier->source->place.line);
    else if (primitive_named(&(suggestion){.wanted = made.name}))
        mistake_at(found, source->place, "'%s' is built in; choose another name", made.name);
    else if (read_parameters(source->items[DEFINITION_PARAMETERS], &made.required, found)) {
        proto_definition *kept = arena_copy(&self->store, &made, sizeof made);
        map_add_named(table, kept);
        if (!is_stock)
            vec_push(&self->own_in_order, kept);
    }
}

void proto_library_read(proto_library *self, const char *source, size_t length, const char *path,
                        bool is_stock, mistakes *found) {
    if (is_stock)
        self->stock_file = path;
    const form *all = reader_read(source, length, (source_place){path, 1, 1}, &self->store, found);
    form_each (each, all)
        define(self, each, is_stock, found);
}

/* An author's name never changes what the stock library does, but for its one setting. */
const proto_definition *library_find(const proto_library *self, const form *name) {
    bool is_stocks = name->place.file == self->stock_file && !form_is_symbol(name, "radio-range");
    const proto_definition *own = is_stocks ? NULL : map_find_named(&self->own, name->text);
    return own ? own : map_find_named(&self->stock, name->text);
}

void library_offer_names(const proto_library *self, suggestion *nearest) {
    suggestion_offer_all(nearest, &self->stock);
    suggestion_offer_all(nearest, &self->own);
}

void proto_library_free(proto_library *self) {
    map_free(&self->stock);
    map_free(&self->own);
    vec_free(&self->own_in_order);
    arena_free(&self->store);
}
