#include "app/trace.h"

void trace_write(json_writer *out, const event *happened) {
    json_open(out, NULL);
    json_add_number(out, "time", game_time_seconds(happened->time));
    json_add_string(out, "who", happened->who);
    json_add_string(out, "event", event_kind_name(happened->kind));
    json_add_string(out, "what", happened->what);
    if (*happened->why)
        json_add_string(out, "why", happened->why);
    if (happened->amount != 0 || happened->kind == EVENT_SCORE ||
        happened->kind == EVENT_PLAN_CHOSEN)
        json_add_number(out, "amount", happened->amount);
    if (happened->place.file) {
        json_add_string(out, "file", happened->place.file);
        json_add_number(out, "line", happened->place.line);
        json_add_number(out, "column", happened->place.column);
    }
    if (happened->detail)
        json_add_term(out, "detail", happened->detail);
    json_close(out);
}
