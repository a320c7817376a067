/* Rule files and scenarios: what loads is run. */
#include "runtime/reader.h"
#include "tests/fuzz/bundle.h"
#include "tests/fuzz/targets.h"

enum { ROUNDS = 60 };

static void rewrite(slice source, text *out, mistakes *found) {
    arena store = {0};
    const form *all =
        reader_read(source.chars, source.length, (source_place){"a.clp", 1, 1}, &store, found);
    form_each (each, all) {
        form_write(each, out);
        text_add(out, "\n");
    }
    arena_free(&store);
}

static void check_forms_read_back(slice source) {
    text once = {0}, twice = {0};
    mistakes first = {0}, second = {0};
    rewrite(source, &once, &first);
    rewrite(slice_of_text(&once), &twice, &second);
    promise(first.errors ||
                (!second.errors && slice_equal(slice_of_text(&once), slice_of_text(&twice))),
            "forms changed from\n%sto\n%s", text_string(&once), text_string(&twice));
    text_free(&once);
    text_free(&twice);
    mistakes_free(&first);
    mistakes_free(&second);
}

static void read_waiting(void *context, const char *npc, source_place place, const char *what) {
    (void)context;
    (void)place;
    promise(*npc && *what, "a waiting goal is not described");
}

void fuzz_rules(slice input) {
    slice rest = input;
    check_forms_read_back(take_section(&rest).content);
    bundle files;
    bundle_open(&files, input, (simulation_role){0});
    if (files.loaded) {
        simulation_populate(files.loaded);
        bundle_run(&files, ROUNDS);
        simulation_each_waiting(files.loaded, read_waiting, NULL);
        simulation_finish(files.loaded);
    }
    bundle_close(&files);
}
