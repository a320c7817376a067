#!/usr/bin/env python3
"""Prints docs/images/peers.svg, which draws the table of peers in docs/performance.md."""

import math
import re
import sys
from html import escape
from pathlib import Path

PAGE = Path(__file__).resolve().parents[1] / "docs" / "performance.md"
ROW = re.compile(r"^\| (.+?) \| (.+?) \|.+\|.+\| ([\d.,]+)x \|$", re.MULTILINE)
WIDTH, ROW_HEIGHT, TOP, AT_ONE, PER_TENFOLD = 900, 24, 56, 520, 110
TICKS = (0.1, 1, 10, 100, 1000)
WON, LOST, INK, RULE = "#2a78c2", "#d9622b", "#222", "#ddd"


def x_of(ratio: float) -> float:
    return round(AT_ONE + PER_TENFOLD * math.log10(ratio), 1)


def label(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}">{escape(words)}</text>'


def bar(y: int, workload: str, peer: str, ratio: float) -> list[str]:
    left, right = sorted((x_of(1), x_of(ratio)))
    colour = WON if ratio >= 1 else LOST
    return [
        label(12, y + 13, f"{workload.replace('`', '')} · {peer}"),
        f'<rect x="{left:g}" y="{y}" width="{right - left:g}" height="16" fill="{colour}"/>',
        label(right + 6, y + 13, f"{ratio:,g}x"),
    ]


def chart(page: str) -> str:
    rows = ROW.findall(page)
    bottom = TOP + ROW_HEIGHT * len(rows)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 10}"'
        f' font-family="sans-serif" font-size="13" fill="{INK}">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        label(x_of(1) - 8, 20, "← the peer wins", "end"),
        label(x_of(1) + 8, 20, "Wits wins →"),
    ]
    for tick in TICKS:
        colour = INK if tick == 1 else RULE
        parts.append(f'<path d="M{x_of(tick):g} {TOP - 8}V{bottom}" stroke="{colour}"/>')
        parts.append(label(x_of(tick), TOP - 14, f"{tick:,g}x", "middle"))
    for index, (workload, peer, ratio) in enumerate(rows):
        parts += bar(TOP + ROW_HEIGHT * index, workload, peer, float(ratio.replace(",", "")))
    return "\n".join([*parts, "</svg>\n"])


if __name__ == "__main__":
    sys.stdout.write(chart(PAGE.read_text("utf-8")))
