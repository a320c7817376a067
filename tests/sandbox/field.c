#include "tests/sandbox/field.h"

#include <stdio.h>
#include <string.h>

#include "app/scenario/yaml_tree.h"

sandbox *field_load(const char *yaml, uint64_t seed, text *report) {
    static const char *const kinds[] = {"ann", "bob", "cy"};
    arena store = {0};
    mistakes found = {0};
    const setting *tree = yaml_tree_read(yaml, strlen(yaml), "w", &store, &found);
    sandbox *world = sandbox_create(&(sandbox_def){tree, kinds, count_of(kinds), seed}, &found);
    mistakes_sort(&found);
    vec_each (one, &found.all) {
        mistake_write(one, report);
        text_add(report, "\n");
    }
    mistakes_free(&found);
    arena_free(&store);
    return world;
}

static const vocabulary *read_ontology(cast *all) {
    const char *const paths[] = {WITS_SOURCE_DIR "/ontology/b2b.clp",
                                 WITS_SOURCE_DIR "/ontology/roads.clp"};
    char source[16384] = "";
    for (size_t i = 0; i < count_of(paths); i++) {
        size_t used = strlen(source), room = sizeof source - 1 - used;
        FILE *file = fopen(paths[i], "rb");
        assert_non_null(file);
        assert_in_range(fread(source + used, 1, room, file), 1, room - 1);
        assert_int_equal(fclose(file), 0);
    }
    return cast_vocabulary(all, source);
}

void field_open_seeded(field *self, const char *yaml, uint64_t seed, uint32_t workers) {
    text report = {0};
    self->world = field_load(yaml, seed, &report);
    assert_string_equal(text_string(&report), "");
    cast_open(&self->cast, workers);
    self->b2b = read_ontology(&self->cast);
    sandbox_connect(self->world, self->cast.bodies);
}

void field_open(field *self, const char *yaml) {
    field_open_seeded(self, yaml, 1, 1);
}

void field_close(field *self) {
    cast_close(&self->cast);
    sandbox_destroy(self->world);
}

puppet *field_add(field *self, const char *name) {
    const char *kind = arena_string(&self->cast.store, name, strcspn(name, "-"));
    return cast_add(&self->cast, name, kind, self->b2b);
}

void field_settle(field *self) {
    assert_int_equal(node_run(self->cast.node, GAME_NEVER), NODE_IDLE);
}

const char *field_do(field *self, puppet *who, const char *action) {
    puppet_request(&self->cast, who, action, 0);
    field_settle(self);
    return text_string(&who->answer);
}
