"""What waits to go to the node, and how it becomes frames."""

import json
import math
from collections.abc import Callable, Iterator
from typing import Any

Lists = dict[str, list[Any]]

# The order in which the node applies the lists of a frame.
ORDER = (
    *("spawn", "dna", "observers", "poses", "percepts", "results", "approvals"),
    *("detail", "requests", "queries", "watch", "despawn", "save"),
)
MOST_BYTES = 8 << 20  # half of what the node accepts
MOST_WAITING = 100_000

_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False).encode
_quote = json.encoder.encode_basestring_ascii
_POSE = '{"npc":%s,"x":%.9g,"y":%.9g,"z":%.9g,"heading":%.9g}'


class Outbox:
    def __init__(self, refuse: Callable[[str, Any, str], None]) -> None:
        """`refuse` is given the list, the item and the fault, when an item cannot be sent."""
        self._refuse = refuse
        self._earlier: list[Lists] = []
        self._times: list[float] = []  # of the earlier frames
        self.lists: Lists = {name: [] for name in ORDER}
        self._poses: dict[object, str] = {}  # the latest of each thing, as JSON
        self.despawned: set[str] = set()

    def pose(self, npc: str, x: float, y: float, z: float, heading: float) -> None:
        """Poses are most of a frame, and this takes under half the time that `json` does."""
        if math.isfinite(x + y + z + heading):
            self._poses[npc] = _POSE % (_quote(npc), x, y, z, heading)
        else:
            self._refuse("poses", (npc, x, y, z, heading), "it is not finite")

    def drop_pose(self, npc: str) -> None:
        self._poses.pop(npc, None)

    def pose_object(self, name: str, **where: object) -> None:
        try:
            self._poses[name,] = _encode({"object": name, **where})
        except (TypeError, ValueError) as error:
            self._refuse("poses", (name, where), str(error))

    def end_frame(self, time: float) -> None:
        """Whatever is queued from now on is applied after all that is queued so far."""
        self.lists["poses"].extend(self._poses.values())
        self._earlier.append(self.lists)
        self._times.append(time)
        self.lists = {name: [] for name in ORDER}
        self._poses.clear()
        self.despawned.clear()

    def waiting(self, name: str) -> Iterator[Any]:
        for lists in (*self._earlier, self.lists):
            yield from lists[name]

    def discard(self, *names: str) -> None:
        for lists in (*self._earlier, self.lists):
            for name in names:
                lists[name].clear()

    def clear(self) -> None:
        self.end_frame(0)
        self._earlier, self._times = [], []

    def forget_oldest(self) -> bool:
        """Keeps a game that has no node from filling its memory. True if any had to go."""
        excess = sum(len(lists["percepts"]) for lists in (*self._earlier, self.lists))
        excess -= MOST_WAITING
        has_excess = excess > 0
        for lists in (*self._earlier, self.lists):
            dropped = min(max(excess, 0), len(lists["percepts"]))
            del lists["percepts"][:dropped]
            excess -= dropped
        return has_excess

    def take(self, time: float) -> list[bytes]:
        """Empties the outbox into one frame, or more where order or size demands it."""
        self.end_frame(time)
        taken = list(zip(self._times, self._earlier, strict=True))
        self.clear()
        return [frame for then, lists in taken for frame in self._frames(then, lists)]

    def _frames(self, time: float, lists: Lists) -> list[bytes]:
        try:
            parts = (
                f',"{name}":{_encode_list(name, part)}' for name, part in lists.items() if part
            )
            frame = f'{{"time":{float(time)}{"".join(parts)}}}'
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


def _encode_list(name: str, items: list[Any]) -> str:
    if name == "poses":
        return f"[{','.join(items)}]"
    return _encode(items[0] if name == "save" else items)


def _cut(lists: Lists, count: int) -> tuple[Lists, Lists]:
    """Gives the first items that the node would apply, and the rest."""
    first, rest = {}, {}
    for name, items in lists.items():
        first[name], rest[name] = items[:count], items[count:]
        count -= len(first[name])
    return first, rest
