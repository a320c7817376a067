"""One game, with each sort of file, saved as different editors save it."""

import os
import signal
import unittest
from collections.abc import Callable
from pathlib import Path

from harness import execute
from scratch import scratch_folder
from talker import Talker

WITS = Path(os.environ["WITS"]).resolve()
SCENARIO = "mon jeu/scène 1.yaml"
GAME = {
    SCENARIO: """# Le café
npcs:
  zoë:
    kb: [règles/la bonne.clp]
    beliefs:
      - (at entrée)
world:
  legend: {"█": wall}
  map: |
    █████
    █...█
    █████
""",
    "mon jeu/règles/la bonne.clp": """; Déjà vu
(use b2b "../à part/pas à pas.proto" "../à part/la cave.pddl")
(defgoal serve () (at-start))
(defplan serve (for (serve))
  =>
  (bind ?steps (do (behave décompte)))
  (wait 10)
  (plan-for (at café))
  (printout t "Voilà,
après " ?steps crlf))
(defplan entre (for (entre ?à)) => (wait 10) (printout t "au " ?à crlf))
""",
    "mon jeu/à part/pas à pas.proto": """; Déjà vu
(def décompte ()
  (finish 3))
""",
    "mon jeu/à part/la cave.pddl": """; Déjà vu
(define (domain cave)
  (:predicates (at ?pièce))
  (:action entre :parameters (?à)
    :effect (at ?à)))
""",
}
STORY = "[zoë] au café\n[zoë] Voilà,\n[zoë] après 3.0\n"

Spelling = Callable[[str, str], bytes]
SPELLINGS: dict[str, Spelling] = {
    "plain": lambda _, text: text.encode(),
    "Windows": lambda _, text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR": lambda _, text: text.replace("\n", "\r").encode(),
    "no last line end": lambda _, text: ("\n\n" + text.rstrip()).encode(),
    "tabs": lambda name, text: (text if name == SCENARIO else text.replace("  ", "\t")).encode(),
}


class SpellingsTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = scratch_folder(self, prefix="wits é ")

    def save(self, spelling: str) -> None:
        for name, text in GAME.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(SPELLINGS[spelling](name, text))

    def wits(self, *arguments: str | Path) -> str:
        done = execute([WITS, *arguments], self.folder)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def test_each_spelling_tells_the_same_story(self) -> None:
        for spelling in SPELLINGS:
            with self.subTest(spelling):
                self.save(spelling)
                self.assertEqual(self.wits("run", SCENARIO, "--fast"), STORY)

    def test_a_save_goes_on_in_mid_plan_under_another_spelling(self) -> None:
        resume = ("run", SCENARIO, "--fast", "--state", "mon jeu/sauvé 1.db", "--for")
        story = ""
        for spelling in SPELLINGS:
            self.save(spelling)
            story += self.wits(*resume, "4.5")
        self.assertEqual(story, STORY)

    def test_compose_takes_every_file_along(self) -> None:
        self.save("Windows")
        done = execute([WITS, "compose", SCENARIO, "-o", "à livrer"], self.folder)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(self.wits("run", "à livrer/scenario/scène 1.yaml", "--fast"), STORY)

    def test_watch_sees_each_sort_of_file(self) -> None:
        self.save("Windows")
        run = Talker([WITS, "run", self.folder / SCENARIO, "--watch", "--inspect", "0"], {})
        self.addCleanup(run.kill)
        run.expect("http://")
        for count, (name, text) in enumerate([*GAME.items()][1:], 1):
            changed = text.replace("10", "99").replace("3", "4").replace("?pièce", "?lieu")
            (self.folder / name).write_bytes(SPELLINGS["Windows"](name, changed))
            run.expect("wits: reloaded the rules of", count)
        run.process.send_signal(signal.SIGINT)
        self.assertEqual(run.wait(), 0, run.lines)

    def test_another_encoding_is_refused_by_name(self) -> None:
        for name, text in GAME.items():
            for encoding, cause in [
                ("utf-16", "UTF-16"),
                ("utf-16-be", "UTF-16"),
                ("cp1252", "UTF-8"),
            ]:
                with self.subTest(name=name, encoding=encoding):
                    self.save("plain")
                    (self.folder / name).write_bytes(text.encode(encoding, "replace"))
                    done = execute([WITS, "check", SCENARIO], self.folder)
                    self.assertEqual(done.returncode, 2)
                    self.assertRegex(done.stderr, f"{Path(name).name}:\\d+:\\d+: .*{cause}")


if __name__ == "__main__":
    unittest.main()
