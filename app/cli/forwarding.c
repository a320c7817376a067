#include "app/cli/forwarding.h"

#include <string.h>

typedef enum { TO_ALL, TO_NONE, TO_WORLD, TO_ALL_WITH_NAME } route;

/* An option that is not listed goes to all. */
static const struct {
    const char *name;
    route way;
} routes[] = {
    {"--trace", TO_NONE},          {"--stats", TO_NONE},
    {"--split", TO_NONE},          {"-o", TO_NONE},
    {"--host", TO_NONE},           {"--ejabberd", TO_NONE},
    {"--account", TO_NONE},        {"--tcp", TO_WORLD},
    {"--zmq", TO_WORLD},           {"--exit-with-engine", TO_WORLD},
    {"--inspect", TO_WORLD},       {"--paused", TO_WORLD},
    {"--state", TO_ALL_WITH_NAME},
};

static route route_of(const char *name) {
    for (size_t i = 0; i < count_of(routes); i++)
        if (strcmp(routes[i].name, name) == 0)
            return routes[i].way;
    return TO_ALL;
}

given_options forward_options(const options *asked, const placement *places, uint32_t which,
                              arena *store) {
    given_options out = {0};
    vec_each (one, &asked->given) {
        route way = route_of(one->name);
        if (way == TO_ALL_WITH_NAME)
            vec_push(&out, (given_option){one->name, arena_format(store, "%s.%s", one->value,
                                                                  places->nodes.items[which])});
        else if (way == TO_ALL || (way == TO_WORLD && which == places->world))
            vec_push(&out, *one);
    }
    if (asked->inspect && which != places->world)
        vec_push(&out, (given_option){"--inspected", NULL});
    return out;
}

void forward_as_arguments(const given_options *some, strings *out, arena *store) {
    vec_each (one, some)
        vec_push(out, one->value ? arena_format(store, "%s=%s", one->name, one->value) : one->name);
}
