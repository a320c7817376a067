#include "tests/fuzz/targets.h"

#include <stdio.h>
#include <stdlib.h>

static const fuzz_target targets[] = {
    {"rules", fuzz_rules},     {"scenarios", fuzz_rules}, {"saves", fuzz_saves},
    {"records", fuzz_records}, {"acl", fuzz_acl},         {"content", fuzz_content},
    {"batches", fuzz_batches}, {"bridge", fuzz_bridge},   {"proto", fuzz_proto},
    {"pddl", fuzz_pddl},
};

const fuzz_target *fuzz_target_named(const char *name) {
    for (size_t at = 0; at < count_of(targets); at++)
        if (strcmp(targets[at].name, name) == 0)
            return &targets[at];
    return NULL;
}

void promise(bool holds, const char *format, ...) {
    if (holds)
        return;
    text message = {0};
    va_list args;
    va_start(args, format);
    text_format_list(&message, format, args);
    va_end(args);
    (void)fprintf(stderr, "broken promise: %s\n", text_string(&message));
    abort();
}

slice take_line(slice *rest) {
    const char *end = rest->length ? memchr(rest->chars, '\n', rest->length) : NULL;
    slice line = {rest->chars, end ? (size_t)(end - rest->chars) : rest->length};
    *rest = slice_from(*rest, line.length + (end != NULL));
    return line;
}
