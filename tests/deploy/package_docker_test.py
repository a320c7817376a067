"""The Debian package, installed in a bare container and used far from the source."""

# Presets: release

import json
import os
import platform
import shutil
import unittest
import uuid
from pathlib import Path
from tempfile import TemporaryDirectory

import images
from images import output_of

from servers import wait_until

BUILD = Path(os.environ["WITS"]).resolve().parent
SHARE = "/usr/share/wits"
DEADLINE_SECONDS = 60

INSTALL = """
rm /etc/dpkg/dpkg.cfg.d/slim
apt-get update -qq
apt-get install -qq --no-install-recommends /wits.deb
useradd --create-home author
"""
FETCH = r"""
exec 3<>/dev/tcp/127.0.0.1/8000
printf 'GET / HTTP/1.0\r\nHost: localhost:8000\r\n\r\n' >&3
cat <&3
"""


@unittest.skipUnless(
    platform.freedesktop_os_release().get("VERSION_CODENAME") == images.RELEASE,
    "a package is for the release that built it, and the container has another",
)
class PackageTest(unittest.TestCase):
    container = f"wits-test-{uuid.uuid4().hex[:8]}"
    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        scratch = TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        quickly = "-DCPACK_DEBIAN_COMPRESSION_TYPE=gzip"
        output_of("cpack", "--config", f"{BUILD}/CPackConfig.cmake", quickly, "-B", scratch.name)
        (package,) = cls.folder.glob("wits_*.deb")
        images.need_base()
        output_of("docker", "run", "-d", "--name", cls.container, images.BASE, "sleep", "infinity")
        cls.addClassCleanup(output_of, "docker", "rm", "--force", cls.container)
        output_of("docker", "cp", str(package), f"{cls.container}:/wits.deb")
        output_of("docker", "exec", cls.container, "sh", "-ec", INSTALL)

    def shell(self, script: str) -> str:
        as_author = ("docker", "exec", "--user=author", "--workdir=/home/author", self.container)
        return output_of(*as_author, "bash", "-ec", f"exec 2>&1; {script}")

    def test_a_new_project_runs_passes_its_test_and_composes(self) -> None:
        self.assertIn("[guard", self.shell("wits new keep; wits run keep --fast --for 60"))
        self.assertIn(" 0 failed", self.shell("wits test keep"))
        self.assertIn("services:", self.shell("wits compose keep -o out; cat out/*.yml"))

    def test_the_installed_stereotypes_and_examples_work(self) -> None:
        self.assertIn(" 0 failed", self.shell(f"wits test {SHARE}/kb {SHARE}/examples/foragers"))
        self.assertIn(
            " is home.", self.shell(f"wits run {SHARE}/examples/foragers --fast --for 60")
        )

    def test_the_libraries_that_load_late_are_there(self) -> None:
        as_xml = "echo '(inform :content \"hello\")' | wits acl --to xml"
        self.assertEqual(
            json.loads(self.shell(f"{as_xml} | wits acl --to json"))["content"], "hello"
        )
        self.shell(f"wits run {SHARE}/examples/starter --inspect 8000 --zmq 8001 &>log &")
        wait_until(lambda: self.shell("cat log").count(":800") == 2, "both ports", DEADLINE_SECONDS)
        self.assertIn("<title>", self.shell(FETCH))

    def test_the_files_are_where_other_programs_look(self) -> None:
        listed = set(self.shell("dpkg --verify wits; dpkg --listfiles wits").splitlines())
        shared = (
            "man/man1/wits.1.gz",
            "bash-completion/completions/wits",
            "zsh/vendor-completions/_wits",
            "fish/vendor_completions.d/wits.fish",
            "doc/wits/copyright",
            "wits/ontology/b2b.clp",
            "wits/bridge/adapters/godot/addons/wits/plugin.cfg",
            "wits/bridge/adapters/python/wits/client.py",
            "wits/editors/vscode/package.json",
        )
        self.assertEqual({f"/usr/share/{name}" for name in shared} - listed, set())
        self.assertEqual([name for name in listed if "__pycache__" in name], [])
        self.assertIn("libwits.so.0", self.shell("/sbin/ldconfig --print-cache"))

    def test_a_game_links_with_no_other_development_files(self) -> None:
        """It is compiled here, since a compiler would take the container longer than all else."""
        root = self.folder / "root"
        output_of("dpkg-deb", "--extract", str(next(self.folder.glob("*.deb"))), str(root))
        only_ours = str(next(root.rglob("wits.pc")).parent)
        flags = output_of("pkg-config", "--cflags", "--libs", "wits", PKG_CONFIG_LIBDIR=only_ours)
        source, game = f"{root}{SHARE}/examples/embedded/game.c", str(self.folder / "game")
        output_of("cc", source, *flags.split(), "-lm", "-o", game)
        output_of("docker", "cp", game, f"{self.container}:/game")
        self.assertIn("Only a cat.", self.shell(f"/game {SHARE}/examples/embedded/guard.clp"))

    def test_a_plain_install_works_from_any_prefix(self) -> None:
        prefix = self.folder / "my games é"
        output_of("cmake", "--install", str(BUILD), "--prefix", str(prefix))
        moved = Path(shutil.move(prefix, self.folder / "moved é"))
        run = (f"{moved}/bin/wits", "run", f"{moved}/share/wits/examples/foragers", "--fast")
        self.assertIn(" is home.", output_of(*run, "--for=60"))
        self.assertTrue(os.access(moved / "share/wits/docker/build.sh", os.X_OK))


if __name__ == "__main__":
    unittest.main()
