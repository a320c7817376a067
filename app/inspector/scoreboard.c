#include "app/inspector/scoreboard.h"

#include <string.h>

#include "runtime/names.h"

enum { MOST_CURVES = 200, MOST_POINTS = 512 };

typedef struct {
    game_time time;
    double total;
} score_point;

typedef struct score_curve {
    char *name; /* "KIND SCORE" */
    size_t kind_length;
    VEC(score_point) points;
    game_time gap; /* points closer together than this become one */
} score_curve;

static score_curve *curve_for(scoreboard *self, const event *scored) {
    size_t kind_length = strlen(scored->who);
    text name = {0};
    name_read_index(scored->who, &kind_length);
    text_format(&name, "%.*s %s", (int)kind_length, scored->who, scored->what);
    score_curve *known = map_find_named(&self->by_name, name.chars);
    if (known || self->curves.count == MOST_CURVES) {
        text_free(&name);
        return known;
    }
    known = memory_new(score_curve);
    *known = (score_curve){name.chars, .kind_length = kind_length};
    map_add_named(&self->by_name, known);
    vec_push(&self->curves, known);
    return known;
}

static void thin_out(score_curve *curve) {
    score_point *points = curve->points.items;
    curve->points.count /= 2;
    for (size_t i = 0; i < curve->points.count; i++)
        points[i] = points[2 * i + 1];
    curve->gap = (vec_last(&curve->points).time - points->time) / curve->points.count;
}

void scoreboard_add(void *context, const event *scored) {
    score_curve *curve = curve_for(context, scored);
    if (!curve)
        return;
    /* Loading a save takes the clock back. */
    while (curve->points.count && vec_last(&curve->points).time > scored->time)
        curve->points.count--;
    uint32_t count = curve->points.count;
    const score_point *points = curve->points.items;
    score_point next = {scored->time, (count ? points[count - 1].total : 0) + scored->amount};
    if (count && (points[count - 1].time == next.time ||
                  (count > 1 && points[count - 1].time - points[count - 2].time < curve->gap)))
        curve->points.count--;
    vec_push(&curve->points, next);
    if (curve->points.count == MOST_POINTS)
        thin_out(curve);
}

void scoreboard_answer(const scoreboard *self, record_writer *out) {
    record_open_list(out, "curves");
    vec_each (each, &self->curves) {
        const score_curve *curve = *each;
        record_open(out, NULL, "curve");
        answer_text(out, "score", curve->name + curve->kind_length + 1);
        term_key(&out->terms, "kind");
        term_add_text(&out->terms, TERM_STRING, curve->name, curve->kind_length);
        record_open_list(out, "points");
        vec_each (point, &curve->points) {
            answer_seconds(out, NULL, point->time);
            record_put_real(out, NULL, point->total);
        }
        record_close(out);
        record_close(out);
    }
    record_close(out);
}

void scoreboard_free(scoreboard *self) {
    vec_each (each, &self->curves) {
        vec_free(&(*each)->points);
        free((*each)->name);
        free(*each);
    }
    vec_free(&self->curves);
    map_free(&self->by_name);
}
