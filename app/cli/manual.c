/* wits manual: the manual page, in roff. */
#include "app/cli/commands.h"
#include "app/cli/help.h"
#include "app/cli/option_table.h"

static void write_line(text *out, const char *macro, const char *words) {
    text_add(out, macro);
    for (const char *at = words; *at; at++)
        text_format(out, "%s%c", *at == '-' ? "\\" : "", *at);
    text_add(out, "\n");
}

static void write_options(text *out) {
    text_add(out, ".SH OPTIONS\n");
    each_option (one) {
        text line = {0};
        text_format(&line, "\\fB%s\\fR", one->name);
        if (one->operand)
            text_format(&line, " \\fI%s\\fR", one->operand);
        text_format(&line, "\n%s.", one->help);
        if (one->takers != FOR_ANY) {
            text_add(&line, "\nFor ");
            option_write_takers(&line, one->takers);
            text_add(&line, ".");
        }
        write_line(out, ".TP\n", line.chars);
        text_free(&line);
    }
}

exit_status write_manual(const options *asked, console *user, mistakes *found) {
    text *out = &user->out.pending;
    (void)asked, (void)found;
    text_add(out, ".TH WITS 1 \"\" \"Wits " WITS_VERSION "\"\n"
                  ".SH NAME\nwits \\- run the minds of game characters\n"
                  ".SH SYNOPSIS\n.nf\n");
    for (const char *const *line = usage_lines; *line; line++)
        write_line(out, "\\fBwits\\fR ", *line);
    text_add(out, ".fi\n.SH DESCRIPTION\n"
                  "A mind is a CLIPS rule file of beliefs, goals and plans.\n"
                  "Wits runs thousands of them, in one process or across machines,\n"
                  "with their bodies in any game engine.\n");
    write_line(out, ".PP\n", scenario_note);
    text_add(out, ".SH COMMANDS\n");
    for (const command_row *each = command_table; each < command_table + COMMAND_COUNT; each++) {
        write_line(out, ".TP\n.B ", each->name);
        write_line(out, "", each->help);
    }
    write_options(out);
    write_line(out, ".SH EXIT STATUS\n", exit_status_note);
    text_add(out, ".SH EXAMPLES\n.nf\nwits new village\nwits run village \\-\\-inspect 0\n.fi\n"
                  ".SH SEE ALSO\n"
                  "The whole manual begins at\n.IR share/wits/README.md ,\n"
                  "under the prefix where Wits is installed, such as\n.IR /usr .\n");
    return STATUS_FINE;
}
