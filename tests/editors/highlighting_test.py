"""The grammars of editors/, in Vim and in babi, an editor that reads TextMate grammars."""

# Presets: release

import json
import os
import re
import shutil
import sys
import unittest
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from babi.highlight import Grammars, highlight_line

from harness import ROOT, execute

sys.path.append(str(ROOT / "editors"))
import write_grammars

EXTENSION = ROOT / "editors" / "vscode"
HEADS = write_grammars.words()

SAMPLE = r"""(defplan wait-a-while (for (rest ?é $?more)) ; a "comment (wait 1)
  ?f <- (mood ~sad&?m|nil -1.5e3 x2 2nd waiting)
  =>
  ( wait ?*pause*)(waiter wait)
  (out (note "a ; \" (wait 1)
   still") :once))
"""
# A piece of the sample that occurs once, and its colour in Vim and in TextMate.
COLOURS = (
    ("defplan", "Define", "storage.type"),
    ("for", "Type", "support.type"),
    ("rest", "", ""),
    ("?é", "Identifier", "variable.other"),
    ("$?more", "Identifier", "variable.other"),
    ('; a "comment (wait 1)', "Comment", "comment.line.semicolon"),
    ("<-", "Keyword", "keyword.control"),
    ("~", "Operator", "keyword.operator"),
    ("sad", "", ""),
    ("nil", "Constant", "constant.language"),
    ("-1.5e3", "Number", "constant.numeric"),
    ("x2 2nd waiting", "", ""),
    ("=>", "Keyword", "keyword.control"),
    ("?*pause*", "Identifier", "variable.other"),
    ("waiter wait", "", ""),
    ("out", "Statement", "keyword.control"),
    ('"a ; ', "String", "string.quoted.double"),
    ('still"', "String", "string.quoted.double"),
    (":once", "Special", "entity.other.attribute-name"),
)

VIM_SCRIPT = r"""
let colours = []
for row in range(1, line('$'))
  for at in range(strchars(getline(row)))
    let name = synIDattr(synID(row, byteidx(getline(row), at) + 1, 1), 'name')
    call add(colours, name == '' ? '' : get(hlget(name)[0], 'linksto', ''))
  endfor
  call add(colours, '')
endfor
call writefile([json_encode(colours)], 'colours.json')
quit!
"""


def in_vim(source: str) -> list[str]:
    """The colour of each character."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "a.clp").write_text(source, "utf-8")
        (folder / "colours.vim").write_text(VIM_SCRIPT)
        setup = f"set encoding=utf-8 runtimepath+={ROOT}/editors/vim\nsyntax on\nfiletype plugin on"
        (folder / "vimrc").write_text(setup)
        done = execute(
            ["vim", "-Nesn", "-i", "NONE", "-u", "vimrc", "-S", "colours.vim", "a.clp"], folder
        )
        assert done.returncode == 0, done
        return list(json.loads((folder / "colours.json").read_text()))


def in_textmate(source: str) -> list[str]:
    offered = json.loads((EXTENSION / "package.json").read_text())["contributes"]
    (grammar,), (language,) = offered["grammars"], offered["languages"]
    assert json.loads((EXTENSION / language["configuration"]).read_text())["comments"]
    with TemporaryDirectory() as folder:
        shutil.copy(EXTENSION / grammar["path"], Path(folder, f"{grammar['scopeName']}.json"))
        compiler = Grammars(folder).compiler_for_scope(grammar["scopeName"])
    colours: list[str] = []
    state = compiler.root_state
    for line in source.splitlines(keepends=True):
        state, regions = highlight_line(compiler, state, line, not colours)
        for start, end, scopes in regions:
            colours += [scopes[-1].removesuffix(".wits") if scopes[1:] else ""] * (end - start)
    return colours


EDITORS: tuple[Callable[[str], list[str]], ...] = (in_vim, in_textmate)


class HighlightingTest(unittest.TestCase):
    def test_the_grammars_have_the_words_of_the_source(self) -> None:
        for path, content in write_grammars.grammars().items():
            self.assertTrue(path.read_text("utf-8") == content, "run editors/write_grammars.py")

    def test_every_form_that_the_manual_lists_is_among_the_words(self) -> None:
        manual = (ROOT / "docs" / "language.md").read_text("utf-8").partition("```")[0]
        listed = set(re.findall(r"`([a-z-]+)`", manual))
        steps = (ROOT / "docs" / "plans.md").read_text("utf-8")
        listed |= set(re.findall(r"^\| `\(([a-z-]+)", steps, re.MULTILINE))
        self.assertGreater(len(listed), 30)
        self.assertEqual(listed.difference(*HEADS.values()), set())

    def test_the_command_knows_every_construct_and_step(self) -> None:
        constructs, steps, *_ = HEADS.values()
        uses = [f"({name})" for name in constructs]
        uses += [f"(defplan p{i} (for (g)) => ({name}))" for i, name in enumerate(steps)]
        uses += ["(defplan q (for (g)) => (unheard-of))", "(defunheard)"]
        with TemporaryDirectory() as folder:
            Path(folder, "a.clp").write_text("\n".join(uses))
            said = execute([os.environ["WITS"], "check", "a.clp"], Path(folder)).stderr
        unknown = set(re.findall(r"there is no function '(.*?)'", said))
        unknown |= set(re.findall(r"'(\S*)' is not a construct", said))
        self.assertEqual(unknown, {"unheard-of", "defunheard"})

    def test_each_word_is_coloured_only_at_the_head_of_a_list(self) -> None:
        uses = [
            (kind, word, f"( {word} ({word}-x {word}))\n") for kind in HEADS for word in HEADS[kind]
        ]
        for editor, colour_in in enumerate(EDITORS):
            colours = colour_in("".join(line for *_, line in uses))
            for kind, word, line in uses:
                own, colours = colours[: len(line)], colours[len(line) :]
                wanted = ["", "", *[kind[editor]] * len(word)]
                self.assertEqual(own, wanted + [""] * (len(line) - len(wanted)), word)

    def test_the_tokens_of_a_plan(self) -> None:
        for editor, colour_in in enumerate(EDITORS):
            colours = colour_in(SAMPLE)
            for piece, *wanted in COLOURS:
                start = SAMPLE.index(piece)
                self.assertEqual(set(colours[start : start + len(piece)]), {wanted[editor]}, piece)


if __name__ == "__main__":
    unittest.main()
