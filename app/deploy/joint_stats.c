#include "app/deploy/joint_stats.h"

#include <math.h>
#include <string.h>

#include "runtime/json.h"
#include "runtime/json_reader.h"

static figure *part_of(figure *group, const char *name, arena *store) {
    figure *part = map_find_named(&group->parts_by_name, name);
    if (!part) {
        part = arena_new(store, figure, 1);
        part->name = arena_copy_string(store, name);
        map_add_named(&group->parts_by_name, part);
        vec_push(&group->parts, part);
    }
    return part;
}

static bool is_span(const char *name) {
    return strstr(name, "_seconds") && strcmp(name, "cpu_seconds") != 0;
}

static void add_group(joint_stats *self, figure *group, const term *object) {
    group->is_group = true;
    term_each (slot, object) {
        figure *part = part_of(group, term_text(slot), &self->store);
        const term *value = term_children(slot);
        double number = json_is_number(value) ? term_number(value) : NAN;
        if (json_is_object(value))
            add_group(self, part, value);
        else if (json_is_string(value))
            part->word = arena_copy_string(&self->store, term_text(value));
        else if (group == &self->all && is_span(part->name))
            part->value = fmax(part->value, number);
        else
            part->value += number;
    }
}

const char *joint_stats_add(joint_stats *self, const text *report) {
    term_builder builder = {0};
    text why = {0};
    const term *figures = json_read(text_string(report), report->length, &builder, &why);
    bool is_whole = json_is_object(figures);
    if (is_whole)
        add_group(self, &self->all, figures);
    term_builder_free(&builder);
    text_free(&why);
    return is_whole ? joint_stats_figure(self, "ended_by")->word : NULL;
}

figure *joint_stats_figure(joint_stats *self, const char *name) {
    return part_of(&self->all, name, &self->store);
}

static void write_figure(json_writer *out, const figure *one) {
    if (one->word) {
        json_add_string(out, one->name, one->word);
    } else if (one->is_group) {
        json_open(out, one->name);
        vec_each (part, &one->parts)
            write_figure(out, *part);
        json_close(out);
    } else {
        json_add_number(out, one->name, one->value);
    }
}

/* A double cannot hold every seed. */
void joint_stats_write(joint_stats *self, uint64_t seed, text *out) {
    figure *scores = joint_stats_figure(self, "scores");
    scores->is_group = true;
    vec_sort(&scores->parts, compare_named);
    json_writer *writer = json_writer_create(out, true);
    json_open(writer, NULL);
    json_add_unsigned(writer, "seed", seed);
    vec_each (part, &self->all.parts)
        if (strcmp((*part)->name, "seed") != 0)
            write_figure(writer, *part);
    json_close(writer);
    json_writer_destroy(writer);
}

static void free_parts(figure *group) {
    vec_each (part, &group->parts)
        free_parts(*part);
    vec_free(&group->parts);
    map_free(&group->parts_by_name);
}

void joint_stats_free(joint_stats *self) {
    free_parts(&self->all);
    arena_free(&self->store);
}
