// The tuple spaces, each with those who wait on it. They are always shown as they are now.
import { byId, h, render } from "./dom.js";
import { card, chip, code, count, empty, more, npcLink, number, span, table } from "./parts.js";
import { addPanel, refreshOnInput, session } from "./session.js";

const MOST_ROWS = 60;

function tupleRow({ text, taken, left, at }) {
  const notes = [taken && "taken", at && `at ${at.map(number).join(", ")}`, left && `${span(left)} left`];
  return [code(text), h("span.dim", null, notes.filter(Boolean).join(" · "))];
}

function waiterRow({ npc, step, templates, within }) {
  const range = within ? ` within ${number(within)}` : "";
  return [npcLink(String(npc)), code(`${step} ${templates.join(" ")}${range}`)];
}

function waiterList(waiters) {
  return waiters.length > 0 &&
    [h("h3", null, "Waiting, in order"), table([["", "tight"], [""]], waiters.map(waiterRow))];
}

function spaceCard({ space, tuples, count: total }, waiters) {
  return card(space,
    [chip(count(total, "tuple")), waiters.length > 0 && chip(`${waiters.length} waiting`, "queued")],
    table([[""], ["", "number"]], tuples.map(tupleRow)), more(total, tuples.length), waiterList(waiters));
}

function show({ spaces = [], waiters = [], ...totals }) {
  const waitersAt = (key, name) => waiters.filter((each) => each[key] === name);
  const used = spaces.filter((each) => each.count || waitersAt("space", each.space).length);
  const tags = [...new Set(waiters.map((each) => each.tag))].filter((tag) => tag !== undefined);
  render(byId("spaces"),
    session.at !== undefined && h("p.more", null, "Spaces are shown as they are now."),
    used.map((each) => spaceCard(each, waitersAt("space", each.space))),
    tags.map((tag) => card(tag ? `Tagged ${tag}` : "Anything nearby", null, waiterList(waitersAt("tag", tag)))),
    !used.length && !tags.length && empty("No space holds such a tuple, and nobody waits for one."),
    totals["space-count"] > spaces.length && h("p.more", null, `The first ${spaces.length} of ${count(totals["space-count"], "space")}`),
    totals["waiter-count"] > waiters.length && h("p.more", null, `The first ${waiters.length} of ${count(totals["waiter-count"], "waiter")}`));
}

addPanel({
  everyMs: 500,
  questions: () =>
    session.view === "spaces" && [{ ask: "spaces", match: byId("spaces-match").value, most: MOST_ROWS }],
  show,
});

refreshOnInput("spaces-match");
