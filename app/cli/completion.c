/* wits completion: a script with which a shell completes the command line. */
#include <string.h>

#include "app/cli/commands.h"
#include "app/cli/option_table.h"

/* With a backslash before each of `special`, and a space for each bar. */
static void write_escaped(text *out, const char *words, const char *special) {
    for (const char *at = words; *at; at++)
        text_format(out, "%s%c", strchr(special, *at) ? "\\" : "", *at == '|' ? ' ' : *at);
}

typedef struct {
    const char *files, *folders, *nothing;
    const char *before_choices, *after_choices;
} offers;

static void write_offer(text *out, const char *operand, const offers *shell) {
    if (!strchr(operand, '|')) {
        text_add(out, strcmp(operand, "FILE") == 0  ? shell->files
                      : strcmp(operand, "DIR") == 0 ? shell->folders
                                                    : shell->nothing);
        return;
    }
    text_add(out, shell->before_choices);
    write_escaped(out, operand, "");
    text_add(out, shell->after_choices);
}

static const char *operand_of(size_t which) {
    return which == COMMAND_COMPLETION ? SHELLS : "FILE";
}

static void write_bash(text *out) {
    static const offers bash = {"compopt -o default", "compopt -o dirnames", ":", "offered='", "'"};
    text_add(out, "_wits() {\n"
                  "    local word=$2 before=$3 command='' offered='' each\n"
                  "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
                  "    for each in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"; do\n"
                  "        case $each in\n        ");
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        text_format(out, "%s%s", i ? " | " : "", command_table[i].name);
    text_add(out, ") command=${command:-$each} ;;\n        esac\n    done\n"
                  "    case \"$before/$command/$word\" in\n");
    each_option (one) {
        if (!one->operand)
            continue;
        text_format(out, "    %s/*) ", one->name);
        write_offer(out, one->operand, &bash);
        text_add(out, " ;;\n");
    }
    text_add(out, "    *) case \"$command/$word\" in\n");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        text_format(out, "        %s/-*) offered='", command_table[i].name);
        each_option (one)
            if (one->takers & 1U << i)
                text_format(out, " %s", one->name);
        text_format(out, "' ;;\n        %s/*) ", command_table[i].name);
        write_offer(out, operand_of(i), &bash);
        text_add(out, " ;;\n");
    }
    text_add(out, "        *) offered='");
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        text_format(out, " %s", command_table[i].name);
    each_option (one)
        if (one->takers == FOR_ANY)
            text_format(out, " %s", one->name);
    text_add(out, "' ;;\n        esac ;;\n    esac\n"
                  "    COMPREPLY=()\n"
                  "    for each in $offered; do\n"
                  "        [[ $each != \"$word\"* ]] || COMPREPLY+=(\"$each\")\n"
                  "    done\n"
                  "}\ncomplete -F _wits wits\n");
}

#define IN_DOUBLE_QUOTES "\\\"$`"

static void write_zsh_options(text *out, uint32_t takers, const offers *zsh) {
    each_option (one) {
        if ((one->takers & takers) != takers)
            continue;
        bool is_long = one->name[1] == '-';
        text_format(out, " \\\n        \"*%s%s[", one->name, one->operand && is_long ? "=" : "");
        write_escaped(out, one->help, IN_DOUBLE_QUOTES "[]");
        text_add(out, "]");
        if (one->operand) {
            text_add(out, ":");
            write_escaped(out, one->operand, ":");
            text_add(out, ":");
            write_offer(out, one->operand, zsh);
        }
        text_add(out, "\"");
    }
}

static void write_zsh(text *out) {
    static const offers zsh = {"_files", "_files -/", " ", "(", ")"};
    text_add(out, "#compdef wits\nlocal curcontext=$curcontext state state_descr line\n"
                  "local -A opt_args\nlocal -a known=(\n");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        text_format(out, "    \"%s:", command_table[i].name);
        write_escaped(out, command_table[i].help, IN_DOUBLE_QUOTES);
        text_add(out, "\"\n");
    }
    text_add(out, ")\n_arguments -C '1:command:{_describe command known}' '*:: :->rest'");
    write_zsh_options(out, FOR_ANY, &zsh);
    text_add(out, " && return\ncase $state/$line[1] in\n");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        text_format(out, "rest/%s)\n    _arguments -S '*:argument:", command_table[i].name);
        write_offer(out, operand_of(i), &zsh);
        text_add(out, "'");
        write_zsh_options(out, 1U << i, &zsh);
        text_add(out, " ;;\n");
    }
    text_add(out, "*) return 1 ;;\nesac\n");
}

static void end_fish_line(text *out, const char *help) {
    text_add(out, " -d '");
    write_escaped(out, help, "\\'");
    text_add(out, "'\n");
}

static void write_fish(text *out) {
    static const offers fish = {"-F", "-f -a '(__fish_complete_directories)'", "-f", "-f -a '",
                                "'"};
    text_add(out, "complete -c wits -f\n");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        const char *name = command_table[i].name;
        text_format(out, "complete -c wits -n __fish_use_subcommand -a %s", name);
        end_fish_line(out, command_table[i].help);
        text_format(out, "complete -c wits -n '__fish_seen_subcommand_from %s' ", name);
        write_offer(out, operand_of(i), &fish);
        text_add(out, "\n");
    }
    each_option (one) {
        bool is_long = one->name[1] == '-';
        text_format(out, "complete -c wits -%c %s", is_long ? 'l' : 's', one->name + 1 + is_long);
        if (one->takers != FOR_ANY) {
            text_add(out, " -n '__fish_seen_subcommand_from");
            for (size_t i = 0; i < COMMAND_COUNT; i++)
                if (one->takers & 1U << i)
                    text_format(out, " %s", command_table[i].name);
            text_add(out, "'");
        }
        if (one->operand) {
            text_add(out, " -r ");
            write_offer(out, one->operand, &fish);
        }
        end_fish_line(out, one->help);
    }
}

exit_status write_completion(const options *asked, console *user, mistakes *found) {
    static const struct {
        const char *name;
        void (*write)(text *out);
    } shells[] = {{"bash", write_bash}, {"zsh", write_zsh}, {"fish", write_fish}};
    for (size_t i = 0; asked->paths.count == 1 && i < count_of(shells); i++) {
        if (strcmp(asked->paths.items[0], shells[i].name) == 0) {
            shells[i].write(&user->out.pending);
            return STATUS_FINE;
        }
    }
    mistake_at(found, (source_place){0}, "completion needs a shell; give bash, zsh or fish");
    console_show_mistakes(user, found, MISTAKE_ERROR);
    return STATUS_BAD_INPUT;
}
