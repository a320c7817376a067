#include "app/cli/visiting.h"

#include "app/cli/joining.h"
#include "app/deploy/private_server.h"
#include "app/scenario/deployment.h"

enum { USUAL_PATIENCE_MS = 3000 };

static void tell_user(void *context, const char *message) {
    const visiting *self = context;
    console_say(self->user, "%s", message);
}

static bool find_own_platform(visiting *self, const char *path, running_platform *out) {
    uint32_t count = private_server_find(path, out, &self->store);
    if (!count)
        console_say(self->user,
                    "no wits up of yours is running this scenario; for nodes on another "
                    "server, set WITS_XMPP_PASSWORD or WITS_XMPP_PASSWORD_FILE");
    if (count > 1)
        console_say(self->user, "wits up is running this scenario %u times; this is the latest",
                    count);
    return count;
}

exit_status visiting_prepare(visiting *self, const options *asked, const char *const *paths,
                             uint32_t path_count, console *user, mistakes *found) {
    *self = (visiting){.user = user};
    disk inputs = {0};
    file_source files = disk_files(&inputs);
    scenario_load(&self->plan, paths, path_count, &files, found);
    running_platform target = {.is_split = asked->is_split};
    bool is_running = true;
    if (deployment_has_password())
        target.server = deployment_server(&self->plan, &files, &self->store, found);
    else if (!found->errors)
        is_running = find_own_platform(self, paths[0], &target);
    disk_free(&inputs);
    if (!is_running)
        return STATUS_FAILED;

    if (!found->errors)
        deployment_place(&self->places, &self->plan, target.is_split, found);
    self->visit = (visit_def){
        .places = &self->places,
        .server = target.server,
        .only = asked->node_name && !found->errors
                    ? joining_find_node(&self->places, asked->node_name, found)
                    : NO_NODE,
        .patience_ms = USUAL_PATIENCE_MS,
        .context = self,
        .say = tell_user,
    };
    console_show_mistakes(user, found, MISTAKE_ERROR);
    return found->errors ? STATUS_BAD_INPUT : STATUS_FINE;
}

void visiting_free(visiting *self) {
    placement_free(&self->places);
    scenario_free(&self->plan);
    arena_free(&self->store);
}
