// What is on the map. The nodes send marks, [SORT, NAME, KIND, X, Y, MORE...], in thousandths.

const UNIT = 1000;
const LONGEST_GLIDE_MS = 1000;

export const scene = { npcs: new Map(), things: [], overlays: [], observers: [], terrain: null, movedAtMs: 0, glideMs: 1 };

const scaled = (mark, from) => mark.slice(from).map((value) => value / UNIT);

export function readMark(mark) {
  const [sort, name, kind, x, y] = mark;
  return { sort, name, kind, x: x / UNIT, y: y / UNIT, more: scaled(mark, 5) };
}

export function setTerrain({ width = 0, height = 0, cells, lanes = [], places, sights }) {
  const stops = new Uint8Array(width * height);
  for (let at = 0, filled = 0; at < cells.length; at += 2)
    stops.fill(cells[at], filled, (filled += cells[at + 1]));
  const usual = sights.find((each) => each.kind === undefined);
  const byKind = new Map(sights.map((each) => [each.kind, each]));
  const hasObstacles = cells.length > 2 || cells[0] > 0;
  scene.terrain = { width, height, stops, hasObstacles, lanes: lanes.map(readMark), places: places.map(readMark), sightOf: (kind) => byKind.get(kind) ?? usual };
}

// Moves each NPC from where it was drawn toward where it is. False once all have arrived.
export function glide(nowMs) {
  const share = Math.min(Math.max((nowMs - scene.movedAtMs) / scene.glideMs, 0), 1);
  for (const npc of scene.npcs.values()) {
    npc.x = npc.fromX + (npc.toX - npc.fromX) * share;
    npc.y = npc.fromY + (npc.toY - npc.fromY) * share;
  }
  return share < 1;
}

function hasMoved(mark) {
  const known = scene.npcs.get(mark[1]);
  return !known || known.toX !== mark[3] / UNIT || known.toY !== mark[4] / UNIT;
}

function readNpc(mark, setsOff) {
  const [, name, kind, x, y, heading, load] = mark;
  const npc = scene.npcs.get(name) ?? { sort: "npc", name, x: x / UNIT, y: y / UNIT };
  if (setsOff) {
    npc.fromX = npc.x;
    npc.fromY = npc.y;
    npc.toX = x / UNIT;
    npc.toY = y / UNIT;
  }
  npc.kind = kind;
  npc.heading = heading === undefined ? undefined : ((heading / UNIT) * Math.PI) / 180;
  npc.load = (load ?? 0) / UNIT;
  const hasScript = typeof mark[7] === "string";
  npc.path = mark.length > 7 && !hasScript ? scaled(mark, 7) : null;
  npc.script = hasScript ? mark.slice(7).join(": ") : null;
  return npc;
}

export function setNpcs(marks) {
  const people = marks.filter(([sort]) => sort === "npc");
  scene.observers = marks.filter(([sort]) => sort === "observer").map(readMark);
  const setsOff = people.some(hasMoved);
  if (setsOff) {
    const now = performance.now();
    scene.glideMs = Math.min(now - scene.movedAtMs, LONGEST_GLIDE_MS);
    scene.movedAtMs = now;
  }
  const npcs = new Map();
  for (const mark of people) npcs.set(mark[1], readNpc(mark, setsOff));
  scene.npcs = npcs;
}

// The terrain's edges; or, where it has none, a box round all that there is.
export function bounds() {
  const { width, height, lanes = [], places = [] } = scene.terrain ?? {};
  if (width) return { left: -0.5, top: -0.5, right: width - 0.5, bottom: height - 0.5 };
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of [...scene.npcs.values(), ...scene.things, ...scene.overlays, ...scene.observers, ...lanes, ...places]) {
    box.left = Math.min(box.left, x - 5);
    box.right = Math.max(box.right, x + 5);
    box.top = Math.min(box.top, y - 5);
    box.bottom = Math.max(box.bottom, y + 5);
  }
  if (!(box.left < box.right)) return null;
  // Room for labels, and for the tools that lie over the map.
  const margin = 0.06 * Math.max(box.right - box.left, box.bottom - box.top);
  return { left: box.left - margin, top: box.top - margin, right: box.right + margin, bottom: box.bottom + margin };
}
