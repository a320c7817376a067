// The latest messages, as a sequence diagram.
import { latest } from "./ask.js";
import { byId, h, renderAtEnd } from "./dom.js";
import { agentHue, code, timeLink, unrecorded } from "./parts.js";
import { addPanel, refreshOnInput, session } from "./session.js";

const MOST_MESSAGES = 100;
const LANE_PIXELS = 80;
const ANSWERS = new Set(["agree", "refuse", "failure", "propose", "inform", "not-understood"]);

function read({ time, who, what }) {
  const [, act, to, content] = what.match(/^(\S*) ?(\S*) ?(.*)$/s);
  return { time, from: who, to, act, content };
}

// As many of the latest as the lanes have room for.
function fitting(messages, mostLanes) {
  const agents = new Set();
  let first = messages.length;
  for (; first > 0; first--) {
    const { from, to } = messages[first - 1];
    if (new Set([...agents, from, to]).size > mostLanes) break;
    agents.add(from).add(to);
  }
  return [messages.slice(first), [...agents].sort()];
}

// Each lane is two columns of the grid, after the one for the time. Its line runs between them.
function row({ time, from, to, act, content }, lanes) {
  const [start, end] = [from, to].map((name) => 3 + 2 * lanes.indexOf(name));
  const left = Math.min(start, end);
  const span = { "--from": left, "--to": Math.max(start, end, left + 1), "--hue": agentHue(from) };
  const isRefusal = ["refuse", "failure", "not-understood"].includes(act);
  return h("div.message", { title: `${from} → ${to}\n${act} ${content}` },
    timeLink(time),
    h(`div.arrow.${end < start ? "leftward" : ""}.${ANSWERS.has(act) ? "answer" : ""}`, span),
    h("div.label.line", span, h(isRefusal ? "b.bad" : "b", null, act), " ", h("span.dim", null, code(content))));
}

function diagram(events) {
  const mostLanes = Math.max(Math.floor(byId("talk").clientWidth / LANE_PIXELS) - 1, 2);
  const [messages, lanes] = fitting(latest(events, MOST_MESSAGES).map(read), mostLanes);
  const heads = lanes.map((name, at) =>
    h("button.line", { "data-npc": name, title: name, "--from": 2 + 2 * at, "--hue": agentHue(name) }, name));
  return h("div", { "--halves": 2 * lanes.length },
    h("div.lanes", null, heads), messages.map((each) => row(each, lanes)));
}

addPanel({
  everyMs: 400,
  questions: () =>
    session.view === "talk" && [{
      ask: "events",
      kinds: "message",
      at: session.at,
      most: MOST_MESSAGES,
      match: byId("talk-match").value,
      npc: byId("talk-own").checked ? session.npc : "",
      bodies: Number(byId("talk-bodies").checked),
    }],
  show: ({ events }) =>
    renderAtEnd(byId("talk"), events.length ? diagram(events) : unrecorded("such message")),
});

refreshOnInput("talk-match", "talk-own", "talk-bodies");
