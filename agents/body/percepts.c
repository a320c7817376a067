/* Gathers percepts, in whatever order an engine gives them, into one message for each brain. */
#include "agents/body/actions.h"
#include "runtime/base/prefetch.h"

bool body_perceives(const body *self, const char *belief) {
    const vocabulary_belief *declared =
        self->world ? vocabulary_find(&self->words->beliefs, belief, &self->world->last_belief)
                    : map_find_named(&self->words->beliefs, belief);
    return declared && !declared->is_unread;
}

void body_prefetch(const body *self) {
    prefetch_line(self);
    prefetch_line(&self->first_staged);
    prefetch_line(&self->agent.pool);
    prefetch_line(&self->awaits_effects);
}

/* Where to build the body's next percept; NULL if the kind has no use for it. */
static term_builder *stage_percept(body *self, const char *belief) {
    percept_stage *stage = &self->all->stage;
    if (!body_perceives(self, belief))
        return NULL;
    if (self->awaits_effects)
        effects_note_report(self, belief);
    if (!stage->items.count) {
        term_begin(&stage->percepts);
        term_open_list(&stage->percepts);
    }
    vec_push(&stage->items, (staged_percept){.offset = stage->percepts.used});
    if (self->first_staged) {
        stage->items.items[self->last_staged - 1].next = stage->items.count;
    } else {
        self->first_staged = stage->items.count;
        vec_push(&stage->bodies, self);
    }
    self->last_staged = stage->items.count;
    return &stage->percepts;
}

bool body_add_percept(body *self, const term *fact) {
    term_builder *out = stage_percept(self, term_text(fact));
    if (!out)
        return false;
    term_add(out, fact);
    return true;
}

bool body_remove_percept(body *self, const term *pattern) {
    term_builder *out = stage_percept(self, term_text(pattern));
    if (!out)
        return false;
    term_open(out, B2B_REMOVE);
    term_add(out, pattern);
    term_close(out);
    return true;
}

bool body_set_percepts(body *self, const char *belief, const term *facts) {
    term_builder *out = stage_percept(self, belief);
    if (!out)
        return false;
    term_open(out, B2B_REPLACE_ALL);
    term_add_symbol(out, belief);
    term_each (fact, facts)
        term_add(out, fact);
    term_close(out);
    return true;
}

static OUT_OF_LINE const term *share_of(const body *self, const term *everyones) {
    const staged_percept *items = self->all->stage.items.items;
    term_builder *out = &self->all->scratch;
    term_begin(out);
    term_open_list(out);
    for (uint32_t at = self->first_staged; at; at = items[at - 1].next)
        term_add(out, (const term *)((const char *)everyones + items[at - 1].offset));
    term_close(out);
    return term_built(out);
}

void percepts_send(bodies *all) {
    percept_stage *stage = &all->stage;
    term_close(&stage->percepts);
    const term *everyones = term_built(&stage->percepts);
    vec_each (each, &stage->bodies) {
        const term *share = stage->bodies.count == 1 ? everyones : share_of(*each, everyones);
        body_tell_brain(*each, (acl_message){.performative = ACL_INFORM, .content = share});
        (*each)->first_staged = 0;
    }
    stage->items.count = 0;
    stage->bodies.count = 0;
}

void engine_flush(engine *self) {
    percepts_flush(self->all);
}

void percepts_free(percept_stage *stage) {
    term_builder_free(&stage->percepts);
    vec_free(&stage->items);
    vec_free(&stage->bodies);
}
