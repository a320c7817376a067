/* plan.c: wits plan. */
#include "app/cli/commands.h"
#include "app/disk.h"

#include "runtime/pddl.h"

enum { USUAL_MEBIBYTES = 2048 };

static bool read_source(const char *path, text *source, mistakes *found) {
    disk files = {0};
    text identity = {0};
    file_source reading = disk_files(&files);
    text_cut(source, 0);
    const char *failure = reading.read(reading.context, path, source, &identity);
    if (failure)
        mistake_at(found, (source_place){0}, "cannot read %s: %s", path, failure);
    text_free(&identity);
    disk_free(&files);
    return !failure;
}

static void write_plan(const pddl_domain *domain, const pddl_problem *problem, pddl_plan plan,
                       text *out) {
    for (const pddl_step *step = plan.steps; step < plan.steps + plan.count; step++) {
        const pddl_action *action = &domain->actions[step->action];
        text_format(out, "(%s", action->name);
        for (uint32_t at = 0; at < action->arity; at++)
            text_format(out, " %s", pddl_problem_object_name(problem, step->objects[at]));
        text_add(out, ")\n");
    }
}

static exit_status solve(const options *asked, const pddl_domain *domain,
                         const pddl_problem *problem, console *user) {
    uint32_t mebibytes = asked->mebibytes ? asked->mebibytes : USUAL_MEBIBYTES;
    pddl_search *search = pddl_search_start(problem, asked->is_optimal ? PDDL_OPTIMAL : PDDL_FAST,
                                            (size_t)mebibytes << 20);
    pddl_status status = pddl_search_run(search, UINT64_MAX);
    if (status == PDDL_UNSOLVABLE)
        console_say(user, "there is no plan: no sequence of actions reaches the goal");
    else if (status == PDDL_TOO_LARGE)
        console_say(user, "gave up: the search needs more than %u MiB; raise --memory%s", mebibytes,
                    asked->is_optimal ? ", or do without --optimal" : "");
    else if (!pddl_search_plan(search).count)
        console_say(user, "the goal holds already, so the plan is empty");
    else
        write_plan(domain, problem, pddl_search_plan(search), &user->out.pending);
    if (pddl_search_plan(search).count && domain->has_costs)
        console_say(user, "the plan costs %.15g", pddl_search_plan(search).cost);
    pddl_search_free(search);
    return status == PDDL_SOLVED       ? STATUS_FINE
           : status == PDDL_UNSOLVABLE ? STATUS_FAILED
                                       : STATUS_GAVE_UP;
}

exit_status plan_problem(const options *asked, console *user, mistakes *found) {
    const char *const *paths = asked->paths.items;
    text source = {0};
    pddl_domain *domain = NULL;
    pddl_problem *problem = NULL;
    if (read_source(paths[0], &source, found))
        domain = pddl_domain_read(text_string(&source), source.length, paths[0], found);
    if (domain && read_source(paths[1], &source, found))
        problem = pddl_problem_read(domain, text_string(&source), source.length, paths[1], found);
    text_free(&source);
    console_show_mistakes(user, found, MISTAKE_WARNING);
    exit_status status = problem ? solve(asked, domain, problem, user) : STATUS_BAD_INPUT;
    pddl_problem_free(problem);
    pddl_domain_free(domain);
    return status;
}
