/* --node: makes the run one node of a platform. */
#include "app/cli/joining.h"

#include "app/scenario/deployment.h"

enum { USUAL_PATIENCE_MS = 30000, USUAL_WAIT_MS = 10000 };

uint32_t joining_find_node(const placement *places, const char *name, mistakes *found) {
    uint32_t here = placement_node_named(places, name);
    if (here != NO_NODE)
        return here;
    suggestion nearest = {.wanted = name};
    text advice = {0};
    text_add(&advice, "give one of");
    vec_each (each, &places->nodes) {
        suggestion_offer(&nearest, *each);
        text_format(&advice, "%s %s", each == places->nodes.items ? "" : ",", *each);
    }
    mistake_at(found, (source_place){0}, "the scenario has no node '%s'; %s", name,
               suggestion_advice(&nearest, text_string(&advice)));
    text_free(&advice);
    return 0;
}

static void tell_user(void *context, const char *message) {
    console_say(context, "%s", message);
}

static void find_accounts(joining *self, const account_list *all, mistakes *found) {
    npc_login *own = arena_new(&self->store, npc_login, all->count);
    accounts_check_domain(all, self->def.server.domain, found);
    vec_each (each, all) {
        uint32_t index;
        const placed_kind *kind = placement_read_name(&self->places, each->npc, &index);
        if (placement_brain(kind, index) == self->def.here)
            own[self->def.account_count++] = (npc_login){each->npc, each->user};
    }
    self->def.accounts = own;
}

void joining_prepare(joining *self, const options *asked, const scenario *plan,
                     const file_source *files, console *user, mistakes *found) {
    *self = (joining){0};
    if (!asked->node_name || found->errors)
        return;
    mistakes placing = {0}; /* but for those of --split, the scenario has reported them */
    deployment_place(&self->places, plan, asked->is_split, asked->is_split ? found : &placing);
    mistakes_free(&placing);
    if (found->errors)
        return;
    self->def = (platform_def){
        .places = &self->places,
        .here = joining_find_node(&self->places, asked->node_name, found),
        .server = deployment_server(plan, files, &self->store, found),
        .patience_ms = deployment_time_limit("WITS_XMPP_PATIENCE", USUAL_PATIENCE_MS, found),
        .wait_ms = deployment_time_limit("WITS_XMPP_WAIT", USUAL_WAIT_MS, found),
        .ends_when_idle = asked->ends_when_idle,
        .context = user,
        .say = tell_user,
    };
    find_accounts(self, &plan->kinds.accounts, found);
}

void joining_free(joining *self) {
    placement_free(&self->places);
    arena_free(&self->store);
}

static bool join_platform(const run_def *run, void **state) {
    if (!run->asked->node_name)
        return true;
    *state = run->loaded;
    return simulation_join(run->loaded);
}

static bool leave_platform(void *state, node_outcome outcome) {
    (void)outcome;
    return platform_close(simulation_platform(state));
}

const attachment platform_attachment = {join_platform, leave_platform};
