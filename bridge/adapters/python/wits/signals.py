"""How a client tells the game what has happened."""

import logging
from collections.abc import Callable
from typing import Generic, ParamSpec

log = logging.getLogger("wits")
P = ParamSpec("P")


def call_safely(handler: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> None:
    """Logs what the game's code raises, so that the rest of an answer is still applied."""
    try:
        handler(*args, **kwargs)
    except Exception:
        log.exception("%r raised an exception", handler)


class Signal(Generic[P]):
    """Call it with a handler, or use it as a decorator."""

    def __init__(self) -> None:
        self.handlers: list[Callable[P, object]] = []

    def __call__(self, handler: Callable[P, object]) -> Callable[P, object]:
        self.handlers.append(handler)
        return handler

    def emit(self, *args: P.args, **kwargs: P.kwargs) -> None:
        for handler in self.handlers:
            call_safely(handler, *args, **kwargs)
