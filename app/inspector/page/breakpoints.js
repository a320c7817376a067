// Breakpoints on goals and plans: the list in the header, and the marks beside a mind's.
import { byId, h, onClick, onSubmit, render } from "./dom.js";
import { addPanel, command, session } from "./session.js";

// Every node has them all.
const breakpoints = (status) => status.parts?.[0].breakpoints ?? [];

function button(selector, name, npc, isSet, ...content) {
  const title = isSet ? `Remove the breakpoint on ${name}` : `Break when ${npc} next comes to ${name}`;
  return h(selector, { "data-break": name, "data-for": npc, "aria-pressed": isSet, title }, content);
}

export function breakMark(name) {
  const known = breakpoints(session.status).find(
    (each) => each.name === name && [session.npc, ""].includes(each.npc));
  return button("button.plain.break.live-only", name, known?.npc ?? session.npc, Boolean(known));
}

addPanel({
  everyMs: 1000,
  questions: () => [{ ask: "status" }],
  show: (status) =>
    render(byId("breakpoints"), breakpoints(status).map(({ name, npc }) =>
      button("button", name, npc, true, `${name}${npc && ` in ${npc}`} ×`))),
});

onClick("break", (name, mark) =>
  command({ ask: mark.ariaPressed === "true" ? "unbreak" : "break", name, npc: mark.dataset.for }));

onSubmit("break-form", () => {
  const name = byId("break-name").value.match(/[^\s()]+/)?.[0];
  byId("break-name").value = "";
  if (name) command({ ask: "break", name });
});
