// Paints the sandbox's lanes, each with arrows that show its direction.

const VERGE = "#465262";
const ASPHALT = "#29323e";
const ARROW = "#667486";
const LEAST_PIXELS_WIDE = 4;
const PIXELS_BETWEEN_ARROWS = 70;

function onScreen(camera, { x, y, more: [endX, endY, width] }) {
  const pixelsWide = Math.max(width * camera.scale, LEAST_PIXELS_WIDE);
  return { x: camera.x(x), y: camera.y(y), dx: (endX - x) * camera.scale, dy: (endY - y) * camera.scale, pixelsWide };
}

function paintStrips(pen, lanes, strokeStyle, extra) {
  for (const { x, y, dx, dy, pixelsWide } of lanes) {
    Object.assign(pen, { strokeStyle, lineWidth: pixelsWide + extra });
    pen.beginPath();
    pen.moveTo(x, y);
    pen.lineTo(x + dx, y + dy);
    pen.stroke();
  }
}

// Only along the stretch that can be in view, since a lane may be millions of pixels long.
function addArrows(pen, camera, { x, y, dx, dy, pixelsWide }) {
  const length = Math.hypot(dx, dy);
  const [aheadX, aheadY] = [dx / length, dy / length];
  const count = Math.round(length / PIXELS_BETWEEN_ARROWS);
  const [apart, size] = [length / count, pixelsWide * 0.3];
  const middle = (camera.width / 2 - x) * aheadX + (camera.height / 2 - y) * aheadY;
  const reach = Math.hypot(camera.width, camera.height) / 2 + apart;
  for (let nth = Math.max(Math.floor((middle - reach) / apart), 0); nth < count && nth * apart < middle + reach; nth++) {
    const [tipX, tipY] = [x + aheadX * apart * (nth + 0.5), y + aheadY * apart * (nth + 0.5)];
    pen.moveTo(tipX - (aheadX + aheadY) * size, tipY - (aheadY - aheadX) * size);
    pen.lineTo(tipX, tipY);
    pen.lineTo(tipX - (aheadX - aheadY) * size, tipY - (aheadY + aheadX) * size);
  }
}

export function paintRoads(pen, camera, terrain) {
  const lanes = (terrain?.lanes ?? []).map((each) => onScreen(camera, each));
  pen.save();
  pen.lineCap = "round";
  paintStrips(pen, lanes, VERGE, 2);
  paintStrips(pen, lanes, ASPHALT, 0);
  Object.assign(pen, { strokeStyle: ARROW, lineWidth: 1 });
  pen.beginPath();
  for (const each of lanes) addArrows(pen, camera, each);
  pen.stroke();
  pen.restore();
}
