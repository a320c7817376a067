/* `wits new`. */
#include <string.h>

#include "app/cli/commands.h"
#include "app/cli/starter.h"
#include "app/deploy/folder.h"

/* A hidden entry, such as .git, is no sign of a project. */
static bool is_in_use(folder target) {
    strings names = folder_list(target);
    bool has_any = false;
    vec_each (name, &names)
        has_any |= **name != '.';
    vec_free(&names);
    return has_any;
}

exit_status new_project(const options *asked, console *user, mistakes *found) {
    arena store = {0};
    folder target = {asked->paths.count == 1 ? asked->paths.items[0] : "", &store, found};
    if (!*target.path)
        mistake_at(found, (source_place){0}, "new needs one folder; write wits new DIR");
    else if (is_in_use(target))
        mistake_at(found, (source_place){0}, "'%s' is not empty; name a new folder", target.path);
    for (const builtin_file *file = starter_files;
         file < starter_files + starter_file_count && !found->errors; file++)
        folder_write_string(target, strrchr(file->path, '/') + 1, file->source);
    console_show_mistakes(user, found, MISTAKE_ERROR);
    if (!found->errors)
        console_say(user, "wrote a project in '%s'; there, try: wits test, or: wits run .",
                    target.path);
    arena_free(&store);
    return found->errors ? STATUS_BAD_INPUT : STATUS_FINE;
}
