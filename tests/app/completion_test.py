"""The completions in real shells, and the manual page in mandoc, against `wits --help`."""

# Presets: release

import os
import pty
import re
import select
import subprocess
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import execute

WITS = Path(os.environ["WITS"]).resolve()
PATIENCE_SECONDS = 30
HELP = execute([WITS, "--help"], Path()).stdout
SECTIONS = {part.partition(":")[0]: part for part in HELP.split("\n\n")}
COMMANDS = set(re.findall(r"^  (\w+)", SECTIONS["Commands"], re.MULTILINE))

# Tab lists the matches at once, and the key after it ends the shell.
BASHRC = """PS1=ready:; source ./completion.bash
bind 'set completion-query-items -1'; bind 'set page-completions off'
bind 'TAB: possible-completions'; bind -x '"\\C-t": exit'
"""
ZSHRC = """PS1=ready:; LISTMAX=999; fpath=($PWD $fpath); autoload compinit; compinit -u -C
zstyle ':completion:*' verbose no; bindkey -e '^I' list-choices
leave() { exit }; zle -N leave; bindkey '^T' leave
"""
INTERACTIVE = {"bash": ["bash", "--rcfile", "bashrc"], "zsh": ["zsh", "--no-globalrcs"]}


def options_of(command: str) -> set[str]:
    rows = SECTIONS.get(f"Options of {command}", "").splitlines()[1:]
    named = (re.match(r"( +-[-\w]+)*", row) for row in rows)
    return {word for row in named if row for word in row[0].split()} | {"--help", "--version"}


class CompletionTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        files = {"bashrc": BASHRC, ".zshrc": ZSHRC, "guard.clp": ""}
        for shell, name in ("bash", "completion.bash"), ("zsh", "_wits"), ("fish", "wits.fish"):
            files[name] = execute([WITS, "completion", shell], self.folder).stdout
        for name, content in files.items():
            (self.folder / name).write_text(content)
        (self.folder / "games").mkdir()
        self.variables = {"HOME": scratch.name, "PATH": f"{WITS.parent}:{os.environ['PATH']}"}

    def typed_into(self, command: list[str], line: str) -> set[str]:
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        with subprocess.Popen(
            command,
            stdin=terminal,
            stdout=terminal,
            stderr=terminal,
            cwd=self.folder,
            env=self.variables | {"TERM": "vt100", "COLUMNS": "200", "LINES": "200"},
            start_new_session=True,
        ) as shell:
            os.close(terminal)
            shown = b""
            try:
                while select.select([keyboard], [], [], PATIENCE_SECONDS)[0]:
                    was_ready = b"ready:" in shown
                    shown += os.read(keyboard, 4096)
                    if b"ready:" in shown and not was_ready:
                        os.write(keyboard, f"{line}\t\x14".encode())
            except OSError:  # the shell has ended
                pass
            shell.kill()
        rows = re.sub(r"\x1b\[[?\d;]*\w|\x1b[=>]|[\0\a]", "\n", shown.decode()).partition("ready:")[
            2
        ]
        return set(re.sub(".\b", "", rows).split()) - {
            *line.split(),
            "ready:wits",
            "ready:",
            "exit",
        }

    def offers(self, shell: str, line: str) -> set[str]:
        if shell == "fish":
            script = ["fish", "--no-config", "-c", "source wits.fish; complete -C $argv", line]
            said = subprocess.check_output(script, cwd=self.folder, env=self.variables, text=True)
            words = {row.split("\t")[0] for row in said.splitlines()}
        else:
            words = self.typed_into(INTERACTIVE[shell], line)
        return {word.rstrip("/=") for word in words}

    def test_each_shell_offers_what_the_help_lists(self) -> None:
        wanted = {f"wits {command} -": options_of(command) for command in COMMANDS}
        wanted["wits c"] = {command for command in COMMANDS if command.startswith("c")}
        wanted["wits acl --to "] = {"string", "xml", "json"}
        wanted["wits completion "] = {"bash", "zsh", "fish"}
        wanted["wits run --fast g"] = wanted["wits run --trace g"] = {"guard.clp", "games"}
        wanted["wits compose -o g"] = {"games"}
        wanted["wits run --seed "] = set()
        self.assertIn("--watch", wanted["wits up -"])
        for shell in "bash", "zsh", "fish":
            for line, words in wanted.items():
                self.assertEqual(self.offers(shell, line), words, f"{shell}: {line}")

    def test_another_shell_is_refused(self) -> None:
        done = execute([WITS, "completion", "csh"], self.folder)
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn("give bash, zsh or fish", done.stderr)

    def test_the_manual_page_is_sound_and_has_every_command_and_option(self) -> None:
        (self.folder / "wits.1").write_text(execute([WITS, "manual"], self.folder).stdout)
        faults = execute(["mandoc", "-Tlint", "-Wwarning", "wits.1"], self.folder).stdout
        self.assertEqual([row for row in faults.splitlines() if "missing date" not in row], [])
        page = re.sub(".\b", "", execute(["mandoc", "-Tascii", "wits.1"], self.folder).stdout)
        entries = set(re.findall(r"^ {7}(\S+)", page, re.MULTILINE))
        self.assertEqual(COMMANDS.union(*map(options_of, COMMANDS)) - entries, set())


if __name__ == "__main__":
    unittest.main()
