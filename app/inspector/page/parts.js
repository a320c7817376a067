// Numbers, colours and small pieces that several views show alike.
import { h } from "./dom.js";
import { session } from "./session.js";

const PALETTE = ["#6fb3f7", "#f7906f", "#62d196", "#c79bf5", "#f58fc2", "#5fd4d9", "#d9d56a", "#9aa7ff"];
const NEUTRAL = "#8d99ab";
const hues = new Map();
const figures = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const wholes = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

export function kindHue(kind) {
  if (!hues.has(kind)) hues.set(kind, PALETTE[hues.size % PALETTE.length]);
  return hues.get(kind);
}

// An NPC is named after its kind, unless an engine has named it. A service has no kind.
export function agentHue(name) {
  const npc = name.replace(/\.body$/, "");
  return hues.get(npc) ?? hues.get(npc.replace(/-\d+$/, "")) ?? NEUTRAL;
}

export const number = (value = 0) => (Math.abs(value) < 100 ? figures : wholes).format(value);
export const count = (amount = 0, noun) => `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;
export const percent = (share) => `${(100 * share).toFixed(1)}%`;

export function clock(seconds = 0) {
  const tenths = Math.floor(seconds * 10 + 1e-6);
  const minutes = Math.floor(tenths / 600);
  const rest = ((tenths % 600) / 10).toFixed(1).padStart(4, "0");
  if (minutes < 60) return `${minutes}:${rest}`;
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}:${rest}`;
}

// Of game time, where a tenth of a second is fine enough.
export const span = (seconds = 0) =>
  seconds < 600 ? `${seconds.toFixed(seconds < 100 ? 1 : 0)} s` : `${number(seconds / 60)} min`;

export function duration(seconds = 0) {
  if (seconds && seconds < 1e-3) return `${number(seconds * 1e6)} µs`;
  if (seconds && seconds < 0.1) return `${number(seconds * 1e3)} ms`;
  return `${number(seconds)} s`;
}

export function bytes(size = 0) {
  if (size < 1e3) return `${size} B`;
  return size < 1e6 ? `${number(size / 1e3)} kB` : `${number(size / 1e6)} MB`;
}

export const code = (text) => h("code", null, text);
export const dot = (hue) => h("span.dot", { "--hue": hue });
export const chip = (text, mood = "") => h(`span.chip.${mood}`, null, text);
export const empty = (text) => h("p.empty", null, text);
export const unrecorded = (what) =>
  empty(`No ${what} is recorded.${session.status.crowded ? " In a crowd, an NPC is recorded from when it is selected." : ""}`);
export const bar = (share, hue) => h("div.bar", { "--share": percent(share), "--hue": hue });
export const npcLink = (name) => h("button.plain", { "data-npc": name }, name);

export const timeLink = (time = 0) =>
  h("button.plain.number", { "data-seek": time, title: "Go back to this moment" }, clock(time));

export const more = (total = 0, shown) =>
  total > shown && h("p.more", null, `and ${number(total - shown)} more`);

export const place = ({ file, line }) =>
  file && h("span.place.line", { title: file }, `${file.split(/[\\/]/).pop()}:${line}`);

export function card(title, badges, ...content) {
  return h("div.card", null, h("div.head", null, h("h2", null, title), h("span.badges", null, badges)), content);
}

// Each column is its heading and, if need be, the classes of its cells.
export function table(columns, rows) {
  const cells = (tag, contents) =>
    h("tr", null, contents.map((each, at) => h(`${tag}.${columns[at][1] ?? ""}`, null, each)));
  const headings = columns.map(([heading]) => heading);
  return h("table", null, headings.some(Boolean) && cells("th", headings), rows.map((row) => cells("td", row)));
}
