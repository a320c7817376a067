// The NPCs by kind, each with the plan that it is following.
import { byId, h, render } from "./dom.js";
import { dot, empty, kindHue, more, number } from "./parts.js";
import { addPanel, change, refreshOnInput, session } from "./session.js";

const MOST_OF_A_KIND = 50;
const FEW_OF_A_KIND = 6;
const names = new Intl.Collator("en", { numeric: true });

function joinKinds(parts) {
  const kinds = new Map();
  for (const { kind, npcs, count = 0 } of parts) {
    const known = kinds.get(kind) ?? { kind, npcs: [], count: 0, hue: kindHue(kind) };
    kinds.set(kind, { ...known, npcs: known.npcs.concat(npcs), count: known.count + count });
  }
  for (const { npcs } of kinds.values()) npcs.sort((a, b) => names.compare(a.npc, b.npc));
  return [...kinds.values()].filter((each) => each.count);
}

function row({ npc, intentions }, hue) {
  const doing = intentions && (intentions[0]?.plan ?? "idle");
  return h("button.plain", { "data-npc": npc, "aria-current": npc === session.npc },
    dot(hue), h("div.line", null, npc), doing && session.at === undefined && h("small.line", null, doing));
}

// Of a crowd it lists only a few, so that the next kind is in sight.
function group({ kind, npcs, count, hue }, _, kinds) {
  const shown = npcs.slice(0, count > MOST_OF_A_KIND && kinds.length > 1 ? FEW_OF_A_KIND : MOST_OF_A_KIND);
  const isAlone = count === 1 && shown[0].npc === kind;
  return [
    !isAlone && h("h3", null, h("span.line", null, kind || "NPCs"), number(count)),
    shown.map((each) => row(each, hue)),
    more(count, shown.length),
  ];
}

addPanel({
  everyMs: 500,
  questions: () => [{ ask: "roster", match: byId("search").value, most: MOST_OF_A_KIND, at: session.at }],
  show({ kinds: parts = [] }) {
    const kinds = joinKinds(parts);
    if (!session.npc && kinds.length) change({ npc: kinds[0].npcs[0].npc });
    render(byId("roster"), kinds.length ? kinds.map(group) : empty("No NPCs"));
  },
});

refreshOnInput("search");
