"""What the soak's auditor has printed, and whether it adds up.

A node that is killed prints again what it had printed since its last save, so of two lines with
the same number the later counts.
"""

import re
from collections import Counter, defaultdict
from itertools import pairwise

DAY_SECONDS = 240
FIRST_HOUR = 9
MARKET_HOURS = range(10, 18)
HEADS, TOKENS, MOST_WOLVES = 16, 10, 4
STANDS_STILL = ("shopkeeper", "rover-1", "rover-2")
Counts = dict[str, int]
Findings = dict[str, tuple[bool, str]]


def read_counts(words: list[str]) -> Counts:
    return {name: int(count) for name, count in (word.split("=") for word in words)}


class Books:
    def __init__(self, logs: dict[str, str]) -> None:
        self.whole = "\n".join(logs.values())
        self.audits: dict[int, Counts] = {}
        self.accounts: dict[int, dict[str, Counts]] = defaultdict(dict)
        for topic, number, rest in re.findall(r"\[auditor] (AUDIT|ACCOUNT) (\d+) (.*)", self.whole):
            words = rest.split()
            if topic == "AUDIT":
                self.audits[int(number)] = read_counts(words)
            else:
                self.accounts[int(number)][words[0]] = read_counts(words[1:])

    def time_since(self, number: int) -> int:
        return self.audits[max(self.audits)]["time"] - self.audits[number]["time"]

    def is_market_closed(self) -> bool:
        """While it is open, coins may be on their way between two roll calls."""
        times = [self.audits[number]["time"] for number in sorted(self.audits)[-2:]]
        return all(
            (FIRST_HOUR + time * 24 // DAY_SECONDS) % 24 not in MARKET_HOURS for time in times
        )

    def total(self, number: int, what: str) -> int:
        return sum(account[what] for account in self.accounts[number].values())

    def none_of(self, pattern: str) -> tuple[bool, str]:
        found = re.findall(f".*(?:{pattern}).*", self.whole)
        return not found, f"{len(found)} exceptions {found[:3] or ''}".strip()

    def judge_conservation(self) -> Findings:
        last = max(self.audits)
        paid, taken, bought, sold, handed, tours = (
            self.total(last, what)
            for what in ("paid", "taken", "bought", "sold", "handed", "tours")
        )
        cubs, cub_sum = self.audits[last]["cubs"], self.audits[last]["cub-sum"]
        calls = [
            account["calls"] == number
            for number in range(1, last + 1)
            for account in self.accounts[number].values()
        ]
        whole = [
            (audit["tokens"], audit["ids"], audit["trips"])
            == (TOKENS, sum(range(TOKENS + 1)), self.total(number, "tours"))
            for number, audit in self.audits.items()
        ]
        return {
            "coins are conserved": (paid == taken > 0, f"{paid} paid, {taken} taken"),
            "goods are conserved": (
                handed == bought == sold > 0,
                f"{handed} handed over, {bought} bought, {sold} paid for",
            ),
            "tuples are conserved": (all(whole), f"in {sum(whole)} of {len(whole)} audits"),
            "each request was served and answered once": (
                sum(calls) == last * HEADS,
                f"{sum(calls)} of {last * HEADS}",
            ),
            f"the tells of {tours} rovers' trips came once, in order": self.none_of("WRONG"),
            "each wolf was born once": (
                2 * cub_sum == cubs * (cubs + 1) > 0,
                f"{cubs}, whose numbers add up to {cub_sum}",
            ),
            "no node was lost, and no request failed": self.none_of("is lost|FAILED"),
        }

    def judge_life(self, since: int, when: str) -> Findings:
        audits = {number: audit for number, audit in self.audits.items() if number >= since}
        days = [since]
        for number, audit in audits.items():
            if audit["time"] >= audits[days[-1]]["time"] + 1.25 * DAY_SECONDS:
                days.append(number)
        idle = {
            name
            for start, end in pairwise(days)
            for name, account in self.accounts[end].items()
            if name not in STANDS_STILL
            and account["steps"] <= self.accounts[start].get(name, account)["steps"]
        }
        trades, tours = ([self.total(day, what) for day in days] for what in ("bought", "tours"))
        births = Counter(re.findall(r"\[(\S+)] BORN", self.whole))
        present = [a["heads"] == len(self.accounts[n]) == HEADS for n, a in audits.items()]
        wolves = max(audit["wolves"] for audit in audits.values())
        cubs = audits[max(audits)]["cubs"] - audits[since]["cubs"]
        remembered = sum(audit["remembers"] for audit in audits.values())
        findings = {
            "every NPC lives, and was born once": (
                all(present) and list(births.values()) == [1] * HEADS,
                f"{HEADS} in {sum(present)} of {len(present)} audits, {births.total()} births",
            ),
            "wolves come and go": (
                cubs > 0 and wolves <= MOST_WOLVES,
                f"{cubs} born, and at most {wolves} seen at once",
            ),
            "the shopkeeper remembers": (
                remembered == len(audits),
                f"in {remembered} of {len(audits)} audits",
            ),
            "everyone moves every day": (not idle, f"{len(idle)} stuck {idle or ''}".strip()),
            "trades and tours go on every day": (
                len(days) > 1 and all(a < b for s in (trades, tours) for a, b in pairwise(s)),
                f"{trades} and {tours}",
            ),
        }
        return {f"{when}, {claim}": finding for claim, finding in findings.items()}
