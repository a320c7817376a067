/* PDDL: a domain, and from the next "(define" on a problem, which both searches try briefly. */
#include "runtime/pddl.h"
#include "tests/fuzz/bundle.h"
#include "tests/fuzz/targets.h"

enum { MOST_WORK = 200000, MOST_BYTES = 16 << 20 };

static void compare_searches(const pddl_problem *problem) {
    pddl_search *fast = pddl_search_start(problem, PDDL_FAST, MOST_BYTES);
    pddl_search *optimal = pddl_search_start(problem, PDDL_OPTIMAL, MOST_BYTES);
    pddl_status one = pddl_search_run(fast, MOST_WORK), other = pddl_search_run(optimal, MOST_WORK);
    if (one == PDDL_SOLVED || other == PDDL_SOLVED)
        promise(one != PDDL_UNSOLVABLE && other != PDDL_UNSOLVABLE, "the searches disagree");
    if (one == PDDL_SOLVED && other == PDDL_SOLVED)
        promise(pddl_search_plan(optimal).cost <= pddl_search_plan(fast).cost,
                "the optimal plan is the dearer");
    pddl_search_free(fast);
    pddl_search_free(optimal);
}

void fuzz_pddl(slice input) {
    size_t length = input.length ? 1 : 0;
    while (length < input.length && !slice_begins(slice_from(input, length), "(define"))
        length++;
    mistakes found = {0};
    pddl_domain *domain = pddl_domain_read(input.length ? input.chars : "", length, "d", &found);
    pddl_problem *problem =
        domain ? pddl_problem_read(domain, input.chars + length, input.length - length, "p", &found)
               : NULL;
    promise(!problem == (found.errors > 0), "a file is refused without a reason");
    check_mistakes(&found);
    if (problem)
        compare_searches(problem);
    pddl_problem_free(problem);
    pddl_domain_free(domain);
    mistakes_free(&found);
}
