// Paints the terrain, and works out how far it lets an NPC see.

const STOPS_SIGHT = 2;
const FLOOR = "#1a222b";
const DOOR = "#c98a4b";
// By what a cell stops: 1 walking, 2 sight, 4 sound. So water is 1, a hedge 3, glass 5 and a wall 7.
const MATERIALS = [null, [37, 82, 125], [62, 68, 92], [44, 92, 62], [70, 62, 50], [88, 140, 152], [84, 76, 96], [92, 101, 118]];
const pictures = new WeakMap();

function pictureOf(terrain) {
  if (pictures.has(terrain)) return pictures.get(terrain);
  const picture = new OffscreenCanvas(terrain.width, terrain.height);
  const pixels = new ImageData(terrain.width, terrain.height);
  terrain.stops.forEach((stops, at) => stops && pixels.data.set([...MATERIALS[stops & 7], 255], at * 4));
  picture.getContext("2d").putImageData(pixels, 0, 0);
  pictures.set(terrain, picture);
  return picture;
}

// Lines between cells, or at a power of ten that leaves them well apart.
function paintGrid(pen, camera, box) {
  const gap = 10 ** Math.max(Math.ceil(Math.log10(10 / camera.scale)), 0);
  const first = (edge) => Math.ceil((edge + 0.5) / gap) * gap - 0.5;
  const [left, top] = [Math.max(camera.x(box.left), 0), Math.max(camera.y(box.top), 0)];
  const [right, bottom] = [Math.min(camera.x(box.right), camera.width), Math.min(camera.y(box.bottom), camera.height)];
  pen.fillStyle = "#ffffff09";
  for (let x = camera.x(first(camera.worldX(left))); x <= right; x += gap * camera.scale)
    pen.fillRect(Math.round(x), top, 1, bottom - top);
  for (let y = camera.y(first(camera.worldY(top))); y <= bottom; y += gap * camera.scale)
    pen.fillRect(left, Math.round(y), right - left, 1);
}

// It also tells the terrain what the door's cells now stop, for the cones of sight.
export function paintDoor(pen, camera, terrain, { more: [stops, ...cells] }) {
  const { scale } = camera;
  for (let at = 0; at < cells.length; at += 2) {
    const [x, y] = cells.slice(at, at + 2);
    const square = [camera.x(x - 0.5), camera.y(y - 0.5), scale, scale];
    if (terrain) terrain.stops[y * terrain.width + x] = stops;
    Object.assign(pen, { fillStyle: stops ? DOOR : FLOOR, strokeStyle: DOOR, lineWidth: 1 });
    pen.fillRect(...square);
    pen.setLineDash(stops ? [] : [3, 3]);
    pen.strokeRect(...square);
  }
  pen.setLineDash([]);
}

export function paintGround(pen, camera, terrain) {
  if (!terrain?.width) {
    paintGrid(pen, camera, { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity });
    return;
  }
  const { width, height } = terrain;
  const area = [camera.x(-0.5), camera.y(-0.5), width * camera.scale, height * camera.scale];
  pen.fillStyle = FLOOR;
  pen.fillRect(...area);
  pen.imageSmoothingEnabled = camera.scale < 1;
  if (terrain.hasObstacles) pen.drawImage(pictureOf(terrain), ...area);
  paintGrid(pen, camera, { left: -0.5, top: -0.5, right: width - 0.5, bottom: height - 0.5 });
}

// Goes from cell to cell along the ray, up to the first that stops sight.
export function sightLength(terrain, x, y, angle, range) {
  if (!terrain.width) return range;
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  let [column, row] = [Math.round(x), Math.round(y)];
  for (;;) {
    const toSide = dx ? (column + Math.sign(dx) / 2 - x) / dx : Infinity;
    const toEnd = dy ? (row + Math.sign(dy) / 2 - y) / dy : Infinity;
    const length = Math.min(toSide, toEnd);
    if (toSide < toEnd) column += Math.sign(dx);
    else row += Math.sign(dy);
    const isOutside = column < 0 || row < 0 || column >= terrain.width || row >= terrain.height;
    if (!(length < range)) return range;
    if (isOutside || terrain.stops[row * terrain.width + column] & STOPS_SIGHT) return length;
  }
}
