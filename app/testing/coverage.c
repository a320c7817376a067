#include "app/testing/coverage.h"

#include "app/disk.h"

typedef struct {
    const char *path, *real;
} known_path;

static const known_path *know(coverage *self, const char *path) {
    known_path *known = map_find_named(&self->real_paths, path);
    if (known)
        return known;
    known = arena_new(&self->store, known_path, 1);
    known->path = arena_copy_string(&self->store, path);
    known->real = path_real(path, &self->store);
    map_add_named(&self->real_paths, known);
    return known;
}

static covered_plan *plan_at(coverage *self, source_place place) {
    text key = {0};
    text_format(&key, "%u:%u:%s", place.line, place.column, know(self, place.file)->real);
    covered_plan *found = map_find_named(&self->by_key, key.chars);
    if (!found) {
        found = arena_new(&self->store, covered_plan, 1);
        found->key = arena_string(&self->store, key.chars, key.length);
        map_add_named(&self->by_key, found);
    }
    text_free(&key);
    return found;
}

void coverage_add(coverage *self, const char *name, source_place place) {
    covered_plan *plan = plan_at(self, place);
    if (plan->name)
        return;
    plan->name = arena_copy_string(&self->store, name);
    plan->place = (source_place){know(self, place.file)->path, place.line, place.column};
    vec_push(&self->plans, plan);
}

void coverage_reach(coverage *self, source_place place) {
    plan_at(self, place)->is_reached = true;
}

void coverage_free(coverage *self) {
    vec_free(&self->plans);
    map_free(&self->by_key);
    map_free(&self->real_paths);
    arena_free(&self->store);
}
