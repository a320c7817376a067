/* Changing a mind from outside. */
#include "agents/brain/clips/matching.h"
#include "agents/brain/functions/functions.h"
#include "agents/brain/mind/choice.h"
#include "agents/brain/mind/turn.h"
#include "agents/brain/mind/voice.h"
#include "agents/brain/mind/watches.h"
#include "agents/brain/population.h"
#include "agents/brain/view/mind_view.h"

#define PROD_SOURCE "inspector"

enum { MOST_PRINTED = 1 << 20 };

static void review_waits(mind *self, frame *top) {
    strands_walk(self, &top->main, true);
    vec_each (each, &self->shop->walk)
        if ((*each)->waits == WAITS_FOR_CONDITIONS)
            (*each)->watch.type->review(self, &(*each)->watch, CHANGE_ALL);
}

/* (dna TRAIT) counts as steady, so nothing that reads it is looked at again unasked. */
static void reconsider(mind *self) {
    list_each (held, &self->goals, goal, held) {
        if (held->state == GOAL_NEW || held->state == GOAL_RESTING)
            continue;
        held->watch.type->review(self, &held->watch, CHANGE_ALL);
        choice_reweigh(self, held);
        if (held->state == GOAL_BLOCKED)
            choice_enqueue(self, held);
        if (held->intention == held && held->frame)
            review_waits(self, held->frame);
    }
}

bool view_tune(mind *self, const char *name, double value, text *why_not) {
    npc *owner = npc_of(self);
    const trait_table *traits = &owner->kind->book.traits;
    int32_t index = traits_find(traits, name);
    if (index < 0) {
        text_format(why_not, "there is no trait '%s'; %s", name,
                    traits_advise(traits, &(suggestion){.wanted = name}));
        return false;
    }
    const trait *tuned = &traits->items[index];
    if (!isfinite(value) || value < tuned->least || value > tuned->most) {
        text_format(why_not, "'%s' cannot be %g; give a number from %g to %g", name, value,
                    tuned->least, tuned->most);
        return false;
    }
    owner->dna[index] = value;
    if (self->is_born)
        reconsider(self);
    agent_continue(&self->agent);
    return true;
}

static void collect(mind *speaker, output_channel channel, const char *chars) {
    text *printed = &speaker->unfinished_lines[OUTPUT_STORY];
    (void)channel;
    if (printed->length < MOST_PRINTED)
        text_add(printed, chars);
}

/* A slip at the prompt is no run-time error of the NPC's. */
static void put_outcome(mind *self, datum value, record_writer *out) {
    engine *host = self->engine;
    text written = {0};
    if (host->halt == HALT_END || matching_is_suspended(host)) {
        voice_take_halt(self, (source_place){0});
    } else if (engine_halted(host)) {
        engine_describe_halt(host, &written);
        answer_refuse(out, "%s", text_string(&written));
        engine_recover(host);
    } else if (value.type != RVOID) {
        datum_write(value, &written);
        answer_text(out, "value", text_string(&written));
    }
    text_free(&written);
}

void view_evaluate(mind *self, const char *source, record_writer *out) {
    engine *host = self->engine;
    text *printed = &self->unfinished_lines[OUTPUT_STORY], own_line = *printed;
    *printed = (text){0};
    host->print = collect;
    self->source = datum_hold(host, datum_symbol(host, PROD_SOURCE));
    /* As in a program that calls eval, any goal may be abandoned, filed for that or not. */
    bool was_open = self->program->reads_every_fact;
    self->program->reads_every_fact = true;
    put_outcome(self, evaluate_typed(host, source), out);
    self->program->reads_every_fact = was_open;
    datums_release(host, &self->source, 1);
    host->print = voice_print;
    answer_text(out, "printed", text_string(printed));
    text_free(printed);
    *printed = own_line;
    /* What it has set going must not be left in the engine for the next mind to find. */
    mind_take_turn(self, NULL, self->now);
}
