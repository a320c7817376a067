/* Reads a trace. */
#include "app/inspector/recording.h"

#include <string.h>

#include "app/reporting/trace.h"
#include "runtime/json_reader.h"

enum { PIECE_BYTES = 1 << 20 };

typedef struct {
    replay *out;
    source_place place;
    mistakes *found;
    term_builder parsed;
    text pending, why;
} trace_reader;

static void begin_life(replay *self, const char *npc, const char *kind_name, game_time time) {
    recorded_kind *kind = map_find_named(&self->kinds_by_name, kind_name);
    if (!kind) {
        kind = arena_new(&self->store, recorded_kind, 1);
        kind->name = arena_copy_string(&self->store, kind_name);
        map_add_named(&self->kinds_by_name, kind);
        vec_push(&self->kinds, kind);
    }
    life *earlier = map_find_named(&self->latest_lives, npc),
         *begun = arena_new(&self->store, life, 1);
    if (earlier) {
        earlier->ended = game_time_earlier(earlier->ended, time);
        map_remove_named(&self->latest_lives, earlier);
    }
    *begun = (life){arena_copy_string(&self->store, npc), time, GAME_NEVER};
    map_add_named(&self->latest_lives, begun);
    vec_push(&kind->lives, begun);
}

static void take_stock_of(replay *self, const event *happened) {
    const char *file = happened->place.file;
    life *known = map_find_named(&self->latest_lives, happened->who);
    if (happened->kind == EVENT_BORN)
        begin_life(self, happened->who, happened->what, happened->time);
    else if (happened->kind == EVENT_ENDED && known)
        known->ended = happened->time;
    else if (happened->kind != EVENT_MESSAGE && !known)
        begin_life(self, happened->who, "", 0);
    if (happened->kind == EVENT_SCORE)
        scoreboard_add(&self->scores, happened);
    if (file)
        map_add_name(&self->rule_files, file, &self->store);
}

/* An event that a later release has added is passed over. */
static void take_entry(replay *self, const term *entry) {
    const char *name = question_text(entry, "event"), *file = question_text(entry, "file");
    event happened = {
        .time = game_time_after(0, question_number(entry, "time", 0)),
        .who = question_text(entry, "who"),
        .what = question_text(entry, "what"),
        .why = question_text(entry, "why"),
        .amount = question_number(entry, "amount", 0),
        .place.file = *file ? file : NULL,
        .place.line = (uint32_t)fmin(fmax(question_number(entry, "line", 0), 0), UINT32_MAX),
        .detail = json_member(entry, "detail"),
    };
    self->past.since = game_time_earlier(self->past.since, happened.time);
    self->end = happened.time > self->end ? happened.time : self->end;
    while (happened.kind < EVENT_KIND_COUNT && strcmp(event_kind_name(happened.kind), name) != 0)
        happened.kind++;
    if (happened.kind < EVENT_KIND_COUNT) {
        history_add_event(&self->past, &happened);
    } else if (strcmp(name, TRACE_SCENE) == 0 && json_is_array(happened.detail)) {
        scene_part part = scene_part_named(happened.who);
        if (part < SCENE_PART_COUNT)
            history_add_scene(&self->past, happened.time, part, happened.detail);
    } else if (strcmp(name, TRACE_TERRAIN) == 0 && happened.detail && !self->terrain) {
        self->terrain = term_copy(happened.detail);
    }
}

static bool take_line(trace_reader *self, const char *line, size_t length) {
    self->place.line++;
    if (strspn(line, " \t\r") >= length)
        return true;
    const term *entry = json_read(line, length, &self->parsed, &self->why);
    if (!json_is_number(json_member(entry, "time")) || !json_is_string(json_member(entry, "event")))
        return false;
    take_entry(self->out, entry);
    return true;
}

static bool refuse_line(trace_reader *self) {
    mistake_at(self->found, self->place,
               "this line is not an event; give a file that --trace wrote");
    return false;
}

/* `fresh` is where the bytes that have not been searched begin. */
static bool take_whole_lines(trace_reader *self, size_t fresh) {
    char *line = self->pending.chars, *stop = line + self->pending.length;
    for (char *end = line + fresh; (end = memchr(end, '\n', (size_t)(stop - end))); line = ++end)
        if (!take_line(self, line, (size_t)(end - line)))
            return refuse_line(self);
    memmove(self->pending.chars, line, (size_t)(stop - line));
    text_cut(&self->pending, (size_t)(stop - line));
    return true;
}

/* A run that was killed, or is still going, leaves its last line unfinished. */
static void take_last_line(trace_reader *self) {
    if (!self->pending.length || take_line(self, self->pending.chars, self->pending.length))
        return;
    if (self->place.line == 1)
        refuse_line(self);
    else
        mistakes_add(self->found, MISTAKE_WARNING, self->place,
                     "the last line is unfinished, and is left out");
}

/* Returns libuv's code. */
static int read_lines(trace_reader *self, uv_file file) {
    uv_fs_t request;
    uv_buf_t piece = uv_buf_init(memory_alloc(PIECE_BYTES), PIECE_BYTES);
    uint64_t total = 0;
    int count = uv_fs_fstat(NULL, &request, file, NULL);
    if (count == 0 && request.statbuf.st_size > REPLAY_MOST_BYTES)
        count = UV_EFBIG;
    while (count >= 0 && (count = uv_fs_read(NULL, &request, file, &piece, 1, -1, NULL)) > 0) {
        size_t fresh = self->pending.length;
        text_add_bytes(&self->pending, piece.base, (size_t)count);
        if ((total += (uint64_t)count) > REPLAY_MOST_BYTES)
            count = UV_EFBIG;
        else if (!take_whole_lines(self, fresh))
            break;
    }
    if (count == 0)
        take_last_line(self);
    free(piece.base);
    return count < 0 ? count : 0;
}

static void read_trace(replay *self, mistakes *found) {
    trace_reader in = {self, {self->path, 0, 1}, .found = found};
    source_place whole = {.file = self->path};
    uv_fs_t request;
    uv_file file = uv_fs_open(NULL, &request, self->path, UV_FS_O_RDONLY, 0, NULL);
    uv_fs_req_cleanup(&request);
    int error = file < 0 ? file : read_lines(&in, file);
    if (file >= 0)
        uv_fs_close(NULL, &request, file, NULL);
    if (error == UV_EFBIG)
        mistake_at(found, whole, "it is over 2 GiB; replay a part of it, as head -n writes");
    else if (error)
        mistake_at(found, whole, "cannot read it: %s", uv_strerror(error));
    else if (!found->errors && !self->past.all.count)
        mistake_at(found, whole, "it holds no events; give a file that --trace wrote");
    term_builder_free(&in.parsed);
    text_free(&in.pending);
    text_free(&in.why);
}

replay *replay_load(const char *path, const file_source *files, mistakes *found) {
    replay *self = memory_new(replay);
    *self = (replay){path, files, .past = {.most_bytes = SIZE_MAX, .since = GAME_NEVER}};
    read_trace(self, found);
    if (found->errors) {
        replay_destroy(self);
        return NULL;
    }
    /* The lines of several nodes are not quite in order. */
    history_sort(&self->past);
    vec_each (each, &self->past.all)
        if (each->sort < MEMORY_OF_SCENE)
            take_stock_of(self, each->happened);
    return self;
}

void replay_destroy(replay *self) {
    if (!self)
        return;
    history_clear(&self->past, 0);
    scoreboard_free(&self->scores);
    free(self->terrain);
    vec_each (kind, &self->kinds)
        vec_free(&(*kind)->lives);
    vec_free(&self->kinds);
    map_free(&self->kinds_by_name);
    map_free(&self->latest_lives);
    map_free(&self->rule_files);
    arena_free(&self->store);
    free(self);
}
