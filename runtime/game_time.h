/* game_time.h: instants and spans of game time, in whole microseconds so that sums are exact. */
#ifndef WITS_RUNTIME_GAME_TIME_H
#define WITS_RUNTIME_GAME_TIME_H

#include <stdint.h>

typedef int64_t game_time;

#define GAME_SECOND ((game_time)1000000)
#define GAME_NEVER INT64_MAX

static inline double game_time_seconds(game_time time) {
    return (double)time / GAME_SECOND;
}

static inline game_time game_time_earlier(game_time left, game_time right) {
    return left < right ? left : right;
}

/* `seconds` later. A negative span counts as none; one past the clock's range never comes. */
static inline game_time game_time_after(game_time time, double seconds) {
    if (!(seconds > 0))
        return time;
    double span = seconds * GAME_SECOND + 0.5;
    return span + (double)time < 9e18 ? time + (game_time)span : GAME_NEVER;
}

#endif
