"""A folder that lasts as long as one test."""

import unittest
from pathlib import Path
from tempfile import TemporaryDirectory


def scratch_folder(test: unittest.TestCase, prefix: str = "tmp", suffix: str = "") -> Path:
    folder = TemporaryDirectory(suffix, prefix)
    test.addCleanup(folder.cleanup)
    return Path(folder.name)
