/* A far body makes most of an `approach` by itself. The engine does the last of it, and whatever
 * else is in doubt, so that the action ends as it would nearby. */
#include <math.h>

#include "agents/body/actions.h"

/* Of walking. A shorter way is not worth taking from the engine. */
#define SHORTEST_SECONDS 1.0

bool pursuit_is_meant(const action *self) {
    return self->owner->detail.level == 0 && !self->declared->moves &&
           strcmp(self->declared->name, "approach") == 0;
}

bool pursuit_aim(const action *self, vector3 *quarry) {
    const body *owner = self->owner;
    const engine_def *def = &owner->world->def;
    const body_abilities *able = &owner->detail.abilities;
    const term *name = pursuit_is_meant(self) ? term_slot(action_frame(self), "id") : NULL;
    if (!term_is_text(name) || !def->find || !(able->speed > 0) ||
        !def->find(def->context, owner->actor, term_text(name), quarry))
        return false;
    vector3 at = def->position(def->context, owner->actor);
    return hypot(hypot(quarry->x - at.x, quarry->y - at.y), quarry->z - at.z) >
           able->reach + able->speed * SHORTEST_SECONDS;
}
