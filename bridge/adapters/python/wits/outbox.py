"""What waits to go to the node, and how it becomes frames."""

import json
from collections.abc import Callable, Iterator
from typing import Any

Lists = dict[str, list[Any]]

# The order in which the node applies the lists of a frame.
ORDER = (
    *("spawn", "dna", "detail", "poses", "percepts"),
    *("results", "requests", "queries", "watch", "despawn"),
)
MOST_BYTES = 8 << 20  # half of what the node accepts
MOST_WAITING = 100_000

_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False).encode


class Outbox:
    def __init__(self, refuse: Callable[[str, Any, str], None]) -> None:
        """`refuse` is given the list, the item and the fault, when an item cannot be sent."""
        self._refuse = refuse
        self._earlier: list[Lists] = []
        self.lists: Lists = {name: [] for name in ORDER}
        self.poses: dict[object, dict[str, Any]] = {}  # only the latest of each thing matters
        self.despawned: set[str] = set()

    def end_frame(self) -> None:
        """Whatever is queued from now on is applied after all that is queued so far."""
        self.lists["poses"].extend(self.poses.values())
        self._earlier.append(self.lists)
        self.lists = {name: [] for name in ORDER}
        self.poses.clear()
        self.despawned.clear()

    def waiting(self, name: str) -> Iterator[Any]:
        for lists in (*self._earlier, self.lists):
            yield from lists[name]

    def discard(self, *names: str) -> None:
        for lists in (*self._earlier, self.lists):
            for name in names:
                lists[name].clear()

    def forget_oldest(self) -> None:
        """Keeps a game that has no node from filling its memory."""
        excess = sum(len(lists["percepts"]) for lists in (*self._earlier, self.lists))
        excess -= MOST_WAITING
        for lists in (*self._earlier, self.lists):
            dropped = min(max(excess, 0), len(lists["percepts"]))
            del lists["percepts"][:dropped]
            excess -= dropped

    def take(self, time: float) -> list[bytes]:
        """Empties the outbox into one frame, or more where order or size demands it."""
        self.end_frame()
        taken, self._earlier = self._earlier, []
        return [frame for lists in taken for frame in self._frames(time, lists)]

    def _frames(self, time: float, lists: Lists) -> list[bytes]:
        try:
            frame = _encode({"time": time} | {name: part for name, part in lists.items() if part})
            if len(frame) <= MOST_BYTES:
                return [frame.encode()]
            fault = f"it is over {MOST_BYTES >> 20} MiB"
        except (TypeError, ValueError, RecursionError) as error:
            fault = str(error)
        count = sum(map(len, lists.values()))
        if count > 1:
            return [frame for half in _cut(lists, count // 2) for frame in self._frames(time, half)]
        name, (item,) = next(entry for entry in lists.items() if entry[1])
        self._refuse(name, item, fault)
        if name == "results" and "ok" in item:  # or the mind would wait for ever
            return self._frames(time, {name: [{"id": item["id"], "ok": False, "reason": "error"}]})
        return self._frames(time, {})


def _cut(lists: Lists, count: int) -> tuple[Lists, Lists]:
    """Gives the first items that the node would apply, and the rest."""
    first, rest = {}, {}
    for name, items in lists.items():
        first[name], rest[name] = items[:count], items[count:]
        count -= len(first[name])
    return first, rest
