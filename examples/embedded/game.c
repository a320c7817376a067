/* A game of one guard, whose mind runs inside it. Usage: game guard.clp */
#include <math.h>
#include <stdio.h>
#include <wits.h>

enum { FRAMES_PER_SECOND = 60, SECONDS = 8 };
static const double stride = 4.0 / FRAMES_PER_SECOND;

typedef struct {
    double x, y, goal_x, goal_y;
    int64_t action; /* 0 while it stands */
} walker;

static void show(void *host, wits_log_level level, const char *line) {
    (void)host;
    (void)fprintf(level == WITS_PRINTED ? stdout : stderr, "%s\n", line);
}

static void walk(wits *minds, walker *guard) {
    double left = hypot(guard->goal_x - guard->x, guard->goal_y - guard->y);
    double part = left > stride ? stride / left : 1;
    guard->x += (guard->goal_x - guard->x) * part;
    guard->y += (guard->goal_y - guard->y) * part;
    wits_pose(minds, "guard", guard->x, guard->y, 0, 0);
    if (part == 1) {
        wits_succeed(minds, guard->action, NULL);
        guard->action = 0;
    }
}

int main(int argc, char **argv) {
    const char *skills[] = {"move-to", NULL};
    wits *minds = wits_open(&(wits_options){argc > 1 ? argv[1] : NULL, skills, .log = show});
    if (!minds)
        return 2;
    walker guard = {0};
    for (int frame = 0; frame < SECONDS * FRAMES_PER_SECOND; frame++) {
        if (guard.action)
            walk(minds, &guard);
        if (frame == 3 * FRAMES_PER_SECOND) {
            wits_value noise[] = {
                {"what", .text = "clatter"}, {"x", .number = 8}, {"y", .number = 6}};
            wits_add(minds, "*", "heard", noise, 3);
        }
        wits_step(minds, (double)frame / FRAMES_PER_SECOND, 0.002);
        for (wits_event event; wits_next(minds, &event);) {
            if (event.kind == WITS_CANCEL) {
                guard.action = 0;
                puts("The guard stops.");
            } else if (event.kind == WITS_ACTION) {
                guard = (walker){guard.x, guard.y, event.values[0].number, event.values[1].number,
                                 event.id};
                printf("The guard sets off for %g, %g.\n", guard.goal_x, guard.goal_y);
            }
        }
    }
    wits_close(minds);
    return 0;
}
