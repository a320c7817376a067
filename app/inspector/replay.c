/* The answers that a trace can give. */
#include <string.h>

#include "app/disk.h"
#include "app/inspector/recall.h"
#include "app/inspector/recording.h"

static bool is_alive(const life *one, game_time time) {
    return one->born <= time && time <= one->ended;
}

static void put_kind(const recorded_kind *kind, const term *question, record_writer *out) {
    const char *wanted = question_text(question, "match");
    game_time time = recall_time(question);
    uint32_t count = 0, most = question_most(question);
    record_open(out, NULL, "kind");
    answer_text(out, "kind", kind->name);
    record_open_list(out, "npcs");
    vec_each (each, &kind->lives) {
        if (!is_alive(*each, time) || !strstr((*each)->name, wanted) || count++ >= most)
            continue;
        record_open(out, NULL, "npc");
        answer_text(out, "npc", (*each)->name);
        record_close(out);
    }
    record_close(out);
    record_put_integer(out, "count", count);
    record_close(out);
}

static void answer_roster(const replay *self, const term *question, record_writer *out) {
    record_open_list(out, "kinds");
    vec_each (kind, &self->kinds)
        put_kind(*kind, question, out);
    record_close(out);
}

static void answer_status(const replay *self, record_writer *out) {
    answer_text(out, "title", self->path);
    record_put_flag(out, "replay", true);
    answer_seconds(out, "time", self->end);
    answer_seconds(out, "since", self->past.since);
    record_put_integer(out, "npc-count", self->latest_lives.count);
}

/* A trace may come from anywhere, so it cannot have just any file shown. */
static void answer_source(const replay *self, const char *path, record_writer *out) {
    if (map_find_named(&self->rule_files, path) && path_has_extension(path, ".clp"))
        answer_file(out, self->files, path);
}

static void answer(const replay *self, const term *question, record_writer *out) {
    if (term_is(question, "status"))
        answer_status(self, out);
    else if (term_is(question, "roster"))
        answer_roster(self, question, out);
    else if (question_is_scene(question, "terrain"))
        record_put_term(out, "terrain", self->terrain);
    else if (term_is(question, "scene"))
        recall_scene(&self->past, question, out);
    else if (term_is(question, "beliefs"))
        recall_beliefs(&self->past, question, NULL, self->end, out);
    else if (term_is(question, "scores"))
        scoreboard_answer(&self->scores, out);
    else if (term_is(question, "source"))
        answer_source(self, question_text(question, "file"), out);
    else if (!recall_answer(&self->past, question, out))
        answer_refuse(out, "this is a replay, and only a live run can do that");
}

void replay_take_questions(void *context, const term *questions, page_reply *reply) {
    record_writer out = {0};
    record_open_list(&out, NULL);
    term_each (question, questions) {
        record_open(&out, NULL, "answer");
        answer(context, question, &out);
        record_close(&out);
    }
    record_close(&out);
    page_reply_add(reply, "", term_built(&out.terms));
    page_reply_send(reply);
    record_writer_free(&out);
}
