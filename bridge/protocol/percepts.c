/* Checks percepts and results, and makes orders of them. */
#include <string.h>

#include "bridge/protocol/state.h"

static bool add_content(guest *self, const vocabulary_belief *belief, const percept_item *item) {
    term_builder *out = &self->frame->terms;
    if (item->verb != PERCEPT_SET)
        return values_add_fact(self, belief, item->content);
    if (!is_array_or_empty(item->content))
        return guest_refuse(self, "'facts' must be an array of objects");
    term_open(out, belief->name);
    term_open_list(out);
    if (item->content)
        term_each (slots, item->content)
            if (!values_add_fact(self, belief, slots))
                return false;
    term_close(out);
    term_close(out);
    return true;
}

/* With no `who`, it is for every NPC of that kind. */
static bool add_percept(guest *self, puppet *who, const bridge_kind *kind,
                        const vocabulary_belief *belief, const percept_item *item) {
    uint32_t start = self->frame->terms.used;
    if (!add_content(self, belief, item))
        return values_abandon(self, start);
    order *added = queue_order(self, who ? ORDER_PERCEPT : ORDER_BROADCAST, who, start);
    added->verb = (uint8_t)item->verb;
    added->audience = kind;
    added->is_position = item->verb != PERCEPT_REMOVE && names_equal(belief->name, "position");
    added->is_abilities = item->verb != PERCEPT_REMOVE && names_equal(belief->name, "abilities");
    added->is_near = item->near != NULL;
    if (item->near)
        memcpy(added->numbers, item->near, sizeof added->numbers);
    return true;
}

static bool refuse_unknown_to_all(guest *self, const char *name) {
    const bridge_def *def = &self->hub->def;
    suggestion nearest = {.wanted = name};
    for (uint32_t i = 0; i < def->kind_count; i++)
        values_advise(self, &nearest, &def->kinds[i].words->beliefs, "");
    return guest_refuse(self, "no belief or event '%.80s'; %s", name,
                        suggestion_advice(&nearest, "declare it in a rule file"));
}

/* Kinds may declare one name differently. It is a mistake only if it fits none of them. */
static OUT_OF_LINE bool add_broadcast(guest *self, const percept_item *item) {
    const bridge_def *def = &self->hub->def;
    bool is_known = false, fits = false;
    for (const bridge_kind *kind = def->kinds; kind < def->kinds + def->kind_count; kind++) {
        const vocabulary_belief *belief = map_find_named(&kind->words->beliefs, item->belief);
        is_known |= belief != NULL;
        fits |= belief && add_percept(self, NULL, kind, belief, item);
    }
    return is_known ? fits : refuse_unknown_to_all(self, item->belief);
}

bool guest_perceive(guest *self, const percept_item *item) {
    bool is_for_all = item->npc ? strcmp(item->npc, "*") == 0 : item->near != NULL;
    if (item->near && !(item->near[3] >= 0))
        return guest_refuse(self, "the radius of 'near' cannot be negative");
    if (is_for_all)
        return add_broadcast(self, item);
    puppet *who = puppet_find(self, item->npc);
    const vocabulary_belief *belief =
        who ? values_find_belief(self, who->kind, item->belief) : NULL;
    if (belief && puppet_is_adrift(who) && strcmp(belief->name, "position") == 0)
        return true;
    return belief && add_percept(self, who, who->kind, belief, item);
}

bool guest_succeed(guest *self, action_id id, const term *value) {
    uint32_t start = self->frame->terms.used;
    if (value && !values_add(self, value, NULL)) {
        values_abandon(self, start);
        /* The engine is done with it, so it would otherwise hang until its time limit. */
        guest_fail(self, id, "error");
        return false;
    }
    queue_order(self, ORDER_SUCCEED, NULL, value ? start : NO_TERM)->id = id;
    return true;
}

bool guest_fail(guest *self, action_id id, const char *reason) {
    queue_order(self, ORDER_FAIL, NULL, self->frame->terms.used)->id = id;
    term_add_symbol(&self->frame->terms, reason && *reason ? reason : "failed");
    return true;
}

bool guest_estimate(guest *self, action_id id, double seconds) {
    if (!(seconds >= 0))
        return guest_refuse(self, "'eta' must be a number of seconds, and not negative");
    order *added = queue_order(self, ORDER_ESTIMATE, NULL, NO_TERM);
    added->id = id;
    added->numbers[0] = seconds;
    return true;
}
