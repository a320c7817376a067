/* sweeper.h: frees large things on other threads, since giving memory back to the system takes
 * longer than a turn may. All zeroes is an idle one. */
#ifndef WITS_AGENTS_BRAIN_PLANNING_SWEEPER_H
#define WITS_AGENTS_BRAIN_PLANNING_SWEEPER_H

typedef struct {
    struct sweeping *newest;
} sweeper;

/* `release` must touch nothing but `litter`. */
void sweeper_take(sweeper *self, void (*release)(void *litter), void *litter);
/* Waits until all is freed. */
void sweeper_close(sweeper *self);

#endif
