#include "bridge/conform/game.h"

#include <inttypes.h>
#include <string.h>

#include "runtime/base/arena.h"

enum { STDERR = 2 };

#define ADDRESS_VARIABLE "WITS_ADDRESS"
#define TOKEN_VARIABLE "WITS_BRIDGE_TOKEN"

static void note_end(uv_process_t *process, int64_t status, int signal_number) {
    test_game *self = container_of(process, test_game, process);
    self->is_running = false;
    if (signal_number)
        text_format(&self->failure, "the game was ended by signal %d", signal_number);
    else if (status)
        text_format(&self->failure, "the game ended with status %" PRId64, status);
    uv_close((uv_handle_t *)process, NULL);
}

static char **make_environment(arena *store, const char *address, const char *token) {
    uv_env_item_t *inherited = NULL;
    int count = 0;
    uv_os_environ(&inherited, &count);
    char **variables = arena_new(store, char *, (size_t)count + 3), **next = variables;
    *next++ = arena_format(store, ADDRESS_VARIABLE "=%s", address);
    *next++ = arena_format(store, TOKEN_VARIABLE "=%s", token);
    for (const uv_env_item_t *each = inherited; each < inherited + count; each++)
        if (strcmp(each->name, ADDRESS_VARIABLE) != 0 && strcmp(each->name, TOKEN_VARIABLE) != 0)
            *next++ = arena_format(store, "%s=%s", each->name, each->value);
    uv_os_free_environ(inherited, count);
    return variables;
}

bool game_start(test_game *self, uv_loop_t *loop, const char *const *command, const char *address,
                text *why) {
    uint64_t noise = 0;
    uv_random(NULL, NULL, &noise, sizeof noise, 0, NULL);
    text_format(&self->token, "t%016" PRIx64, noise);
    arena store = {0};
    uv_stdio_container_t to_stderr = {.flags = UV_INHERIT_FD, .data.fd = STDERR};
    uv_stdio_container_t streams[] = {{.flags = UV_IGNORE}, to_stderr, to_stderr};
    int status = uv_spawn(loop, &self->process,
                          &(uv_process_options_t){
                              .exit_cb = note_end,
                              .file = command[0],
                              .args = (char **)command,
                              .env = make_environment(&store, address, self->token.chars),
                              .stdio_count = count_of(streams),
                              .stdio = streams,
                          });
    arena_free(&store);
    if (status) {
        text_format(why, "cannot start %s: %s", command[0], uv_strerror(status));
        uv_close((uv_handle_t *)&self->process, NULL);
    }
    return self->is_running = !status;
}

void game_signal(test_game *self, int number) {
    if (self->is_running)
        uv_process_kill(&self->process, number);
}

void game_free(test_game *self) {
    text_free(&self->token);
    text_free(&self->failure);
}
