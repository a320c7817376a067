#include "app/cli/inspecting.h"

#include "app/cli/interrupt.h"
#include "app/inspector/inspector.h"
#include "app/inspector/replay.h"
#include "app/scenario/secrets.h"

bool inspector_token(console *user, arena *store, const char **token) {
    mistakes found = {0};
    *token = token_named("WITS_INSPECT_TOKEN", store, &found);
    console_show_mistakes(user, &found, MISTAKE_ERROR);
    bool is_read = !found.errors;
    mistakes_free(&found);
    return is_read;
}

/* Frees `why`. */
static bool announce(console *user, const char *url, const char *address, text *why) {
    if (url)
        console_say(user, "the inspector is at %s", url);
    else
        console_say(user, "the inspector cannot listen on %s: %s", address, text_string(why));
    text_free(why);
    return url != NULL;
}

static bool serve_run(inspector *self, const char *address, console *user) {
    arena store = {0};
    text why = {0};
    const char *token;
    bool is_serving = inspector_token(user, &store, &token) &&
                      announce(user, inspector_serve(self, address, token, &why), address, &why);
    arena_free(&store);
    return is_serving;
}

/* Any node of a platform may be asked by another's inspector. */
static bool open_inspector(const run_def *run, void **state) {
    const options *asked = run->asked;
    if (!asked->inspect && !simulation_platform(run->loaded))
        return true;
    inspector *self = *state = inspector_create(run->loaded, asked->paths.items[0]);
    if (asked->inspect || asked->is_inspected)
        brains_keep_origins(simulation_brains(run->loaded));
    if (asked->is_paused)
        inspector_pause(self);
    return !asked->inspect || serve_run(self, asked->inspect, run->user);
}

static bool close_inspector(void *state, node_outcome outcome) {
    (void)outcome;
    inspector_destroy(state);
    return true;
}

const attachment inspector_attachment = {open_inspector, close_inspector};

/* A node with no agents is a loop that a signal can end. */
static bool serve_replay(replay *recorded, const char *address, const char *token, console *user) {
    node_def def = node_def_default();
    node *home = node_create(&def);
    text why = {0};
    if (!home) {
        console_say(user, "the system refused an event loop; allow more open files");
        return false;
    }
    page_server *server = page_server_open(
        &(page_server_def){node_loop(home), address, token, replay_take_questions, recorded}, &why);
    interrupt_stops(home);
    bool is_serving = announce(user, server ? page_server_url(server) : NULL, address, &why);
    node_keep_open(home, is_serving);
    if (is_serving)
        node_run(home, GAME_NEVER);
    interrupt_stops(NULL);
    page_server_close(server);
    node_destroy(home);
    return is_serving;
}

exit_status replay_trace(const options *asked, console *user, mistakes *found) {
    if (asked->paths.count != 1) {
        console_say(user, "replay needs one trace; give a file that --trace wrote");
        return STATUS_BAD_INPUT;
    }
    disk inputs = {0};
    file_source files = disk_files(&inputs);
    arena store = {0};
    const char *token;
    replay *recorded = inspector_token(user, &store, &token)
                           ? replay_load(asked->paths.items[0], &files, found)
                           : NULL;
    console_show_mistakes(user, found, MISTAKE_WARNING);
    bool has_served =
        recorded && serve_replay(recorded, asked->inspect ? asked->inspect : "0", token, user);
    replay_destroy(recorded);
    arena_free(&store);
    disk_free(&inputs);
    return has_served ? STATUS_FINE : STATUS_BAD_INPUT;
}
