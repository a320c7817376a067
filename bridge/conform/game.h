/* game.h: the process of the test game. All zeroes is one that someone else starts. */
#ifndef WITS_BRIDGE_CONFORM_GAME_H
#define WITS_BRIDGE_CONFORM_GAME_H

#include <stdbool.h>
#include <uv.h>

#include "runtime/base/text.h"

typedef struct {
    uv_process_t process;
    bool is_running;
    text token;   /* what its hello must give, if anything */
    text failure; /* how it ended, unless that was with status 0 */
} test_game;

/* Its output goes to stderr. False, with the cause added to `why`, if it cannot be started. */
bool game_start(test_game *self, uv_loop_t *loop, const char *const *command, const char *address,
                text *why);
/* Ignored unless it is running. */
void game_signal(test_game *self, int number);
void game_free(test_game *self);

#endif
