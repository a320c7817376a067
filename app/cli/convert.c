#include "app/cli/commands.h"
#include "app/disk.h"

#include <uv.h>

#include "app/cli/acl_json.h"
#include "runtime/system.h"

enum { STDIN = 0 };

static void report(mistakes *found, mistake_level level, const char *name,
                   const fipa_fault *fault) {
    mistakes_add(found, level, (source_place){name, fault->line, fault->column}, "%s",
                 fault->cause);
}

static bool read_message(const char *name, slice input, arena *store, fipa_message *out,
                         mistakes *found) {
    fipa_fault fault = {0};
    fipa_scanner in = fipa_scan(input, &fault);
    bool is_xml = fipa_peek(&in) == '<';
    if (slice_begins(input, "\xff\xfe") || slice_begins(input, "\xfe\xff"))
        fipa_fail_at(&in, in.start, "the text is in UTF-16; save it as UTF-8");
    if (!(is_xml ? fipa_read_xml(input, wall_clock_ms(), store, out, &fault)
                 : fipa_read_string(&in, wall_clock_ms(), store, out))) {
        report(found, MISTAKE_ERROR, name, &fault);
        return false;
    }
    if (!is_xml && fipa_peek(&in) >= 0) {
        fipa_fail_at(&in, in.at, "what follows the message is ignored; give one at a time");
        report(found, MISTAKE_WARNING, name, &fault);
    }
    return true;
}

static void write_message(acl_format wanted, const fipa_message *message, text *out) {
    if (wanted == FORMAT_JSON) {
        acl_json_write(message, out);
        return;
    }
    (wanted == FORMAT_XML ? fipa_write_as_xml : fipa_write_as_string)(message, out);
    text_add(out, "\n");
}

exit_status convert_message(const options *asked, console *user, mistakes *found) {
    const char *path = asked->paths.count ? asked->paths.items[0] : NULL;
    const char *name = path ? path : "stdin";
    text input = {0};
    arena store = {0};
    fipa_message message;
    int error = path ? disk_read(path, FIPA_MAX_BYTES, &input)
                     : disk_read_open(STDIN, FIPA_MAX_BYTES, &input);
    if (error == UV_EFBIG) /* the codecs refuse it, and say why */
        error = 0;
    if (error)
        mistake_at(found, (source_place){0}, "cannot read %s: %s", name, uv_strerror(error));
    bool is_read = !error && read_message(name, slice_of_text(&input), &store, &message, found);
    console_show_mistakes(user, found, MISTAKE_WARNING);
    if (is_read)
        write_message(asked->format, &message, &user->out.pending);
    arena_free(&store);
    text_free(&input);
    return is_read ? STATUS_FINE : STATUS_BAD_INPUT;
}
