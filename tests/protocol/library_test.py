#!/usr/bin/env python3
# Presets: release
"""libwits as installed: its example, its symbols, and a host with another locale."""

import os
import shutil
import subprocess
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

BUILD = Path(os.environ["WITS"]).resolve().parent
EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "embedded"

STORY = """\
The guard sets off for 10, 0.
The guard sets off for 0, 0.
[guard] Who goes there?
The guard stops.
The guard sets off for 8, 6.
[guard] Only a cat.
The guard sets off for 10, 0.
The guard sets off for 0, 0.
"""

GERMAN_HOST = r"""
#include <clocale>
#include <cstdio>
#include <wits.h>
int main(int, char **argv) {
    wits_options options{};
    options.scenario = argv[1];
    if (!setlocale(LC_ALL, "de_DE"))
        return 1;
    wits *minds = wits_open(&options);
    wits_exchange(minds, R"({"hello": 1, "actions": ["say"]})", 0);
    const char *frame = R"({"time": 0.25, "percepts": [{"npc": "a", "add": "n",
                            "slots": {"x": 0.30000000000000004}}]})";
    std::printf("%s %.1f", wits_exchange(minds, frame, 0), 1.5);
    wits_close(minds);
}
"""
SAYER = """(defevent n (slot x)) (defaction say (?x ?y)) (defgoal g (?x) (when (n (x ?x))))
(defplan g (for (g ?x)) => (do (say ?x (str-cat 2.5))))"""


class Installed(unittest.TestCase):
    prefix: Path

    @classmethod
    def setUpClass(cls) -> None:
        scratch = TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.prefix = Path(scratch.name)
        cls.output("cmake", "--install", BUILD, "--component", "library", "--prefix", cls.prefix)

    @classmethod
    def output(cls, *command: str | Path) -> str:
        library = cls.prefix / "lib"
        paths = {
            "PKG_CONFIG_PATH": library / "pkgconfig",
            "LD_LIBRARY_PATH": library,
            "LOCPATH": cls.prefix,
        }
        variables = os.environ | {name: str(path) for name, path in paths.items()}
        return subprocess.check_output(
            command, cwd=cls.prefix, env=variables, text=True, timeout=120
        )

    def flags(self, *query: str) -> list[str]:
        return self.output("pkg-config", "--cflags", "--libs", *query).split()

    def test_the_example_runs_with_either_library(self) -> None:
        for module, is_shared in ("wits", True), ("wits-static", False):
            flags = self.flags(module)
            warnings = ["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
            self.output("cc", *warnings, EXAMPLE / "game.c", *flags, "-lm", "-o", "game")
            self.assertEqual(self.output("./game", EXAMPLE / "guard.clp"), STORY)
            self.assertEqual("libwits.so" in self.output("ldd", "game"), is_shared)

    def test_cmake_finds_either_library(self) -> None:
        shared = (EXAMPLE / "CMakeLists.txt").read_text()
        static = shared.replace("REQUIRED", "REQUIRED static").replace("::wits", "::static")
        for name, script in ("shared", shared), ("static", static):
            project = shutil.copytree(EXAMPLE, self.prefix / name)
            (project / "CMakeLists.txt").write_text(script)
            self.output(
                "cmake",
                "-GNinja",
                f"-DCMAKE_PREFIX_PATH={self.prefix}",
                f"-S{name}",
                f"-B{name}/build",
            )
            self.output("cmake", "--build", f"{name}/build")
            self.assertEqual(self.output(f"{name}/build/game", EXAMPLE / "guard.clp"), STORY)

    def test_only_the_header_is_exported(self) -> None:
        header = (self.prefix / "include" / "wits.h").read_text()
        for arguments in (["--dynamic", "lib/libwits.so"], ["--extern-only", "lib/libwits.a"]):
            lines = self.output("nm", "--defined-only", *arguments).splitlines()
            names = [words[2] for line in lines if len(words := line.split()) == 3]
            self.assertEqual(len(names), header.count("\nWITS_API "))
            self.assertEqual([name for name in names if f"{name}(" not in header], [])

    def test_a_host_in_cpp_with_a_decimal_comma(self) -> None:
        (self.prefix / "host.cpp").write_text(GERMAN_HOST)
        (self.prefix / "a.clp").write_text(SAYER)
        self.output("localedef", "-i", "de_DE", "-f", "ISO-8859-1", "./de_DE")
        self.output("c++", "-Wall", "-Werror", "host.cpp", *self.flags("wits"), "-o", "host")
        said = self.output("./host", "a.clp")
        self.assertTrue(said.startswith('{"time":0.25,'), said)
        self.assertTrue(said.endswith('"args":{"x":0.30000000000000004,"y":"2.5"}}]} 1,5'), said)


if __name__ == "__main__":
    unittest.main()
