/* What an engine says of an action. It is ignored once the action is no longer that engine's. */
#include "agents/body/actions.h"
#include "runtime/base/prefetch.h"

static action *find(const engine *self, action_id id) {
    action *found = action_find(self->all, id);
    bool is_its = found && found->owner->world == self && action_stage(found) == COURSE_ENGINE;
    return is_its ? found : NULL;
}

bool engine_awaits(const engine *self, action_id id) {
    return find(self, id) != NULL;
}

void engine_prefetch_action(const engine *self, action_id id) {
    prefetch_bytes(action_find(self->all, id), sizeof(action));
}

body *engine_performer(const engine *self, action_id id) {
    const action *found = find(self, id);
    return found ? found->owner : NULL;
}

void engine_succeed(engine *self, action_id id, const term *value) {
    action *found = find(self, id);
    if (found)
        action_succeed(found, value);
}

void engine_fail(engine *self, action_id id, const char *reason) {
    action *found = find(self, id);
    if (found)
        action_fail(found, reason);
}

void engine_note_progress(engine *self, action_id id) {
    action *found = find(self, id);
    if (found && found->patience != GAME_NEVER)
        found->patience = game_time_after(engine_now(self), PATIENCE_SECONDS);
}

void engine_estimate(engine *self, action_id id, double seconds) {
    action *found = find(self, id);
    if (!found)
        return;
    found->patience = GAME_NEVER;
    action_set_limit(found, game_time_after(engine_now(self), seconds * ESTIMATE_ALLOWANCE));
}
