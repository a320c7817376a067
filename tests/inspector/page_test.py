"""The inspector's page, in Chromium."""
# Presets: release

import json
import unittest

from inspected import GUARD, WITS, Inspected, InspectorTest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select

from chromium import Browser
from harness import ROOT, execute
from waiting import eventually

FORAGERS = ROOT / "examples" / "foragers"
MARKUP = "<img src=x onerror=alert(1)>"

# Where an NPC is drawn, in the world.
POSITION = """
const [name, done] = arguments;
import("./scene.js").then(({ scene }) => {
  const npc = scene.npcs.get(name);
  done(npc && [npc.x, npc.y]);
});
"""
# How many of a canvas's pixels have exactly that colour. A hidden one has no pixels.
PAINTED = """
const [id, colour] = arguments;
const sheet = document.getElementById(id);
if (!sheet.width) return 0;
const { data } = sheet.getContext("2d").getImageData(0, 0, sheet.width, sheet.height);
return new Uint32Array(data.buffer).filter((pixel) => pixel === colour).length;
"""
FIRST_KIND = 0xFFF7B36F
WATER = 0xFF7D5225
DOOR = 0xFF4B8AC9


class PageTest(InspectorTest):
    page: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.page = Browser()
        cls.addClassCleanup(cls.page.driver.quit)

    def visit(self, run: Inspected) -> Browser:
        self.page.errors()
        self.page.driver.get(run.url)
        return self.page

    def tearDown(self) -> None:
        self.assertEqual(self.page.errors(), [])
        self.page.driver.get("about:blank")

    def prod(self, verb: str, text: str) -> None:
        Select(self.page.find("#prod-verb")).select_by_visible_text(verb)
        self.page.find("#prod-text").clear()
        self.page.find("#prod-text").send_keys(text, Keys.ENTER)

    def await_position(self, npc: str, mark: list[int]) -> None:
        def is_there() -> bool:
            at = self.page.driver.execute_async_script(POSITION, npc)
            return bool(at) and [round(each * 1000) for each in at] == mark[3:5]

        eventually(is_there, f"{npc} at {mark}")

    def test_every_view_of_the_foragers(self) -> None:
        run = self.start("run", FORAGERS, "--inspect", "0", "--paused", "--fast")
        run.ask("break", name="carry-home", npc="rational-gatherer")
        page = self.visit(run)
        page.click("button[data-view=costs]")
        page.expect("#costs", "Timing has begun")
        page.click("#play")
        page.expect("#notice", "Stopped: rational-gatherer chose plan carry-home")
        page.expect("#who-name", "rational-gatherer")
        page.expect("#mind", "It was on the highest layer", "Line 48 fails: (not (carrying))")
        page.find("#mind .source .current")
        page.expect("#mind .source .current", "(achieve (go-home))")
        page.expect("#costs", "hold-an-auction", "Plan's steps")
        for view, pieces in {
            "talk": ["cfp (take-on", "accept-proposal"],
            "spaces": ["global", "(unclaimed "],
            "scores": ["delivered", "impulsive-gatherer"],
            "nodes": ["This process", "5brains"],
            "log": ["I go for the"],
        }.items():
            page.click(f"button[data-view={view}]")
            page.expect(f"#{view}", *pieces)
        page.click("button[data-facet=beliefs]")
        page.expect("#mind", "(carrying (id ", "body")
        page.click("button[data-view=map]")
        eventually(
            lambda: page.run(PAINTED, "ground", WATER) and page.run(PAINTED, "map", FIRST_KIND),
            "the map",
        )

        def mark(**when: float) -> list[int]:
            return list(next(m for m in run.scene("npcs", **when) if m[1] == "bold-explorer"))

        self.assertNotEqual(mark(at=2)[3:5], mark()[3:5])
        page.slide("#scrub", 2)
        page.expect("#clock", "0:02.0")
        self.await_position("bold-explorer", mark(at=2))
        eventually(lambda: "(carrying" not in page.text("#mind"), "the earlier beliefs")
        page.click("#live")
        self.await_position("bold-explorer", mark())
        fetched = page.run("return performance.getEntriesByType('resource').map((e) => e.name)")
        self.assertEqual([url for url in fetched if not url.startswith(run.url)], [])

    def test_prodding_and_pacing(self) -> None:
        run = self.start_paused()
        page = self.visit(run)
        page.expect("#mind", "walk-the-wall", "Waits 2.0 s more")
        page.click("#step")
        page.expect("#mind", "Waits 1.9 s more")
        page.click("#next")
        page.expect("#clock", "0:02.0")
        self.prod("Add belief", "(noise (at gate) (loudnes 7))")
        page.expect("#prod-result", "did you mean 'loudness'?")
        self.prod("Add goal", "(investigate gate)")
        page.click("#step")
        page.expect("#mind", "blocked", "fails: (test (> (dna bravery) 0.5))")
        page.click("#mind [data-break=investigate]")
        page.expect("#breakpoints", "investigate in guard")
        page.click("#breakpoints button")
        eventually(lambda: not run.ask("status")["breakpoints"], "the breakpoint to go")
        page.click("button[data-facet=dna]")
        page.slide("input[type=range][data-trait=bravery]", 0.9)
        run.expect("creeps to the gate")
        Select(page.find("#speed")).select_by_value("20")
        page.click("#play")
        eventually(lambda: (now := run.ask("status"))["speed"] == 20 and "paused" not in now, "20x")

    def test_text_stays_text(self) -> None:
        rules = f"""(defgoal greet (?how))
            (defrule begin => (assert (said "{MARKUP}")) (adopt (greet "{MARKUP}")))
            (defplan greet (for (greet ?how)) =>
              (printout t ?how crlf) (score ?how 1) (out (note ?how)) (wait 9)) ; {MARKUP}"""
        page = self.visit(self.start_paused(rules))
        page.expect("#speech", MARKUP)
        for tab, names in [("view", "talk spaces scores log"), ("facet", "goals beliefs events")]:
            for name in names.split():
                page.click(f"button[data-{tab}={name}]")
                page.expect(f"#{name}" if tab == "view" else "#mind", MARKUP)
        self.assertEqual(page.run("return document.images.length"), 1)

    def test_the_token_is_taken_from_the_address_or_asked_for(self) -> None:
        run = self.start("run", self.write("guard.clp", GUARD), "--inspect", "0.0.0.0:0")
        page = self.visit(run)
        page.expect("#roster", "guard")
        self.assertNotIn("token", page.driver.current_url)
        page.run("sessionStorage.clear()")
        page.expect("#notice", "needs its token")
        page.find("#token").send_keys(run.url.split("=")[1], Keys.ENTER)
        eventually(lambda: not page.text("#notice"), "the token to be accepted")
        self.assertEqual([error for error in page.errors() if "401" not in error], [])

    def test_a_replay(self) -> None:
        execute([WITS, "run", FORAGERS, "--fast", "--for", "30", "--trace", "t"], self.folder)
        events = [json.loads(line) for line in (self.folder / "t").read_text().splitlines()]
        choice = next(each for each in events if each["what"] == "carry-home")
        time, npc = choice["time"] + 0.05, choice["who"]
        *_, scene = (e for e in events if e["who"] == "npcs" and e["time"] <= time)
        page = self.visit(self.start("replay", self.folder / "t"))
        page.expect("#title", "Replay of", "5 NPCs")
        page.click(f"#roster [data-npc={npc}]")
        page.slide("#scrub", time)
        page.expect("#mind", "carry-home", "walk-home", "fails: (not (carrying))", "(do (move-to")
        self.await_position(npc, next(mark for mark in scene["detail"] if mark[1] == npc))
        eventually(lambda: page.run(PAINTED, "ground", WATER), "the terrain")
        self.assertFalse(page.find("#prod").is_displayed())
        Select(page.find("#speed")).select_by_value("fast")
        page.click("#play")
        page.expect("#clock", "0:30.0")

    def test_the_map_shows_a_door_close_and_the_stage_of_a_script(self) -> None:
        plan = "(defplan shut (for (shut)) => (do (close-door flap)))"
        self.write("a.clp", f"(use b2b) (defgoal shut () (background)) {plan}")
        self.write("a.proto", "(def idle () (sequence (stage doze still ongoing end-sequence)))")
        scenario = """{npcs: {cat: {kb: [a.clp, a.proto], script: (idle)}},
            world: {map: .D., legend: {D: {door: flap}}, defaults: {start: [0, 0]}}}"""
        run = self.start("run", self.write("s.yaml", scenario), "--inspect", "0")
        page = self.visit(run)
        eventually(lambda: page.run(PAINTED, "map", FIRST_KIND), "the cat")
        eventually(lambda: run.scene("npcs")[0][7:] == ["idle", "doze"], "its stage")
        self.assertLess(page.run(PAINTED, "ground", DOOR), 5000)
        run.evaluate("cat", "(adopt (shut))")
        eventually(lambda: page.run(PAINTED, "ground", DOOR) > 5000, "the closed door")

    def test_the_player_approves_and_denies(self) -> None:
        self.write(
            "a.clp",
            """(defaction blast (?site) (duration 0.1) (approve 600))
            (defgoal work () (at-start))
            (defplan work (for (work)) =>
              (foreach ?site (create$ pit hill)
                (if (try (do (blast ?site))) then (printout t "blasted " ?site crlf)
                 else (printout t ?site " " (failure-reason) crlf)))
              (wait 1000))""",
        )
        scenario = """{npcs: {miner: {kb: [a.clp]}},
            world: {observers: {player: {at: [3, 0], ranges: [20, 8]}}}}"""
        run = self.start("run", self.write("s.yaml", scenario), "--inspect", "0")
        page = self.visit(run)
        page.expect("#approvals", "miner", "(blast :site pit)")
        self.assertEqual(run.scene("npcs")[1], ["observer", "player", "", 3000, 0, 20000, 8000])
        (first,) = run.ask("approvals")["approvals"]
        page.click("#approvals .yes")
        run.expect("blasted pit")
        page.expect("#approvals", "(blast :site hill)")
        late = run.ask("approve", npc="miner", id=first["id"], answer="yes")
        self.assertIn("no longer waits", late["refused"])
        page.click("#approvals .no")
        run.expect("hill denied")
        eventually(lambda: not page.text("#approvals"), "the request to go")

    def test_a_crowd_is_all_on_the_map_but_not_all_in_the_page(self) -> None:
        self.write("a.clp", "(defgoal idle () (at-start)) (defplan doze (for (idle)) => (wait 99))")
        scenario = """{npcs: {ant: {count: 10000, kb: [a.clp]}, queen: {kb: [a.clp]}},
            world: {size: [301, 201], kinds: {ant: {start: [9, 9]}, queen: {start: [150, 100]}}}}"""
        page = self.visit(self.start("run", self.write("s.yaml", scenario), "--inspect", "0"))
        page.expect("#roster", "10,000", "and 9,994 more")
        self.await_position("ant-10000", [0, 0, 0, 9000, 9000])
        eventually(lambda: page.run(PAINTED, "map", FIRST_KIND), "the crowd")
        self.assertLess(page.run("return document.querySelectorAll('*').length"), 1000)
        ActionChains(page.driver).click(page.find("#map")).perform()
        page.expect("#who-name", "queen")
        page.find("#search").send_keys("ant-9876")
        page.click("#roster [data-npc=ant-9876]")
        page.expect("#who-name", "ant-9876")
        page.expect("#mind", "doze")


if __name__ == "__main__":
    unittest.main()
