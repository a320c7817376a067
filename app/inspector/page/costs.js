// The rules and plans that take the most time, since this view was first opened.
import { byId, h, render } from "./dom.js";
import { bar, duration, empty, more, number, percent, place, table } from "./parts.js";
import { addPanel, session } from "./session.js";

const MOST_ROWS = 100;
const SORTS = {
  rule: ["Rule's actions", "#c79bf5"],
  steps: ["Plan's steps", "#f2b84b"],
  conditions: ["Plan's conditions", "#6fb3f7"],
};
const COLUMNS = [["Name", "tight"], ["Part", "tight"], [""], ["Share", "number"], ["Time", "number"],
  ["Runs", "number"], ["Each", "number"], ["", "number"]];

function addUp(costs) {
  const alike = Map.groupBy(costs, ({ name, sort, file, line }) => [name, sort, file, line].join());
  const sum = (parts, key) => parts.reduce((total, each) => total + (each[key] ?? 0), 0);
  return [...alike.values()]
    .map((parts) => ({ ...parts[0], runs: sum(parts, "runs"), seconds: sum(parts, "seconds") }))
    .sort((a, b) => b.seconds - a.seconds);
}

function show({ costs: parts = [] }) {
  const costs = addUp(parts);
  const total = costs.reduce((sum, each) => sum + each.seconds, 0);
  const rows = costs.slice(0, MOST_ROWS).map((each) => [
    each.name,
    h("span.dim", null, SORTS[each.sort][0]),
    bar(each.seconds / costs[0].seconds, SORTS[each.sort][1]),
    percent(each.seconds / total),
    duration(each.seconds),
    number(each.runs),
    duration(each.seconds / each.runs),
    place(each),
  ]);
  render(byId("costs"), rows.length
    ? [table(COLUMNS, rows), more(costs.length, rows.length)]
    : empty("Timing has begun. Rules and plans appear here as they run."));
}

addPanel({ everyMs: 1000, questions: () => session.view === "costs" && [{ ask: "costs" }], show });
