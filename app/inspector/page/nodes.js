// Each node: how busy it is, and what is queued in it and between it and the others.
import { byId, h, render } from "./dom.js";
import { bytes, card, chip, duration, npcLink, number, table } from "./parts.js";
import { addPanel, session } from "./session.js";

const SHORTEST_SPAN = 0.5;
const samples = new Map();

// What each counter has gained a second. Two answers close together keep the earlier rates.
function rates(load) {
  const last = samples.get(load.node);
  const span = last ? load.wall - last.load.wall : 0;
  if (last && span >= 0 && span < SHORTEST_SPAN) return last.rates;
  const rate = (key) => (span > 0 ? Math.max((load[key] ?? 0) - (last.load[key] ?? 0), 0) / span : 0);
  samples.set(load.node, { load, rates: { turns: rate("turns"), messages: rate("messages"), cpu: rate("cpu") } });
  return samples.get(load.node).rates;
}

const figure = (value, name) => h("div", null, h("b.number.line", null, value), h("span", null, name));

function nodeCard(load) {
  const { turns, messages, cpu } = rates(load);
  const links = load.links.map(({ to, up, backlog }) => [to, up ? bytes(backlog) : chip("down", "down")]);
  const mailboxes = load.mailboxes.map(({ agent, mail }) => [npcLink(agent), number(mail)]);
  return card(load.node || "This process",
    [load.errors && chip(`errors: ${number(load.errors)}`, "down"), chip("up", "active")],
    h("div.figures", null,
      figure(number(load["npc-count"]), "brains"),
      figure(number(load.agents), "agents"),
      figure(`${Math.round(cpu * 100)}%`, "of a core"),
      figure(bytes(load.memory), "memory"),
      figure(number(turns), "turns a second"),
      figure(number(messages), "sent a second"),
      figure(number(load.waiting), "unread"),
      figure(duration(load.lag), "lag")),
    links.length > 0 && table([["Link to"], ["Unacknowledged", "number"]], links),
    mailboxes.length > 0 && table([["Fullest mailboxes"], ["At its last turn", "number"]], mailboxes));
}

addPanel({
  everyMs: 1000,
  questions: () => session.view === "nodes" && [{ ask: "load" }],
  show: ({ parts, silent }) =>
    render(byId("nodes"),
      parts.sort((a, b) => a.node.localeCompare(b.node)).map(nodeCard),
      silent.map((name) => card(name, chip("no answer", "down")))),
});
