#include "agents/brain/mind/voice.h"

#include "agents/brain/language/places.h"

enum { LONGEST_LINE = 1 << 20 };

static void end_line(mind *self, output_channel channel) {
    text *line = &self->unfinished_lines[channel];
    event_kind kind = channel == OUTPUT_STORY ? EVENT_PRINT : EVENT_NOTICE;
    if (agent_count(&self->agent, kind))
        agent_emit(&self->agent, &(event){.kind = kind, .what = text_string(line)});
    text_cut(line, 0);
}

void voice_print(mind *self, output_channel channel, const char *chars) {
    text *line = &self->unfinished_lines[channel];
    while (*chars) {
        size_t length = strcspn(chars, "\n");
        text_add_bytes(line, chars, length);
        chars += length;
        if (*chars || line->length > LONGEST_LINE)
            end_line(self, channel);
        chars += *chars != '\0';
    }
}

void voice_flush(mind *self) {
    for (output_channel channel = OUTPUT_STORY; channel <= OUTPUT_ASIDE; channel++)
        if (self->unfinished_lines[channel].length)
            end_line(self, channel);
}

static void report(mind *self, event_kind kind, source_place place, const text *message) {
    if (agent_count(&self->agent, kind))
        agent_emit(&self->agent,
                   &(event){.kind = kind, .what = text_string(message), .place = place});
}

void voice_notice(mind *self, source_place place, const char *format, ...) {
    text message = {0};
    va_list args;
    va_start(args, format);
    text_format_list(&message, format, args);
    va_end(args);
    report(self, EVENT_NOTICE, place, &message);
    text_free(&message);
}

datum voice_take_halt(mind *self, source_place place) {
    engine *host = self->engine;
    halt_cause cause = host->halt == HALT_NONE ? HALT_ERROR : host->halt;
    text message = {0};
    self->failed_at = places_of_halt(self->program, place);
    text_add(&message, cause == HALT_RUNAWAY ? "this NPC is stopped: " : "");
    engine_describe_halt(host, &message);
    if (cause >= HALT_END && cause > self->farewell)
        self->farewell = cause;
    if (cause == HALT_ERROR || cause == HALT_RUNAWAY)
        report(self, EVENT_ERROR, self->failed_at, &message);
    engine_recover(host);
    datum reason = datum_symbol(host, cause == HALT_FAILURE ? text_string(&message) : "error");
    text_free(&message);
    return reason;
}

void voice_end_halt(mind *self, source_place place) {
    bool is_failure = self->engine->halt == HALT_FAILURE;
    datum reason = voice_take_halt(self, place);
    if (is_failure)
        voice_notice(self, self->failed_at, "an action failed: %s", datum_text(reason));
}

static void write_fields(datum value, text *out) {
    size_t count;
    for (const datum *field = datum_items(&value, &count); count--; field++) {
        text_add(out, " ");
        datum_write(*field, out);
    }
}

const char *describe_term(mind *self, const char *name, const datum *arguments, uint32_t count) {
    text *out = &self->shop->words;
    text_cut(out, 0);
    text_format(out, "(%s", name);
    for (uint32_t i = 0; i < count; i++) {
        text_add(out, " ");
        datum_write(arguments[i], out);
    }
    text_add(out, ")");
    return out->chars;
}

const char *describe_fact(mind *self, const relation *type, const fact *described) {
    text *out = &self->shop->words;
    text_cut(out, 0);
    text_format(out, "(%s", type->name);
    for (uint32_t i = 0; i < type->slot_count; i++) {
        if (!type->is_ordered)
            text_format(out, " (%s", type->slots[i].name);
        write_fields(fact_slots(described)[i], out);
        text_add(out, type->is_ordered ? "" : ")");
    }
    text_add(out, ")");
    return out->chars;
}

void voice_emit(mind *self, event_kind kind, const char *what, datum why, source_place place) {
    text reason = {0};
    if (why.value)
        datum_write(why, &reason);
    agent_emit(&self->agent,
               &(event){.kind = kind, .what = what, .why = text_string(&reason), .place = place});
    text_free(&reason);
}
