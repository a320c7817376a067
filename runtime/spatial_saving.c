#include "runtime/spatial_saving.h"

#include <math.h>

#include "runtime/spatial_cube.h"

/* Each cube, and then those within it. */
static void put_branches(record_writer *out, const cube *self) {
    record_put_integer(out, NULL, self->occupied);
    for (unsigned rest = self->occupied; rest; rest &= rest - 1)
        put_branches(out, self->children[__builtin_ctz(rest)]);
}

static void list_points(const spatial_index *index, spatial_hits *all) {
    spatial_within(index, &(spatial_query){.radius = INFINITY}, all);
}

void record_put_arrangement(record_writer *out, const char *key, const spatial_index *index,
                            spatial_namer *name_of) {
    spatial_hits all = {0};
    if (!index->root)
        return;
    record_open(out, key, "octree");
    record_put_integer(out, "doublings", ilogb(index->root->half / FIRST_HALF));
    record_open_list(out, "branches");
    put_branches(out, index->root);
    record_close(out);
    record_open_list(out, "points");
    list_points(index, &all);
    vec_each (hit, &all)
        record_put_text(out, NULL, name_of(hit->point));
    record_close(out);
    record_close(out);
    vec_free(&all);
}

static uint64_t fingerprint_cube(uint64_t print, const cube *self, spatial_namer *name_of) {
    print = hash_mix(print, self->occupied);
    for (unsigned rest = self->occupied; rest; rest &= rest - 1)
        print = fingerprint_cube(print, self->children[__builtin_ctz(rest)], name_of);
    if (!self->occupied)
        vec_each (each, &self->points)
            print = hash_mix(print, hash_string(name_of(each->point)));
    return print;
}

uint64_t spatial_fingerprint(const spatial_index *index, spatial_namer *name_of) {
    if (!index->root)
        return 0;
    return fingerprint_cube(hash_mix(0, (uint64_t)ilogb(index->root->half)), index->root, name_of);
}

static void grow_branches(cube *self, record_reader *in, const term **next, const term *end) {
    if (*next == end)
        return;
    unsigned occupied = (unsigned)record_integer(in, *next, NULL, 0, UINT8_MAX);
    *next = term_after(*next);
    for (unsigned rest = self->is_finest ? 0 : occupied; rest; rest &= rest - 1)
        grow_branches(cube_add_child(self, (unsigned)__builtin_ctz(rest)), in, next, end);
}

static void move_point(spatial_index *from, spatial_index *to, spatial_point *point) {
    vector3 at = spatial_position(point);
    spatial_remove(from, point);
    spatial_place(to, point, at);
}

void spatial_rearrange(spatial_index *index, record_reader *in, const term *saved,
                       spatial_finder *find, void *context) {
    if (!saved || !index->root)
        return;
    int doublings = (int)record_integer(in, saved, "doublings", 0, ilogb(SPATIAL_LIMIT));
    spatial_index before = *index;
    index->root = cube_create((vector3){0, 0, 0}, ldexp(FIRST_HALF, doublings));
    const term *branches = record_list(in, saved, "branches"), *next = term_children(branches);
    grow_branches(index->root, in, &next, term_after(branches));
    term_each (name, record_list(in, saved, "points")) {
        spatial_point *point = find(context, record_text(in, name, NULL));
        if (point && point->cube)
            move_point(&before, index, point);
    }
    spatial_hits rest = {0};
    list_points(&before, &rest);
    vec_each (hit, &rest)
        move_point(&before, index, hit->point);
    vec_free(&rest);
    spatial_free(&before);
}

void record_put_vector(record_writer *out, const char *key, vector3 value) {
    record_open(out, key, "vector");
    record_put_real(out, "x", value.x);
    record_put_real(out, "y", value.y);
    record_put_real(out, "z", value.z);
    record_close(out);
}

vector3 record_vector(record_reader *in, const term *from, const char *key) {
    const term *frame = record_optional_term(from, key);
    vector3 value = {record_real(in, frame, "x"), record_real(in, frame, "y"),
                     record_real(in, frame, "z")};
    if (isfinite(value.x) && isfinite(value.y) && isfinite(value.z))
        return value;
    record_fault(in, "a position is not a number");
    return (vector3){0, 0, 0};
}
