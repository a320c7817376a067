#include "runtime/question.h"

#include <math.h>
#include <string.h>

#define FARTHEST_MARK 1e12

enum { USUAL_MOST = 200 };

const char *question_text(const term *question, const char *key) {
    const term *value = term_slot(question, key);
    return term_is_text(value) ? term_text(value) : "";
}

double question_number(const term *question, const char *key, double otherwise) {
    const term *value = term_slot(question, key);
    return value && term_is_number(value) ? term_number(value) : otherwise;
}

uint32_t question_most(const term *question) {
    return (uint32_t)fmin(fmax(question_number(question, "most", USUAL_MOST), 0), UINT32_MAX);
}

void answer_text(record_writer *out, const char *key, const char *value) {
    if (!value)
        return;
    if (key)
        term_key(&out->terms, key);
    term_add_text(&out->terms, TERM_STRING, value, strlen(value));
}

void answer_refuse(record_writer *out, const char *format, ...) {
    text reason = {0};
    va_list args;
    va_start(args, format);
    text_format_list(&reason, format, args);
    va_end(args);
    answer_text(out, "refused", text_string(&reason));
    text_free(&reason);
}

void answer_place(record_writer *out, source_place place) {
    answer_text(out, "file", place.file);
    record_put_integer(out, "line", place.line);
}

void answer_seconds(record_writer *out, const char *key, game_time time) {
    record_put_real(out, key, game_time_seconds(time));
}

void answer_written(record_writer *out, const char *key, const term *value) {
    text written = {0};
    term_write(value, &written);
    answer_text(out, key, text_string(&written));
    text_free(&written);
}

void answer_file(record_writer *out, const file_source *files, const char *path) {
    for (size_t i = 0; i < files->builtin_count; i++) {
        if (strcmp(files->builtins[i].path, path) == 0) {
            answer_text(out, "text", files->builtins[i].source);
            return;
        }
    }
    text content = {0}, identity = {0};
    if (!files->read(files->context, path, &content, &identity))
        answer_text(out, "text", text_string(&content));
    text_free(&content);
    text_free(&identity);
}

bool question_is_scene(const term *question, const char *part) {
    return term_is(question, "scene") && strcmp(question_text(question, "part"), part) == 0;
}

void mark_open(record_writer *out, const char *sort, const char *name, const char *kind, double x,
               double y) {
    record_open(out, NULL, sort);
    answer_text(out, NULL, name);
    answer_text(out, NULL, kind);
    mark_add(out, x);
    mark_add(out, y);
}

void mark_add(record_writer *out, double number) {
    term_add_integer(&out->terms,
                     llround(fmax(fmin(number, FARTHEST_MARK), -FARTHEST_MARK) * 1000));
}
