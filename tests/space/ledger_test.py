"""No tuple is lost or duplicated, whatever happens to the plans that take them.

Each seed writes a rule file of plans that put, take and hold numbered tuples, while time limits,
races, deadlines, interruptions, suspensions and deaths cut them short. All times are whole seconds,
so these coincide with the takes. The NPCs print what they do, and a ledger replays it.
"""

# Presets: asan tsan

import os
import random
import subprocess
import tempfile
import unittest
from collections import Counter
from pathlib import Path

SEEDS = 25
LIFETIME = 60
PLANS = 12

COMMON = f"""
(deffunction issue (?colour ?lease)
  (bind ?id (sym-cat (self) - (gensym*)))
  (printout t "put " ?id " " (+ (now) ?lease) crlf)
  (out (token ?colour (id ?id)) :for ?lease))

; Lets a few rounds of mail pass within one instant.
(defplan dither (for (dither)) => (loop-for-count (mod (random) 3) (rdp (nothing))))

(defgoal live () (at-start) (background))
(defplan live (for (live)) =>
  (bind ?end (- {LIFETIME} (mod (random) {LIFETIME // 2})))
  (while (< (now) ?end)
    (adopt (chore (gensym*)))
    (wait 1)
    (achieve (dither))
    (switch (mod (random) 6)
      (case 0 then (adopt (urgent)))
      (case 1 then (abandon (work ?)) (abandon (patient-work ?)))))
  (despawn))

(defgoal urgent () (layer 1))
(defplan urgent (for (urgent)) => (wait (mod (random) 2)))

(defgoal chore (?job) (background))
(defplan chore (for (chore ?job)) =>
  (if (evenp (random)) then (adopt (work ?job)) else (adopt (patient-work ?job))))
(defgoal work (?job) (deadline 3))
(defgoal patient-work (?job) (resume) (deadline 6))
(defplan work (for (work ?)) => (achieve (act (mod (random) {PLANS}) (sym-cat (self) (gensym*)))))
(defplan patient-work (for (patient-work ?)) =>
  (achieve (act (mod (random) {PLANS}) (sym-cat (self) (gensym*)))))
"""

AUDITOR = f"""
(defgoal audit () (at-start))
(defplan audit (for (audit)) =>
  (wait {LIFETIME + 10})
  (rd-all (token ? (id ?ids)))
  (printout t "left " (implode$ ?ids) crlf))
"""


class Author:
    """Writes random plans."""

    def __init__(self, seed: int) -> None:
        self.dice = random.Random(seed)
        self.variables = 0

    def template(self) -> tuple[str, str]:
        self.variables += 1
        name = f"?v{self.variables}"
        return f"(token {self.dice.choice(['red', 'blue', '?'])} (id {name}))", name

    def take(self) -> str:
        step = self.dice.choice(["in", "in", "in", "inp", "in-all"])
        count = 1 if step == "in-all" else self.dice.choice([1, 1, 2])
        templates, names = zip(*(self.template() for _ in range(count)), strict=True)
        holds = self.dice.random() < 0.3
        options = " :hold" if holds else ""
        if step != "in-all" and self.dice.random() < 0.2:
            options += " :random"
        verb = '"hold " ?plan " "' if holds else '"got "'
        report = f'(printout t {verb} (now) " " (implode$ (create$ {" ".join(names)})) crlf)'
        return f"(if ({step} {' '.join(templates)}{options}) then {report})"

    def step(self, depth: int) -> str:
        lot = self.dice.randrange(10 if depth else 7)
        if lot < 2:
            lease = self.dice.choice([1, 2, 1000, 1000, 1000])
            return f"(issue {self.dice.choice(['red', 'blue'])} {lease})"
        if lot < 5:
            return self.take()
        if lot < 7:
            return self.dice.choice(["(wait 1)", "(achieve (dither))", "(issue red 1000)"])
        first, second = self.step(depth - 1), self.step(depth - 1)
        if lot == 7:
            return f"(try (within {self.dice.randrange(3)} {first} {second}))"
        if lot == 8:
            return f"(race {self.take()} {first} {second})"
        return f"(try (parallel {first} (progn {second} (fail clumsy))))"

    def rules(self) -> str:
        plans = [
            f"(defplan act-{number} (for (act {number} ?plan)) =>\n  (issue blue 1000)\n  "
            + "\n  ".join(self.step(2) for _ in range(3))
            + '\n  (finally (printout t "free " ?plan crlf)))'
            for number in range(PLANS)
        ]
        return COMMON + "\n".join(plans)


def run(seed: int, workers: int) -> list[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "worker.clp").write_text(Author(seed).rules(), "utf-8")
        Path(folder, "auditor.clp").write_text(AUDITOR, "utf-8")
        Path(folder, "scenario.yaml").write_text(
            "npcs:\n  w: {count: 8, kb: [worker.clp], dna: {focus: 2}}\n"
            "  auditor: {kb: [auditor.clp]}\n",
            "utf-8",
        )
        options = ["--fast", "--seed", str(seed), "--workers", str(workers)]
        done = subprocess.run(
            [os.environ["WITS"], "run", folder, *options],
            capture_output=True,
            encoding="utf-8",
            timeout=120,
            check=False,
        )
    if done.returncode:
        raise AssertionError(done.stderr)
    return [line.split()[1:] for line in done.stdout.splitlines()]


class LedgerTest(unittest.TestCase):
    def replay(self, lines: list[list[str]]) -> None:
        free: dict[str, float] = {}  # with the end of each one's lease
        held: dict[str, dict[str, float]] = {}  # by plan
        for verb, *words in lines[:-1]:
            if verb == "put":
                free[words[0]] = float(words[1])
            elif verb == "free":
                free.update(held.pop(words[0], {}))
            else:
                hand = held.setdefault(words.pop(0), {}) if verb == "hold" else {}
                for token in words[1:]:
                    self.assertIn(token, free.keys(), "it was duplicated")
                    hand[token] = free.pop(token)
                    self.assertLessEqual(float(words[0]), hand[token], "its lease had ended")
        self.assertEqual(held, {})
        lasting = [token for token, end in free.items() if end > LIFETIME + 10]
        self.assertEqual(lines[-1][0], "left")
        self.assertCountEqual(lines[-1][1:], lasting)

    def test_every_tuple_is_accounted_for(self) -> None:
        verbs: Counter[str] = Counter()
        for seed in range(1, SEEDS + 1):
            with self.subTest(seed=seed):
                lines = run(seed, workers=1 + seed % 2)
                self.replay(lines)
                verbs.update(line[0] for line in lines)
        for verb in ("put", "got", "hold"):
            self.assertGreater(verbs[verb], 20 * SEEDS)


if __name__ == "__main__":
    unittest.main()
