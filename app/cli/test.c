/* `wits test`. */
#include "app/cli/commands.h"
#include "app/disk.h"
#include "app/testing/suite.h"

static bool write_junit(const suite *tests, const char *path, console *user) {
    output file = {0};
    if (output_open(&file, path) && output_empty(&file))
        suite_write_junit(tests, &file.pending);
    if (output_close(&file))
        return true;
    console_say(user, "cannot write --junit to '%s': %s; choose another file", path,
                output_failure(&file));
    return false;
}

static exit_status report(const suite *tests, const options *asked, console *user) {
    suite_write(tests, &user->out.pending);
    bool is_written = !asked->junit || write_junit(tests, asked->junit, user);
    return is_written && !tests->failures ? STATUS_FINE : STATUS_FAILED;
}

exit_status test_rules(const options *asked, console *user, mistakes *found) {
    disk inputs = {0};
    file_source files = disk_files(&inputs);
    suite tests = {.files = &files, .seed = asked->node.seed, .found = found};
    vec_each (path, &asked->paths)
        suite_run(&tests, *path);
    if (!asked->paths.count)
        suite_run(&tests, ".");
    if (!found->errors && !tests.results.count)
        mistake_at(found, (source_place){0},
                   "there is no deftest here; write one beside the rules, or give another path");
    if (asked->junit && disk_is_authors_file(&inputs, asked->junit))
        mistake_at(found, (source_place){0},
                   "cannot write --junit to '%s': that is a rule file or a scenario; choose "
                   "another file",
                   asked->junit);
    console_show_mistakes(user, found, MISTAKE_WARNING);
    exit_status status = found->errors ? STATUS_BAD_INPUT : report(&tests, asked, user);
    suite_free(&tests);
    disk_free(&inputs);
    return status;
}
