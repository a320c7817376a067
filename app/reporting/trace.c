#include "app/reporting/trace.h"

static void write_line(json_writer *out, const char *kind, const event *happened) {
    json_open(out, NULL);
    json_add_number(out, "time", game_time_seconds(happened->time));
    json_add_string(out, "who", happened->who);
    json_add_string(out, "event", kind);
    json_add_string(out, "what", happened->what);
    if (*happened->why)
        json_add_string(out, "why", happened->why);
    if (happened->amount != 0 || happened->kind == EVENT_SCORE ||
        happened->kind == EVENT_PLAN_CHOSEN || happened->kind == EVENT_PLANNED)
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

void trace_write(json_writer *out, const event *happened) {
    write_line(out, event_kind_name(happened->kind), happened);
}

static void write_picture(json_writer *out, const char *kind, game_time time, const char *part,
                          const term *detail) {
    write_line(out, kind, &(event){.time = time, part, "", "", .detail = detail});
}

void trace_write_terrain(json_writer *out, simulation *traced) {
    record_writer answer = {0};
    const term *terrain = simulation_scene(traced, "terrain", &answer);
    if (terrain)
        write_picture(out, TRACE_TERRAIN, node_now(simulation_node(traced)), "world", terrain);
    record_writer_free(&answer);
}

void trace_write_scene(json_writer *out, game_time time, scene_part part, const term *marks) {
    write_picture(out, TRACE_SCENE, time, scene_part_name(part), marks);
}
