"""Waits for a condition, so that no test depends on the machine's speed."""

import time
from collections.abc import Callable
from typing import TypeVar

from talker import DEADLINE_SECONDS

Found = TypeVar("Found")


def eventually(look: Callable[[], Found | None], what: str) -> Found:
    deadline = time.monotonic() + DEADLINE_SECONDS
    while not (found := look()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.03)
    return found
