/* The declared effects of an action that has succeeded. They stand in for percepts, and so give way
 * to whatever the engine itself has reported while it performed the action. */
#include "agents/body/actions.h"

enum { REPORT_BITS = 64 };

/* The effects past the last bit share it. */
static uint64_t bit_of(uint32_t index) {
    return (uint64_t)1 << (index < REPORT_BITS ? index : REPORT_BITS - 1);
}

void effects_note_report(body *self, const char *belief) {
    self->awaits_effects = false;
    list_each (each, &self->actions, action, link) {
        const term *effects = action_particular(each, B2B_EFFECTS);
        uint32_t index = 0;
        if (!effects || !each->course)
            continue;
        self->awaits_effects = true;
        term_each (effect, effects) {
            if (action_stage(each) == COURSE_ENGINE && term_is(b2b_fact_of(effect), belief))
                each->course->reported |= bit_of(index);
            index++;
        }
    }
}

void bodies_note_percepts(bodies *all, const char *npc, const term *percepts) {
    body *named = map_find_named(&all->by_npc, npc);
    if (named && percepts->type == TERM_LIST)
        term_each (each, percepts)
            effects_note_report(named, term_text(b2b_fact_of(each)));
}

static void assume(body *self, const term *literals, uint64_t left_out) {
    term_builder *out = &self->all->scratch;
    uint32_t index = 0;
    if (!literals)
        return;
    percepts_flush(self->all);
    term_begin(out);
    term_open(out, B2B_ASSUMED);
    term_each (literal, literals)
        if (!(left_out & bit_of(index++)))
            term_add(out, literal);
    term_close(out);
    if (term_built(out)->count)
        body_tell_brain(self, (acl_message){ACL_INFORM, .content = term_built(out)});
}

/* Those that the engine has reported, and those that the brain expects it to. */
static uint64_t left_to_engine(const action *ended) {
    const term *effects = action_particular(ended, B2B_EFFECTS);
    const term *awaited = action_particular(ended, B2B_AWAITED);
    uint64_t left = ended->course ? ended->course->reported : 0;
    uint32_t index = 0;
    if (!effects || !awaited)
        return left;
    term_each (effect, effects) {
        term_each (name, awaited)
            if (term_is(b2b_fact_of(effect), term_text(name)))
                left |= bit_of(index);
        index++;
    }
    return left;
}

void effects_tell(const action *ended) {
    bool was_performed = action_stage(ended) == COURSE_ENGINE;
    if (!was_performed || !ended->declared->is_sensed)
        assume(ended->owner, action_particular(ended, B2B_EFFECTS),
               was_performed ? left_to_engine(ended) : 0);
}

void effects_undo(const action *ended) {
    assume(ended->owner, action_particular(ended, B2B_UNDO), 0);
}
