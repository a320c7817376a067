/* What actions hold: the parts of their own body, and resources that all bodies share. */
#include "agents/body/actions.h"

bool actions_share_a_part(const vocabulary_action *one, const vocabulary_action *other) {
    for (uint32_t i = 0; i < one->use_count; i++)
        for (uint32_t j = 0; j < other->use_count; j++)
            if (strcmp(one->uses[i], other->uses[j]) == 0)
                return true;
    return false;
}

static bool holds(const action *self, const term *resource) {
    const term *resources = action_particular(self, B2B_CLAIMS);
    if (resources)
        term_each (held, resources)
            if (term_equal(held, resource))
                return true;
    return false;
}

bool claims_are_held(const body *self, const vocabulary_action *wanted, const term *resources) {
    const action *holder;
    term_each (resource, resources)
        map_each_match (holder, &self->all->claims, term_hash(resource))
            if (holds(holder, resource) &&
                (holder->owner != self || !actions_share_a_part(holder->declared, wanted)))
                return true;
    return false;
}

void claims_take(action *self) {
    const term *resources = action_particular(self, B2B_CLAIMS);
    if (resources)
        term_each (resource, resources)
            map_add(&self->owner->all->claims, term_hash(resource), self);
}

void claims_release(action *self) {
    const term *resources = action_particular(self, B2B_CLAIMS);
    if (resources)
        term_each (resource, resources)
            map_remove(&self->owner->all->claims, term_hash(resource), self);
}
