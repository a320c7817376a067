// Paints what stands on the ground. The more there is in view, the plainer each thing is drawn.
import { paintDoor, sightLength } from "./ground.js";
import { kindHue } from "./parts.js";
import { scene } from "./scene.js";
import { paintSpecks } from "./specks.js";

const MOST_WITH_SIGHT = 60;
const MOST_WITH_NAMES = 40;
const MOST_NPCS_WITH_NAMES = 20;
const MOST_WITH_SHAPES = 600;
const RAYS_PER_TURN = 240;
const INK = "#10141a";
const SPACE_HUE = "#c79bf5";
const OBSERVER_HUE = "#6fb3f7";
const TURN = 2 * Math.PI;

const thingHues = new Map();

const radiusAt = (camera) => Math.min(Math.max(camera.scale * 0.42, 4), 12);
const doors = () => scene.things.filter((each) => each.sort === "door");
const regionsIn = (layers) => (layers.space ? scene.overlays.filter((each) => each.sort === "region") : []);

function thingHue(kind) {
  if (!thingHues.has(kind)) thingHues.set(kind, `hsl(${(42 + thingHues.size * 137.5) % 360} 55% 68%)`);
  return thingHues.get(kind);
}

// Those written first win: a label that would cover another is left out.
function labeller(pen) {
  const taken = [];
  pen.font = "11px Inter, system-ui, sans-serif";
  pen.textAlign = "center";
  pen.lineJoin = "round";
  return (text, x, y, colour) => {
    const half = pen.measureText(text).width / 2 + 2;
    if (taken.some((each) => Math.abs(each.y - y) < 12 && Math.abs(each.x - x) < each.half + half)) return;
    taken.push({ x, y, half });
    Object.assign(pen, { strokeStyle: `${INK}cc`, lineWidth: 3, fillStyle: colour });
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  };
}

function paintSight(pen, camera, npc, isChosen) {
  const { range = 0, angle = 0 } = scene.terrain.sightOf(npc.kind);
  if (!range || npc.heading === undefined) return;
  const [x, y] = [camera.x(npc.x), camera.y(npc.y)];
  const spread = (angle / 360) * TURN;
  const rays = Math.ceil((angle / 360) * RAYS_PER_TURN) || 1;
  pen.beginPath();
  pen.moveTo(x, y);
  for (let ray = 0; ray <= rays; ray++) {
    const direction = npc.heading + spread * (ray / rays - 0.5);
    const length = sightLength(scene.terrain, npc.x, npc.y, direction, range) * camera.scale;
    pen.lineTo(x + Math.cos(direction) * length, y + Math.sin(direction) * length);
  }
  pen.fillStyle = kindHue(npc.kind) + (isChosen ? "30" : "16");
  pen.fill();
}

function paintPath(pen, camera, npc, isChosen) {
  const { path } = npc;
  if (!path) return;
  pen.strokeStyle = kindHue(npc.kind) + (isChosen ? "" : "88");
  pen.lineWidth = 1.5;
  pen.setLineDash([4, 4]);
  // From its end, so that the dashes stay where they are as the NPC walks.
  pen.beginPath();
  for (let at = path.length - 2; at >= 0; at -= 2) pen.lineTo(camera.x(path[at]), camera.y(path[at + 1]));
  pen.lineTo(camera.x(npc.x), camera.y(npc.y));
  pen.stroke();
  pen.setLineDash([]);
  pen.beginPath();
  pen.arc(camera.x(path.at(-2)), camera.y(path.at(-1)), 3, 0, TURN);
  pen.stroke();
}

function paintRegion(pen, camera, { x, y, more: [across = 0, down] }) {
  const { scale } = camera;
  pen.beginPath();
  if (down === undefined) pen.arc(camera.x(x), camera.y(y), across * scale, 0, TURN);
  else pen.rect(camera.x(x - across), camera.y(y - down), 2 * across * scale, 2 * down * scale);
  Object.assign(pen, { fillStyle: `${SPACE_HUE}14`, strokeStyle: `${SPACE_HUE}88`, lineWidth: 1 });
  pen.fill();
  pen.stroke();
}

// A ring for each level of detail that it gives.
function paintObserver(pen, camera, { name, x: worldX, y: worldY, more: ranges }) {
  const [x, y] = [camera.x(worldX), camera.y(worldY)];
  Object.assign(pen, { fillStyle: `${OBSERVER_HUE}0d`, strokeStyle: `${OBSERVER_HUE}77`, lineWidth: 1 });
  for (const radius of [...ranges.map((range) => range * camera.scale), 4]) {
    pen.beginPath();
    pen.arc(x, y, radius, 0, TURN);
    pen.fill();
    pen.stroke();
  }
  labeller(pen)(name, x, y - 9, OBSERVER_HUE);
}

function paintThing(pen, camera, { sort, kind, x: worldX, y: worldY }, size) {
  const [x, y] = [camera.x(worldX), camera.y(worldY)];
  const hue = sort === "tuple" || sort === "bag" ? SPACE_HUE : thingHue(kind);
  Object.assign(pen, { fillStyle: hue, strokeStyle: hue, lineWidth: 1.5 });
  pen.beginPath();
  if (sort === "depot") pen.roundRect(x - size * 1.5, y - size * 1.5, size * 3, size * 3, 3);
  else if (sort === "bag") pen.arc(x, y, size, 0, TURN);
  else if (sort === "tuple") pen.rect(x - size * 0.6, y - size * 0.6, size * 1.2, size * 1.2);
  else for (const [dx, dy] of [[0, -1], [1, 0], [0, 1], [-1, 0]]) pen.lineTo(x + dx * size, y + dy * size);
  if (sort === "depot" || sort === "bag") pen.stroke();
  else pen.fill();
}

function paintThings(pen, camera, all, hueOf) {
  const marks = all.filter(camera.sees);
  if (marks.length <= MOST_WITH_SHAPES) {
    for (const mark of marks) paintThing(pen, camera, mark, radiusAt(camera) * 0.7);
    return;
  }
  pen.globalAlpha = 0.5;
  paintSpecks(pen, camera, marks, hueOf, camera.scale < 2 ? 1 : 2);
  pen.globalAlpha = 1;
}

function paintNpc(pen, camera, npc, usualRadius) {
  const ownRadius = scene.terrain?.sightOf(npc.kind).radius;
  const radius = ownRadius ? Math.max(ownRadius * camera.scale, 3) : usualRadius;
  const [x, y] = [camera.x(npc.x), camera.y(npc.y)];
  const { heading } = npc;
  pen.beginPath();
  if (heading === undefined) {
    pen.arc(x, y, radius, 0, TURN);
  } else {
    pen.arc(x, y, radius, heading + 0.9, heading - 0.9 + TURN);
    pen.lineTo(x + Math.cos(heading) * radius * 1.7, y + Math.sin(heading) * radius * 1.7);
  }
  pen.closePath();
  Object.assign(pen, { fillStyle: kindHue(npc.kind), strokeStyle: INK, lineWidth: 1.5 });
  pen.stroke();
  pen.fill();
  if (!npc.load) return;
  pen.fillStyle = INK;
  pen.fillRect(x - radius * 0.35, y - radius * 0.35, radius * 0.7, radius * 0.7);
}

function paintLabels(pen, camera, npcs, chosen, regions, radius) {
  const label = labeller(pen);
  const named = npcs.length <= MOST_NPCS_WITH_NAMES ? npcs : [];
  for (const npc of chosen ? [chosen, ...named] : named)
    label(npc.name, camera.x(npc.x), camera.y(npc.y) - radius - 9, npc === chosen ? "#fff" : kindHue(npc.kind));
  if (chosen?.script) label(chosen.script, camera.x(chosen.x), camera.y(chosen.y) + radius + 17, "#fff");
  for (const { name, x, y } of regions.slice(0, MOST_WITH_NAMES))
    label(name, camera.x(x), camera.y(y) + 4, SPACE_HUE);
  for (const { name, x, y } of [...(scene.terrain?.places ?? []), ...doors()].filter(camera.sees).slice(0, MOST_WITH_NAMES))
    label(name, camera.x(x), camera.y(y) + radius + 15, "#8d99ab");
}

// These change seldom, so they share a canvas with the ground.
export function paintStillFigures(pen, camera, layers) {
  for (const region of regionsIn(layers)) paintRegion(pen, camera, region);
  for (const door of doors()) paintDoor(pen, camera, scene.terrain, door);
  paintThings(pen, camera, scene.things.filter((each) => each.sort !== "door"), thingHue);
  if (layers.space) paintThings(pen, camera, scene.overlays.filter((each) => each.sort !== "region"), () => SPACE_HUE);
}

export function paintNpcs(pen, camera, layers, chosenName) {
  const radius = radiusAt(camera);
  const npcs = [...scene.npcs.values()].filter(camera.sees);
  const chosen = scene.npcs.get(chosenName);
  const amongAtMost = (most) => (npcs.length <= most ? npcs : chosen ? [chosen] : []);
  for (const observer of scene.observers) paintObserver(pen, camera, observer);
  if (layers.sight && scene.terrain)
    for (const npc of amongAtMost(MOST_WITH_SIGHT)) paintSight(pen, camera, npc, npc === chosen);
  if (layers.paths)
    for (const npc of amongAtMost(MOST_WITH_SIGHT)) paintPath(pen, camera, npc, npc === chosen);
  if (npcs.length > MOST_WITH_SHAPES) paintSpecks(pen, camera, npcs, kindHue, camera.scale < 2 ? 2 : 3);
  for (const npc of amongAtMost(MOST_WITH_SHAPES)) paintNpc(pen, camera, npc, radius);
  if (chosen) {
    Object.assign(pen, { strokeStyle: "#fff", lineWidth: 1.5 });
    pen.beginPath();
    pen.arc(camera.x(chosen.x), camera.y(chosen.y), radius + 5, 0, TURN);
    pen.stroke();
  }
  paintLabels(pen, camera, npcs, chosen, regionsIn(layers).filter(camera.sees), radius);
}
