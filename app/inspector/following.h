/* following.h: the few NPCs of a crowd that were last looked at, of whom everything is recorded. */
#ifndef WITS_APP_INSPECTOR_FOLLOWING_H
#define WITS_APP_INSPECTOR_FOLLOWING_H

#include "app/inspector/history.h"

enum { MOST_FOLLOWED = 8 };

typedef struct {
    char *name;
    game_time since;
    uint64_t round;      /* after which its mail was last looked at */
    uint32_t mail_noted; /* by then */
} followed_npc;

/* Set the first two, and the rest to zeroes. It must not move until it is cleared. */
typedef struct {
    node *home;
    history *past;
    followed_npc npcs[MOST_FOLLOWED]; /* the last looked at first */
    uint32_t count;
} following;

/* Ignores a name that no agent of this node has. */
void following_add(following *self, const char *name);
/* GAME_NEVER unless it is followed. */
game_time following_since(const following *self, const char *name);
void following_clear(following *self);

#endif
