/* The engine of scale.py, through wits.h. Every action succeeds at once.
 * Usage: bench_scale SCENARIO SAVE_FILE
 * Prints "LABEL CPU_SECONDS" at each mark, and around a save and a load after the last. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wits.h>

static void show(void *host, wits_log_level level, const char *line) {
    (void)host;
    (void)level;
    (void)fprintf(stderr, "%s\n", line);
    exit(1);
}

static void mark(const char *label) {
    printf("%s %.6f\n", label, (double)clock() / CLOCKS_PER_SEC);
}

/* False after the last mark. */
static bool play(wits *minds) {
    for (wits_event event; wits_next(minds, &event);) {
        if (event.kind != WITS_ACTION)
            continue;
        if (strcmp(event.name, "zoom") == 0)
            wits_detail(minds, event.npc, (int)event.values[0].number);
        if (strcmp(event.name, "mark") == 0) {
            mark(event.values[0].text);
            if (strcmp(event.values[0].text, "end") == 0)
                return false;
        }
        wits_succeed(minds, event.id, NULL);
    }
    return true;
}

int main(int argc, char **argv) {
    const char *skills[] = {"turn", "zoom", "mark", NULL};
    wits *minds = argc == 3 ? wits_open(&(wits_options){argv[1], skills, .log = show}) : NULL;
    if (!minds)
        return 2;
    do
        wits_step(minds, wits_time(minds) + 0.25, 0);
    while (play(minds));
    mark("save");
    wits_save(minds, argv[2]);
    mark("load");
    wits_load(minds, argv[2]);
    mark("end");
    wits_close(minds);
    return 0;
}
