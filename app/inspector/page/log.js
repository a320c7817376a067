// Lists of events: everyone's in the Log view and under the map, and one NPC's in its panel.
import { latest } from "./ask.js";
import { byId, h, render, renderAtEnd } from "./dom.js";
import { agentHue, code, npcLink, number, table, timeLink, unrecorded } from "./parts.js";
import { addPanel, refreshOnInput, session } from "./session.js";

const MOST_SPOKEN = 5;
const MOST_HEARD_AT_ONCE = 50;
export const MOST_EVENTS = 150;

function mood(kind) {
  if (/error|failed|surprised/.test(kind)) return "bad";
  return /succeeded|score/.test(kind) ? "good" : "dim";
}

function wording({ event, what, why, amount, file, line }) {
  if (event === "print") return what;
  const reason = why && (event === "plan-chosen" || event === "planned" ? ` for ${why}` : ` · ${why}`);
  const where = file && (event === "error" || event === "notice") && ` · ${file}:${line}`;
  return [code(event === "score" ? `${what} ${number(amount)}` : what), h("span.dim", null, reason, where)];
}

export function eventTable(events, showsWho) {
  if (!events.length) return unrecorded("such event");
  const rows = latest(events, MOST_EVENTS).map((each) => [
    h("span.dim", null, timeLink(each.time)),
    ...(showsWho ? [npcLink(each.who)] : []),
    h(`span.${mood(each.event)}`, null, each.event.replace("-", " ")),
    wording(each),
  ]);
  return table(rows[0].map((_, at) => ["", at < rows[0].length - 1 ? "tight" : ""]), rows);
}

addPanel({
  everyMs: 400,
  questions: () =>
    session.view === "log" && [{
      ask: "events",
      kinds: byId("log-kinds").value,
      match: byId("log-match").value,
      at: session.at,
      most: MOST_EVENTS,
    }],
  show: ({ events }) => renderAtEnd(byId("log"), eventTable(events, true)),
});

// The last few lines also stand under the map.
addPanel({
  everyMs: 400,
  questions: () =>
    session.view === "map" && [{
      ask: "events",
      kinds: "print error",
      npc: session.status["npc-count"] > MOST_HEARD_AT_ONCE ? session.npc : "",
      at: session.at,
      most: MOST_SPOKEN,
    }],
  show: ({ events }) =>
    render(byId("speech"), latest(events, MOST_SPOKEN).map(({ who, what, event }) =>
      h(`div.line.${event === "error" ? "bad" : ""}`, null, h("b", { "--hue": agentHue(who) }, who), " ", what))),
});

refreshOnInput("log-match", "log-kinds");
