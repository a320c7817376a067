/* Which names a group may have: those that a kind may, and that no other agent has or will. */
#include <string.h>

#include "agents/directory/groups/guild.h"
#include "runtime/names.h"

void guild_reserve_kind(guild *self, const char *kind) {
    map_add_name(&self->kinds, kind, &self->store);
}

static bool is_numbered_npc(const guild *self, const char *name) {
    char kind[NAME_MAX_BYTES + 1] = {0};
    size_t length;
    if (!name_read_index(name, &length))
        return false;
    memcpy(kind, name, length);
    return map_find_named(&self->kinds, kind) != NULL;
}

const char *group_name_fault(const guild *self, const char *name) {
    if (!name_is_well_formed(name))
        return "bad-name";
    bool is_taken =
        name_is_reserved(name) || map_find_named(&self->kinds, name) || is_numbered_npc(self, name);
    return is_taken ? "name-taken" : NULL;
}
