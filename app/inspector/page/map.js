// The map: its camera, the pointer, and when it is painted.
import { byId } from "./dom.js";
import { paintNpcs, paintStillFigures } from "./figures.js";
import { paintGround } from "./ground.js";
import { number } from "./parts.js";
import { paintRoads } from "./roads.js";
import { bounds, glide, readMark, scene, setNpcs, setTerrain } from "./scene.js";
import { addPanel, change, session } from "./session.js";

const MARGIN = 18;
const PICKING_PIXELS = 12;
const [LEAST_SCALE, MOST_SCALE] = [1e-4, 200];

const canvas = byId("map");
const layers = {};
let isFitted = true; // until the user moves the camera
let frame = 0;
let groundView = ""; // the camera for which the ground was last painted
let drag = null;

const camera = {
  centreX: 0,
  centreY: 0,
  scale: 20,
  width: 0,
  height: 0,
  x: (worldX) => (worldX - camera.centreX) * camera.scale + camera.width / 2,
  y: (worldY) => (worldY - camera.centreY) * camera.scale + camera.height / 2,
  worldX: (x) => (x - camera.width / 2) / camera.scale + camera.centreX,
  worldY: (y) => (y - camera.height / 2) / camera.scale + camera.centreY,
  sees: ({ x, y }) =>
    Math.abs(x - camera.centreX) * camera.scale < camera.width / 2 + MARGIN &&
    Math.abs(y - camera.centreY) * camera.scale < camera.height / 2 + MARGIN,
};

const limitScale = (scale) => Math.min(Math.max(scale, LEAST_SCALE), MOST_SCALE);

// In a world without edges the box only grows, or the picture would never keep still.
let fittedBox = null;

function fit() {
  const box = bounds();
  if (!box || !camera.width) return;
  const old = fittedBox ?? box;
  const [left, right] = [Math.min(old.left, box.left), Math.max(old.right, box.right)];
  const [top, bottom] = [Math.min(old.top, box.top), Math.max(old.bottom, box.bottom)];
  fittedBox = { left, right, top, bottom };
  camera.centreX = (left + right) / 2;
  camera.centreY = (top + bottom) / 2;
  camera.scale = limitScale(
    Math.min((camera.width - 2 * MARGIN) / (right - left), (camera.height - 2 * MARGIN) / (bottom - top)));
}

function cleared(sheet) {
  const pen = sheet.getContext("2d");
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, camera.width, camera.height);
  return pen;
}

function paint(nowMs) {
  frame = 0;
  if (!camera.width) return;
  if (glide(nowMs)) repaint();
  const followed = layers.follow && scene.npcs.get(session.npc);
  if (followed) Object.assign(camera, { centreX: followed.x, centreY: followed.y });
  const view = [camera.centreX, camera.centreY, camera.scale].join();
  if (view !== groundView) {
    const pen = cleared(byId("ground"));
    paintGround(pen, camera, scene.terrain);
    paintRoads(pen, camera, scene.terrain);
    paintStillFigures(pen, camera, layers);
  }
  groundView = view;
  paintNpcs(cleared(canvas), camera, layers, session.npc);
}

function repaintAll() {
  groundView = "";
  if (isFitted) fit();
  repaint();
}

function repaint() {
  frame ||= requestAnimationFrame(paint);
}

function markAt({ offsetX, offsetY }) {
  let [nearest, least] = [null, PICKING_PIXELS];
  for (const marks of [scene.npcs.values(), scene.things, layers.space ? scene.overlays : []]) {
    for (const mark of marks) {
      const distance = Math.hypot(camera.x(mark.x) - offsetX, camera.y(mark.y) - offsetY);
      if (distance < least) [nearest, least] = [mark, distance];
    }
    if (nearest) break;
  }
  return nearest;
}

function describe({ sort, name, kind, x, y, load, more, script }) {
  const value = sort === "object" && more[0] ? `, worth ${number(more[0])}` : "";
  const what = sort === "tuple" ? `in ${kind}` : kind;
  return `${name}\n${what}${value}${load ? `, carrying ${load}` : ""}\nat ${number(x)}, ${number(y)}${script ? `\n${script}` : ""}`;
}

function showTip(event) {
  const mark = markAt(event);
  const tip = byId("tip");
  canvas.classList.toggle("pointing", mark?.sort === "npc");
  tip.hidden = !mark;
  if (!mark) return;
  tip.textContent = describe(mark);
  tip.style.left = `${Math.min(event.offsetX + 14, camera.width - tip.offsetWidth - 4)}px`;
  tip.style.top = `${Math.min(event.offsetY + 14, camera.height - tip.offsetHeight - 4)}px`;
}

function pan({ offsetX, offsetY }) {
  drag.hasMoved ||= Math.hypot(offsetX - drag.x, offsetY - drag.y) > 3;
  if (!drag.hasMoved) return;
  isFitted = false;
  camera.centreX += drag.worldX - camera.worldX(offsetX);
  camera.centreY += drag.worldY - camera.worldY(offsetY);
  repaint();
}

function zoom(event) {
  const [x, y] = [camera.worldX(event.offsetX), camera.worldY(event.offsetY)];
  event.preventDefault();
  isFitted = false;
  camera.scale = limitScale(camera.scale * 2 ** (-event.deltaY / 300));
  camera.centreX += x - camera.worldX(event.offsetX);
  camera.centreY += y - camera.worldY(event.offsetY);
  repaint();
}

function readLayers() {
  for (const box of byId("map-tools").querySelectorAll("input")) layers[box.name] = box.checked;
  repaintAll();
}

canvas.addEventListener("wheel", zoom, { passive: false });
canvas.addEventListener("pointerdown", ({ offsetX: x, offsetY: y, pointerId }) => {
  drag = { x, y, worldX: camera.worldX(x), worldY: camera.worldY(y) };
  canvas.setPointerCapture(pointerId);
});
canvas.addEventListener("pointermove", (event) => (drag ? pan(event) : showTip(event)));
canvas.addEventListener("pointerleave", () => (byId("tip").hidden = true));
canvas.addEventListener("pointerup", (event) => {
  const mark = drag && !drag.hasMoved && markAt(event);
  drag = null;
  if (mark?.sort === "npc") change({ npc: mark.name });
});
byId("map-tools").addEventListener("input", readLayers);
byId("fit").addEventListener("click", () => {
  [isFitted, fittedBox] = [true, null];
  repaintAll();
});

new ResizeObserver(() => {
  Object.assign(camera, { width: canvas.clientWidth, height: canvas.clientHeight });
  for (const sheet of [canvas, byId("ground")])
    Object.assign(sheet, { width: camera.width * devicePixelRatio, height: camera.height * devicePixelRatio });
  repaintAll();
}).observe(canvas);

// The more marks a part has, the less often it is asked for.
function addPart(part, marksPerMs, take) {
  addPanel({
    everyMs: 0,
    questions: () => session.view === "map" && [{ ask: "scene", part, npc: session.npc, at: session.at }],
    show({ [part]: marks = [] }) {
      take(marks);
      byId("map-empty").hidden = Boolean(scene.terrain || scene.npcs.size || scene.things.length || scene.overlays.length);
      return marks.length / marksPerMs;
    },
  });
}

function addStillPart(part, key) {
  addPart(part, 10, (marks) => {
    if (!marks.length && !scene[key].length) return;
    scene[key] = marks.map(readMark);
    repaintAll();
  });
}

addPanel({
  everyMs: 2000,
  questions: () => !scene.terrain && [{ ask: "scene", part: "terrain" }],
  show({ terrain }) {
    if (!terrain) return;
    setTerrain(terrain);
    fittedBox = null;
    repaintAll();
  },
});

addStillPart("things", "things");
addStillPart("space", "overlays");
addPart("npcs", 30, (marks) => {
  setNpcs(marks);
  if (isFitted) fit();
  repaint();
});

readLayers();
