// Actions that wait for the player's approval. They lie over whichever view is open.
import { byId, h, onClick, render } from "./dom.js";
import { addPanel, command, session } from "./session.js";

const MOST_SHOWN = 4;

// A click counts only for the request that the button showed when it was pressed.
let pressed = "";

function card({ id, npc, action, left = 0, within }) {
  const button = (answer, label) =>
    h(`button.${answer}`, { "data-verdict": JSON.stringify({ npc, id, answer }) }, label);
  return h("div.approval", { role: "alertdialog", "aria-label": `${npc} asks for approval` },
    h("div.what", {}, h("button.plain", { "data-npc": npc }, npc), " asks to ", h("code", {}, action)),
    h("time.dim", { title: "Silence means no" }, `${left.toFixed(1)} s`),
    button("yes", "Approve"),
    button("no", "Deny"),
    h("div.bar", { "--share": `${(100 * left) / (within || left)}%` }));
}

addPanel({
  everyMs: 200,
  questions: () => [{ ask: "approvals", most: MOST_SHOWN }],
  show: ({ approvals = [] }) =>
    render(byId("approvals"), session.at === undefined ? approvals.slice(0, MOST_SHOWN).map(card) : []),
});

byId("approvals").addEventListener("pointerdown", ({ target }) => (pressed = target.dataset.verdict));

onClick("verdict", (verdict) => {
  if (!pressed || pressed === verdict) command({ ask: "approve", ...JSON.parse(verdict) });
  pressed = "";
});
