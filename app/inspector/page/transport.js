// The clock, the timeline, and the buttons that pace the run. In the past they pace only the page.
import { byId, h, onClick, render } from "./dom.js";
import { clock, count, percent } from "./parts.js";
import { addPanel, change, command, session } from "./session.js";

const STEP = 0.1;
const FAST_PLAYBACK = 100;

let isPlayingBack = false;
let playedAtMs = 0;
let isScrubbing = false;
let lastStop = "";

const isPast = () => session.at !== undefined;
const present = () => session.status.time ?? 0;
const opening = () => session.status.since ?? 0;

function seek(time) {
  const isAtEnd = time >= present();
  if (isAtEnd) isPlayingBack = false;
  const at = Math.round(Math.min(Math.max(time, opening()), present()) * 1e6) / 1e6;
  change({ at: isAtEnd && !session.status.replay ? undefined : at });
}

function playBack() {
  const now = performance.now();
  const speed = Number(byId("speed").value) || FAST_PLAYBACK;
  if (isPlayingBack && !isScrubbing) session.at += ((now - playedAtMs) / 1000) * speed;
  if (isPlayingBack && session.at >= present()) seek(present());
  playedAtMs = now;
}

function togglePlay() {
  if (!isPast()) return command({ ask: session.status.paused ? "resume" : "pause" });
  isPlayingBack = !isPlayingBack;
  playedAtMs = performance.now();
  change({ at: isPlayingBack && session.at >= present() ? opening() : session.at });
}

function step(direction) {
  isPlayingBack = false;
  if (direction > 0 && !isPast()) command({ ask: "step" });
  else seek((session.at ?? present()) + direction * STEP);
}

function noticeOf(status) {
  if (status.silent.length) return `No answer from ${status.silent.join(", ")}`;
  return status.stopper ? `Stopped: ${status.stopper} ${status["stop-cause"]}` : "";
}

function showSpeed(status) {
  const menu = byId("speed");
  menu.disabled = !isPast() && Boolean(status.engine);
  if (!isPast() && menu !== document.activeElement)
    menu.value = status.fast ? "fast" : String(status.speed);
}

function showTimeline() {
  const scrub = byId("scrub");
  if (!isScrubbing) {
    Object.assign(scrub, { min: opening(), max: present() });
    scrub.value = session.at ?? present();
  }
  byId("clock").textContent = clock(session.at ?? present());
  byId("end").textContent = clock(present());
  byId("live").setAttribute("aria-pressed", !isPast());
}

function showStatus(status) {
  const latest = (key) => Math.max(...status.parts.map((part) => part[key] ?? 0));
  session.status = { ...status, time: latest("time"), since: latest("since") };
  if (status.replay && !isPast()) change({ at: opening() });
  const stop = status.stopper ? `${status.stopper} ${status.time}` : "";
  if (stop && stop !== lastStop) change({ npc: status.stopper, facet: "goals" });
  lastStop = stop;
  document.title = `${status.title} · Wits`;
  document.body.classList.toggle("replay", Boolean(status.replay));
  document.body.classList.toggle("past", isPast());
  byId("title").textContent =
    `${status.replay ? "Replay of " : ""}${status.title} · ${count(status["npc-count"], "NPC")}`;
  byId("notice").textContent = noticeOf(status);
  byId("play").textContent = (isPast() ? isPlayingBack : !status.paused) ? "Pause" : "Play";
  showSpeed(status);
  showTimeline();
}

function showActivity({ parts }) {
  const summed = (key) =>
    parts[0][key].map((_, at) => parts.reduce((sum, part) => sum + part[key][at], 0));
  const doings = summed("doings");
  const most = Math.max(...doings, 1);
  const bars = summed("faults").map((faults, at) =>
    h(faults ? "i.bad" : "i", { "--share": percent(faults ? 1 : Math.sqrt(doings[at] / most)) }));
  render(byId("activity"), bars);
}

addPanel({
  everyMs: 0,
  questions() {
    playBack();
    return [{ ask: "status" }];
  },
  show: showStatus,
});

addPanel({
  everyMs: 1000,
  questions: () =>
    !isScrubbing && [{ ask: "activity", npc: session.npc, from: opening(), until: present() }],
  show: showActivity,
});

onClick("seek", (time) => {
  isPlayingBack = false;
  seek(Number(time));
});
byId("play").addEventListener("click", togglePlay);
byId("step").addEventListener("click", () => step(1));
byId("live").addEventListener("click", () => seek(Infinity));
byId("speed").addEventListener("change", ({ target: { value } }) => {
  if (!isPast()) command({ ask: "speed", value: Number(value) || value });
});
byId("scrub").addEventListener("pointerdown", () => (isScrubbing = true));
for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (isScrubbing = false));
byId("scrub").addEventListener("input", ({ target }) =>
  seek(Number(target.max) - target.valueAsNumber < 1e-6 ? Infinity : target.valueAsNumber));

addEventListener("keydown", (event) => {
  const action = { " ": togglePlay, ArrowRight: () => step(1), ArrowLeft: () => step(-1) }[event.key];
  const isTaken = event.target.matches(event.key === " " ? "button, input, select" : "input, select");
  if (!action || event.altKey || event.metaKey || (isTaken && event.target.id !== "scrub")) return;
  event.preventDefault();
  action();
});
