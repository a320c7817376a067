// Lists of events: everyone's in the Log view, and one NPC's in its panel.
import { latest } from "./ask.js";
import { byId, h, renderAtEnd } from "./dom.js";
import { code, empty, npcLink, number, table, timeLink } from "./parts.js";
import { addPanel, refreshOnInput, session } from "./session.js";

export const MOST_EVENTS = 150;
export const KINDS = {
  output: "print notice error score born ended",
  decisions: "goal-adopted goal-succeeded goal-failed goal-dropped goal-interrupted plan-chosen plan-failed " +
    "action-started action-done action-failed action-cancelled",
  thoughts: "belief-added belief-removed rule-fired",
};

function mood(kind) {
  if (/error|failed/.test(kind)) return "bad";
  return /succeeded|score/.test(kind) ? "good" : "dim";
}

function wording({ event, what, why, amount, file, line }) {
  if (event === "print") return what;
  const reason = why && (event === "plan-chosen" ? ` for ${why}` : ` · ${why}`);
  const where = file && (event === "error" || event === "notice") && ` · ${file}:${line}`;
  return [code(event === "score" ? `${what} ${number(amount)}` : what), h("span.dim", null, reason, where)];
}

export function eventTable(events, showsWho) {
  if (!events.length) return empty("No such event has been recorded.");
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
      kinds: KINDS[byId("log-kinds").value],
      match: byId("log-match").value,
      at: session.at,
      most: MOST_EVENTS,
    }],
  show: ({ events }) => renderAtEnd(byId("log"), eventTable(events, true)),
});

refreshOnInput("log-match", "log-kinds");
