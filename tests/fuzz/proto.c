/* Proto: the last few definitions that compile are run by a small crowd. */
#include <math.h>

#include "app/builtins.h"
#include "runtime/crowd.h"
#include "runtime/reader.h"
#include "tests/fuzz/bundle.h"
#include "tests/fuzz/targets.h"

enum { MEMBERS = 5, ROUNDS = 4, MOST_SCRIPTS = 3 };

static void run(const proto_program *program) {
    crowd *all = crowd_create(program);
    crowd_member members[MEMBERS] = {0};
    double *state = memory_zeroed(crowd_state_size(all) + 1, sizeof *state);
    for (uint32_t at = 0; at < MEMBERS; at++)
        crowd_join(all, &members[at], at, 1, (vector3){at * at, at, 0});
    for (uint32_t round = 0; round < ROUNDS; round++) {
        crowd_step(all, 0.1, &(crowd_host){0});
        vector3 asked = members[round].velocity;
        promise(isfinite(asked.x) && isfinite(asked.y) && isfinite(asked.z),
                "a velocity is not finite");
        crowd_get_state(all, &members[round], state);
        crowd_set_state(all, &members[MEMBERS - 1], state);
        crowd_leave(all, &members[round]);
    }
    free(state);
    crowd_destroy(all);
}

static void run_scripts(const proto_library *library, slice source, mistakes *found) {
    arena store = {0};
    const form *all =
        reader_read(source.chars, source.length, (source_place){"a.proto", 1, 1}, &store, found);
    form_each_from (each, all, all->count > MOST_SCRIPTS ? all->count - MOST_SCRIPTS : 0) {
        uint32_t before = found->errors;
        const char *name = each->count > 1 ? each->items[1]->text : "";
        proto_program *program = proto_compile(library, name, each->place, found);
        promise(!program == (found->errors > before), "a script is refused without a reason");
        if (program)
            run(program);
        proto_program_release(program);
    }
    arena_free(&store);
}

void fuzz_proto(slice input) {
    proto_library library = {0};
    mistakes found = {0};
    for (const builtin_file *file = builtin_files; file < builtin_files + builtin_file_count;
         file++)
        if (strstr(file->path, ".proto"))
            proto_library_read(&library, file->source, strlen(file->source), file->path, true,
                               &found);
    proto_library_read(&library, input.chars, input.length, "a.proto", false, &found);
    proto_library_check(&library, &found);
    run_scripts(&library, input, &found);
    check_mistakes(&found);
    mistakes_free(&found);
    proto_library_free(&library);
}
