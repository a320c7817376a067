/* wits conform. */
#include "bridge/conform/conform.h"

#include <string.h>

#include "app/cli/commands.h"

enum { INDENT = 6 };

typedef struct {
    console *user;
    const char *transport;
    uint32_t counts[POINT_UNCHECKED + 1];
} tally;

static void show_address(void *context, const char *address) {
    const tally *self = context;
    console_say(self->user, "listening on %s %s", self->transport, address);
}

static void add_indented(text *out, const char *lines) {
    for (const char *at = lines; *at; at += *at == '\n') {
        int length = (int)strcspn(at, "\n");
        text_format(out, "%*s%.*s\n", INDENT, "", length, at);
        at += length;
    }
}

static void show_point(void *context, const point_report *point) {
    static const char *const marks[] = {
        [POINT_HOLDS] = "ok", [POINT_FAILS] = "FAIL", [POINT_UNCHECKED] = "-"};
    tally *self = context;
    output *out = &self->user->out;
    self->counts[point->verdict]++;
    text_format(&out->pending, "%-*s%s\n", INDENT, marks[point->verdict], point->name);
    if (point->verdict == POINT_FAILS) {
        add_indented(&out->pending, point->fault);
        add_indented(&out->pending, point->advice);
    }
    output_flush(out);
}

exit_status conform_adapter(const options *asked, console *user, mistakes *found) {
    (void)found;
    if (asked->tcp && asked->zmq) {
        console_say(user, "conform checks one transport at a time; give --tcp or --zmq");
        return STATUS_BAD_INPUT;
    }
    const char **words = memory_zeroed(asked->paths.count + 1, sizeof *words);
    for (uint32_t i = 0; i < asked->paths.count; i++)
        words[i] = asked->paths.items[i];
    const char *address = asked->zmq ? asked->zmq : asked->tcp;
    tally score = {.user = user, .transport = asked->zmq ? "zmq" : "tcp"};
    text why = {0};
    bool has_run = conform_run(&(conform_def){.kind = asked->zmq ? PORT_ZMQ : PORT_TCP,
                                              .address = address ? address : "0",
                                              .command = *words ? words : NULL,
                                              .context = &score,
                                              .listening = show_address,
                                              .judged = show_point},
                               &why);
    if (has_run)
        text_format(&user->out.pending, "%u passed, %u failed, %u not checked\n",
                    score.counts[POINT_HOLDS], score.counts[POINT_FAILS],
                    score.counts[POINT_UNCHECKED]);
    else
        console_say(user, "%s", why.chars);
    text_free(&why);
    free(words);
    if (!has_run)
        return STATUS_BAD_INPUT;
    return score.counts[POINT_FAILS] ? STATUS_FAILED : STATUS_FINE;
}
