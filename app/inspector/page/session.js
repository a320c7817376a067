// What the user is looking at, and the loop that keeps each panel that shows it up to date.
import { ask, Unauthorised } from "./ask.js";
import { byId } from "./dom.js";

const QUICKEST_MS = 100;
const RETRY_MS = 1000;

export const session = {
  view: "map",
  facet: "goals",
  npc: "",
  at: undefined, // a moment of the past; undefined is the present
  status: {},
};

const panels = [];
let isStale = true;
let wake = () => {};

// A panel has `everyMs`, `questions()`, which gives none while it is hidden, and `show(...answers)`,
// which may return a longer time to leave before the next.
export function addPanel(panel) {
  panels.push({ ...panel, dueMs: 0 });
}

export function refresh() {
  isStale = true;
  wake();
}

export function refreshOnInput(...ids) {
  for (const id of ids) byId(id).addEventListener("input", refresh);
}

export function change(changes) {
  Object.assign(session, changes);
  for (const key of ["view", "facet"]) {
    for (const element of document.querySelectorAll(`[data-${key}]`)) {
      const isChosen = element.dataset[key] === session[key];
      if (element.role === "tab") element.setAttribute("aria-selected", isChosen);
      else element.hidden = !isChosen;
    }
  }
  refresh();
}

// For a question that changes something.
export async function command(question) {
  const [answer] = await ask(question).catch(() => [{ refused: "the run does not answer" }]);
  refresh();
  return answer;
}

const subject = () => JSON.stringify([session.view, session.facet, session.npc, session.at === undefined]);

async function update() {
  const now = performance.now();
  const due = panels.filter((panel) => isStale || panel.dueMs <= now);
  const questions = due.map((panel) => panel.questions() || []);
  const asked = subject();
  isStale = false;
  const answers = await ask(...questions.flat());
  if (asked !== subject()) return refresh();
  due.forEach((panel, at) => {
    const restMs = questions[at].length ? panel.show(...answers.splice(0, questions[at].length)) : 0;
    panel.dueMs = now + Math.max(panel.everyMs, Number(restMs) || 0);
  });
}

function rest(ms) {
  return new Promise((resolve) => {
    wake = resolve;
    setTimeout(resolve, ms);
  });
}

function showTrouble(error) {
  const needsToken = error instanceof Unauthorised;
  byId("token-form").hidden = !needsToken;
  byId("notice").textContent = needsToken
    ? "This inspector needs its token"
    : "The run has ended, or cannot be reached";
  // Only a failure to fetch is expected.
  if (!needsToken && !/fetch|load|network/i.test(error.message)) reportError(error);
}

// Answering takes the nodes' time, so the longer an update takes, the longer the rest after it.
export async function keepUpdating() {
  for (;;) {
    const began = performance.now();
    try {
      await update();
      byId("token-form").hidden = true;
      const spent = performance.now() - began;
      if (!isStale) await rest(document.hidden ? RETRY_MS : Math.max(QUICKEST_MS - spent, spent));
    } catch (error) {
      showTrouble(error);
      await rest(RETRY_MS);
      isStale = true;
    }
  }
}
