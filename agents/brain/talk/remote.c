#include "agents/brain/talk/remote.h"

#include "agents/brain/clips/stock.h"
#include "agents/brain/language/expressions.h"
#include "agents/brain/language/options.h"
#include "agents/brain/mind/steps.h"
#include "agents/brain/talk/errands.h"

static const remote_step *const tables[] = {
    action_steps, telling_steps, request_steps,   question_steps, auction_steps,
    raw_steps,    linda_steps,   directory_steps, group_steps,    moving_steps,
};

const remote_step *remote_step_named(const char *name) {
    for (size_t i = 0; i < count_of(tables); i++)
        for (const remote_step *each = tables[i]; each->name; each++)
            if (each->name[0] == name[0] && strcmp(each->name, name) == 0)
                return each;
    return NULL;
}

void offer_remote_steps(suggestion *nearest) {
    for (size_t i = 0; i < count_of(tables); i++)
        for (const remote_step *each = tables[i]; each->name; each++)
            suggestion_offer(nearest, each->name);
}

/* Whether that is a goal, an action or a belief, and no function that could be called instead. */
static bool names_a_term(scope *names, const char *name) {
    const program *loaded = names->load->program;
    return (map_find_named(&loaded->goals_by_name, name) ||
            map_find_named(&loaded->actions, name) ||
            rulebook_find(&loaded->book->templates, name)) &&
           (!function_exists(names, name) ||
            (stock_classify(name) == STOCK_FORBIDDEN && !rulebook_hides(loaded->book, name)));
}

static bool is_well_formed(scope *names, const form *source, const remote_step *type) {
    bool has_receiver = strstr(type->usage, " TO ") != NULL;
    uint32_t term_at = has_receiver ? 2 : 1;
    if (has_receiver && source->count > 1 && names_a_term(names, form_head(source->items[1])))
        scope_error(names, source, "%s needs its receiver first; write %s", type->name,
                    type->usage);
    else if (source->count - 1 > type->most && term_at < source->count &&
             source->items[term_at]->type == FORM_SYMBOL &&
             names_a_term(names, source->items[term_at]->text))
        scope_error(names, source->items[term_at], "'%s' needs its own parentheses; write %s",
                    source->items[term_at]->text, type->usage);
    else
        return has_arguments(names, source, type->fewest, type->most, type->usage);
    return false;
}

static void compile_parts(const remote_step *type, remote_site *site, remote_draft *draft) {
    if (type->compile)
        site->data = type->compile(draft);
    else
        rewrite_term_arguments(draft->names, draft->source, 1, &draft->arguments);
}

const remote_site *remote_compile(scope *names, const form *source, list_form *call) {
    arena *store = &names->load->program->store;
    const remote_step *type = remote_step_named(form_head(source));
    remote_draft draft = {names, source, list_form_begin(scope_scratch(names), source),
                          list_form_begin(scope_scratch(names), source)};
    remote_site *site = arena_new(store, remote_site, 1);
    bool was_strict = names->is_strict;
    names->is_strict = true;
    site->step = type;
    if (is_well_formed(names, source, type))
        compile_parts(type, site, &draft);
    names->is_strict = was_strict;
    uint32_t *outputs = arena_new(store, uint32_t, draft.outputs.made->count);
    form_each (output, draft.outputs.made)
        outputs[output_at] = scope_bind(names, output->text);
    site->outputs = outputs;
    site->argument_count = draft.arguments.made->count;
    list_form_add_range(call, draft.arguments.made, 0, site->argument_count);
    return site;
}

/* It goes on before any other branch, which could otherwise end it with what it has just taken. */
static strand *resume(mind *self, strand *woken) {
    errand *open = woken->errand;
    /* Only a damaged save wakes any other. */
    if (open->type->resume)
        open->type->resume(self, open);
    else
        errand_fail(self, open, datum_symbol(self->engine, "not-understood"));
    list_remove(&woken->frame->intention->ready, &woken->in_ready);
    woken->is_ready = false;
    return woken;
}

strand *remote_run(mind *self, strand *running) {
    const step *at = running->at;
    if (running->waits == WAITS_FOR_REPLY)
        return resume(self, running);
    if (self->is_dying) {
        running->waits = WAITS_FOR_END;
        return NULL;
    }
    datum value =
        at->remote->step->start(&(remote_call){self, running, at->remote->data, at->arguments});
    if (engine_halted(self->engine)) {
        running->at = at;
        step_has_failed(self, running);
    } else if (running->waits == WAITS_FOR_NOTHING && !running->is_ready) {
        strand_succeed(self, running, value);
    }
    return running->waits == WAITS_FOR_NOTHING && !running->is_ready ? running : NULL;
}

void remote_bind_output(mind *self, strand *waiting, uint32_t index, datum value) {
    datum_store(self->engine, &waiting->frame->variables[waiting->at->remote->outputs[index]],
                value);
}

bool remote_is_keyword(const expr *argument, const char *keyword) {
    return argument && argument->type == SYMBOL &&
           strcmp(ValueToString(argument->value), keyword) == 0;
}
