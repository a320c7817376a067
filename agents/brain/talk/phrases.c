#include "agents/brain/talk/phrases.h"

#include "agents/brain/functions/functions.h"
#include "agents/brain/language/expressions.h"
#include "agents/brain/language/options.h"
#include "agents/brain/language/relations.h"
#include "agents/brain/language/unknown_names.h"
#include "agents/brain/mind/hearsay.h"

void compile_receivers(remote_draft *draft) {
    const form *receivers = draft->source->items[1];
    if (form_is_number(receivers))
        scope_error(draft->names, receivers,
                    "this must say whom to address; write the name of an NPC or a group");
    list_form_add(&draft->arguments, rewrite_expression(draft->names, receivers));
}

const goal_type *compile_goal_phrase(remote_draft *draft, const form *source) {
    const goal_type *type = goal_named_by(draft->names, source);
    if (type || !is_written_with_slots(draft->names, source))
        rewrite_term_arguments(draft->names, source, 1, &draft->arguments);
    return type;
}

static void add_slot(remote_draft *draft, fact_phrase *phrase, uint32_t slot, const form *item) {
    list_form values = list_form_call(scope_scratch(draft->names), item, "create$");
    rewrite_each(draft->names, item, 1, &values);
    bool is_multi = phrase->relation->slots[slot].is_multi;
    if (!is_multi && item->count != 2) {
        scope_error(draft->names, item,
                    "slot '%s' holds one value; give it one, or declare it a multislot",
                    form_head(item));
        return;
    }
    list_form_add(&draft->arguments, is_multi ? values.made : values.made->items[1]);
    ((uint32_t *)phrase->slots)[phrase->count++] = slot;
}

const fact_phrase *compile_fact_phrase(remote_draft *draft, const form *source) {
    scope *names = draft->names;
    arena *store = &names->load->program->store;
    fact_phrase *phrase = arena_new(store, fact_phrase, 1);
    phrase->slots = arena_new(store, uint32_t, source->count + 1);
    if (form_is_variable(source) || (!relation_declared(names->load, form_head(source)) &&
                                     function_exists(names, form_head(source)))) {
        list_form_add(&draft->arguments, rewrite_expression(names, source));
        return phrase;
    }
    const relation *told = phrase->relation = relation_for(names, source);
    if (told && !told->is_ordered) {
        form_each_from (item, source, 1) {
            int32_t slot = relation_slot_for(names, told, item);
            if (slot >= 0)
                add_slot(draft, phrase, (uint32_t)slot, item);
        }
    } else if (told && is_written_with_slots(names, source)) {
        refuse_unknown_belief(names, source);
    } else if (told) {
        mistakes_add(names->load->found, MISTAKE_WARNING, source->place,
                     "no NPC accepts an ordered fact; declare '%s' with defbelief and (public)",
                     told->name);
        add_slot(draft, phrase, 0, source);
    }
    return phrase;
}

static datum evaluate_next(engine *host, const expr **arguments) {
    const expr *next = *arguments;
    *arguments = next->nextArg;
    return evaluate(host, next);
}

bool write_goal_phrase(mind *self, const goal_type *type, const expr **arguments,
                       term_builder *out) {
    term_open(out, type->name);
    for (uint32_t i = 0; i < type->arity; i++)
        if (!datum_to_term(self->engine, evaluate_next(self->engine, arguments), out))
            return false;
    term_close(out);
    return !engine_halted(self->engine);
}

bool write_fact_phrase(mind *self, const fact_phrase *phrase, const expr **arguments,
                       term_builder *out) {
    engine *host = self->engine;
    if (!phrase->relation) {
        const fact *held = evaluate_fact(host, *arguments, "this step");
        *arguments = (*arguments)->nextArg;
        return held && hearsay_write(self, relation_of(self->program, held->whichDeftemplate),
                                     fact_slots(held), out);
    }
    datum *slots = memory_zeroed(phrase->relation->slot_count + 1, sizeof(datum));
    for (uint32_t i = 0; i < phrase->count; i++)
        slots[phrase->slots[i]] = evaluate_next(host, arguments);
    bool is_written = !engine_halted(host) && hearsay_write(self, phrase->relation, slots, out);
    free(slots);
    return is_written;
}

const goal_type *goal_named_in(const mind *self, const term *action) {
    bool is_named = action && (action->type == TERM_COMPOUND || action->type == TERM_SYMBOL);
    const goal_type **last = &self->shop->last_requested;
    if (is_named && (!*last || !names_equal((*last)->name, term_text(action))))
        *last = map_find_named(&self->program->goals_by_name, term_text(action));
    return is_named ? *last : NULL;
}

const goal_type *read_goal_phrase(mind *self, const term *action, datum *arguments) {
    const goal_type *type = goal_named_in(self, action);
    if (!type || !type->is_public || action->count != type->arity)
        return NULL;
    term_each (argument, action)
        *arguments++ = datum_from_term(self->engine, argument);
    return type;
}
