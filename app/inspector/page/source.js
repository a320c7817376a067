// The lines of a rule file around the one that a plan has reached.
import { ask } from "./ask.js";
import { h } from "./dom.js";
import { refresh } from "./session.js";

// The file may be edited while the run goes on.
const FRESH_MS = 3000;
const files = new Map();

async function load(file, known) {
  const [{ text = "" }] = await ask({ ask: "source", file }).catch(() => [known]);
  if (text === known.text) return;
  Object.assign(known, { text, lines: text.replace(/^\uFEFF/, "").split(/\r\n?|\n/) });
  refresh();
}

function linesOf(file) {
  if (!files.has(file)) files.set(file, { text: "", lines: [], askedAtMs: -Infinity });
  const known = files.get(file);
  if (performance.now() - known.askedAtMs > FRESH_MS) {
    known.askedAtMs = performance.now();
    load(file, known);
  }
  return known.lines;
}

export function excerpt({ file, line }, around) {
  const lines = file ? linesOf(file) : [];
  if (!lines[line - 1]) return null;
  const first = Math.max(line - around, 1);
  const shown = lines.slice(first - 1, line + around).map((text, at) => ({ text, number: first + at }))
    .filter(({ text }) => text.trim());
  const indent = Math.min(...shown.map(({ text }) => text.search(/\S/)));
  return h("pre.source", null, shown.map(({ text, number }) =>
    h(number === line ? "div.current" : "div", null, h("span", null, String(number)), h("span", null, text.slice(indent)))));
}
