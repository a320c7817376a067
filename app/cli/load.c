/* Loads a scenario, to run it or to check it. */
#include <inttypes.h>
#include <uv.h>

#include "app/cli/joining.h"

/* The system takes a crowd's memory back faster than Wits can; the sanitizers want to see it go. */
#ifdef WITS_SANITIZED
static const bool tears_down = true;
#else
static const bool tears_down = false;
#endif

static uint32_t count_level(const mistakes *found, mistake_level level) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < found->all.count; i++)
        count += found->all.items[i].level == level;
    return count;
}

static void give_verdict(console *user, const scenario *plan, const mistakes *found) {
    uint64_t npcs = 0, kinds = plan->kinds.all.count;
    for (uint32_t i = 0; i < kinds; i++)
        npcs += plan->kinds.all.items[i].count;
    uint32_t warnings = count_level(found, MISTAKE_WARNING);
    if (warnings)
        console_say(user, "no errors, %u warning%s", warnings, plural(warnings));
    else
        console_say(user, "all is well: %" PRIu64 " NPC%s of %" PRIu64 " kind%s", npcs,
                    plural(npcs), kinds, plural(kinds));
}

/* With no `use`, it gives a verdict. */
exit_status with_scenario(const options *asked, console *user, mistakes *found,
                          scenario_user *use) {
    uint64_t began = uv_hrtime();
    disk inputs = {0};
    file_source files = disk_files(&inputs);
    scenario plan;
    scenario_load(&plan, asked->paths.items, asked->paths.count, &files, found);
    joining part;
    joining_prepare(&part, asked, &plan, &files, user, found);
    simulation_role role = {.saves = asked->saves,
                            .node = part.def.places ? &part.def : NULL,
                            .has_engine = options_have_port(asked)};
    simulation *loaded = simulation_create(&plan, asked->node, role, &files, found);
    console_show_mistakes(user, found, use ? MISTAKE_WARNING : MISTAKE_NOTE);

    exit_status status = STATUS_FINE;
    if (!loaded) {
        uint32_t errors = count_level(found, MISTAKE_ERROR);
        console_say(user, "%u error%s%s", errors, plural(errors), use ? "; nothing ran" : "");
        status = STATUS_BAD_INPUT;
    } else if (use) {
        status = use(&(run_def){asked, &plan, loaded, &inputs, user, began, found});
    } else {
        give_verdict(user, &plan, found);
    }
    if (tears_down) {
        simulation_destroy(loaded);
        joining_free(&part);
        scenario_free(&plan);
        disk_free(&inputs);
    }
    return status;
}

exit_status run_scenario(const options *asked, console *user, mistakes *found) {
    return with_scenario(asked, user, found, run_to_end);
}

exit_status check_scenario(const options *asked, console *user, mistakes *found) {
    return with_scenario(asked, user, found, NULL);
}
