/* The results of a suite, for people and in JUnit's XML. */
#include <string.h>

#include "app/testing/suite.h"
#include "runtime/fipa/xml.h"

static void write_unreached(const coverage *all, text *out) {
    uint32_t reached = 0;
    vec_each (plan, &all->plans) {
        reached += (*plan)->is_reached;
        if (!(*plan)->is_reached)
            text_format(out, "%s:%u: no test reached the plan '%s'\n", (*plan)->place.file,
                        (*plan)->place.line, (*plan)->name);
    }
    text_format(out, "%u of %u plans reached\n", reached, all->plans.count);
}

void suite_write(const suite *self, text *out) {
    vec_each (result, &self->results)
        text_format(out, "%s %s:%u: %s\n%s", result->failure ? "FAIL" : "ok  ", result->place.file,
                    result->place.line, result->name, result->failure ? result->failure : "");
    if (self->plans.plans.count)
        write_unreached(&self->plans, out);
    text_format(out, "%u passed, %u failed\n", self->results.count - self->failures,
                self->failures);
}

static void write_attribute(const char *name, const char *value, size_t length, text *out) {
    text_format(out, " %s=\"", name);
    xml_write_attribute((slice){value, length}, out);
    text_add(out, "\"");
}

static void write_case(const test_result *result, text *out) {
    const char *file = result->place.file;
    text_add(out, "    <testcase");
    write_attribute("name", result->name, strlen(result->name), out);
    write_attribute("classname", file, strlen(file), out);
    write_attribute("file", file, strlen(file), out);
    text_format(out, " line=\"%u\" time=\"%.3f\"", result->place.line, result->seconds);
    if (!result->failure) {
        text_add(out, "/>\n");
        return;
    }
    text_add(out, ">\n      <failure");
    write_attribute("message", result->failure, strcspn(result->failure, "\n"), out);
    text_add(out, ">");
    xml_write_text(slice_of(result->failure), out);
    text_add(out, "</failure>\n    </testcase>\n");
}

/* Returns the first result of the next file. */
static const test_result *write_file(const test_result *first, const test_result *end, text *out) {
    const test_result *next = first;
    uint32_t failures = 0;
    double seconds = 0;
    for (; next < end && strcmp(next->place.file, first->place.file) == 0; next++) {
        failures += next->failure != NULL;
        seconds += next->seconds;
    }
    text_add(out, "  <testsuite");
    write_attribute("name", first->place.file, strlen(first->place.file), out);
    text_format(out, " tests=\"%td\" failures=\"%u\" errors=\"0\" time=\"%.3f\">\n", next - first,
                failures, seconds);
    for (; first < next; first++)
        write_case(first, out);
    text_add(out, "  </testsuite>\n");
    return next;
}

void suite_write_junit(const suite *self, text *out) {
    const test_result *next = self->results.items, *end = next + self->results.count;
    text_add(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    text_format(out, "<testsuites tests=\"%u\" failures=\"%u\">\n", self->results.count,
                self->failures);
    while (next < end)
        next = write_file(next, end, out);
    text_add(out, "</testsuites>\n");
}
