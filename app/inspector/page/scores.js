// A chart of each score's total over time, with a line for each kind of NPC.
import { byId, h, render, svg } from "./dom.js";
import { chip, clock, dot, empty, kindHue, number } from "./parts.js";
import { addPanel, session } from "./session.js";

const [HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [210, 52, 30, 12, 26];

// Nodes keep their own totals, so theirs are taken apart into gains and added up again.
function totals(curves) {
  const gains = curves.flatMap(({ points }) =>
    points.flatMap((time, at) => (at % 2 ? [] : [[time, points[at + 1] - (points[at - 1] ?? 0)]])));
  let total = 0;
  return gains.sort((a, b) => a[0] - b[0]).map(([time, gain]) => [time, (total += gain)]);
}

function ticks(low, high) {
  const rough = (high - low) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = [1, 2, 5, 10].find((factor) => factor * power >= rough) * power;
  const first = Math.floor(low / gap);
  return Array.from({ length: Math.ceil(high / gap) - first + 1 }, (_, at) => (first + at) * gap);
}

function chart(lines, width) {
  const end = Math.max(session.status.time, 1);
  const values = lines.flatMap(({ points }) => points.map(([, total]) => total));
  const [low, high] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b), 0));
  const levels = ticks(low, high > low ? high : low + 1);
  const x = (time) => LEFT + (time / end) * (width - LEFT - RIGHT);
  const y = (total) => TOP + ((levels.at(-1) - total) / (levels.at(-1) - levels[0])) * (HEIGHT - TOP - BOTTOM);
  const steps = (points) => points.map(([time, total]) => `H${x(time)}V${y(total)}`).join("");
  return svg("svg.chart", { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img" },
    levels.map((level) => [
      svg("line", { x1: LEFT, x2: x(end), y1: y(level), y2: y(level) }),
      svg("text", { x: LEFT - 8, y: y(level) + 4, "text-anchor": "end" }, number(level)),
    ]),
    [0, 1, 2, 3, 4].map((quarter) =>
      svg("text", { x: x((end * quarter) / 4), y: HEIGHT - 8, "text-anchor": "middle" }, clock((end * quarter) / 4))),
    lines.map(({ kind, points }) =>
      svg("path", { d: `M${LEFT} ${y(0)}${steps(points)}H${x(end)}`, "--hue": kindHue(kind) })),
    session.at !== undefined &&
      svg("line.cursor", { x1: x(session.at), x2: x(session.at), y1: TOP, y2: HEIGHT - BOTTOM }));
}

function scoreCard([score, curves], width) {
  const lines = [...Map.groupBy(curves, (each) => each.kind)].map(([kind, parts]) => {
    const points = totals(parts);
    return { kind, points, total: points.findLast(([time]) => time <= (session.at ?? Infinity))?.[1] ?? 0 };
  });
  const legend = lines.map(({ kind, total }) =>
    h("span", null, dot(kindHue(kind)), h("span.dim", null, kind), h("b.number", null, number(total))));
  return h("div.card.wide", null,
    h("div.head", null, h("h2", null, score), chip(`${number(lines.reduce((sum, each) => sum + each.total, 0))} in all`)),
    chart(lines, width), h("div.legend", null, legend));
}

addPanel({
  everyMs: 500,
  questions: () => session.view === "scores" && [{ ask: "scores" }],
  show({ curves }) {
    const width = byId("scores").clientWidth - 26;
    const scores = [...Map.groupBy(curves, (each) => each.score)];
    render(byId("scores"), scores.length
      ? scores.map((each) => scoreCard(each, width))
      : empty("Nothing has been scored. A rule or a plan scores with (score NAME AMOUNT)."));
  },
});
