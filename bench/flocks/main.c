/* Times rounds of a Proto script, and of the same flock written directly in C.
 * Usage: bench_flocks STOCK_LIBRARY flock|direct|distance BODIES ROUNDS. It prints JSON. */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "app/disk.h"
#include "bench/flocks/direct.h"
#include "runtime/crowd.h"
#include "runtime/random.h"

#define SCRIPTS                                 \
    "(def flock-on () (flock (tup 0.1 0 0)))\n" \
    "(def distance () (distance-to (= (mid) 0)))"

typedef struct {
    vector3 *at;
    uint32_t count;
    double side;
    crowd *scripted;
    crowd_member *members;
    direct_flock direct;
} field;

static double cpu_ms(void) {
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

static void scatter(field *self) {
    random_stream luck = random_start(1, "crowds");
    self->side = FLOCK_RANGE * sqrt(acos(-1) * self->count / FLOCK_NEIGHBOURS);
    self->at = memory_zeroed(self->count, sizeof *self->at);
    for (uint32_t i = 0; i < self->count; i++) {
        self->at[i].x = self->side * random_unit(&luck);
        self->at[i].y = self->side * random_unit(&luck);
    }
}

static proto_program *compile(const char *stock_path, const char *script) {
    disk inputs = {0};
    file_source files = disk_files(&inputs);
    text stock = {0}, identity = {0};
    proto_library library = {0};
    mistakes found = {0};
    files.read(files.context, stock_path, &stock, &identity);
    proto_library_read(&library, text_string(&stock), stock.length, stock_path, true, &found);
    proto_library_read(&library, SCRIPTS, strlen(SCRIPTS), "scripts", false, &found);
    proto_program *program = proto_compile(&library, script, (source_place){0}, &found);
    proto_library_free(&library);
    mistakes_free(&found);
    text_free(&stock);
    text_free(&identity);
    disk_free(&inputs);
    return program;
}

static void run_script(field *self, bool moves) {
    crowd_step(self->scripted, FLOCK_SECONDS, &(crowd_host){0});
    for (uint32_t i = 0; moves && i < self->count; i++) {
        vector3 way = self->members[i].velocity, *at = &self->at[i];
        *at = (vector3){at->x + way.x * FLOCK_SECONDS, at->y + way.y * FLOCK_SECONDS,
                        at->z + way.z * FLOCK_SECONDS};
        crowd_place(self->scripted, &self->members[i], *at);
    }
}

/* Something that shows whether two ways of running came to the same. */
static double outcome(const field *self, bool moves) {
    double sum = 0, distance;
    for (uint32_t i = 0; i < self->count; i++) {
        if (!moves)
            crowd_value(self->scripted, &self->members[i], &distance);
        sum += moves ? self->at[i].x - self->side / 2 : isfinite(distance) ? distance : 0;
    }
    return sum / self->count;
}

int main(int argc, char **argv) {
    if (argc != 5)
        return 2;
    bool is_direct = strcmp(argv[2], "direct") == 0, moves = strcmp(argv[2], "distance") != 0;
    field self = {.count = (uint32_t)strtoul(argv[3], NULL, 10)};
    uint32_t rounds = (uint32_t)strtoul(argv[4], NULL, 10);
    proto_program *program = compile(argv[1], moves ? "flock-on" : "distance");
    if (!program || !self.count || !rounds)
        return 2;
    scatter(&self);
    self.scripted = crowd_create(program);
    self.members = memory_zeroed(self.count, sizeof *self.members);
    for (uint32_t i = 0; !is_direct && i < self.count; i++)
        crowd_join(self.scripted, &self.members[i], i, 1, self.at[i]);
    double began = cpu_ms(), worst = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        double before = cpu_ms();
        if (is_direct)
            direct_flock_step(&self.direct, self.at, self.count, (vector3){0.1, 0, 0});
        else
            run_script(&self, moves);
        worst = round ? fmax(worst, cpu_ms() - before) : 0;
    }
    printf("{\"mean_ms\": %.4f, \"worst_ms\": %.3f, \"neighbours\": %.2f, \"outcome\": %.4f}\n",
           (cpu_ms() - began) / rounds, worst, (double)self.direct.pairs / rounds / self.count,
           outcome(&self, moves));
    direct_flock_free(&self.direct);
    crowd_destroy(self.scripted);
    proto_program_release(program);
    free(self.members);
    free(self.at);
    return 0;
}
