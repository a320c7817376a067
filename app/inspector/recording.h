/* recording.h: what the files of a replay share. */
#ifndef WITS_APP_INSPECTOR_RECORDING_H
#define WITS_APP_INSPECTOR_RECORDING_H

#include "app/inspector/history.h"
#include "app/inspector/replay.h"
#include "app/inspector/scoreboard.h"

/* An NPC of the trace. A run that was resumed does not tell of its birth. */
typedef struct {
    const char *name;
    game_time born, ended;
} life;

typedef struct {
    const char *name;
    VEC(life *) lives;
} recorded_kind;

struct replay {
    const char *path;
    const file_source *files;
    history past;
    scoreboard scores;
    term *terrain;
    game_time end;
    VEC(recorded_kind *) kinds;
    map kinds_by_name, latest_lives, rule_files;
    arena store;
};

#endif
