#include "agents/brain/mind/urgency.h"

#include <math.h>

#include "agents/brain/mind/choice.h"

/* Of a score's size: ranks, which are rounded, may not tell apart scores that are this close. */
#define ROUNDING 1e-12
#define UNPLAYED INT64_MIN

typedef struct {
    goal *winner;
    game_time expiry; /* when it, or a bout below it, must be played again */
} bout;

/* Bout 1 is the final, and bout N is between the winners of 2N and 2N + 1. The entrants stand from
 * `width` on, with no gaps. */
typedef struct tournament {
    bout *bouts;
    size_t width, count;
} tournament;

static void seat(tournament *self, size_t at, goal *entrant) {
    if (entrant)
        entrant->seat = (uint32_t)at + 1;
    at += self->width;
    self->bouts[at] = (bout){entrant, GAME_NEVER};
    while ((at /= 2) && self->bouts[at].expiry != UNPLAYED)
        self->bouts[at].expiry = UNPLAYED;
}

static void widen(tournament *self) {
    tournament old = *self;
    self->width = old.width ? 2 * old.width : 1;
    self->bouts = memory_alloc(2 * self->width * sizeof(bout));
    for (size_t at = 0; at < 2 * self->width; at++)
        self->bouts[at] = (bout){NULL, GAME_NEVER};
    for (size_t at = 0; at < old.count; at++)
        seat(self, at, old.bouts[old.width + at].winner);
    free(old.bouts);
}

void urgency_enter(mind *self, goal *entrant) {
    if (!self->urgency)
        self->urgency = memory_new(tournament);
    if (self->urgency->count == self->urgency->width)
        widen(self->urgency);
    seat(self->urgency, self->urgency->count++, entrant);
}

goal *urgency_last(const mind *self) {
    return self->urgency->bouts[self->urgency->width + self->urgency->count - 1].winner;
}

void urgency_leave(mind *self, goal *entrant) {
    tournament *held = self->urgency;
    seat(held, entrant->seat - 1, urgency_last(self));
    seat(held, --held->count, NULL);
    entrant->seat = 0;
    if (held->count)
        return;
    free(held->bouts);
    free(held);
    self->urgency = NULL;
}

/* A score is a constant over the time left, so the goal that is due first always gains on the
 * other, and two goals change places once at most. */
static game_time safe_until(const mind *self, const goal *winner, const goal *loser, double score,
                            double lead) {
    if (winner->due == loser->due || winner->layer != loser->layer ||
        winner->was_interrupted != loser->was_interrupted)
        return GAME_NEVER;
    lead -= ROUNDING * (fabs(score) + 1);
    if (lead <= 0)
        return self->now + 1;
    if (winner->due < loser->due)
        return GAME_NEVER;
    double longer = (double)(winner->due - self->now + 1),
           shorter = (double)(loser->due - self->now + 1);
    double safe = shorter / (1 + (longer - shorter) / (longer * expm1(lead * log(2))));
    return self->now + (game_time)fmax(safe * (1 - 1e-6), 1);
}

static bout play(const mind *self, goal *left, goal *right) {
    if (!left || !right)
        return (bout){left ? left : right, GAME_NEVER};
    double one = choice_log_score(self, left), other = choice_log_score(self, right);
    int64_t first = choice_rank(left, one), second = choice_rank(right, other);
    if (first < second || (first == second && left->adoption_order < right->adoption_order))
        return (bout){left, safe_until(self, left, right, one, one - other)};
    return (bout){right, safe_until(self, right, left, other, other - one)};
}

static bout outcome_of(const mind *self, size_t at) {
    bout *played = &self->urgency->bouts[at];
    if (played->expiry > self->now || at >= self->urgency->width)
        return *played;
    bout left = outcome_of(self, 2 * at), right = outcome_of(self, 2 * at + 1);
    game_time below = game_time_earlier(left.expiry, right.expiry);
    *played = play(self, left.winner, right.winner);
    if (below < played->expiry)
        played->expiry = below;
    return *played;
}

goal *urgency_winner(mind *self) {
    return outcome_of(self, 1).winner;
}
