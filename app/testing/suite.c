#include "app/testing/suite.h"

#include <uv.h>

#include "app/disk.h"
#include "app/testing/trial.h"

#define USUAL_SCENARIO "scenario.yaml"

/* NULL if there is none in the file's folder or the one above. */
static const char *scenario_near(suite *self, const char *file) {
    static const char *const places[] = {USUAL_SCENARIO, "../" USUAL_SCENARIO};
    for (size_t at = 0; at < count_of(places); at++) {
        const char *path = path_beside(file, places[at], &self->store);
        if (disk_is_same_file(path, path))
            return path;
    }
    return NULL;
}

static void run_test(suite *self, const form *source, const scenario *project, map *names) {
    test_script script;
    text failure = {0};
    uint32_t errors = self->found->errors;
    uint64_t began = uv_hrtime();
    script_read(&script, source, self->found);
    if (*script.name && !map_add_name(names, script.name, &self->store))
        mistake_at(self->found, script.place, "there is already a test '%s'; rename one of them",
                   script.name);
    if (errors == self->found->errors)
        trial_run(&(trial_def){&script, project, self->files, self->seed, &self->plans}, &failure,
                  self->found);
    vec_push(&self->results,
             (test_result){script.name, script.place,
                           failure.length ? arena_copy_string(&self->store, failure.chars) : NULL,
                           (double)(uv_hrtime() - began) / 1e9});
    self->failures += failure.length != 0;
    text_free(&failure);
    script_free(&script);
}

static void run_tests(suite *self, const form *constructs, const char *scenario_path) {
    scenario project = {0};
    map names = {0};
    uint32_t errors = self->found->errors;
    if (scenario_path)
        scenario_load(&project, &scenario_path, 1, self->files, self->found);
    bool can_run = errors == self->found->errors;
    form_each (item, constructs)
        if (can_run && form_has_head(item, "deftest"))
            run_test(self, item, scenario_path ? &project : NULL, &names);
    map_free(&names);
    scenario_free(&project);
}

static void run_source(suite *self, const char *path, const text *source,
                       const char *scenario_path) {
    const form *constructs = reader_read(text_string(source), source->length,
                                         (source_place){path, 1, 1}, &self->store, self->found);
    bool has_tests = false;
    form_each (item, constructs) {
        has_tests |= form_has_head(item, "deftest");
        if (form_has_head(item, "defplan") && item->count > 1)
            coverage_add(&self->plans, item->items[1]->text, item->place);
    }
    if (has_tests)
        run_tests(self, constructs, scenario_path ? scenario_path : scenario_near(self, path));
}

static void run_file(suite *self, const char *path, const char *scenario_path) {
    text source = {0}, identity = {0};
    const char *problem = self->files->read(self->files->context, path, &source, &identity);
    if (problem)
        mistake_at(self->found, (source_place){.file = path}, "cannot read it: %s", problem);
    else if (map_add_name(&self->files_done, text_string(&identity), &self->store))
        run_source(self, path, &source, scenario_path);
    text_free(&source);
    text_free(&identity);
}

/* `folder` is empty or ends in a slash. Hidden entries and links to folders are passed over. */
static void run_folder(suite *self, const char *folder, const char *scenario_path) {
    uv_fs_t request;
    uv_dirent_t entry;
    int status = uv_fs_scandir(NULL, &request, *folder ? folder : ".", 0, NULL);
    if (status < 0)
        mistake_at(self->found, (source_place){.file = folder}, "cannot read it: %s",
                   uv_strerror(status));
    while (status >= 0 && uv_fs_scandir_next(&request, &entry) == 0) {
        const char *path = arena_format(&self->store, "%s%s", folder, entry.name);
        if (entry.name[0] == '.')
            continue;
        if (entry.type != UV_DIRENT_LINK && disk_is_folder(path))
            run_folder(self, arena_format(&self->store, "%s/", path), scenario_path);
        else if (path_has_extension(path, ".clp"))
            run_file(self, path, scenario_path);
    }
    uv_fs_req_cleanup(&request);
}

void suite_run(suite *self, const char *path) {
    if (disk_is_folder(path)) {
        bool is_here = strcmp(path, ".") == 0, has_slash = path[strlen(path) - 1] == '/';
        run_folder(self, is_here ? "" : arena_format(&self->store, has_slash ? "%s" : "%s/", path),
                   NULL);
    } else if (disk_is_same_file(path, path) && !path_has_extension(path, ".clp")) {
        run_folder(self, path_beside(path, "", &self->store), path);
    } else {
        run_file(self, path, NULL);
    }
}

void suite_free(suite *self) {
    vec_free(&self->results);
    coverage_free(&self->plans);
    map_free(&self->files_done);
    arena_free(&self->store);
}
