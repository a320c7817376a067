/* Actions that the scenario makes go wrong. */
#include "bridge/sandbox/loader.h"
#include "bridge/sandbox/world.h"

const char *mishaps_draw(void *context, const char *action_name) {
    sandbox *self = context;
    const mishap *risk = map_find_named(&self->plan.mishaps_by_action, action_name);
    if (!risk)
        return NULL;
    double lot = random_unit(&self->misfortune);
    return lot < risk->fails                    ? risk->reason
           : lot < risk->fails + risk->overruns ? ENGINE_OVERRUN
                                                : NULL;
}

void sandbox_check_actions(const sandbox *self, const vocabulary *const *kinds, uint32_t count,
                           mistakes *found) {
    vec_each (risk, &self->plan.mishaps) {
        suggestion nearest = {.wanted = (*risk)->action};
        bool is_declared = false;
        for (uint32_t i = 0; i < count; i++) {
            is_declared |= map_find_named(&kinds[i]->actions, nearest.wanted) != NULL;
            suggestion_offer_all(&nearest, &kinds[i]->actions);
        }
        if (!is_declared)
            mistake_at(found, (*risk)->place, "no NPC has an action '%s'; %s", nearest.wanted,
                       suggestion_advice(&nearest, "declare it with defaction"));
    }
}
