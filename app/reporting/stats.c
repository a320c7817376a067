#include "app/reporting/stats.h"

#include <uv.h>

#include "runtime/json.h"

typedef struct score {
    const char *name;
    double total;
} score;

void stats_add_score(void *context, const event *happened) {
    stats *self = context;
    score *known = map_find_named(&self->scores_by_name, happened->what);
    if (!known) {
        known = arena_new(&self->store, score, 1);
        known->name = arena_copy_string(&self->store, happened->what);
        map_add_named(&self->scores_by_name, known);
        vec_push(&self->scores, known);
    }
    known->total += happened->amount;
}

static double seconds_of(uv_timeval_t span) {
    return (double)span.tv_sec + (double)span.tv_usec / 1e6;
}

static void write_usage(json_writer *out) {
    uv_rusage_t usage;
    if (uv_getrusage(&usage) != 0)
        return;
    json_add_number(out, "cpu_seconds", seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime));
    json_add_unsigned(out, "peak_memory_bytes", usage.ru_maxrss * 1024);
}

static void write_counters(json_writer *out, node_counters counters) {
    json_open(out, "counters");
    json_add_unsigned(out, "rounds", counters.rounds);
    json_add_unsigned(out, "parallel-rounds", counters.parallel_rounds);
    json_add_unsigned(out, "turns", counters.turns);
    for (event_kind kind = 0; kind < EVENT_KIND_COUNT; kind++)
        json_add_unsigned(out, event_kind_name(kind), counters.events[kind]);
    json_close(out);
}

static void write_scores(json_writer *out, stats *self) {
    vec_sort(&self->scores, compare_named);
    json_open(out, "scores");
    vec_each (one, &self->scores)
        json_add_number(out, (*one)->name, (*one)->total);
    json_close(out);
}

void stats_write(stats *self, const node *home, text *out) {
    json_writer *writer = json_writer_create(out, true);
    json_open(writer, NULL);
    json_add_unsigned(writer, "seed", node_settings(home)->seed);
    json_add_string(writer, "ended_by", self->ended_by);
    json_add_number(writer, "game_seconds", game_time_seconds(node_now(home)));
    json_add_number(writer, "startup_seconds", self->startup_seconds);
    json_add_number(writer, "wall_seconds", self->wall_seconds);
    write_usage(writer);
    write_counters(writer, node_count(home));
    write_scores(writer, self);
    json_close(writer);
    json_writer_destroy(writer);
}

void stats_save(const stats *self, record_writer *out) {
    vec_each (one, &self->scores) {
        record_begin(out, "score");
        record_put_text(out, "name", (*one)->name);
        record_put_real(out, "total", (*one)->total);
        record_end(out);
    }
}

void stats_restore(stats *self, record_reader *in, const record_set *saved) {
    stats_free(self);
    record_each (record, in, saved, "score")
        stats_add_score(self, &(event){.what = record_text(in, *record, "name"),
                                       .amount = record_real(in, *record, "total")});
}

void stats_free(stats *self) {
    vec_free(&self->scores);
    map_free(&self->scores_by_name);
    arena_free(&self->store);
}
