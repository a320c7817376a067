/* The `do` step, which asks the NPC's body to act. */
#include "agents/brain/language/expressions.h"
#include "agents/brain/language/options.h"
#include "agents/brain/language/scripts.h"
#include "agents/brain/mind/voice.h"
#include "agents/brain/talk/describing.h"
#include "agents/brain/talk/errands.h"
#include "agents/brain/talk/remote.h"

/* An action like `behave`, whose further parameters are those of the script. */
static const action_type *behave_as_written(scope *names, const form *source) {
    program *loaded = names->load->program;
    const proto_program *script =
        source->count > 1 ? map_find_named(&loaded->book->scripts, source->items[1]->text) : NULL;
    const action_type *usual = map_find_named(&loaded->actions, B2B_BEHAVE);
    if (!script || !usual || source->count - 2 > script->parameter_count)
        return usual;
    if (source->count > MOST_PARAMETERS) {
        scope_error(names, source, "this has too many arguments; gather some in a tuple");
        return usual;
    }
    action_type *made = arena_copy(&loaded->store, usual, sizeof *usual);
    const char **parameters = arena_new(&loaded->store, const char *, source->count);
    parameters[0] = B2B_SCRIPT;
    for (uint32_t at = 2; at < source->count; at++)
        parameters[at - 1] = script->inputs.items[at - 2].name;
    made->declared.parameters = parameters;
    made->declared.parameter_count = source->count - 1;
    return made;
}

static const void *compile_do(remote_draft *draft) {
    const form *source = draft->source->items[1];
    const action_type *type = is_behave(draft->names->load->program->book, source)
                                  ? behave_as_written(draft->names, source)
                                  : action_named_by(draft->names, source);
    rewrite_term_arguments(draft->names, source, 1, &draft->arguments);
    return type;
}

static void note(mind *self, event_kind kind, const errand *open, datum why) {
    if (agent_count(&self->agent, kind))
        voice_emit(self, kind, ((const action_type *)open->data)->declared.name, why,
                   open->strand->at->place);
}

static void hear_result(mind *self, errand *open, party *own_body, const acl_message *reply) {
    if (own_body->stage != STAGE_OVER)
        return;
    if (reply_declines(reply)) {
        note(self, EVENT_ACTION_FAILED, open, reply_reason(self, reply));
        errand_fails_on(self, open, reply);
        return;
    }
    note(self, EVENT_ACTION_DONE, open, DATUM_UNBOUND);
    errand_succeed(self, open,
                   reply->content ? datum_from_term(self->engine, reply->content)
                                  : self->engine->yes);
}

/* A suspended plan gets the very same action back, whatever its arguments would be by then. */
static void note_cancel(mind *self, errand *closing) {
    if (!closing->unfinished || self->is_silenced)
        return;
    note(self, EVENT_ACTION_CANCELLED, closing, DATUM_UNBOUND);
    if (closing->strand->is_cancelled)
        return;
    closing->strand->reissue = closing->kept;
    closing->kept = NULL;
}

const errand_type action_errand = {PROTOCOL_REQUEST, ONTOLOGY_B2B,        .is_patient = true,
                                   .restarts = true, .hear = hear_result, .release = note_cancel};

static const term *build_action(mind *self, const vocabulary_action *declared,
                                const expr *arguments) {
    term_builder *out = &self->shop->terms;
    datum values[MOST_PARAMETERS], *end = values;
    for (; arguments; arguments = arguments->nextArg)
        *end++ = evaluate(self->engine, arguments);
    term_begin(out);
    term_open(out, declared->name);
    for (const datum *value = values; value < end; value++) {
        term_key(out, declared->parameters[value - values]);
        if (!datum_to_term(self->engine, *value, out))
            return NULL;
    }
    term_close(out);
    return term_built(out);
}

static void note_start(mind *self, const step *at, const term *action) {
    if (!agent_count(&self->agent, EVENT_ACTION_STARTED))
        return;
    text_cut(&self->shop->words, 0);
    term_write(action, &self->shop->words);
    voice_emit(self, EVENT_ACTION_STARTED, text_string(&self->shop->words), DATUM_UNBOUND,
               at->place);
}

static datum abandon_reissue(mind *self, strand *running) {
    free(running->reissue);
    running->reissue = NULL;
    return self->engine->no;
}

static datum start_do(const remote_call *call) {
    mind *self = call->mind;
    strand *running = call->strand;
    const goal *intention = running->frame->intention;
    const action_type *type = call->data;
    const term *action =
        running->reissue ? running->reissue : build_action(self, &type->declared, call->arguments);
    if (!self->has_body)
        engine_fail(self->engine, "no-body");
    if (engine_halted(self->engine))
        return self->engine->no;
    term *described = type->model ? describe_action(self, running, type, action) : NULL;
    if (described)
        action = term_slot(described, B2B_ACTION);
    else if (type->model)
        return abandon_reissue(self, running);
    errand *open = errand_open(self, &action_errand, running);
    open->data = type;
    open->kept = running->reissue || !(intention->type->resumes || intention->resuming_subgoals)
                     ? running->reissue
                     : term_copy(action);
    running->reissue = NULL;
    note_start(self, running->at, action);
    errand_ask_body(self, open, described ? described : action, intention->layer);
    if (described)
        free(described);
    return self->engine->no;
}

const remote_step action_steps[] = {
    {"do", REMOTE_WAITS, 1, 1, "(do (ACTION argument...))", compile_do, start_do},
    {0},
};
