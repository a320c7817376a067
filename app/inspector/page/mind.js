// The panel of the selected NPC, and the ways to prod it.
import { byId, h, onSubmit, render, renderAtEnd } from "./dom.js";
import { pastGoals, presentGoals } from "./goals.js";
import { eventTable, MOST_EVENTS } from "./log.js";
import { agentHue, chip, clock, code, dot, empty, kindHue, more, span, table, unrecorded } from "./parts.js";
import { addPanel, change, command, refreshOnInput, session } from "./session.js";

const MOST_BELIEFS = 300;
const EXAMPLES = { assert: "(door (state open))", adopt: "(go-home)", "": "(dna rationality)" };

let lastSubject = "";

const isPast = () => session.at !== undefined;

function beliefTable({ beliefs, ...totals }) {
  if (!beliefs?.length) return isPast() ? unrecorded("such belief") : empty("It has no such beliefs.");
  const rows = beliefs.map(({ text, source, age }) =>
    [code(text), h("span.dim", null, source), source && h("span.dim", null, span(age))]);
  return [table([["Belief"], ["Source", "tight"], ["Age", "number"]], rows), more(totals["belief-count"], rows.length)];
}

// A limit of 0 is left out, and one that is infinite is null.
function traitRow({ trait, value = 0, least = 0, most = 0 }) {
  const shared = { "data-trait": trait, "aria-label": trait, min: least ?? undefined, max: most ?? undefined, step: "any" };
  const isNarrow = least !== null && most !== null && most - least <= 100;
  return h("div.trait", null, h("span.line", null, trait),
    isNarrow ? h("input", { type: "range", ...shared, step: trait === "focus" ? 1 : 0.01, value }) : h("span"),
    h("input.number", { type: "number", ...shared, value: Number(value.toPrecision(6)) }));
}

// Each gives its questions, whether it needs the NPC to be alive, and what to show of the answers.
const FACETS = {
  goals: (about) => isPast()
    ? { questions: [{ ask: "decisions", ...about }], content: pastGoals }
    : { questions: [{ ask: "mind", ...about }, { ask: "decisions", ...about }], content: presentGoals, isLive: true },
  beliefs: (about) => ({
    questions: [{ ask: "beliefs", ...about, match: byId("beliefs-match").value, most: MOST_BELIEFS }],
    content: beliefTable,
    isLive: !isPast(),
  }),
  dna: (about) => ({ questions: [{ ask: "mind", ...about }], content: ({ dna }) => dna.map(traitRow), isLive: true }),
  events: (about) => ({
    questions: [{ ask: "events", ...about, kinds: "output decisions rule-fired", most: MOST_EVENTS }],
    content: ({ events }) => eventTable(events, false),
  }),
};

const facet = () => FACETS[session.facet]({ npc: session.npc, at: session.at });

function showName(answer) {
  const home = answer.parts.find((part) => part.npc)?.node;
  render(byId("who-name"), dot(answer.kind ? kindHue(answer.kind) : agentHue(session.npc)),
    h("h2.line", null, session.npc), home && chip(`on ${home}`), isPast() && chip(`at ${clock(session.at)}`, "queued"));
}

function show(first, ...others) {
  const { content, isLive } = facet();
  const absence = isLive && (first.refused ?? (!first.npc && `No NPC called ${session.npc} is alive.`));
  const subject = `${session.npc} ${session.facet}`;
  if (subject !== lastSubject) byId("mind").replaceChildren();
  lastSubject = subject;
  showName(first);
  const put = session.facet === "events" ? renderAtEnd : render;
  put(byId("mind"), absence ? empty(absence) : content(first, ...others));
}

async function prod(question, success) {
  const { npc, refused, printed = "", value } = await command({ ...question, npc: session.npc });
  const failure = refused ?? (!npc && `no NPC called ${session.npc} is alive`);
  byId("prod-result").className = failure ? "bad" : "dim";
  byId("prod-result").textContent = failure || printed + (success?.(value) ?? value ?? "");
  return !failure;
}

function showExample() {
  byId("prod-text").placeholder = EXAMPLES[byId("prod-verb").value];
}

addPanel({ everyMs: 250, questions: () => session.npc && facet().questions, show });
refreshOnInput("beliefs-match");

byId("next").addEventListener("click", () => {
  change({ at: undefined });
  command({ ask: "next", npc: session.npc });
});

byId("mind").addEventListener("change", ({ target }) =>
  prod({ ask: "tune", trait: target.dataset.trait, value: target.valueAsNumber }));

onSubmit("prod", async () => {
  const [verb, text] = [byId("prod-verb").value, byId("prod-text").value];
  const verdict = (value) => (value === "FALSE" ? `Nothing changed: ${text}` : `Added ${text}`);
  change({ at: undefined });
  if (await prod({ ask: "eval", text: verb ? `(${verb} ${text}\n)` : text }, verb ? verdict : undefined))
    byId("prod-text").value = "";
});

byId("prod-verb").addEventListener("change", showExample);
showExample();
