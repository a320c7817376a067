// A mind's goals, each with the stack of plans that pursues it.
import { breakMark } from "./breakpoints.js";
import { h } from "./dom.js";
import { card, chip, clock, code, count, empty, more, number, place, span, unrecorded } from "./parts.js";
import { excerpt } from "./source.js";
import { whyGoal, whyPlan } from "./why.js";

const SERVANTS = { b2b: "its body", linda: "the space" };

const goalTitle = (goal) => [breakMark(goal.match(/[^\s()]+/)?.[0] ?? ""), code(goal)];
const skipped = (plans) => plans > 0 && h("p.more", null, `${count(plans, "plan")} in between`);

function waitOf({ waits, left, party, ontology }) {
  if (waits === "time") return left ? `Waits ${span(left)} more` : "Waits";
  if (waits === "limit") return `Gives up in ${span(left)}`;
  if (waits === "conditions") return "Waits until this holds";
  if (waits === "reply") return `Waits for ${party ?? SERVANTS[ontology] ?? "an answer"}`;
  return waits === "turn" ? "Is about to do this" : "";
}

function planHead(plan, purpose, where, ...badges) {
  return h("div.head", null, breakMark(plan), h("b.line", null, plan),
    purpose && h("span.dim.line", null, "for ", code(purpose)), badges, place(where));
}

function plannedActions({ for: wanted, searching, count: total = 0, done = 0, first = 0, actions = [], failed = [] }) {
  const stage = (at) => (at < done ? "done" : at === done ? "now" : "then");
  const rest = total - first - actions.length;
  return h("div.planned", null,
    h("p", null, !wanted ? "Improvises" : [searching ? "Searches for a way to " : "Planned for ", code(wanted)]),
    first > 0 && h("p", null, `${count(first, "action")} before these`),
    actions.map((action, at) => h(`div.deed.${stage(first + at)}`, null, h("span", null, stage(first + at)), code(action))),
    rest > 0 && h("p", null, `and ${count(rest, "action")} more`),
    failed.map((action) => h("div.deed.failed", null, h("span", null, "failed"), code(action))));
}

function strandStep(strand, isFirst, choices) {
  const choice = choices.find((each) => each.why === strand.goal && each.what === strand.plan);
  const wait = waitOf(strand);
  const isInnermost = wait && strand.waits !== "limit";
  return h(`div.step.${isInnermost ? "innermost" : ""}`, null,
    !strand.branch && planHead(strand.plan, !isFirst && strand.goal, strand, strand.finally && chip("finally")),
    strand.waits !== "limit" && excerpt(strand, isInnermost ? 1 : 0),
    strand.planned && plannedActions(strand.planned),
    wait && !strand.planned?.searching && h("p", null, wait),
    strand.with && h("p", null, code(strand.with)),
    !strand.branch && whyPlan(choice, strand));
}

function goalBadges({ state, layer, background, score, desirability, left, requester }) {
  const figure = score ?? desirability;
  if (state === "resting") return chip(left ? `rests ${span(left)}` : "resting");
  return [
    requester && chip(`for ${requester}`),
    left && chip(`due in ${span(left)}`),
    background && chip("background"),
    layer && chip(`layer ${layer}`),
    figure !== undefined && chip(`score ${number(figure)}`),
    chip(state, state),
  ];
}

function presentGoal(goal, held) {
  const choices = held.find((each) => each.goal === goal.goal)?.choices ?? [];
  const stack = goal.stack ?? [];
  return card(goalTitle(goal.goal), goalBadges(goal),
    stack.length > 0 && choices.length > 0 && whyGoal(choices[0]),
    stack.map((strand, at) => [strandStep(strand, !at, choices), !at && skipped(goal.skipped)]),
    goal.plans && (whyPlan(null, goal) ?? h("p.more", null, "No plan is written for it.")));
}

export function presentGoals({ goals, ...mind }, { held = [] }) {
  if (!goals.length) return empty("It has no goals.");
  return [goals.map((goal) => presentGoal(goal, held)), more(mind["goal-count"], goals.length)];
}

function pastStep(choice, isFirst, isLast) {
  return h(`div.step.${isLast ? "innermost" : ""}`, null,
    planHead(choice.what, !isFirst && choice.why, choice),
    choice.detail?.with && h("p", null, code(choice.detail.with)),
    whyPlan(choice, null));
}

function pastGoal({ goal, choices, skipped: between }) {
  return card(goalTitle(goal), choices.length ? chip("active", "active") : chip("waiting", "queued"),
    choices.length > 0 && whyGoal(choices[0]),
    choices.map((choice, at) => [pastStep(choice, !at, at === choices.length - 1), !at && skipped(between)]));
}

export function pastGoals({ held = [], action, ...totals }) {
  const doing = action && card(["Doing", code(action.what)], chip(`since ${clock(action.time)}`),
    h("div.step.innermost", null, excerpt(action, 1) ?? place(action)));
  if (!held.length && !doing) return unrecorded("goal");
  return [doing, held.map(pastGoal), more(totals["held-count"], held.length)];
}
