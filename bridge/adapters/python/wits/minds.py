"""What minds say to the game."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Reply:
    """The outcome of a request, with its `value`, or of a query, with its `facts`."""

    ok: bool
    value: Any = None
    facts: list[dict[str, Any]] = field(default_factory=list)
    reason: str | None = None


@dataclass(frozen=True)
class Approval:
    """An action that waits for the player's yes, for `within` seconds of game time."""

    id: int
    npc: str
    action: str
    args: dict[str, Any]
    within: float


@dataclass(frozen=True)
class Focus:
    """What a watched NPC is doing. All is None while it has no intention."""

    goal: str | None
    plan: str | None
    file: str | None
    line: int | None
    intention: str | None
