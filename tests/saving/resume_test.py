"""A run that is stopped, saved and resumed at random moments goes as an unbroken one does.

So does one that keeps its save up by adding changes, each of which is audited against a whole save.

It takes every example and a sample of the cases. WITS_SEEDS=5 takes every case, with five seeds,
and compares whole traces. Arguments name other folders of cases.
"""

import os
import random
import sys
from dataclasses import replace
from pathlib import Path

from resuming import Subject, cases, check, examples

from brain.running import seeds
from harness import ROOT, run_all

# Presets: release asan
SAMPLE, SAMPLE_WHEN_SANITIZED = 120, 10
AUDITS = 30


def both_ways(found: list[Subject]) -> list[Subject]:
    return [*found, *(replace(each, audits=AUDITS) for each in found)]


def subjects(seed: int) -> list[Subject]:
    folders = [Path(folder) for folder in sys.argv[1:]] or [ROOT / "tests" / "cases"]
    found = [subject for folder in folders for subject in cases(folder, seed)]
    if "WITS_SEEDS" in os.environ:
        return both_ways([*examples(seed), *found])
    is_sanitized = b"__asan_init" in Path(os.environ["WITS"]).read_bytes()
    found = random.Random(seed).sample(found, SAMPLE_WHEN_SANITIZED if is_sanitized else SAMPLE)
    found = [
        replace(each, is_thorough=False, audits=AUDITS * (at % 2)) for at, each in enumerate(found)
    ]
    return [*both_ways(list(examples(seed))), *found]


if __name__ == "__main__":
    sys.exit(run_all([each for seed in seeds(1) for each in subjects(seed)], check))
