#!/usr/bin/env python3
"""Writes the Vim and TextMate grammars, with the words of the tables in Wits's C source."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ("agents/brain", "app/testing")

TABLE = re.compile(r"(\w*) (\w+)\[\w*\] = \{(.*?)\};", re.DOTALL)
ROW_NAME = re.compile(r'(?:\{|[A-Z]\()\s*"([a-z][^" ]*)"')


class Heads(NamedTuple):
    """Words of one colour that begin a list."""

    vim_group: str
    scope: str
    tables: str  # matches "TYPE NAME" of the tables whose rows begin with them
    others: str = ""  # those that the source has in no table


HEADS = (
    Heads("Define", "storage.type", " kinds", "use deftest"),
    Heads(
        "Statement",
        "keyword.control",
        r"(remote_step|waiting_step|block) \w+| (steps|special_forms)",
        "finally",
    ),
    Heads("Debug", "keyword.other", " verbs"),  # the steps of a deftest
    Heads("Operator", "keyword.operator.word", " elements"),
    Heads(
        "Type",
        "support.type",
        r"option_type \w+|shape shapes",
        "for cost slot multislot declare salience",
    ),
    Heads("Function", "support.function", r"(native)? (npc|society|fuzzy)_functions", "printout"),
)
KEYWORDS = ("=>", "<-", "then", "else")
CONSTANTS = ("TRUE", "FALSE", "nil", "crlf")


def words() -> dict[Heads, list[str]]:
    """A word that several kinds have goes to the first."""
    files = (file for folder in SOURCES for file in (ROOT / folder).rglob("*.c"))
    tables = [table for file in files for table in TABLE.findall(file.read_text("utf-8"))]
    found: dict[Heads, list[str]] = {}
    for kind in HEADS:
        rows = (body for row, name, body in tables if re.fullmatch(kind.tables, f"{row} {name}"))
        names = {*ROW_NAME.findall("".join(rows)), *kind.others.split()}
        found[kind] = sorted(names.difference(*found.values()))
    return found


def textmate(heads: dict[Heads, list[str]]) -> str:
    letter = r'[^\s()"&|~;]'
    start, end = f"(?<!{letter})", f"(?!{letter})"

    def any_of(names: Iterable[str]) -> str:
        return "|".join(name.replace("$", r"\$") for name in names)

    def token(scope: str, pattern: str) -> dict[str, str]:
        return {"name": f"{scope}.wits", "match": f"{start}(?:{pattern}){end}"}

    def head(kind: Heads) -> dict[str, object]:
        captures = {"1": {"name": f"{kind.scope}.wits"}}
        pattern = rf"\(\s*({any_of(heads[kind])}){end}"
        if kind is HEADS[0]:
            pattern += rf"(?:\s+(?![?$])({letter}+))?"
            captures["2"] = {"name": "entity.name.function.wits"}
        return {"match": pattern, "captures": captures}

    escape = {"name": "constant.character.escape.wits", "match": r"\\."}
    patterns = [
        {"name": "comment.line.semicolon.wits", "match": ";.*"},
        {"name": "string.quoted.double.wits", "begin": '"', "end": '"', "patterns": [escape]},
        *map(head, heads),
        token("variable.other", rf"\$?\?{letter}*"),
        token("constant.numeric", r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"),
        token("constant.language", any_of(CONSTANTS)),
        token("keyword.control", any_of(KEYWORDS)),
        token("entity.other.attribute-name", f":{letter}+"),
        {"name": "keyword.operator.wits", "match": "[&|~]"},
    ]
    grammar = {
        "comment": "Written by editors/write_grammars.py",
        "name": "Wits",
        "scopeName": "source.wits",
        "fileTypes": ["clp"],
        "patterns": patterns,
    }
    return json.dumps(grammar, indent=2) + "\n"


VIM = r"""" The rule files of Wits. Written by editors/write_grammars.py.
if exists('b:current_syntax')
  finish
endif
let b:current_syntax = 'wits'

syntax iskeyword 33,35-37,39,42-58,60-123,125,128-255
syntax sync fromstart

syntax match witsIdentifier /\<\$\=?\k*/
syntax match witsNumber /\<[-+]\=\(\d\+\.\=\d*\|\.\d\+\)\([eE][-+]\=\d\+\)\=\>/
syntax match witsSpecial /\<:\k\+/
syntax match witsOperator /[&|~]/
syntax match witsComment /;.*/ contains=@Spell
syntax region witsString start=/"/ skip=/\\./ end=/"/ contains=@Spell
"""


def vim(heads: dict[Heads, list[str]]) -> str:
    groups = [kind.vim_group for kind in heads]
    contained = ",".join(f"wits{group}Head" for group in groups)
    plain = ("Identifier", "Number", "Special", "Operator", "Comment", "String")
    lines = [
        f"syntax keyword witsConstant {' '.join(CONSTANTS)}",
        f"syntax keyword witsKeyword {' '.join(KEYWORDS)}",
        "",
        f"syntax match witsOpening /(/ skipwhite skipempty nextgroup={contained}",
        *(
            f"syntax keyword wits{kind.vim_group}Head contained {' '.join(names)}"
            for kind, names in heads.items()
        ),
        "",
        *(f"highlight default link wits{each} {each}" for each in (*plain, "Constant", "Keyword")),
        *(f"highlight default link wits{each}Head {each}" for each in groups),
    ]
    return VIM + "\n".join(lines) + "\n"


def grammars() -> dict[Path, str]:
    heads = words()
    return {
        ROOT / "editors/vim/syntax/wits.vim": vim(heads),
        ROOT / "editors/vscode/syntaxes/wits.tmLanguage.json": textmate(heads),
    }


if __name__ == "__main__":
    for path, content in grammars().items():
        path.write_text(content, "utf-8")
