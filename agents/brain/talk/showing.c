#include "agents/brain/talk/showing.h"

#include "agents/brain/clips/facts.h"
#include "agents/brain/mind/beliefs.h"
#include "agents/brain/mind/hearsay.h"
#include "agents/brain/talk/post.h"
#include "runtime/b2b.h"

void showing_set_level(mind *self, const term *order) {
    const term *given = term_slot(order, "level");
    int seen = term_slot(order, B2B_AFRESH) ? -1 : FULL_DETAIL - self->remoteness;
    if (!given || given->type != TERM_INTEGER || given->integer < 0 || given->integer > FULL_DETAIL)
        return;
    self->remoteness = (uint8_t)(FULL_DETAIL - given->integer);
    if (given->integer <= seen)
        return;
    vec_each (type, &self->program->relations)
        if ((*type)->is_shown && (*type)->shown_from > seen)
            self->has_unshown = beliefs_shelf(self, *type)->is_unshown = true;
}

static void show(mind *self, const relation *type) {
    term_builder *out = &self->shop->terms;
    term_begin(out);
    term_open(out, B2B_REPLACE_ALL);
    term_add_symbol(out, type->name);
    for (fact *each = type->template->factList; each; each = each->nextTemplateFact)
        if (hearsay_can_travel(type, each))
            hearsay_write(self, type, fact_slots(each), out);
    term_close(out);
    agent_send(&self->agent, &(acl_message){ACL_INFORM, ONTOLOGY_B2B, .receiver = post_body(self),
                                            .content = term_built(out)});
}

void showing_report(mind *self) {
    self->has_unshown = false;
    vec_each (type, &self->program->relations) {
        shelf *facts = (*type)->is_shown ? beliefs_shelf(self, *type) : NULL;
        if (!facts || !facts->is_unshown)
            continue;
        facts->is_unshown = false;
        if (self->has_body && (*type)->shown_from <= FULL_DETAIL - self->remoteness)
            show(self, *type);
    }
}
