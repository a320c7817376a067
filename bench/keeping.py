"""Saving, loading and reloading a crowd of NPCs in the middle of their plans."""

import json
import time
from collections.abc import Mapping

import countryside
from child import launch
from model import BenchError, Figures, Metric, Setup

WARM_UP_SECONDS = 20
STEPS_A_SECOND = 1

SAVE = Metric("save", "s", lower_is_better=True, bound=1)
LOAD = Metric("load", "s", lower_is_better=True, bound=1)
RELOAD = Metric("reload", "s", lower_is_better=True, bound=1)
SIZE = Metric("save file", "MiB", lower_is_better=True)
METRICS = (SAVE, LOAD, RELOAD, SIZE)

# Every NPC has this file, so every NPC is reloaded. A rule with new conditions fires once in each.
ROLL_CALL = '(defrule roll-call (not (absent {})) => (printout t "done" crlf))\n'


# Twenty beliefs, one that rests on another, three goals, and a plan that waits in a subgoal.
VILLAGER = """\
(defbelief stock (slot item) (slot amount) (key item))
(defrule short (logical (stock (item 1) (amount ?n&:(< ?n 100)))) => (assert (short)))
(defgoal live () (at-start))
(defplan live (for (live))
  =>
  (loop-for-count (?item 19) (assert (stock (item ?item) (amount (random 0 99)))))
  (while TRUE (achieve (work (random 1 19)))))
(defplan work (for (work ?item)) (stock (item ?item) (amount ?amount))
  =>
  (within 60 (wait (random 5 15))))
(defgoal restock () (during (short)) (background))
(defplan restock (for (restock)) => (wait-until (delivery)))
"""


def measure_villagers(setup: Setup, npcs: int) -> Figures:
    (setup.scratch / "villager.clp").write_text(VILLAGER)
    kind = {"count": npcs, "kb": ["villager.clp", "roll-call.clp"]}
    return _measure(setup, {"npcs": {"villager": kind}}, npcs)


def measure_foragers(setup: Setup, npcs: int) -> Figures:
    """The shipped stereotypes, with their bodies, their claims in the space and the sandbox."""
    scenario = countryside.scenario(npcs, ["roll-call.clp"], STEPS_A_SECOND)
    scenario["npcs"]["explorer"] = {"count": npcs // 2, "kb": ["explorer", "roll-call.clp"]}
    return _measure(setup, scenario, npcs)


def _measure(setup: Setup, scenario: Mapping[str, object], npcs: int) -> Figures:
    state = setup.scratch / "crowd.db"
    for leftover in setup.scratch.glob("crowd.db*"):
        leftover.unlink()
    (setup.scratch / "roll-call.clp").write_text(ROLL_CALL.format(1))
    with launch(
        setup, scenario, "--state", str(state), "--fast", "--for", f"{WARM_UP_SECONDS}"
    ) as wits:
        wits.finish()
        wits.check_done(npcs)
    figures = _load_and_save(setup, scenario, str(state))
    return {
        **figures,
        SIZE.name: state.stat().st_size / 2**20,
        RELOAD.name: _reload(setup, scenario, str(state), npcs),
    }


def _load_and_save(setup: Setup, scenario: Mapping[str, object], state: str) -> Figures:
    """A run of no length: loading is all of its start-up, and saving all that follows."""
    path = setup.scratch / "stats.json"
    with launch(
        setup, scenario, "--state", state, "--fast", "--for", "0", "--stats", str(path)
    ) as wits:
        usage = wits.finish()
    stats = json.loads(path.read_text())
    if stats["game_seconds"] != WARM_UP_SECONDS:
        raise BenchError(f"the run resumed at {stats['game_seconds']} s")
    loading = stats["startup_seconds"]
    return {LOAD.name: loading, SAVE.name: usage.wall_seconds - loading}


def _reload(setup: Setup, scenario: Mapping[str, object], state: str, npcs: int) -> float:
    """From saving the file until the last NPC has run the new rule."""
    rules = setup.scratch / "roll-call.clp"
    rules.write_text(ROLL_CALL.format(2))
    with launch(setup, scenario, "--state", state, "--watch") as wits:
        wits.await_done(npcs)
        began = time.monotonic()
        rules.write_text(ROLL_CALL.format(3))
        wits.await_done(npcs)
        seconds = time.monotonic() - began
        wits.interrupt()
        wits.finish()
    return seconds
