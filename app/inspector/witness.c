#include "app/inspector/witness.h"

#include "app/inspector/controls.h"
#include "app/inspector/following.h"
#include "app/inspector/recall.h"
#include "app/inspector/scoreboard.h"
#include "runtime/node_view.h"
#include "runtime/system.h"

/* A browser lets a hidden page ask once a minute. */
enum { LINGER_MS = 90000, HISTORY_BYTES = 128 << 20, MOST_NPCS_IN_DETAIL = 200 };

/* What is recorded of everyone in a crowd, where describing every event would slow the run. */
#define RARE_EVENTS                                                              \
    (EVENT_BIT(EVENT_PRINT) | EVENT_BIT(EVENT_NOTICE) | EVENT_BIT(EVENT_ERROR) | \
     EVENT_BIT(EVENT_SCORE) | EVENT_BIT(EVENT_BORN) | EVENT_BIT(EVENT_ENDED))

struct witness {
    simulation *watched;
    node *home;
    const char *title;
    controls pacing;
    scoreboard scores;
    history past;
    scene_camera camera;
    following few; /* in a crowd */
    bool is_recording, is_crowded;
    uv_timer_t linger;
    record_writer answers, scratch;
};

/* Loading a save takes the clock back, to before what is remembered. */
static void follow_clock(witness *self, game_time now) {
    const history *past = &self->past;
    if (now < (past->first < past->all.count ? vec_last(&past->all).time : past->since))
        history_clear(&self->past, now);
}

static void remember_event(void *context, const event *happened) {
    witness *self = context;
    follow_clock(self, happened->time);
    if (!self->is_crowded || (EVENT_BIT(happened->kind) & RARE_EVENTS) ||
        following_since(&self->few, happened->who) != GAME_NEVER)
        history_add_event(&self->past, happened);
    controls_notice(&self->pacing, happened);
}

static void remember_scene(void *context, game_time time, scene_part part, const term *marks) {
    witness *self = context;
    follow_clock(self, time);
    history_add_scene(&self->past, time, part, marks);
}

static void stop_recording(witness *self) {
    node_unlisten(self->home, self);
    following_clear(&self->few);
    scene_camera_stop(&self->camera);
    brains_stop_metering(simulation_brains(self->watched));
    history_clear(&self->past, node_now(self->home));
    record_writer_free(&self->answers);
    record_writer_free(&self->scratch);
    self->is_recording = self->is_crowded = false;
}

static void on_silence(uv_timer_t *timer) {
    witness *self = timer->data;
    if (controls_are_armed(&self->pacing))
        return;
    uv_timer_stop(timer);
    stop_recording(self);
}

static void listen_to_node(witness *self) {
    event_mask of_crowd = RARE_EVENTS | EVENT_OF_FOLLOWED | controls_events(&self->pacing);
    node_unlisten(self->home, self);
    node_listen(self->home, self->is_crowded ? of_crowd : EVENT_ALL, remember_event, self);
}

static void keep_recording(witness *self) {
    uv_timer_start(&self->linger, on_silence, LINGER_MS, LINGER_MS);
    self->is_crowded |= brains_count(simulation_brains(self->watched)) > MOST_NPCS_IN_DETAIL;
    listen_to_node(self);
    if (self->is_recording)
        return;
    self->is_recording = true;
    brains_keep_origins(simulation_brains(self->watched));
    history_clear(&self->past, node_now(self->home));
    scene_camera_start(&self->camera);
}

witness *witness_create(simulation *watched, const char *title) {
    witness *self = memory_new(witness);
    node *home = simulation_node(watched);
    *self = (witness){watched, home, title, .past.most_bytes = HISTORY_BYTES,
                      .camera = {watched, remember_scene, .context = self}};
    self->few = (following){home, .past = &self->past};
    self->answers.home = self->scratch.home = home;
    controls_open(&self->pacing, home);
    node_listen(home, EVENT_BIT(EVENT_SCORE), scoreboard_add, &self->scores);
    uv_timer_init(node_loop(home), &self->linger);
    self->linger.data = self;
    return self;
}

void witness_pause(witness *self) {
    controls_pause(&self->pacing);
    keep_recording(self);
}

static void answer_status(witness *self, record_writer *out) {
    answer_text(out, "title", self->title);
    answer_seconds(out, "time", node_now(self->home));
    answer_seconds(out, "since", self->past.since);
    record_put_integer(out, "npc-count", brains_count(simulation_brains(self->watched)));
    record_put_flag(out, "crowded", self->is_crowded);
    controls_describe(&self->pacing, out);
}

static void answer_load(witness *self, record_writer *out) {
    const platform *others = simulation_platform(self->watched);
    node_describe_load(self->home, out);
    record_put_integer(out, "npc-count", brains_count(simulation_brains(self->watched)));
    record_open_list(out, "links");
    for (uint32_t which = 0; others && which < platform_places(others)->nodes.count; which++) {
        if (which == platform_here(others))
            continue;
        record_open(out, NULL, "link");
        answer_text(out, "to", platform_places(others)->nodes.items[which]);
        record_put_flag(out, "up", platform_peer(others, which).is_up);
        record_put_bits(out, "backlog", platform_peer(others, which).backlog);
        record_close(out);
    }
    record_close(out);
}

static void answer_past_beliefs(witness *self, const term *question, record_writer *out) {
    term_builder all = {0};
    term_open(&all, "beliefs");
    term_key(&all, "npc");
    term_add_symbol(&all, question_text(question, "npc"));
    term_key(&all, "most");
    term_add_integer(&all, UINT32_MAX);
    term_close(&all);
    record_begin(&self->scratch, "answer");
    simulation_answer(self->watched, term_built(&all), &self->scratch);
    record_close(&self->scratch);
    recall_beliefs(&self->past, question, term_slot(term_built(&self->scratch.terms), "beliefs"),
                   node_now(self->home), out);
    term_builder_free(&all);
}

static void answer(witness *self, const term *question, bool leads, record_writer *out) {
    bool is_of_past = term_slot(question, "at") != NULL;
    const char *npc = question_text(question, "npc");
    if (self->is_crowded)
        following_add(&self->few, npc);
    if (term_is(question, "status")) {
        answer_status(self, out);
    } else if (term_is(question, "load")) {
        answer_load(self, out);
    } else if (term_is(question, "scores")) {
        scoreboard_answer(&self->scores, out);
    } else if (term_is(question, "beliefs") && is_of_past) {
        if (!self->is_crowded || following_since(&self->few, npc) <= recall_time(question))
            answer_past_beliefs(self, question, out);
    } else if (term_is(question, "scene") && is_of_past) {
        recall_scene(&self->past, question, out);
    } else {
        recall_answer(&self->past, question, out);
        controls_answer(&self->pacing, question, leads, out);
        simulation_answer(self->watched, question, out);
    }
}

const term *witness_answer(witness *self, const term *questions, bool leads) {
    record_writer *out = &self->answers;
    node_wake_clock(self->home);
    keep_recording(self);
    term_begin(&out->terms);
    record_open_list(out, NULL);
    term_each (question, questions) {
        record_open(out, NULL, "answer");
        answer(self, question, leads, out);
        record_close(out);
        /* A prod may have ended the NPC that the next question is about. */
        node_settle(self->home);
    }
    record_close(out);
    listen_to_node(self);
    return term_built(&out->terms);
}

void witness_destroy(witness *self) {
    stop_recording(self);
    node_unlisten(self->home, &self->scores);
    scoreboard_free(&self->scores);
    controls_close(&self->pacing);
    uv_close((uv_handle_t *)&self->linger, handle_free_data);
}
