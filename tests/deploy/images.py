"""The images of docker/, on a base that debootstrap makes, so that no registry is needed."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import ROOT

RELEASE = "bookworm"
BASE = f"wits-test-{RELEASE}"
PREFIX = "test-"

# With the settings of Debian's own slim image, which also save time.
MAKE_BASE = r"""
set -euo pipefail
folder=$1 release=$2
trap 'rm -rf "$folder/root"' EXIT
debootstrap --variant=minbase "$release" "$folder/root" "${@:3}" >&2
cd "$folder/root"
rm -f var/cache/apt/archives/*.deb
printf '#!/bin/sh\nexit 101\n' >usr/sbin/policy-rc.d
chmod +x usr/sbin/policy-rc.d
printf '%s\n' force-unsafe-io path-exclude=/usr/share/{doc,locale,man}/\* >etc/dpkg/dpkg.cfg.d/slim
echo 'Acquire::Languages "none";' >etc/apt/apt.conf.d/slim
tar -c .
"""

# The optimiser would take most of the test's time.
QUICK_BUILD = "-DCMAKE_C_FLAGS_RELEASE=-O0 -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=OFF"
BUILD_OPTIONS = [
    "--force-rm",
    f"--build-arg=BASE={BASE}",
    f"--build-arg=CMAKE_OPTIONS={QUICK_BUILD}",
]


def output_of(*command: str, **variables: str) -> str:
    done = subprocess.run(
        command, env=os.environ | variables, capture_output=True, text=True, check=False
    )
    if done.returncode:
        raise AssertionError(f"{' '.join(command)} failed:\n{(done.stdout + done.stderr)[-4000:]}")
    return done.stdout


def mirror() -> list[str]:
    """The one that this machine's apt uses for that release, if any."""
    wanted = ["--format", "$(REPO_URI)", "Origin: Debian", f"Codename: {RELEASE}"]
    return output_of("apt-get", "indextargets", *wanted).split()[:1]


def make_base() -> None:
    as_root = ["sudo"] if os.geteuid() else []
    with TemporaryDirectory() as folder:
        command = [*as_root, "bash", "-c", MAKE_BASE, "bash", folder, RELEASE, *mirror()]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as maker:
            archive, log = maker.communicate()
    if maker.returncode:
        raise AssertionError(f"debootstrap failed:\n{log.decode()[-4000:]}")
    subprocess.run(["docker", "import", "-", BASE], input=archive, capture_output=True, check=True)


def need_base() -> None:
    if not output_of("docker", "images", "--quiet", BASE):
        make_base()


def build() -> None:
    """The images stay, so that Docker's cache makes the next run quick."""
    need_base()
    output_of(str(ROOT / "docker" / "build.sh"), *BUILD_OPTIONS, WITS_IMAGE_PREFIX=PREFIX)


def build_for_real(prefix: str, command: Path | None) -> None:
    """The optimised node and Prosody. A command that was built on Debian 12 saves compiling."""
    need_base()
    build = ("docker", "build", "--force-rm", f"--build-arg=BASE={BASE}")
    folder = ROOT / "docker"
    output_of(*build, f"-t{prefix}wits-prosody", f"-f{folder}/prosody.Dockerfile", str(folder))
    node = (*build, f"-t{prefix}wits", f"-f{folder}/Dockerfile", str(ROOT))
    if not command:
        output_of(*node)
        return
    output_of(*node, "--target=runner")
    with TemporaryDirectory() as context:
        shutil.copy(command, Path(context, "wits"))
        Path(context, "Dockerfile").write_text(f"FROM {prefix}wits\nCOPY wits /usr/local/bin/\n")
        output_of("docker", "build", f"-t{prefix}wits", context)
