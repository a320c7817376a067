/* voice.h: what a mind tells the outside: its printing, its notices and its faults. */
#ifndef WITS_AGENTS_BRAIN_MIND_VOICE_H
#define WITS_AGENTS_BRAIN_MIND_VOICE_H

#include "agents/brain/mind/mind.h"

/* Passes on whole lines, and keeps the rest. */
void voice_print(mind *self, output_channel channel, const char *chars);
/* Passes on what has been printed since the last line ended. */
void voice_flush(mind *self);
RARELY_CALLED void voice_notice(mind *self, source_place place, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Deals with the engine's halt and recovers it: reports an error, or dooms the mind. Returns the
 * reason with which the step fails. `place` serves where the halt has none of its own. */
RARELY_CALLED datum voice_take_halt(mind *self, source_place place);
/* The same where there is no step to fail, so that a failure gets a notice. */
RARELY_CALLED void voice_end_halt(mind *self, source_place place);

/* Does that if the engine has halted, and tells whether it had. */
static inline bool voice_report_halt(mind *self, source_place place) {
    if (!engine_halted(self->engine))
        return false;
    voice_end_halt(self, place);
    return true;
}

/* Each returns text that lasts until the next of these calls. */
const char *describe_term(mind *self, const char *name, const datum *arguments, uint32_t count);
const char *describe_fact(mind *self, const relation *type, const fact *described);
/* Emits an event with a datum, which may be unbound, as its why. */
RARELY_CALLED void voice_emit(mind *self, event_kind kind, const char *what, datum why,
                              source_place place);

#endif
