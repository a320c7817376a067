#include "agents/directory/directory.h"

#include "agents/directory/groups/guild.h"
#include "agents/directory/management/clerk.h"
#include "runtime/node_saving.h"

directory *directory_create(node *home) {
    clerk_create(home, &ams_office);
    clerk_create(home, &df_office);
    return guild_create(home);
}

void directory_reserve_kind(directory *self, const char *kind) {
    guild_reserve_kind(self, kind);
}

static clerk *clerk_of(const directory *self, service who) {
    return container_of(node_resident(self->agent.node, service_name(who)), clerk, agent);
}

static const agent *agent_of(const directory *self, service who) {
    return node_resident(self->agent.node, service_name(who));
}

void directory_save_changes(directory *self, service who, record_writer *out) {
    if (!pool_has_changed(agent_of(self, who)->pool))
        return;
    out->subject = agent_of(self, who)->id;
    if (who == SERVICE_GROUPS)
        guild_save_changes(self, out);
    else
        clerk_save_changes(clerk_of(self, who), out);
}

void directory_save(directory *self, service who, record_writer *out) {
    out->subject = agent_of(self, who)->id;
    if (who == SERVICE_GROUPS)
        guild_save(self, out);
    else
        clerk_save(clerk_of(self, who), out);
}

void directory_restore_agents(directory *self, record_reader *in, const record_set *saved) {
    guild_restore_agents(self, in, saved);
}

void directory_restore(directory *self, service who, record_reader *in, const record_set *saved) {
    if (who == SERVICE_GROUPS)
        guild_restore(self, in, saved);
    else
        clerk_restore(clerk_of(self, who), in, saved);
}
