// Why a goal and a plan won, and what stood in the way of each other plan.
import { h } from "./dom.js";
import { clock, code, count, more, number } from "./parts.js";

function section(title, time, ...content) {
  const when = time === undefined ? "as things stand now" : `as it chose, at ${clock(time)}`;
  return h("div.why", null, h("h3", null, title, h("span.dim", null, ` · ${when}`)), content);
}

function rival(mark, mood, name, figure, ...remark) {
  return h("div.rival", null, h(`span.${mood}`, null, mark), h("span", null, name), h("span.dim.number", null, figure),
    remark.some(Boolean) && h("p", null, remark));
}

function byScore(rationality = 0, isTied, tieBreak) {
  if (Math.abs(rationality) < 1) return `It was drawn by lot, as its rationality is ${number(rationality)}.`;
  if (isTied) return `It tied, and ${tieBreak}.`;
  return rationality > 0 ? "It had the highest score." : "It had the lowest score, as its rationality is -1.";
}

function goalReason([winner, ...others], rationality) {
  const peers = others.filter((each) => (each.layer ?? 0) >= (winner.layer ?? 0));
  if (!peers.length) return "It was on the highest layer.";
  if (winner.interrupted && !peers.some((each) => each.interrupted)) return "It had been interrupted, so it went first.";
  return byScore(rationality, peers.some((each) => each.score === winner.score), "was adopted first");
}

// `choice` is a plan-chosen event.
export function whyGoal({ time = 0, detail }) {
  if (!detail?.goals) return null;
  const rows = detail.goals.map(({ goal, layer, score }, at) =>
    rival(at ? "·" : "✓", at ? "dim" : "good", code(goal), `${layer ? `layer ${layer} · ` : ""}score ${number(score)}`));
  return section("Why this goal", time, h("p", null, goalReason(detail.goals, detail.rationality)), rows,
    more(detail["goal-count"], rows.length));
}

function obstacle(plan) {
  if (plan.failed) return ["It has failed for this goal already."];
  if (plan.verdict === "other-arguments") return ["It is for other arguments."];
  if (plan.verdict === "unknown")
    return [plan.effect ? `Not tried again, since it calls ${plan.effect}.` : `Not known: ${plan.reason}.`];
  return [`Line ${plan["condition-line"]} fails: `, h("code.unmet", null, plan.condition),
    plan.with && [" with ", code(plan.with)]];
}

function planRow(plan, choice) {
  const applies = plan.verdict === "applies" && !plan.failed;
  const figure = applies && `${plan.matches > 1 ? `${count(plan.matches, "way")} · ` : ""}score ${number(plan.score)}`;
  const learned = applies && plan.satisfaction < 1 && `Its satisfaction is down to ${number(plan.satisfaction)}. `;
  if (plan.chosen && choice) {
    const ways = plan.matches > 1 ? `1 of ${count(plan.matches, "way")} · ` : "";
    return rival("✓", "good", plan.plan, `${ways}score ${number(choice.amount)}`, learned);
  }
  if (plan.chosen) return rival("✓", "good", plan.plan, figure, learned);
  if (applies) return rival("·", "dim", plan.plan, figure, learned, plan.with && code(plan.with));
  return rival(plan.verdict === "unknown" ? "?" : "✗", plan.verdict === "unknown" ? "dim" : "bad", plan.plan, "", ...obstacle(plan));
}

function planReason({ amount = 0, detail: { plans, rationality } }) {
  const others = plans.filter((each) => !each.chosen && !each.failed && ["applies", "unknown"].includes(each.verdict));
  const hasOtherWays = plans.some((each) => each.chosen && each.matches > 1);
  if (!others.length && !hasOtherWays) return "No other plan applied.";
  return byScore(rationality, others.some((each) => (each.score ?? 0) === amount), "comes first in the file");
}

// From the choice if it was recorded, and otherwise from `now`, which is how the plans would fare.
export function whyPlan(choice, now) {
  const weighed = choice?.detail?.plans ? choice.detail : now;
  const plans = weighed?.plans ?? [];
  const isRecorded = weighed !== now;
  const isForegone = plans.length === 1 && plans[0].chosen && !(plans[0].matches > 1);
  if (!plans.length || isForegone) return null;
  return section(plans.some((each) => each.chosen) ? "Why this plan" : "Its plans",
    isRecorded ? choice.time ?? 0 : undefined,
    isRecorded && h("p", null, planReason(choice)),
    plans.map((each) => planRow(each, isRecorded && choice)), more(weighed["plan-count"], plans.length));
}
