/* A game in which each NPC perceives its position, moves on by one, and perceives the next.
 * Usage: bench_embedded SCENARIO NPCS ROUNDS BUDGET_SECONDS
 * Prints the actions done, and the 99th percentile and the longest of its steps, in seconds. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <wits.h>

enum { MOST_STEPS = 1 << 20 };

static void show(void *host, wits_log_level level, const char *line) {
    (void)host;
    (void)fprintf(stderr, "%s\n", line);
    if (level == WITS_ERROR)
        exit(1);
}

static double seconds_now(void) {
    struct timespec now;
    (void)timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static int compare(const void *left, const void *right) {
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

/* Returns how many actions it has done. Every NPC must go through every position. */
static long play(wits *minds, long rounds, long *positions) {
    long done = 0;
    for (wits_event event; wits_next(minds, &event);) {
        long next = event.kind == WITS_ACTION ? (long)event.values[0].number + 1 : 0;
        if (next < rounds)
            wits_add(minds, event.npc, "pos", &(wits_value){"n", .number = (double)next}, 1);
        if (event.kind == WITS_ACTION)
            wits_succeed(minds, event.id, NULL);
        done += event.kind == WITS_ACTION;
        *positions += next;
    }
    return done;
}

int main(int argc, char **argv) {
    const char *skills[] = {"move", NULL};
    wits *minds = argc == 5 ? wits_open(&(wits_options){argv[1], skills, .log = show}) : NULL;
    if (!minds)
        return 2;
    long npcs = strtol(argv[2], NULL, 10), rounds = strtol(argv[3], NULL, 10);
    double budget = strtod(argv[4], NULL);
    static double spans[MOST_STEPS];
    long done = 0, positions = 0, steps = 0;
    for (; done < npcs * rounds && steps < MOST_STEPS; steps++) {
        double began = seconds_now();
        wits_step(minds, (double)steps / 60, budget);
        spans[steps] = seconds_now() - began;
        done += play(minds, rounds, &positions);
    }
    wits_close(minds);
    qsort(spans, (size_t)steps, sizeof *spans, compare);
    printf("%ld %.6f %.6f\n", done, spans[steps * 99 / 100], spans[steps - 1]);
    return positions == npcs * rounds * (rounds + 1) / 2 ? 0 : 1;
}
