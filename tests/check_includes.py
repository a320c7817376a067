#!/usr/bin/env python3
"""Fails on an #include that crosses a border between folders, or leaks an outside library."""

import re
import sys
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)[>"]')

# What each folder may include besides its own headers. A * matches slashes too.
MAY_USE = {
    "runtime": [],
    "agents": ["runtime/*"],
    "bridge": ["runtime/*", "agents/body/engine.h"],
    "app": [
        "runtime/*",
        "agents/body/bodies.h",
        "agents/body/engine.h",
        "agents/brain/brains.h",
        "agents/brain/view.h",
        "agents/directory/directory.h",
        "agents/space/space.h",
        "bridge/conform/conform.h",
        "bridge/protocol/bridge.h",
        "bridge/protocol/items.h",
        "bridge/sandbox/sandbox.h",
        "bridge/server/port.h",
        "bridge/server/server.h",
    ],
}

# The only files that may include each outside library.
LIBRARIES = {
    "clips/*": "agents/brain/*",
    "clips.h": "agents/brain/*",
    "libxml/*": "runtime/fipa/xml.c",
    "sqlite3.h": "runtime/store.c",
    "zlib.h": "runtime/store*.c",
    "strophe.h": "runtime/link/strophe/*",
    "unistd.h": "runtime/link/strophe/*",
    "sys/resource.h": "runtime/system.c",
    "microhttpd.h": "app/inspector/http.c",
    "yajl/*": "runtime/json*.c",
    "zmq.h": "bridge/server/zeromq.c",
    "openssl/*": "app/deploy/secrets.c",
    "yaml.h": "app/scenario/yaml_tree.c",
}

# C17's own headers, and libuv, which is the way to the operating system.
EVERYWHERE = re.compile(
    r"(assert|ctype|errno|fenv|float|inttypes|limits|locale|math|setjmp|signal|stdalign|stdarg"
    r"|stdatomic|stdbool|stddef|stdint|stdio|stdlib|stdnoreturn|string|time|uv|sanitizer/\w+)\.h"
)


def unit_of(path: str) -> str:
    """Each kind of agent is a unit of its own; any other top folder is one unit."""
    parts = path.split("/")
    return "/".join(parts[: 2 if parts[0] == "agents" else 1])


def is_public(path: str) -> bool:
    return any(path in headers for headers in MAY_USE.values())


def objection(source: str, header: str) -> str:
    """Why `source` may not include `header`, or ""."""
    allowed = MAY_USE[source.split("/")[0]]
    if ".." in header.split("/"):
        return "write its path from the root"
    if header.split("/")[0] in MAY_USE:
        if unit_of(header) == unit_of(source):
            return ""
        if any(fnmatchcase(header, pattern) for pattern in allowed):
            return ""
        return f"{unit_of(source)} may use only {', '.join(['itself', *allowed])}"
    for pattern, owner in LIBRARIES.items():
        if fnmatchcase(header, pattern):
            inside = fnmatchcase(source, owner) and not is_public(source)
            return "" if inside else f"that library stays behind {owner}"
    if EVERYWHERE.fullmatch(header):
        return ""
    return "use a path from the root, standard C or libuv, or give the library a module here"


def violations(root: Path) -> Iterator[str]:
    for path in sorted(path for top in MAY_USE for path in root.glob(f"{top}/**/*.[ch]")):
        source = path.relative_to(root).as_posix()
        for number, line in enumerate(path.read_text("utf-8").split("\n"), 1):
            if (found := INCLUDE.match(line)) and (reason := objection(source, found[1])):
                yield f"{source}:{number}: cannot include {found[1]}; {reason}"


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[1]
    found = list(violations(root))
    for line in found:
        print(line)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
