/* main.c: the wits command. */
#include <signal.h>

#include "app/cli/commands.h"
#include "app/cli/help.h"

static command_function *const functions[] = {
#define COMMAND_FUNCTION(command, name, operands, function, help) [command] = function,
    COMMAND_TABLE(COMMAND_FUNCTION)
#undef COMMAND_FUNCTION
};

int main(int argc, char **argv) {
#ifdef SIGPIPE
    (void)signal(SIGPIPE, SIG_IGN);
#endif
    console user = console_open(OUTPUT_STDOUT, OUTPUT_STDERR);
    mistakes found = {0};
    options asked;
    options_parse(&asked, (const char *const *)argv + (argc > 0), &found);

    exit_status status = STATUS_FINE;
    if (found.errors) {
        console_show_mistakes(&user, &found, MISTAKE_ERROR);
        status = STATUS_BAD_INPUT;
    } else if (asked.command == COMMAND_HELP) {
        help_write(&user.out.pending);
    } else if (asked.command == COMMAND_VERSION) {
        text_add(&user.out.pending, "wits " WITS_VERSION "\n");
    } else {
        status = functions[asked.command](&asked, &user, &found);
    }
    if (!console_close(&user) && status == STATUS_FINE)
        status = STATUS_FAILED;
    options_free(&asked);
    mistakes_free(&found);
    return (int)status;
}
