// Each module adds its panels as it loads.
import "./transport.js";
import "./breakpoints.js";
import "./approvals.js";
import "./roster.js";
import "./map.js";
import "./talk.js";
import "./spaces.js";
import "./scores.js";
import "./costs.js";
import "./nodes.js";
import "./log.js";
import "./mind.js";
import { keepToken } from "./ask.js";
import { byId, onClick, onSubmit } from "./dom.js";
import { change, keepUpdating, refresh } from "./session.js";

onClick("view", (view) => change({ view }));
onClick("facet", (facet) => change({ facet }));
onClick("npc", (name) => change({ npc: name.replace(/\.body$/, "") }));
onSubmit("token-form", () => {
  keepToken(byId("token").value);
  refresh();
});

change({});
keepUpdating();
